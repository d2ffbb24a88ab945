"""Lengths, colours and transforms as SVG and CSS spell them."""

import functools
import math
import re
from typing import NamedTuple

from tinycss2 import color4

from symspot.drawing import Colour
from symspot.geometry.affine import IDENTITY, Affine
from symspot.geometry.arrays import Box
from symspot.readers.svg.pathdata import NUMBER

_NUMBERS = re.compile(NUMBER)
_QUANTITY = re.compile(rf"({NUMBER})([a-zA-Z]*|%)")
_FUNCTION = re.compile(r"[\s,]*([a-zA-Z3]+)\s*\(([^()]*)\)")
_LIGHT = re.compile(r"light-dark\(\s*([^,()]+(?:\([^()]*\))?)")
_PIXELS = {"": 1, "px": 1, "in": 96, "cm": 96 / 2.54, "mm": 96 / 25.4, "q": 96 / 101.6, "pt": 4 / 3, "pc": 16}
_EMS = {"em": 1, "ex": 0.5, "ch": 0.5, "ic": 1, "lh": 1.2}
_DEGREES = {"deg": 1, "grad": 0.9, "rad": 180 / math.pi, "turn": 360}
ROOT_FONT_SIZE = 16.0
LONGEST_COLOUR = 200  # characters, which also bounds its nesting


class Units(NamedTuple):
    """What relative lengths refer to."""

    viewport: complex  # width and height
    font_size: float

    def x(self, text: str | None, default: float = 0.0) -> float:
        return self.length(text, self.viewport.real, default)

    def y(self, text: str | None, default: float = 0.0) -> float:
        return self.length(text, self.viewport.imag, default)

    def diagonal(self, text: str | None, default: float = 0.0) -> float:
        return self.length(text, math.hypot(self.viewport.real, self.viewport.imag) / math.sqrt(2), default)

    def length(self, text: str | None, whole: float, default: float = 0.0) -> float:
        """In user units. A percentage is a share of `whole`."""
        found = _QUANTITY.fullmatch(text.strip()) if text else None
        if not found:
            return default
        unit = found[2].lower()
        if (size := _PIXELS.get(unit)) is None:
            width, height = self.viewport.real / 100, self.viewport.imag / 100
            relative = {"%": whole / 100, "rem": ROOT_FONT_SIZE, "vw": width, "vh": height}
            relative |= {"vmin": min(width, height), "vmax": max(width, height)}
            size = _EMS[unit] * self.font_size if unit in _EMS else relative.get(unit, math.nan)
        length = float(found[1]) * size
        return length if math.isfinite(length) else default


def words(text: str) -> list[str]:
    return text.replace(",", " ").split()


def opacity(text: str | None) -> float:
    """From 0 to 1."""
    return min(max(Units(0, 0).length(text, 1, 1), 0), 1)


def radians(text: str) -> float:
    found = _QUANTITY.fullmatch(text.strip())
    return math.radians(float(found[1]) * _DEGREES.get(found[2], 1) % 360) if found else 0.0


@functools.lru_cache(maxsize=4096)
def colour(text: str) -> Colour | None:
    """None if the text is no colour."""
    if len(text) > LONGEST_COLOUR:
        return None
    light = _LIGHT.match(text)
    parsed = color4.parse_color(light[1] if light else text.partition("icc-color")[0])
    if not isinstance(parsed, color4.Color):
        return None
    if parsed.space in ("srgb", "hsl", "hwb"):
        channels = parsed.to("srgb").coordinates
    elif parsed.space in ("lab", "lch", "oklab", "oklch"):  # tinycss2 cannot convert these: keep their lightness
        channels = [(parsed.coordinates[0] or 0) / (1 if parsed.space[0] == "o" else 100)] * 3
    else:
        channels = parsed.coordinates
    red, green, blue, alpha = (round(255 * min(1, max(0, value or 0))) for value in (*channels, parsed.alpha))
    return red, green, blue, alpha


@functools.lru_cache(maxsize=4096)
def transform(text: str) -> Affine:
    """As in a browser, a list with an error in it does nothing."""
    matrix, at = IDENTITY, 0
    while found := _FUNCTION.match(text, at):
        step = _function(found[1], found[2])
        if step is None:
            return IDENTITY
        matrix, at = matrix @ step, found.end()
    return IDENTITY if text[at:].strip() else matrix


def _function(name: str, arguments: str) -> Affine | None:
    scales = _PIXELS | _DEGREES
    numbers = [float(number) * scales.get(unit, 1) for number, unit in _QUANTITY.findall(arguments)]
    match name, *numbers:
        case "matrix", *six if len(six) == 6:
            return Affine.of(*numbers)
        case ("translate" | "translateX", _) | ("translate", _, _) | ("translate3d", _, _, _):
            return Affine.shift(complex(*numbers[:2]))
        case "translateY", _:
            return Affine.shift(numbers[0] * 1j)
        case ("scale", _) | ("scale", _, _):
            return Affine(numbers[0], numbers[-1] * 1j)
        case "scaleX", _:
            return Affine(across=numbers[0])
        case "scaleY", _:
            return Affine(down=numbers[0] * 1j)
        case ("rotate", _) | ("rotate", _, _, _):
            return about(complex(*numbers[1:]), Affine.turn(math.radians(numbers[0] % 360)))
        case "skewX", _:
            return Affine(down=math.tan(math.radians(numbers[0] % 360)) + 1j)
        case "skewY", _:
            return Affine(across=complex(1, math.tan(math.radians(numbers[0] % 360))))
    return None


def about(centre: complex, matrix: Affine) -> Affine:
    return Affine.shift(centre) @ matrix @ Affine.shift(-centre)


def origin(text: str, box: Box, units: Units) -> complex:
    """The point that a `transform-origin` names in a box."""
    x, y, *_ = [*text.lower().split(), "center", "center"]
    if x in ("top", "bottom") or y in ("left", "right"):
        x, y = y, x
    named = {"left": "0", "top": "0", "center": "50%", "right": "100%", "bottom": "100%"}
    x0, y0, x1, y1 = box
    return complex(x0 + units.length(named.get(x, x), x1 - x0), y0 + units.length(named.get(y, y), y1 - y0))


def view_box(text: str | None) -> Box | None:
    numbers = [float(number) for number in _NUMBERS.findall(text or "")]
    if len(numbers) != 4 or not all(map(math.isfinite, numbers)):
        return None
    x, y, width, height = numbers
    return (x, y, x + width, y + height) if x + width > x and y + height > y else None


def fitted(view: Box | None, size: complex, aspect: str | None) -> Affine:
    """Lays a `viewBox` in a viewport of this size at the origin, as `preserveAspectRatio` says."""
    if view is None:
        return IDENTITY
    aspect = aspect or ""
    width, height = view[2] - view[0], view[3] - view[1]
    across, down = size.real / width, size.imag / height
    if "none" not in aspect:
        across = down = max(across, down) if "slice" in aspect else min(across, down)
    x = (size.real - width * across) * (0 if "xMin" in aspect else 1 if "xMax" in aspect else 0.5)
    y = (size.imag - height * down) * (0 if "YMin" in aspect else 1 if "YMax" in aspect else 0.5)
    return Affine(across, down * 1j, complex(x - view[0] * across, y - view[1] * down))


def size_of(box: Box) -> complex:
    return complex(box[2] - box[0], box[3] - box[1])

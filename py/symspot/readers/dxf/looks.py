"""Colours, line types and layers, which an entity may take from its layer or from the insert that places it."""

import functools
from typing import NamedTuple

from ezdxf.colors import aci2rgb, int2rgb
from ezdxf.document import Drawing

from symspot.drawing import BLACK, Colour
from symspot.readers.dxf.figures import Entity

BY_BLOCK, INK, BY_LAYER = 0, 7, 256  # colour numbers. `INK` is black on white paper and white on a dark screen.
OWN_OPACITY = 2  # the top byte of a transparency that is neither the layer's nor the block's
INHERITED = -1  # in place of an opacity
PALEST = 115  # of 255. Colours chosen for a dark screen are darkened to this lightness, to show on white.


class Look(NamedTuple):
    """As an entity states it, or once resolved. Names of line types are in lower case."""

    layer: str = "0"
    colour: int | tuple[int, ...] = INK
    line_type: str = "continuous"
    dash_scale: float = 1.0
    opacity: int = 255

    def inside(self, insert: "Look") -> "Look":
        """With what it leaves to the insert that places it filled in."""
        return self._replace(
            layer=insert.layer if self.layer == "0" else self.layer,
            colour=insert.colour if self.colour == BY_BLOCK else self.colour,
            line_type=insert.line_type if self.line_type == "byblock" else self.line_type,
        )


def look_of(entity: Entity) -> Look:
    get = vars(entity.dxf).get  # several times as fast as `dxf.get`
    true, clear = get("true_color"), get("transparency", 0)
    colour = get("color", BY_LAYER) if true is None else tuple(int2rgb(true))
    opacity = clear & 0xFF if clear >> 24 == OWN_OPACITY else INHERITED
    return Look(get("layer", "0"), colour, get("linetype", "bylayer").lower(), get("ltscale", 1.0), opacity)


class Layer(NamedTuple):
    look: Look
    on: bool = True  # an insert on a layer that is off still shows what it has on other layers
    thawed: bool = True


class Looks:
    def __init__(self, document: Drawing) -> None:
        self._layers = {layer.dxf.name.lower(): _layer(layer) for layer in document.layers}
        self._dashes = {kind.dxf.name.lower(): kind.simplified_line_pattern() for kind in document.linetypes}
        self._dash_scale: float = document.header.get("$LTSCALE", 1.0)
        self.resolved = functools.cache(self._resolved)

    def dashes(self, look: Look) -> list[float]:
        """Dashes and gaps in turn. A pattern that ends on a dash has no gap after it."""
        lengths = [length * look.dash_scale * self._dash_scale for length in self._dashes.get(look.line_type, ())]
        return lengths + [0.0] * (len(lengths) % 2)

    def _resolved(self, own: Look, insert: Look) -> tuple[Look, Layer]:
        own = own.inside(insert)
        layer = self._layers.get(own.layer.lower()) or Layer(Look(own.layer))
        colour = layer.look.colour if own.colour == BY_LAYER else own.colour
        line_type = layer.look.line_type if own.line_type == "bylayer" else own.line_type
        opacity = min(layer.look.opacity, insert.opacity) if own.opacity == INHERITED else own.opacity
        return Look(layer.look.layer, colour, line_type, own.dash_scale, opacity), layer


def _layer(entry: Entity) -> Layer:
    colour = tuple(entry.rgb) if entry.rgb else entry.color
    look = Look(entry.dxf.name, colour, entry.dxf.linetype.lower(), opacity=round(255 * (1 - entry.transparency)))
    return Layer(look, entry.is_on(), not entry.is_frozen())


def fill_colour(look: Look) -> Colour:
    if isinstance(look.colour, int):
        red, green, blue = aci2rgb(look.colour) if 0 < look.colour < BY_LAYER and look.colour != INK else BLACK[:3]
    else:
        red, green, blue = look.colour
    return red, green, blue, look.opacity


def line_colour(look: Look) -> Colour:
    """Darkened to show on white. White itself becomes black."""
    red, green, blue, opacity = fill_colour(look)
    lightness = 0.3 * red + 0.59 * green + 0.11 * blue  # luma, as in ITU-R BT.601
    shade = 0 if min(red, green, blue) == 255 else PALEST / max(lightness, PALEST)
    return round(red * shade), round(green * shade), round(blue * shade), opacity

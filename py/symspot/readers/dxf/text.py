"""The lines of TEXT, ATTRIB and MTEXT entities."""

import cmath
import math
import textwrap
from typing import Literal, NamedTuple

from ezdxf.lldxf import const
from ezdxf.lldxf.encoding import decode_dxf_unicode

from symspot.drawing import Colour, Text
from symspot.geometry.affine import Affine
from symspot.ink.text_boxes import CAPITAL_HEIGHT, LETTER_WIDTH
from symspot.readers.dxf.figures import Entity, flat, plane_of

LINE_PITCH = 5 / 3  # of an MTEXT, in capitals
NARROWEST = 0.76  # of the usual letter width: a line is wrapped only if it cannot fit in any font
_DROPS = {const.BOTTOM: -0.3, const.MIDDLE: 0.5, const.TOP: 1}  # from the given point to the baseline, in capitals
_ANCHORS = {1: 1, 2: 2, 4: 1}  # `Line.anchor` for the alignments centre, right and middle


class Line(NamedTuple):
    string: str
    frame: Affine  # from the anchor on the baseline, in heights of a capital, with y up
    anchor: int  # 0, 1 or 2 halves along the line
    length: float | None = None

    def placed(self, matrix: Affine, colour: Colour, layer: int, after: int) -> Text:
        """Mirrored text keeps its place, but reads forwards."""
        across, down, origin = frame = matrix @ self.frame
        mirrored = frame.determinant > 0
        anchors: tuple[Literal["start", "middle", "end"], ...] = ("start", "middle", "end")
        anchor = anchors[2 - self.anchor if mirrored else self.anchor]
        angle = cmath.phase(-across if mirrored else across)
        length = self.length and self.length * abs(across)
        return Text(self.string, origin, abs(down) / CAPITAL_HEIGHT, angle, anchor, length, colour, layer, after)


def lines_of(entity: Entity) -> list[Line]:
    """Those that show. An attribute's definition shows only if it is constant."""
    kind = entity.dxftype()
    if kind in ("ATTRIB", "ATTDEF") and (entity.is_invisible or (kind == "ATTDEF" and not entity.is_const)):
        return []
    lines = _paragraphs(entity) if kind == "MTEXT" else [_single(entity)]
    return [line._replace(string=_readable(line.string)) for line in lines if line.string.strip()]


def _readable(string: str) -> str:
    return decode_dxf_unicode(string).encode(errors="replace").decode().strip()


def _single(entity: Entity) -> Line:
    dxf = entity.dxf
    alignment, origin, other = entity.get_placement()
    height, angle, length = dxf.height or 1, math.radians(dxf.rotation), None
    if alignment.name in ("ALIGNED", "FIT") and other:
        length, angle = cmath.polar(flat(other) - flat(origin))
    drop = 0.5 if alignment.name == "MIDDLE" else _DROPS.get(dxf.valign, 0)
    across = cmath.rect(height, angle)
    frame = Affine(-across if entity.is_backward else across, across * 1j, flat(origin) - across * 1j * drop)
    anchor = _ANCHORS.get(dxf.halign, 0)
    return Line(entity.plain_text(), plane_of(entity, origin.z) @ frame, anchor, length and length / height)


def _paragraphs(entity: Entity) -> list[Line]:
    dxf = entity.dxf
    height = dxf.char_height or 1
    room = int(dxf.get("width", 0) / (NARROWEST * LETTER_WIDTH * height / CAPITAL_HEIGHT))
    strings = entity.plain_text(split=True)
    if room > 0:
        strings = [line for whole in strings for line in textwrap.wrap(whole, room, break_long_words=False) or [""]]
    ahead = entity.get_text_direction().normalize(height)
    across, up = flat(ahead), flat(dxf.extrusion.normalize().cross(ahead))
    pitch = LINE_PITCH * dxf.line_spacing_factor
    row, anchor = divmod(dxf.attachment_point - 1, 3)
    first = (1 + pitch * (len(strings) - 1)) * row / 2 - 1
    frames = (Affine(across, up, flat(dxf.insert) + up * (first - pitch * n)) for n in range(len(strings)))
    return [Line(string, frame, anchor) for string, frame in zip(strings, frames, strict=True)]

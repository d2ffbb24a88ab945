"""What a person sees on a sheet."""

from symspot.drawing import Sheet, once_per_sheet
from symspot.geometry.shapes import Shapes
from symspot.ink.segments import Ink
from symspot.steps import Steps


@once_per_sheet
def visible_ink(sheet: Sheet) -> Steps[Ink]:
    yield from ()
    start, end, _ = Shapes(sheet.points, sheet.path_starts, sheet.shape_starts).segments()
    return Ink.plain(start, end, sheet.grain)

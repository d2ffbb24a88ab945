"""The colour of the paper that a sheet is drawn on."""

import numpy as np

from symspot.drawing import BLACK, WHITE, Colour, Sheet

COVER = 0.85  # the share of the page that a background covers. Some programs leave a margin around it.
NEARLY_WHITE = 235  # in every channel, of 255


def ground_of(sheet: Sheet) -> Colour:
    """The fill of a background that covers the page, or else white. A drawing all in white is meant for black."""
    x0, y0, x1, y1 = sheet.page
    area = (x1 - x0) * (y1 - y0)
    opaque = np.array([pen.fill is not None and pen.fill[3] == 255 and not pen.traced for pen in sheet.pens], bool)
    # A shape with nothing over it is the drawing itself.
    filled = np.flatnonzero(opaque[sheet.shape_pen[:-1]])
    shapes = sheet.shapes[filled]
    low, high = shapes.boxes
    backgrounds = []
    for index in np.flatnonzero((high - low).real * (high - low).imag >= COVER * area):
        areas = np.abs(shapes[np.array([index])].areas) / area
        if (cover := 2 * areas.max() - areas.sum()) >= COVER:
            backgrounds.append((round(cover, 2), filled[index]))
    if backgrounds:
        return sheet.pens[sheet.shape_pen[max(backgrounds)[1]]].fill or WHITE
    colours = [colour for pen in sheet.pens for colour in (pen.stroke, pen.fill) if colour]
    all_white = colours and all(min(colour[:3]) >= NEARLY_WHITE for colour in colours)
    return BLACK if all_white and not sheet.pictures and not sheet.texts else WHITE

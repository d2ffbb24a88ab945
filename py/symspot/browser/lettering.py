"""The page's `Letterer`: the browser draws the text, since only it can reach the machine's fonts."""

import math

import numpy as np

from symspot.pixels import Grey
from symspot.takeoff.exports.lettering import BASELINE, EM, HEIGHT

FONT = f"{EM}px Arial, Helvetica, sans-serif"
WIDEST_CANVAS = 16_384  # pixels, in every browser: a longer text is squeezed


def with_browser_fonts(string: str) -> Grey:
    from js import OffscreenCanvas  # exists only under Pyodide

    canvas = OffscreenCanvas.new(1, HEIGHT)
    context = canvas.getContext("2d")
    context.font = FONT
    canvas.width = width = min(math.ceil(context.measureText(string).width) + 1, WIDEST_CANVAS)
    context.font = FONT  # resizing has reset it
    context.fillText(string, 0, BASELINE, width)
    rgba = np.frombuffer(context.getImageData(0, 0, width, HEIGHT).data.to_bytes(), np.uint8)
    return rgba.reshape(HEIGHT, width, 4)[..., 3]

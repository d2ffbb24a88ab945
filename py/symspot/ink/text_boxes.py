"""Where live text stands. No font is at hand, so letters have a typical size."""

from collections.abc import Sequence

import numpy as np

from symspot.drawing import Text
from symspot.geometry.arrays import Floats, Points

LETTER_WIDTH = 0.58  # em: an average over capitals, digits and small letters
CAPITAL_HEIGHT = 0.72  # em
BEFORE_ANCHOR = {"start": 0.0, "middle": 0.5, "end": 1.0}  # as a share of the text's length


def text_boxes(texts: Sequence[Text]) -> Floats:
    """A row of x0, y0, x1, y1 around each text, from its baseline to the top of its capitals."""
    corners = points_in(texts, np.array([0, 1, 1j, 1 + 1j]))
    return np.stack([corners.real.min(0), corners.imag.min(0), corners.real.max(0), corners.imag.max(0)], axis=1)


def points_in(texts: Sequence[Text], places: Points) -> Points:
    """(places, texts). A place runs from 0 to 1 along a text's baseline, and up to 1j at the top of its capitals."""
    origin = np.array([text.origin for text in texts], complex)
    length = np.array([text.length or LETTER_WIDTH * text.size * len(text.string) for text in texts])
    size, angle = np.array([text.size for text in texts]), np.array([text.angle for text in texts])
    before = np.array([BEFORE_ANCHOR[text.anchor] for text in texts])
    along, up = length * (places.real[:, None] - before), CAPITAL_HEIGHT * size * places.imag[:, None]
    points: Points = origin + np.exp(1j * angle) * (along - 1j * up)
    return points

"""What the network's knowledge of common symbols adds to the likeness of shapes."""

from dataclasses import replace

import numpy as np

from symspot.geometry.arrays import Floats, Ints
from symspot.ink.segments import Ink
from symspot.search.soft.compare import STRUCTURE, Likeness, described
from symspot.search.soft.network import SHARPNESS, embed, weights
from symspot.search.soft.shapes import Shapes, Singles

NAMESAKE = 0.6  # the share of their distance that is forgiven two shapes that surely have one name
UNKNOWN = 0.7  # a shape with this cosine to a known symbol is as likely something else


class Meaning:
    """How the network reads some ink."""

    def __init__(self, ink: Ink) -> None:
        self._place = described(ink).place
        self._strangeness = 2 - 2 * float((weights().symbols @ self._place).max())

    def forgiven(self, like: Likeness) -> Likeness:
        """Nearer, if the shape is the same thing drawn otherwise: a battery with more cells, say."""
        same = np.sqrt(_names(self._place) * _names(self._place + like.offset)).sum() ** 2
        return replace(like, distance=like.distance * (1 - NAMESAKE * float(same)))

    def doubt(self, like: Likeness) -> float:
        """How unsure it is that a shape is the symbol meant. Like a distance, but fairer to a poor sketch.

        Structure counts double, less whatever of it no known symbol would match either: a clear resistor asks for a
        close match, and a scribble cannot.
        """
        return like.distance + STRUCTURE * (float(like.offset @ like.offset) - 2 * self._strangeness)


def familiarity(shapes: Shapes, which: Ints) -> Floats:
    """The probability that each of some shapes is one of the symbols that the network knows."""
    return np.array([_names(place).sum() for place in embed(shapes.clouds(which), (0,))], float)


def _names(place: Singles) -> Singles:
    """The probability of each known name. What is left to 1 is for none of them."""
    odds = np.exp(SHARPNESS * (weights().symbols @ place - UNKNOWN))
    probabilities: Singles = odds @ weights().names / (odds.sum() + 1)
    return probabilities

"""The sizes that one pass of the search covers."""

from dataclasses import dataclass

import numpy as np

from symspot.geometry.arrays import Floats, Ints
from symspot.search.exact.places import near_sizes


@dataclass(frozen=True, eq=False)
class Scope:
    """Diameters on the sheet. At the `likely` ones the search is lenient.

    Leniency finds redrawn and partly hidden copies, at ten times the cost.
    """

    least: float
    most: float
    likely: Floats
    only_likely: bool = False
    all_likely: bool = False

    def lenient(self, diameters: Floats) -> Ints:
        """1 or 0 for each, as an index into pairs of (strict, lenient) settings."""
        return np.minimum(near_sizes(diameters, self.likely) + self.all_likely, 1)

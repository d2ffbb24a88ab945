"""One way of drawing a named symbol."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from symspot.geometry.arrays import Floats
from symspot.ink.segments import Ink
from symspot.search.by_signature import vectorised
from symspot.search.query import Query
from symspot.signatures.models import model_of

FEW_LINES = 7  # a box with a line through it, and a lead at each end


@dataclass(frozen=True, eq=False)
class Design:
    name: str
    source: Query | Ink  # the example that a user gave, or the ink of a standard symbol
    variant: str = ""  # what sets it apart from the other designs of its name
    category: str = ""  # of a standard symbol
    millimetres: float = 0.0  # in a unit of its ink, for a thing that is drawn to scale
    leads: tuple[int, ...] = ()  # the segments of its ink that are only the start of a wire
    wired: bool = False  # its leads were taken off, so it is this symbol only where wires leave it
    learned: Floats | None = None  # its model, where that was stored

    @property
    def ink(self) -> Ink:
        return self.source if isinstance(self.source, Ink) else self.source.ink

    @cached_property
    def query(self) -> Query:
        return Query.from_ink(self.source) if isinstance(self.source, Ink) else self.source

    @cached_property
    def model(self) -> Floats:
        """The mean signature of its distorted copies."""
        return model_of(vectorised(self.query)) if self.learned is None else self.learned

    def bare(self) -> "Design":
        """Without its leads, as it stands among wires of any length."""
        body = self.ink[np.delete(np.arange(len(self.ink)), self.leads)]
        return replace(self, source=body, leads=(), learned=None, wired=True)

    @property
    def simple(self) -> bool:
        """Whether it is so few straight lines that drawings are full of its like by chance."""
        return len(self.ink) <= FEW_LINES

    @property
    def standard(self) -> bool:
        return isinstance(self.source, Ink)

    @property
    def sketched(self) -> bool:
        return isinstance(self.source, Query) and self.source.kind == "sketch"

    @property
    def literal(self) -> bool:
        """Whether it means its very copies. A sketch or a standard symbol stands for all that looks like it."""
        return not (self.standard or self.sketched)

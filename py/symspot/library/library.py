"""A database of named models."""

import functools
from collections import defaultdict
from collections.abc import Iterable, Mapping
from importlib import resources

import numpy as np

from symspot.errors import Error
from symspot.geometry.arrays import Floats
from symspot.ink.segments import Ink
from symspot.library import stored
from symspot.library.design import Design
from symspot.library.judging import CLOSE, NAMED, judge
from symspot.search.by_signature import is_freehand, vectorised
from symspot.search.find import Method, check_method
from symspot.search.query import Query
from symspot.search.soft.compare import UNLIKE, shortlist
from symspot.search.soft.naming import SOFTNESS, name_distances
from symspot.search.soft.shapes import Shapes
from symspot.signatures import models
from symspot.signatures.signature import signature_of

UNKNOWN = "unknown"  # the name of a shape that is not in the library
SUGGESTED = 0.75 * NAMED  # stricter, because one shape alone says nothing of its trade or size
LIKELIEST = 12  # designs, by signature, that are compared before the rest
DETAIL = 0.01  # soft distance for each unit between signatures; chosen by leaving out one example at a time
SURE = 0.03  # the soft distance below which the rest need not be compared


class Library:
    """Symbols by name. A name may have several designs, and `a + b` has those of both."""

    def __init__(self, designs: Iterable[Design] = ()) -> None:
        self.designs = tuple(designs)

    @classmethod
    def learn(cls, examples: Mapping[str, Iterable[Query]]) -> "Library":
        """From examples of each name: boxes, symbol files or sketches."""
        designs = []
        for name, queries in examples.items():
            if not name.strip():
                raise Error("A symbol needs a name.")
            named = [Design(name.strip(), query) for query in queries]
            if not named:
                raise Error(f'"{name}" has no example to learn from.')
            designs += named
        return cls(designs)

    @staticmethod
    @functools.cache
    def standard() -> "Library":
        """The symbols that come with symspot."""
        return Library.from_json(resources.files(__package__).joinpath("models.json").read_bytes())

    @classmethod
    def from_json(cls, text: str | bytes) -> "Library":
        return cls(stored.parsed(text))

    def to_json(self) -> str:
        return stored.written(self.designs)

    def __len__(self) -> int:
        return len(self.designs)

    def __add__(self, other: "Library") -> "Library":
        return Library(self.designs + other.designs)

    def __repr__(self) -> str:
        return f"<Library of {len(self)} designs under {len(self.names)} names>"

    @property
    def names(self) -> list[str]:
        return list(dict.fromkeys(design.name for design in self.designs))

    def queries(self, name: str) -> list[Query]:
        """One for each design of a name."""
        if name not in self.names:
            raise Error(f'The library has no symbol named "{name}".')
        return [design.query for design in self.designs if design.name == name]

    @functools.cached_property
    def models(self) -> Floats:
        """The signature of each design's model."""
        return np.array([design.model for design in self.designs])

    @functools.cached_property
    def shapes(self) -> Shapes:
        return Shapes.of([design.ink for design in self.designs])

    @functools.cached_property
    def forms(self) -> "Library":
        """Each design, and those that have leads once more without them."""
        return Library([*self.designs, *(design.bare() for design in self.designs if design.leads)])

    def classify(self, query: Query, method: Method = "verified") -> list[tuple[str, float]]:
        """Names for one symbol with their probabilities, best first. What they leave of 1 is "none of these"."""
        if not self.designs:
            raise Error("The library is empty.")
        check_method(method)
        shares = self._by_signature(query) if method == "signature" else _shares(self._verified(query))
        return sorted(shares.items(), key=lambda named: -named[1])

    def suggest(self, ink: Ink) -> str:
        """The name of some drawn ink, or "" if it is unknown."""
        if not self.designs:
            return ""
        forms = self.forms
        close = shortlist(ink, forms.shapes, CLOSE, np.arange(len(forms)))
        # A few lines without their leads are a symbol only where wires leave them, which ink alone cannot show.
        penalty = np.array([NAMED * (design.wired and design.simple) for design in forms.designs])
        best = judge(ink, forms.designs, forms.shapes, close, penalty, np.ones(len(forms)))
        return best.name if best.distance < SUGGESTED else ""

    def _signature_distances(self, query: Query) -> Floats:
        distances: Floats = models.distances(self.models, signature_of(vectorised(query)))[0]
        return distances

    def _by_signature(self, query: Query) -> dict[str, float]:
        """The probability of each name, the nearest first."""
        distances = self._signature_distances(query)
        order = distances.argsort(kind="stable")
        shares: dict[str, float] = defaultdict(float)
        for index, share in zip(order, models.probabilities(distances[order]).tolist(), strict=True):
            shares[self.designs[index].name] += share
        return shares

    def _verified(self, query: Query) -> dict[str, float]:
        """The soft distance to each name that comes into question.

        Signatures say which designs to compare first. They also break near ties, for they count fine detail.
        """
        names, by_signature = [design.name for design in self.designs], self._signature_distances(query)
        distances = {}
        if not is_freehand(query):  # a hand never draws a copy
            distances = name_distances(query.ink, self.shapes, names, by_signature.argsort()[:LIKELIEST])
        if min(distances.values(), default=SURE) >= SURE:
            distances = name_distances(query.ink, self.shapes, names)
        owners, capped = np.array(names), np.minimum(by_signature, 2 * models.REACH)
        detail = {name: float(capped[owners == name].min()) for name in distances}
        return {name: soft + DETAIL * (detail[name] - min(detail.values())) for name, soft in distances.items()}


def _shares(distances: dict[str, float]) -> dict[str, float]:
    """Probabilities from soft distances. "None of these" competes, at the distance of unlike shapes."""
    every = np.array([*distances.values(), UNLIKE])
    odds = np.exp((every.min() - every) / SOFTNESS)
    return dict(zip(distances, (odds[:-1] / odds.sum()).tolist(), strict=True))

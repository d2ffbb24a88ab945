"""How likely a sheet is to hold a symbol, from its signatures alone: first its marks, then its regions."""

from collections.abc import Sequence

import numpy as np

from symspot.archive import marks
from symspot.ink.primitives import primitives_of
from symspot.ink.strokes import strokes_of
from symspot.search.anchors import anchors_of
from symspot.search.prepared import Prepared
from symspot.search.query import Query
from symspot.signatures import models
from symspot.signatures.regions import regions_steps
from symspot.signatures.signature import FEATURES
from symspot.steps import Steps

VERSION = 1  # of a summary: the number of marks, the marks, then each distinct signature of a region, in half floats
TELLING = 16  # marks: with this many, they rank sheets better alone than with the regions
DOUBT = 0.6  # of the archive, divided among the query's marks
PROMISING = 0.6  # the rating from which a quick search always verifies a sheet
HALF = np.dtype("<f2")


def summary_steps(sheet: Prepared) -> Steps[bytes]:
    held = marks.marks_of(sheet.primitives, sheet.anchors, sheet.ink.grain)
    regions = yield from regions_steps(sheet.primitives)
    distinct = np.unique(regions.signatures.round(1), axis=0)
    return len(held).to_bytes(4) + held.tobytes() + distinct.astype(HALF).tobytes()


class Promise:
    """Rates summaries from 0 to 1 for the designs of one symbol."""

    def __init__(self, queries: Sequence[Query]) -> None:
        self._marks = [_marks_of(query) for query in queries]
        self._models = [
            models.model_of(query.ink) if len(wanted) < TELLING else None
            for query, wanted in zip(queries, self._marks, strict=True)
        ]

    @property
    def doubt(self) -> float:
        """The share of an archive by which a sheet with a copy may be ranked too low. Plain symbols say little."""
        return DOUBT / max(2, min(len(wanted) for wanted in self._marks))

    def of(self, summary: bytes | None) -> float:
        if summary is None:  # nothing is known, so it must be searched
            return 1.0
        count = int.from_bytes(summary[:4])
        held = np.frombuffer(summary, np.float32, count * marks.COLUMNS, 4).reshape(count, marks.COLUMNS)
        regions = np.frombuffer(summary, HALF, offset=4 + held.nbytes).reshape(-1, len(FEATURES))
        best = 0.0
        for wanted, model in zip(self._marks, self._models, strict=True):
            ratings = [marks.share_held(wanted, held)] if len(wanted) else []
            if model is not None:
                ratings.append(1 / (1 + models.nearest(model, regions.astype(float)) / models.SPREAD))
            best = max(best, sum(ratings) / len(ratings))
        return best


def _marks_of(query: Query) -> marks.Marks:
    if query.kind == "sketch":  # no hand is that exact
        return np.zeros((0, marks.COLUMNS), np.float32)
    strokes = strokes_of(query.ink)
    primitives = primitives_of(strokes)
    return marks.most_telling(marks.marks_of(primitives, anchors_of(strokes, primitives), strokes.ink.grain))

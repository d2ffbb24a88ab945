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
HALF = np.dtype("<f2")


def summary_steps(sheet: Prepared) -> Steps[bytes]:
    held = marks.marks_of(sheet.primitives, sheet.anchors, sheet.ink.grain)
    regions = yield from regions_steps(sheet.primitives)
    distinct = np.unique(regions.signatures.round(1), axis=0)
    return len(held).to_bytes(4) + held.tobytes() + distinct.astype(HALF).tobytes()


class Promise:
    """Rates summaries for the designs of one symbol. A sheet rated below `LITTLE` is unlikely to hold any."""

    LITTLE = 0.5

    def __init__(self, queries: Sequence[Query]) -> None:
        self._models = [models.model_of(query.ink) for query in queries]
        self._marks = [wanted for query in queries if query.kind != "sketch" and len(wanted := _marks_of(query))]

    def of(self, summary: bytes) -> float:
        count = int.from_bytes(summary[:4])
        held = np.frombuffer(summary, np.float32, count * marks.COLUMNS, 4).reshape(count, marks.COLUMNS)
        if self._marks:
            return max(marks.share_held(wanted, held) for wanted in self._marks)
        regions = np.frombuffer(summary, HALF, offset=4 + held.nbytes).reshape(-1, len(FEATURES)).astype(float)
        return 1 / (1 + min(models.nearest(model, regions) for model in self._models) / models.REACH)


def _marks_of(query: Query) -> marks.Marks:
    strokes = strokes_of(query.ink)
    primitives = primitives_of(strokes)
    return marks.most_telling(marks.marks_of(primitives, anchors_of(strokes, primitives), strokes.ink.grain))

"""Puts an archive's sheets in order for a symbol, from their signatures alone, and says where a quick search ends."""

import struct
from collections.abc import Sequence

import numpy as np

from symspot.archive import pairs
from symspot.ink.primitives import primitives_of
from symspot.ink.strokes import strokes_of
from symspot.search.preparing.anchors import anchors_of
from symspot.search.preparing.prepared import Prepared
from symspot.search.query import Query
from symspot.signatures import models
from symspot.signatures.regions import regions_steps
from symspot.signatures.signature import FEATURES
from symspot.steps import Steps

VERSION = 2  # of a sheet's summary: the HEADER, the pairs, then each distinct signature of a region
HEADER = struct.Struct("<I?3x")  # the number of pairs, and whether the sheet is a traced scan
HALF = np.dtype("<f2")  # of the regions' signatures

LIKELY = 0.6  # the rating from which a quick search always verifies a sheet
NEARLY = 0.85  # of the rating of a sheet that had a match: sheets down to there are verified too
POSSIBLE = 0.3  # the rating that a copy keeps when it is drawn another way, or merged into walls
FEWEST_PAIRS = 2  # a query with fewer is too plain to rule out any sheet, and regions put them in order

# A quick search ends after a dry stretch: sheets in a row without a match. These are shares of the archive.
DRY_IF_POSSIBLE = 0.02  # while ratings are POSSIBLE
DRY_BY_PAIRS = 0.1  # below that, divided by the number of pairs: a plain symbol says little
DRY_BY_REGIONS = 0.3  # regions say much less than pairs
FEWEST_DRY = 5  # sheets, in a small archive


def summary_steps(sheet: Prepared) -> Steps[bytes]:
    held = pairs.pairs_of(sheet.anchors, sheet.ink.grain)
    regions = yield from regions_steps(sheet.primitives)
    distinct = np.unique(regions.signatures.round(1), axis=0).astype(HALF)
    return HEADER.pack(held.shape[1], sheet.ink.traced) + held.tobytes() + distinct.tobytes()


class Ranking:
    """For the designs of one symbol. Sheets go by their ids in the index."""

    def __init__(self, queries: Sequence[Query]) -> None:
        self._raters = [_rater_of(query) for query in queries]
        self.ratings: dict[int, float] = {}
        self.tried: set[int] = set()
        self.matched: set[int] = set()

    def rate(self, id: int, summary: bytes | None) -> None:
        """Gives the sheet a rating from 0 to 1. One that has no summary must be searched."""
        self.ratings[id] = 1.0 if summary is None else max(rater.rating(summary) for rater in self._raters)

    def untried(self, quick: bool) -> list[int]:
        """Likeliest first. For a `quick` search, only those that are worth trying, given the matches so far."""
        ids = sorted(self.ratings, key=self.ratings.__getitem__, reverse=True)
        return [id for id in ids[: self._worth_trying(ids) if quick else None] if id not in self.tried]

    def _worth_trying(self, ids: list[int]) -> int:
        """How many from the top: the likely ones, and on to the end of a stretch without a match."""
        ratings = np.array([self.ratings[id] for id in ids])
        last = max((rank for rank, id in enumerate(ids, 1) if id in self.matched), default=0)
        likely = (ratings >= min(LIKELY, NEARLY * ratings[last - 1] if last else LIKELY)).sum()
        possible = min((ratings >= POSSIBLE).sum(), last + DRY_IF_POSSIBLE * len(ids))
        misranked = last - len(self.matched)  # the worse the order has proved, the less it is trusted
        dry = max(FEWEST_DRY, misranked, *(rater.dry_share * len(ids) for rater in self._raters))
        return round(max(likely, possible, last + dry))


class _ByPairs:
    def __init__(self, wanted: pairs.WantedPairs) -> None:
        self._wanted, self.dry_share = wanted, DRY_BY_PAIRS / wanted.count

    def rating(self, summary: bytes) -> float:
        """Tracing moves a scan's anchors too far for their pairs to rule it out."""
        count, traced = HEADER.unpack_from(summary)
        held = np.frombuffer(summary, np.uint8, count * pairs.ROWS, HEADER.size).reshape(pairs.ROWS, count)
        return max(self._wanted.share_in(held), LIKELY if traced else 0)


class _ByRegions:
    def __init__(self, query: Query, dry_share: float) -> None:
        self._model, self.dry_share = models.model_of(query.ink), dry_share

    def rating(self, summary: bytes) -> float:
        count, _ = HEADER.unpack_from(summary)
        regions = np.frombuffer(summary, HALF, offset=HEADER.size + count * pairs.ROWS).reshape(-1, len(FEATURES))
        return 1 / (1 + models.nearest(self._model, regions.astype(float)) / models.SPREAD)


def _rater_of(query: Query) -> _ByPairs | _ByRegions:
    if query.kind == "sketch" or query.ink.traced:  # neither is exact enough for pairs
        return _ByRegions(query, DRY_BY_REGIONS)
    strokes = strokes_of(query.ink)
    wanted = pairs.WantedPairs(anchors_of(strokes, primitives_of(strokes)), query.ink.grain)
    return _ByPairs(wanted) if wanted.count >= FEWEST_PAIRS else _ByRegions(query, dry_share=1)

"""The published method alone: where the signatures say that a symbol is probable, with nothing verified."""

from collections.abc import Sequence

import numpy as np

from symspot.drawing import Sheet, once_per_sheet
from symspot.geometry.arrays import Box, Floats
from symspot.geometry.pose import Pose
from symspot.ink.segments import Ink
from symspot.search.match import Match
from symspot.search.preparing.prepared import prepared
from symspot.search.query import Query
from symspot.search.soft.tidy import tidy
from symspot.signatures.models import REACH, SPREAD, distances, model_of
from symspot.signatures.regions import Regions, regions_steps
from symspot.signatures.voting import peaks
from symspot.steps import Steps

RULED = 8  # points: strokes of no more were given as corners, not traced by a pen
COUNTED = 0.5  # the probability from which a place is counted


@once_per_sheet
def regions_of(sheet: Sheet) -> Steps[Regions]:
    return (yield from regions_steps((yield from prepared(sheet)).primitives))


def is_freehand(query: Query) -> bool:
    return any(len(stroke) > RULED for stroke in query.strokes)


def vectorised(query: Query) -> Ink:
    """A sketch as the lines and arcs that were meant, and any other query as it is."""
    parts = tidy(query.strokes) if is_freehand(query) else []
    return Ink.of_polylines(parts) if parts else query.ink


def probable_steps(sheet: Sheet, number: int, query: Query) -> Steps[list[Match]]:
    model = model_of(vectorised(query))[None]
    reach = yield from reach_steps(sheet, query, model)
    return (yield from voted_steps(sheet, number, [query.ink], [""], model, reach))


def reach_steps(sheet: Sheet, query: Query, model: Floats) -> Steps[float]:
    """For a sketch "we must allow a higher error" (section 4): a little more than its nearest region needs."""
    if query.kind != "sketch":
        return REACH
    nearest = float(distances(model, (yield from regions_of(sheet)).signatures).min(initial=2 * REACH))
    return max(REACH, nearest + SPREAD / 2)


def voted_steps(
    sheet: Sheet, number: int, inks: Sequence[Ink], names: Sequence[str], models: Floats, reach: float = REACH
) -> Steps[list[Match]]:
    """The peaks of the votes for these models, best first. A signature knows no angle, so none is reported."""
    return [
        Match(
            number,
            sheet.flip(peak.box),
            peak.probability,
            "match" if peak.probability >= COUNTED else "review",
            peak.model,
            laid_upright(inks[peak.model].box, peak.box),
            inks[peak.model],
            names[peak.model],
            doubt="" if peak.probability >= COUNTED else "Its signature is only a little like the symbol's.",
        )
        for peak in peaks((yield from regions_of(sheet)), models, np.unique(names, return_inverse=True)[1], reach)
    ]


def laid_upright(box: Box, onto: Box) -> Pose:
    """The pose, with no turn, that gives one box the centre and the diagonal of another."""
    (low, high), (new_low, new_high) = ((complex(*b[:2]), complex(*b[2:])) for b in (box, onto))
    scale = abs(new_high - new_low) / abs(high - low)
    return Pose(scale, (new_low + new_high - scale * (low + high)) / 2)

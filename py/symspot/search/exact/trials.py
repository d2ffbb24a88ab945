"""The order in which proposed poses are verified.

Many come up at each copy, by symmetry or by chance. Once a copy is found whole, the others there need no look. Where
one falls short, the next is tried only if it has ink where that one had none.
"""

import numpy as np

from symspot.geometry.arrays import Ints, runs_of
from symspot.geometry.pose import Poses
from symspot.search.exact.overlay import crowding
from symspot.search.exact.places import PLACE, claimed, firsts, near_sizes, places_of
from symspot.search.exact.probes import Prober
from symspot.search.exact.scope import Scope
from symspot.search.exact.verify import Evidence, verify_steps
from symspot.steps import Steps

SETTLED = 0.03  # missing: no other pose there could change the verdict
CLAIM = 0.2  # of its breadth: no other copy can stand this near the centre of a whole one
FEW_POSES = 300  # so few are all probed in one go
ROUNDS = 4  # of one pose for each place
LEAST_RETRIED = 0.8  # share of probes
# So many segments, and so many more for each of the template's, are a part of the plan and no symbol.
CROWD, CROWD_GROWTH = 1000, 10
GAP_PROBES = np.array([0.2, 0.5, 0.8])  # where, among the samples that a pose lacked, the next is probed


def trial_steps(prober: Prober, poses: Poses, agreement: Ints, scope: Scope, known: Evidence) -> Steps[Evidence]:
    """What is `known` already, and the evidence of some poses. `agreement` is how many anchors gave each."""
    trials = _Trials(prober, poses)
    trials.take(known)
    crowd = crowding(prober.sheet, prober.template, poses)
    most = CROWD + CROWD_GROWTH * len(prober.template.ink)
    trials.waiting &= (crowd < most) | (near_sizes(poses.scale, scope.likely) > 0)
    share = np.zeros(len(poses))
    if len(poses) > FEW_POSES:  # first those that most anchors agree on
        first = _leading(trials.area, (trials.waiting & (agreement * 2 > agreement[0])).nonzero()[0])
        share[first] = yield from prober.shares_steps(poses[first], scope)
        yield from trials.verify_steps(first[share[first] == 1])
    rest = (trials.waiting & (share == 0)).nonzero()[0]
    share[rest] = yield from prober.shares_steps(poses[rest], scope)
    place = places_of(poses)
    for least in (0, *[LEAST_RETRIED] * (ROUNDS - 1)):
        hopeful = trials.filling_gaps((trials.waiting & (share > least)).nonzero()[0])
        if not len(hopeful):
            break
        yield from trials.verify_steps(_leading(place, hopeful[np.argsort(-share[hopeful], kind="stable")]))
    return Evidence.joined(trials.found)


class _Trials:
    def __init__(self, prober: Prober, poses: Poses) -> None:
        self.prober, self.template, self.poses = prober, prober.template, poses
        self.claim = max(CLAIM * self.template.hull.widths.min(), PLACE / 2)
        self.area = places_of(poses, self.claim)
        self.waiting = np.ones(len(poses), bool)
        self.found: list[Evidence] = []
        self._failed: tuple[Ints, Evidence] | None = None  # areas, rising, and what fell short there in the last round

    def take(self, evidence: Evidence) -> None:
        self.found.append(evidence)
        whole, rest = evidence.missing < SETTLED, self.waiting.nonzero()[0]
        if whole.any():
            self.waiting[rest] = ~claimed(self.poses[rest], evidence.poses[whole], self.claim)

    def verify_steps(self, chosen: Ints) -> Steps[None]:
        self.waiting[chosen] = False
        self.take(evidence := (yield from verify_steps(self.prober.sheet, self.template, self.poses[chosen])))
        short = (evidence.missing >= SETTLED).nonzero()[0]
        short = short[np.lexsort((evidence.missing[short], self.area[chosen[short]]))]
        self._failed = (self.area[chosen[short]], evidence[short]) if len(short) else None

    def filling_gaps(self, some: Ints) -> Ints:
        """Those that have ink in the gaps of the last pose to fall short near them. The others are given up."""
        if not self._failed or not len(some):
            return some
        areas, failed = self._failed
        at = np.searchsorted(areas[:-1], self.area[some])
        again = (areas[at] == self.area[some]).nonzero()[0]
        if len(again):
            pose, sample = (~failed.exact & (self.template.weights > 0)).nonzero()
            starts = runs_of(pose)
            gaps = sample[(starts[:-1, None] + GAP_PROBES * np.diff(starts)[:, None]).astype(np.intp)]
            hits = self.prober.hits(self.poses[some[again]], gaps[at[again]], np.ones(len(again), np.intp))
            self.waiting[some[again[2 * hits < len(GAP_PROBES)]]] = False
        return some[self.waiting[some]]


def _leading(place: Ints, some: Ints) -> Ints:
    """The first of each place."""
    return some[firsts(place[some])]

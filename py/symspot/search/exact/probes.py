"""The second test of a pose: do a few points of the template land on ink that runs their way?"""

from collections.abc import Callable

import numpy as np

from symspot.geometry.arrays import Floats, Ints, scattered
from symspot.geometry.pose import Poses
from symspot.search.exact.scope import Scope
from symspot.search.exact.template import TOLERANCE, Template, speck_of
from symspot.search.preparing.prepared import Prepared
from symspot.steps import Progress, Steps

ROUNDS = np.array([2, 6, 16])  # how many probes have been tried after each
NEEDED = np.array([[1, 1], [5, 4], [14, 11]])  # hits after each round, (strict, lenient)
REACH = np.array([0.6, 1.2]) * TOLERANCE  # (strict, lenient)
PARALLEL = np.sin(np.radians(25))
SURE, MARGINAL = 0.85, 0.75  # shares of probes: between them a pose gets as many again, and below them it is lost
MANY_MARGINAL = 20  # fewer cost less to verify than to probe again
POSES_AT_ONCE = 40_000


def survivors(alive: Ints, rounds: Ints, needed: Ints, hits: Callable[[Ints, slice], Ints]) -> tuple[Ints, Ints]:
    """Those poses that keep up with the hits `needed` (rounds, alive), and their hits. Most drop out early.

    `hits` counts them for some poses and a slice of the probes, and `rounds` are where those slices end.
    """
    needed = np.broadcast_to(needed, (len(rounds), len(alive)))
    at, total = np.arange(len(alive)), np.zeros(len(alive), np.intp)
    for first, last, least in zip([0, *rounds], rounds, needed, strict=False):
        if len(at):
            total = total + hits(alive[at], slice(first, last))
            enough = np.flatnonzero(total >= least[at])
            at, total = at[enough], total[enough]
    return alive[at], total


class Prober:
    def __init__(self, sheet: Prepared, template: Template, samples: Ints) -> None:
        """`samples` are those of the template that may serve as probes."""
        self.sheet, self.template = sheet, template
        self._probes = samples[(scattered(2 * ROUNDS[-1])[0] * len(samples)).astype(np.intp)]

    def shares_steps(self, poses: Poses, scope: Scope) -> Steps[Floats]:
        """The share of probes that meet ink running their way, or 0 for a pose that was given up."""
        shares, lenient, probes = np.zeros(len(poses)), scope.lenient(poses.scale), self._probes

        def hits(some: Ints, tried: slice) -> Ints:
            return self.hits(poses[some], probes[tried], lenient[some])

        for first in range(0, len(poses), POSES_AT_ONCE):
            if first:
                yield Progress("Searching", first / len(poses))
            some = np.arange(first, min(first + POSES_AT_ONCE, len(poses)))
            alive, total = survivors(some, ROUNDS, NEEDED[:, lenient[some]], hits)
            shares[alive] = total / ROUNDS[-1]
            marginal = shares[alive] < SURE
            if np.count_nonzero(marginal) > MANY_MARGINAL:
                share = (total[marginal] + hits(alive[marginal], slice(ROUNDS[-1], None))) / len(probes)
                shares[alive[marginal]] = np.where(share < MARGINAL, 0, share)
        return shares

    def hits(self, poses: Poses, probes: Ints, lenient: Ints) -> Ints:
        """How many of some samples, the same for all poses or a row for each, meet ink running their way."""
        ink, template, count = self.sheet.ink, self.template, probes.shape[-1]
        points, headings = poses(template.points[probes]).ravel(), poses.turned(template.headings[probes]).ravel()
        reach = poses.scale * (REACH[lenient] + template.ink.grain) + ink.grain
        point, segment, _ = self.sheet.index.near(points, np.repeat(reach, count))
        across = np.abs(((ink.end[segment] - ink.start[segment]) * headings[point].conj()).imag)
        hit = np.zeros(len(points), bool)
        hit[point[across <= PARALLEL * ink.lengths[segment] + speck_of(ink) / 2]] = True
        hits: Ints = hit.reshape(len(poses), count).sum(axis=1)
        return hits

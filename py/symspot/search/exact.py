"""The exact search: propose poses, and verify the likeliest of each place first."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from symspot.drawing import Sheet
from symspot.geometry.arrays import Floats
from symspot.geometry.pose import Pose, Poses
from symspot.ink.segments import Ink
from symspot.search.example import Example
from symspot.search.match import Match
from symspot.search.places import SAME_SIZE, firsts, near_sizes, places_of
from symspot.search.prepared import Prepared, prepared
from symspot.search.proposals import Proposer, Scope
from symspot.search.template import Template
from symspot.search.verdict import COUNTED, faults_of, matches_of, vouched_sizes  # noqa
from symspot.search.verify import Evidence, verify_steps
from symspot.steps import Steps

Sizes = tuple[float, float] | None  # times the example's size, or None for any
USUAL_SIZES = (0.5, 2.0)
SIZE_SLACK = 1.02  # an anchor's size is that uncertain
SMALLEST_COPY = 10  # grains across: anything smaller is a blot that matches everything
LEAST_TRUSTED = 0.3  # of the ink: if more is doubtful, the doubt says nothing
SETTLED = 0.005  # missing: no other pose of that place can do better
MOST_LIKELY_SIZES = 4  # that are searched again leniently


@dataclass(frozen=True, eq=False)
class Search:
    """What was found of an example on a sheet."""

    example: Example
    template: Template
    evidence: Evidence
    own_size: float | None  # the diameter at which copies are expected, if there is one

    @cached_property
    def faults(self) -> Floats:
        return faults_of(self.evidence, self.own_size)

    def matches(self, sheet: Sheet, number: int) -> list[Match]:
        return matches_of(sheet, number, self.example.ink, self.template, self.evidence, self.faults)


def copies_steps(sheet: Sheet, number: int, ink: Ink, sizes: Sizes = USUAL_SIZES) -> Steps[list[Match]]:
    """Every copy of some ink on a sheet, best first, and then the near misses."""
    example = Example.of(ink)
    return (yield from search_steps(sheet, example, sizes)).matches(sheet, number) if len(example.ink) else []


def verify_at_steps(sheet: Sheet, number: int, ink: Ink, poses: Sequence[Pose]) -> Steps[list[Match]]:
    """The verdicts on poses of some ink that are known to about 3% of its size."""
    ready, example, laid = (yield from prepared(sheet)), Example.of(ink), Poses.of(poses)
    template = Template.of(example, ready.ink.grain / laid.scale.min(initial=np.inf))
    back = template.frame.inverse()
    evidence = yield from verify_steps(ready, template, laid.after(back.a, back.b))
    return Search(example, template, evidence, None).matches(sheet, number)


def search_steps(sheet: Sheet, example: Example, sizes: Sizes) -> Steps[Search]:
    """The last search of a sheet is kept, because cleaning a boxed example has just made it."""
    asked, found = sheet.derived.get("last_search", (None, None))
    if asked != (example.fingerprint, sizes):
        found = yield from _search_steps((yield from prepared(sheet)), example, sizes)
        sheet.derived["last_search"] = (example.fingerprint, sizes), found
    search: Search = found
    return search


def _search_steps(sheet: Prepared, example: Example, sizes: Sizes) -> Steps[Search]:
    template = Template.of(example, max(example.ink.grain, sheet.ink.grain if sizes else 0))
    trusted = example.kept & ~example.doubtful
    proposer = Proposer(
        template,
        (trusted if template.weights[trusted[template.part]].sum() > LEAST_TRUSTED else example.kept)[example.part],
    )
    diameter = 1 / template.frame.scale
    own_size = diameter if sizes and sizes[0] <= 1 <= sizes[1] else None
    least, most = (size * diameter for size in sizes or (0, np.inf))
    least, most = max(least / SIZE_SLACK, SMALLEST_COPY * sheet.ink.grain), most * SIZE_SLACK
    first = Scope(least, most, np.array([own_size] if own_size else []))
    evidence = yield from _evidence_steps(sheet, proposer, first, None)
    # Where one clean copy stands at another size, there may be spoilt ones too.
    likely = vouched_sizes(evidence)
    likely = likely[near_sizes(likely, first.likely) == 0][:MOST_LIKELY_SIZES]
    if len(likely):
        again = Scope(
            max(least, likely.min() * (1 - SAME_SIZE)), min(most, likely.max() * (1 + SAME_SIZE)), likely, True
        )
        evidence = yield from _evidence_steps(sheet, proposer, again, evidence)
    return Search(example, template, evidence, own_size)


def _evidence_steps(sheet: Prepared, proposer: Proposer, scope: Scope, known: Evidence | None) -> Steps[Evidence]:
    """A symmetric symbol has many poses at each place. One is tried first, and the others only if it falls short."""
    poses = yield from proposer.poses_steps(sheet, scope)
    found = [known] if known else []
    for one_each in (True, False):
        settled = [places_of(some.poses[some.missing < SETTLED]) for some in found]
        poses = poses[~np.isin(places_of(poses), np.concatenate(settled))] if settled else poses
        now = np.zeros(len(poses), bool)
        now[firsts(places_of(poses)) if one_each else slice(None)] = True
        on_ink = yield from proposer.on_ink_steps(sheet, poses[now], scope)
        found.append((yield from verify_steps(sheet, proposer.template, poses[now][on_ink > 0])))
        poses = poses[~now]
    return Evidence.joined(found)

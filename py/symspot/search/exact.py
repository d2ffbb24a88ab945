"""The exact search: every verified copy of an example on a sheet."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from symspot.drawing import Sheet
from symspot.geometry.arrays import Floats
from symspot.ink.segments import Ink
from symspot.search.example import Example
from symspot.search.match import Match
from symspot.search.places import PLACE, SAME_SIZE, claimed, near_sizes
from symspot.search.prepared import Prepared, prepared
from symspot.search.proposals import Proposer, Scope
from symspot.search.template import Template
from symspot.search.trials import evidence_steps
from symspot.search.verdict import FLAWLESS, faults_of, flaws_of, matches_of, vouched_sizes
from symspot.search.verify import WHOLE, Evidence
from symspot.steps import Steps

Sizes = tuple[float, float] | None  # times the example's size, or None for any
USUAL_SIZES = (0.5, 2.0)
OWN_SIZE = (1 - SAME_SIZE, 1 + SAME_SIZE)
TRACED_BLUR = 0.025  # of a copy's size, where that is unknown: the grain of a small symbol in a scan
SIZE_SLACK = 1.02  # an anchor's size is that uncertain
SMALLEST_COPY = 10  # grains across: anything smaller is a blot that matches everything
FEWEST_TRUSTED = 4  # segments: fewer are found all over the sheet
LEAST_TRUSTED = 0.2  # of the ink: if more is doubtful, the doubt says nothing
KEPT_SEARCHES = 4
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
        return faults_of(self.template, self.evidence, self.own_size)

    @property
    def places(self) -> int:
        """How many places are counted, as far as telling one from several."""
        counted = self.evidence.poses[self.faults < 1]
        return min(len(counted), 1) + bool((np.abs(counted.b - counted.b[:1]) > 0.2 * counted.scale).any())

    def carried_to(self, example: Example, template: Template) -> Evidence:
        """The flawless copies of this example with fewer parts kept. They need not be verified again."""
        weights = self.template.weights * example.kept[self.template.part]
        missing = (~self.evidence.exact * weights).sum(axis=1) / weights.sum()
        evidence = replace(self.evidence, missing=missing, redrawn=0 * missing)
        evidence = evidence[flaws_of(evidence).max(axis=0) < FLAWLESS]
        back = template.frame.inverse()
        poses = evidence.poses.after(self.template.frame.a, self.template.frame.b).after(back.a, back.b)
        return replace(evidence, poses=poses, exact=np.ones((len(poses), len(template.points)), bool))

    def matches(self, sheet: Sheet, number: int) -> list[Match]:
        return matches_of(sheet, number, self.example.ink, self.template, self.evidence, self.faults)


def copies_steps(sheet: Sheet, number: int, ink: Ink, sizes: Sizes = USUAL_SIZES) -> Steps[list[Match]]:
    """Every copy of some ink on a sheet, best first, and then the near misses."""
    example = Example.of(ink)
    return (yield from search_steps(sheet, example, sizes)).matches(sheet, number) if len(example.ink) else []


def search_steps(sheet: Sheet, example: Example, sizes: Sizes, fuller: Search | None = None) -> Steps[Search]:
    """`fuller` is a search of the same sheet and sizes, for this example with more of its parts kept.

    The last few are kept, because cleaning a boxed example has just made the search that comes next.
    """
    kept: dict[tuple[bytes, Sizes], Search] = sheet.derived.setdefault("searches", {})
    key = example.fingerprint, sizes
    if key not in kept:
        kept[key] = yield from _search_steps((yield from prepared(sheet)), example, sizes, fuller)
        if len(kept) > KEPT_SEARCHES:
            del kept[next(iter(kept))]
    return kept[key]


def _search_steps(sheet: Prepared, example: Example, sizes: Sizes, fuller: Search | None) -> Steps[Search]:
    x0, y0, x1, y1 = example.ink.box
    blur = sheet.ink.grain if sizes else TRACED_BLUR * max(x1 - x0, y1 - y0) * sheet.ink.traced
    template = Template.of(example, max(example.ink.grain, blur))
    trusted = example.kept & ~example.doubtful
    if template.weights[trusted[template.part]].sum() <= LEAST_TRUSTED or trusted[example.part].sum() < FEWEST_TRUSTED:
        trusted = example.kept
    proposer = Proposer(template, trusted[example.part], sheet.ink.traced)
    diameter = 1 / template.frame.scale
    own_size = diameter if sizes and sizes[0] <= 1 <= sizes[1] else None
    least, most = (size * diameter for size in sizes or (0, np.inf))
    least, most = max(least / SIZE_SLACK, SMALLEST_COPY * sheet.ink.grain), most * SIZE_SLACK
    scope = Scope(least, most, np.array([own_size] if own_size else []))
    evidence = yield from evidence_steps(
        sheet, proposer, scope, fuller.carried_to(example, template) if fuller else None
    )
    # Where one clean copy stands at another size, there may be spoilt ones too.
    at_own_size = evidence.poses[(near_sizes(evidence.poses.scale, scope.likely) > 0) & (evidence.missing < WHOLE)]
    likely = vouched_sizes(evidence[~claimed(evidence.poses, at_own_size, PLACE)])
    likely = likely[near_sizes(likely, scope.likely) == 0][:MOST_LIKELY_SIZES]
    if len(likely):
        least, most = max(least, likely.min() * OWN_SIZE[0]), min(most, likely.max() * OWN_SIZE[1])
        evidence = yield from evidence_steps(sheet, proposer, Scope(least, most, likely, only_likely=True), evidence)
    elif not sizes and (sheet.ink.traced or example.ink.traced):  # between a scan and a drawing, no copy may be clean
        evidence = yield from evidence_steps(sheet, proposer, replace(scope, all_likely=True), evidence)
    return Search(example, template, evidence, own_size)

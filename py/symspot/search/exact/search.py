"""The exact search: every verified copy of an example on a sheet."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from symspot.drawing import Sheet
from symspot.geometry.arrays import Bools, Floats
from symspot.ink.segments import Ink
from symspot.search.exact.example import Example
from symspot.search.exact.landmarks import Landmarks
from symspot.search.exact.neighbours import without_neighbours_steps
from symspot.search.exact.places import PLACE, SAME_SIZE, claimed, near_sizes
from symspot.search.exact.probes import Prober
from symspot.search.exact.proposals import Proposer
from symspot.search.exact.scans.limits import TRACED, scan_limits
from symspot.search.exact.scans.pixels import scan_pixels
from symspot.search.exact.scans.proposals import ScanProposer
from symspot.search.exact.scans.stencil import Stencil
from symspot.search.exact.scans.verify import ScanVerifier
from symspot.search.exact.scope import Scope
from symspot.search.exact.template import Template
from symspot.search.exact.trials import trial_steps
from symspot.search.exact.verdict import DRAWN, Limits, faults_of, matches_of
from symspot.search.exact.verify import Evidence
from symspot.search.match import Match
from symspot.search.preparing.prepared import Prepared, prepared, shows_a_scan
from symspot.steps import Steps

Sizes = tuple[float, float] | None  # times the example's size, or None for any
USUAL_SIZES = (0.5, 2.0)
OWN_SIZE = (1 - SAME_SIZE, 1 + SAME_SIZE)
TRACED_BLUR = 0.025  # of a copy's size, where that is unknown: the grain of a small symbol in a scan
SIZE_SLACK = 1.02  # an anchor's size is that uncertain
SMALLEST_COPY = 10  # grains across: anything smaller is a blot that matches everything
FEWEST_TRUSTED = 4  # segments: fewer are found all over the sheet
LEAST_TRUSTED = 0.2  # of the ink: if more is doubtful, the doubt says nothing
OTHER_PLACE = 0.2  # diameters between centres
KEPT_SEARCHES = 4  # as many as cleaning one box makes
MOST_LIKELY_SIZES = 4  # that are searched again leniently


@dataclass(frozen=True, eq=False)
class Search:
    """What was found of an example on a sheet."""

    example: Example
    template: Template
    evidence: Evidence
    own_size: float | None  # the diameter at which copies are expected, if there is one
    limits: Limits

    @cached_property
    def faults(self) -> Floats:
        return faults_of(self.template, self.evidence, self.limits, self.own_size)

    @property
    def recurs(self) -> bool:
        """Whether more than one place is counted."""
        counted = self.evidence.poses[self.faults < 1]
        return bool((np.abs(counted.b - counted.b[:1]) > OTHER_PLACE * counted.scale).any())

    def carried_to(self, example: Example, template: Template) -> Evidence:
        """The flawless copies of this example with fewer parts kept. They need not be verified again."""
        weights = self.template.weights * example.kept[self.template.part]
        missing = (~self.evidence.exact * weights).sum(axis=1) / weights.sum()
        evidence = replace(self.evidence, missing=missing, redrawn=0 * missing)
        evidence = evidence[self.limits.flawless(evidence)]
        back = template.frame.inverse()
        poses = evidence.poses.after(self.template.frame.a, self.template.frame.b).after(back.a, back.b)
        return replace(evidence, poses=poses, exact=np.ones((len(poses), len(template.points)), bool))

    def matches(self, sheet: Sheet, number: int) -> list[Match]:
        return matches_of(sheet, number, self.example.ink, self.template, self.evidence, self.limits, self.faults)


def copies_steps(sheet: Sheet, number: int, ink: Ink, sizes: Sizes = USUAL_SIZES) -> Steps[list[Match]]:
    """Every copy of some ink on a sheet, best first, and then the near misses."""
    example = Example.of(ink)
    if not len(example.ink):
        return []
    if ink.traced:
        example = yield from as_it_stands_steps(sheet, example)
    return (yield from search_steps(sheet, example, sizes)).matches(sheet, number)


def as_it_stands_steps(sheet: Sheet, example: Example) -> Steps[Example]:
    """An example that stands on a sheet, with what the sheet's pixels say of it if that is a scan."""
    return (yield from scan_pixels(sheet)).with_cores(example) if shows_a_scan(sheet) else example


def kept_search_steps(sheet: Sheet, example: Example, sizes: Sizes, fuller: Search | None = None) -> Steps[Search]:
    """As `search_steps`, and the sheet remembers the result: making a query runs the search that `find` asks next."""
    search = yield from search_steps(sheet, example, sizes, fuller)
    kept = {**sheet.derived.get("searches", {}), (example.fingerprint, sizes): search}
    sheet.derived["searches"] = dict(list(kept.items())[-KEPT_SEARCHES:])
    return search


def search_steps(sheet: Sheet, example: Example, sizes: Sizes, fuller: Search | None = None) -> Steps[Search]:
    """`fuller` is a search of the same vector sheet and sizes, for this example with more of its parts kept."""
    kept: dict[tuple[bytes, Sizes], Search] = sheet.derived.get("searches", {})
    if kept and (search := kept.get((example.fingerprint, sizes))):
        return search
    ready = yield from prepared(sheet)
    x0, y0, x1, y1 = example.ink.box
    blur = ready.ink.grain if sizes else TRACED_BLUR * max(x1 - x0, y1 - y0) * ready.ink.traced
    template = Template.of(example, max(example.ink.grain, blur))
    landmarks = Landmarks(template, _trusted(example, template))
    diameter = 1 / template.frame.scale
    own_size = diameter if sizes and sizes[0] <= 1 <= sizes[1] else None
    least, most = (size * diameter for size in sizes or (0, np.inf))
    least, most = max(least / SIZE_SLACK, SMALLEST_COPY * ready.ink.grain), most * SIZE_SLACK
    scope = Scope(least, most, np.array([own_size] if own_size else []))
    if ready.ink.traced and len(ready.ink):
        stencil = Stencil((yield from scan_pixels(sheet)), template, template.frame(example.cores))
        evidence, limits = yield from _scan_steps(ready, template, landmarks, stencil, scope)
    else:
        known = fuller.carried_to(example, template) if fuller else Evidence.empty(template)
        evidence, limits = yield from _vector_steps(ready, template, landmarks, scope, known)
    return Search(example, template, evidence, own_size, limits)


def _trusted(example: Example, template: Template) -> Bools:
    """Which of the example's segments proposals may rely on."""
    trusted = example.kept & ~example.doubtful
    if template.weights[trusted[template.part]].sum() <= LEAST_TRUSTED or trusted[example.part].sum() < FEWEST_TRUSTED:
        trusted = example.kept
    return trusted[example.part]


def _vector_steps(
    sheet: Prepared, template: Template, landmarks: Landmarks, scope: Scope, known: Evidence
) -> Steps[tuple[Evidence, Limits]]:
    proposer, prober = Proposer(sheet, template, landmarks), Prober(sheet, template, landmarks.samples)
    limits = TRACED if template.ink.traced else DRAWN
    evidence = yield from trial_steps(prober, *(yield from proposer.poses_steps(scope)), scope, known)
    again = _second_scope(scope, evidence, limits)
    if not again and template.ink.traced and not len(scope.likely):  # no drawn copy is just like a trace
        again = replace(scope, all_likely=True)
    if again:
        evidence = yield from trial_steps(prober, *(yield from proposer.poses_steps(again)), again, evidence)
    return (yield from without_neighbours_steps(sheet, template, evidence, limits)), limits


def _scan_steps(
    sheet: Prepared, template: Template, landmarks: Landmarks, stencil: Stencil, scope: Scope
) -> Steps[tuple[Evidence, Limits]]:
    proposer, verifier = ScanProposer(sheet, template, landmarks), ScanVerifier(sheet, template, stencil)
    scope = replace(scope, least=max(scope.least, stencil.least_size), all_likely=True)
    evidence = yield from verifier.evidence_steps(proposer.batches(scope), scope)
    expected = (near_sizes(evidence.poses.scale, scope.likely) > 0) | (len(scope.likely) == 0)
    limits = scan_limits(template, evidence[expected])
    if again := _second_scope(scope, evidence, limits):
        more = yield from verifier.evidence_steps(proposer.end_on_end(again), again)
        evidence = Evidence.joined([evidence, more])
    return evidence, limits


def _second_scope(scope: Scope, evidence: Evidence, limits: Limits) -> Scope | None:
    """Where one flawless copy stands at a new size, there may be spoilt ones too."""
    found = (near_sizes(evidence.poses.scale, scope.likely) > 0) & (evidence.missing < limits.missing)
    likely = limits.vouched_sizes(evidence[~claimed(evidence.poses, evidence.poses[found], PLACE)])
    likely = likely[near_sizes(likely, scope.likely, 2 * SAME_SIZE) == 0][:MOST_LIKELY_SIZES]
    if not len(likely):
        return None
    least, most = max(scope.least, likely.min() * OWN_SIZE[0]), min(scope.most, likely.max() * OWN_SIZE[1])
    return Scope(least, most, likely, only_likely=True)

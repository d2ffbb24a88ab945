"""Cleaning a boxed example: its copies vote out what they lack, unless that is part of the symbol's body."""

from dataclasses import replace
from itertools import chain

import numpy as np

from symspot.drawing import Sheet
from symspot.geometry.arrays import Bools, Ints
from symspot.search.boxes.belonging import Belonging
from symspot.search.exact.example import Example
from symspot.search.exact.places import best_of_each_place, near_sizes
from symspot.search.exact.search import USUAL_SIZES, Search, kept_search_steps
from symspot.search.exact.verdict import DRAWN
from symspot.search.preparing.prepared import Prepared, prepared
from symspot.steps import Steps

PRESENT = 0.8  # of a part, for a copy to have it
MOST_BORROWED = 0.3  # a voter made of passing lines is a coincidence
LEAST_DROPPED, MOST_DROPPED = DRAWN.missing / 2, 0.6  # of the ink in the box: less does no harm
MOST_BALLOTS = 16  # sets of parts whose removal is weighed: bounds the time on a cluttered example


def cleaned_steps(sheet: Sheet, example: Example) -> Steps[Example]:
    """The example with only its body kept. The search for that is then at hand."""
    ready = yield from prepared(sheet)
    search = yield from kept_search_steps(sheet, example, USUAL_SIZES)
    kept = _body(ready, example, search)
    if not search.recurs:  # its copies may all have another size, or clutter may have hidden them
        for wary, sizes in chain([(example, None)], ((wary, USUAL_SIZES) for wary in example.warier())):
            if not np.array_equal(kept, example.kept):
                break
            kept = _body(ready, example, (yield from kept_search_steps(sheet, wary, sizes)))
    return (yield from kept_search_steps(sheet, replace(example, kept=kept), USUAL_SIZES, fuller=search)).example


def _body(sheet: Prepared, example: Example, search: Search) -> Bools:
    """Which parts of the example to keep.

    Each copy wishes to drop the parts that it lacks. Wishes that drop little and have many votes are weighed first.
    """
    template, evidence, kept = search.template, search.evidence, example.kept.copy()
    voters = evidence[best_of_each_place(template, evidence.poses, evidence.missing)]
    voters = voters[(voters.borrowed < MOST_BORROWED) & (voters.extra < DRAWN.extra)]
    # Only exact ink votes: a look-alike that fits within the tolerance would vote the differences away.
    lacks = ~template.parts_present(voters.exact, len(kept), PRESENT)
    own_size = near_sizes(voters.poses.scale, np.array([1 / template.frame.scale])) > 0
    belonging = Belonging(sheet, example, template, lacks)
    weights, waiting = belonging.shares, np.ones(len(voters), bool)
    for _ in range(MOST_BALLOTS):
        loss = ((lacks & kept) * weights).sum(axis=1)
        asking = np.flatnonzero(waiting & (loss > LEAST_DROPPED) & (loss < MOST_DROPPED))
        if not len(asking):
            break
        wish, votes = _wishes(lacks[asking] & kept)
        agreeing = asking[wish == wish[(loss[asking] / np.sqrt(votes)).argmin()]]
        left = kept & ~lacks[agreeing[0]]
        if weights[left].sum() >= 1 - MOST_DROPPED and belonging.allows(left, bool(own_size[agreeing].any())):
            kept = left
        waiting[agreeing] = False
    return kept


def _wishes(lacks: Bools) -> tuple[Ints, Ints]:
    """For each row, a number that equal rows share, and how many those are."""
    _, wish, votes = np.unique(np.packbits(lacks, axis=1), axis=0, return_inverse=True, return_counts=True)
    return wish, votes[wish]

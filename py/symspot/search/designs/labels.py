"""Ink that stands beside symbols and is no part of them: lettering drawn as lines, and the dots where wires join."""

import numpy as np

from symspot.geometry.arrays import Bools, Ints, Points, components
from symspot.geometry.discs import around
from symspot.geometry.lines import boxes_of
from symspot.search.designs.groups import Groups
from symspot.search.designs.moments import mixed
from symspot.search.designs.pieces import Links, Pieces

# Lengths are in heights of the taller letter.
SPACING = 0.9  # the widest gap between two letters of a word
BASELINE = 0.08  # how well they line up
LOWER_CASE = 0.55  # the least height beside a capital
WIDEST = 1.25
HEIGHT_STEP = 0.06  # relative: letters of one font differ by less
ALPHABET = 7  # different shapes of one height, in rows, make a font; furniture in a row has fewer
WRITING_PEN = 0.7  # a pen that writes this share of its pieces writes the other small ones too
LEAST_DETAIL = 2.2  # an open shape with more that is a letter at one size is one at any, as in a sheet's border
CROWD = 12  # see `around`
ROUND = 0.05  # in elongation


def lettering(pieces: Pieces, links: Links) -> Bools:
    """Which pieces are letters: separate shapes of many kinds and one height, in rows across or up the sheet."""
    root = components(len(pieces), links.small[links.touch], links.large[links.touch])
    glyphs = Groups(pieces, np.argsort(root), np.unique(root, return_counts=True)[1])
    ink = pieces.ink_of(glyphs.members)
    low, high = boxes_of(ink.start, ink.end, np.append(0, np.cumsum(glyphs.total(pieces.counts))))
    written = _in_words(low, high, glyphs.design) | _in_words(1j * low.conj(), 1j * high.conj(), glyphs.design)
    written[_beside(glyphs, written)] = True
    mostly = np.bincount(glyphs.design, written) >= glyphs.copies / 4  # so a letter alone or aslant is one too
    shapes = mixed(glyphs.moments.proportions(), glyphs.total(pieces.counts))
    is_distinctive = (glyphs.detail > LEAST_DETAIL) & (glyphs.total(pieces.is_open) > 0)
    written |= is_distinctive & np.isin(shapes, shapes[written])
    is_letter = np.zeros(len(pieces), bool)
    is_letter[glyphs.members] = (written | mostly[glyphs.design])[glyphs.owners]
    _, pen = np.unique(pieces.ink.tone[pieces.first] + 2 * pieces.ink.solid[pieces.first], return_inverse=True)
    if is_letter.any():
        writes = np.bincount(pen, is_letter) > WRITING_PEN * np.bincount(pen)
        small = glyphs.reach[glyphs.owners] < np.quantile(glyphs.reach[written], 0.95) * 1.2
        is_letter[glyphs.members] |= small & writes[pen[glyphs.members]]
    return is_letter


def _beside(glyphs: Groups, written: Bools) -> Ints:
    """What is smaller than a letter and close to it: dots, commas, accents, and the hole of an outlined O."""
    order = np.argsort(glyphs.reach)
    centre, reach = glyphs.moments.centre, glyphs.reach[written]
    near = around(centre[order], glyphs.reach[order], centre[written], 2 * reach, 0 * reach, 0.8 * reach, CROWD)
    close: Ints = order[np.concatenate([glyph for _, glyph in near])]
    return close


def _in_words(low: Points, high: Points, kinds: Ints) -> Bools:
    width, height = (high - low).real, (high - low).imag
    upright = np.flatnonzero((width < WIDEST * height) & (height > 0))
    upright = upright[np.argsort(height[upright])]
    written = np.zeros(len(low), bool)
    if len(upright) < ALPHABET:
        return written
    middle, tall = (low + high)[upright] / 2, height[upright]
    pairs = around(middle, tall, middle, (SPACING + WIDEST) * tall, LOWER_CASE * tall, tall, CROWD)
    one, other = (upright[np.concatenate(column)] for column in zip(*pairs, strict=True))
    gap = np.maximum((low[one] - high[other]).real, (low[other] - high[one]).real) / height[one]
    step = np.minimum(np.abs((low[one] - low[other]).imag), np.abs((high[one] - high[other]).imag)) / height[one]
    beside = (gap > -BASELINE) & (gap < SPACING) & (step < BASELINE) & (kinds[one] != kinds[other])
    one, other = one[beside], other[beside]
    both = np.append(one, other)
    shapes = np.sort(np.log(height[both[np.unique(kinds[both], return_index=True)[1]]]))
    first, last = np.searchsorted(shapes, np.log(height[both]) + np.array([[-HEIGHT_STEP], [HEIGHT_STEP]]))
    word = components(len(low), one, other)
    written[both] = np.isin(word[both], word[both[last - first >= ALPHABET]])
    return written


def junctions(pieces: Pieces, links: Links) -> Bools:
    """Which pieces are filled dots on which two or more longer lines meet."""
    is_dot = pieces.ink.solid[pieces.first] & (pieces.moments.elongation < ROUND)
    meets = is_dot[links.small] & pieces.is_open[links.large] & (links.gap <= pieces.reach[links.small])
    return np.bincount(links.small[meets], minlength=len(pieces)) > 1

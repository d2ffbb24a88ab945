"""Ink that stands beside symbols and is no part of them: lettering drawn as lines, and the dots where wires join."""

import numpy as np

from symspot.geometry.arrays import Bools, Ints, Points, among, components, offsets_of, ordered, sums
from symspot.geometry.discs import around, branches
from symspot.geometry.index import SegmentIndex
from symspot.geometry.lines import boxes_of
from symspot.search.designs.fingerprints import hashed, similarity_keys
from symspot.search.designs.groups import Groups
from symspot.search.designs.links import Links
from symspot.search.designs.pieces import Pieces

# In heights of the taller letter:
SPACING = 0.9  # the widest gap between two letters of a word
BASELINE = 0.08  # how well they line up
LOWER_CASE = 0.55  # the least height beside a capital
WIDEST = 1.25  # of a letter, such as W
WIDEST_TRACED = 3.0  # in a scan, where letters run together
# In reaches of a letter:
ACCENT_DISTANCE, ACCENT_REACH = 2.0, 0.8  # the most for a dot, a comma, an accent or the hole of an outlined O

HEIGHT_STEP = 0.06  # relative: letters of one font differ by less
ALPHABET = 6  # different shapes of one height, in rows, make a font; furniture in a row has fewer
UNLIKE = 0.15  # relative: two traces of one chair differ less in their ink, and most two letters more
VARIED = 0.5  # the least share of a font's neighbours that are unlike
SLANTED = 0.15  # of a shape's ink. With less it is no evidence of a font: wires and plates look like I, T and E
IN_ROWS = 0.3  # the least share of the shapes of a font's height that stand in rows. Leaves do so by chance alone
IN_WORDS = 0.25  # a shape with this share of its copies in words is a letter where it stands alone or aslant too
WRITING_PEN = 0.7  # a pen that writes this share of its pieces writes the other small ones too
SMALL = 1.2  # times the reach of the largest letters, outliers apart
LARGEST_LETTERS = 0.95  # a quantile
LEAST_DETAIL = 2.2  # an open shape with more that is a letter at one size is one at any, as in a sheet's border
CROWD = 12  # see `around`
ROUND = 0.05  # in elongation
BEYOND_DOT = 2.0  # in radii of a dot: where its wires are counted
TEES = 0.3  # the least share of a sheet's junctions at which three wires meet


def lettering(pieces: Pieces, links: Links) -> Bools:
    """Which pieces are letters: separate shapes of many kinds and one height, in rows across or up the sheet."""
    root = components(len(pieces), links.small[links.touch], links.large[links.touch])
    glyphs = Groups(pieces, np.argsort(root), np.unique(root, return_counts=True)[1])
    written = _written(glyphs)
    is_letter = np.zeros(len(pieces), bool)
    is_letter[glyphs.members] = written[glyphs.owners]
    if written.any():
        _, pen = np.unique(pieces.ink.tone[pieces.first] + 2 * pieces.ink.solid[pieces.first], return_inverse=True)
        writes = sums(pen, is_letter) > WRITING_PEN * np.bincount(pen)
        is_small = glyphs.reach < SMALL * np.quantile(glyphs.reach[written], LARGEST_LETTERS)
        is_letter[glyphs.members] |= is_small[glyphs.owners] & writes[pen[glyphs.members]]
    return is_letter


def _written(glyphs: Groups) -> Bools:
    """Which glyphs stand in words or beside them, or have the shape of those that do."""
    pieces = glyphs.pieces
    ink, segments = pieces.ink_of(glyphs.members), glyphs.total(pieces.counts)
    starts = offsets_of(segments.astype(np.intp))
    low, high = boxes_of(ink.start, ink.end, starts)
    slant = np.abs(((ink.end - ink.start) ** 2).imag) / ink.lengths  # the length, for a diagonal; 0 along an axis
    is_slanted = np.add.reduceat(slant, starts[:-1]) > SLANTED * glyphs.moments.length
    written = _in_words(glyphs, low, high, is_slanted)
    written |= _in_words(glyphs, 1j * low.conj(), 1j * high.conj(), is_slanted)  # up the sheet
    written[_accents(glyphs, written)] = True
    is_often = np.bincount(glyphs.design, written) >= IN_WORDS * glyphs.copies
    shapes = hashed(similarity_keys(glyphs.moments), segments)
    is_distinctive = (glyphs.detail > LEAST_DETAIL) & (glyphs.total(pieces.is_open) > 0)
    written |= is_often[glyphs.design] | (is_distinctive & among(shapes, shapes[written]))
    return written


def _accents(glyphs: Groups, written: Bools) -> Ints:
    """The glyphs that are smaller than a letter and close to it."""
    order = np.argsort(glyphs.reach)
    centre, reach = glyphs.moments.centre, glyphs.reach[written]
    sizes = 0 * reach, ACCENT_REACH * reach
    _, near = around(centre[order], glyphs.reach[order], centre[written], ACCENT_DISTANCE * reach, sizes, CROWD)
    return order[near]


def _in_words(glyphs: Groups, low: Points, high: Points, is_slanted: Bools) -> Bools:
    """Which glyphs, in the boxes (low, high), stand in level rows with those of a font."""
    height, length, kinds = (high - low).imag, glyphs.moments.length, glyphs.design
    upright, one, other = _side_by_side(low, high, WIDEST_TRACED if glyphs.pieces.ink.traced else WIDEST)
    neighbours, unlike = one, one[np.abs(np.log(length[one] / length[other])) > UNLIKE]
    one, other = one[kinds[one] != kinds[other]], other[kinds[one] != kinds[other]]
    both = np.append(one, other)
    telling = np.flatnonzero(is_slanted & (np.bincount(both, minlength=len(low)) > 0))
    limits = height[both] * np.array([[1 - HEIGHT_STEP], [1 + HEIGHT_STEP]])

    def as_tall(some: Ints) -> Ints:
        """How many of `some` have the height of each of `both`."""
        count: Ints = np.diff(np.searchsorted(ordered(height[some]), limits), axis=0)[0]
        return count

    is_font = as_tall(telling[np.unique(kinds[telling], return_index=True)[1]]) >= ALPHABET
    is_font &= as_tall(telling) > IN_ROWS * as_tall(upright[is_slanted[upright]])
    is_font &= as_tall(unlike) > VARIED * as_tall(neighbours)
    word = components(len(low), one, other)
    written = np.zeros(len(low), bool)
    written[both] = among(word[both], word[both[is_font]])
    return written


def _side_by_side(low: Points, high: Points, widest: float) -> tuple[Ints, Ints, Ints]:
    """The boxes that are narrow enough for letters, and the pairs of them (taller, other) that stand as in a word."""
    width, height = (high - low).real, (high - low).imag
    upright = np.flatnonzero((width < widest * height) & (height > 0))
    upright = upright[np.argsort(height[upright])]
    middle, tall = (low + high)[upright] / 2, height[upright]
    pairs = around(middle, tall, middle, (SPACING + widest) * tall, (LOWER_CASE * tall, tall), CROWD)
    one, other = (upright[column] for column in pairs)
    gap = np.maximum((low[one] - high[other]).real, (low[other] - high[one]).real) / height[one]
    step = np.minimum(np.abs((low[one] - low[other]).imag), np.abs((high[one] - high[other]).imag)) / height[one]
    beside = (gap > -BASELINE) & (gap < SPACING) & (step < BASELINE) & (one != other)
    return upright, one[beside], other[beside]


def junctions(pieces: Pieces, lines: SegmentIndex) -> Bools:
    """Which pieces are the dots where wires join: filled circles of a size that often has three lines leaving it.

    Four lines would not tell, for a round column stands on a crossing of grid lines.
    """
    dots = np.flatnonzero(pieces.ink.solid[pieces.first] & (pieces.moments.elongation < ROUND))
    leaving = branches(lines, pieces.moments.centre[dots], BEYOND_DOT * pieces.reach[dots])
    _, kind, copies = np.unique(pieces.kinds[dots], return_inverse=True, return_counts=True)
    is_junction = np.zeros(len(pieces), bool)
    is_junction[dots] = (sums(kind, leaving == 3) > TEES * copies)[kind]
    return is_junction

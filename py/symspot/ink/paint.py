"""Which lines show once all of a sheet's fills are painted, and how strongly."""

from typing import NamedTuple

import numpy as np

from symspot.errors import Error
from symspot.geometry.arrays import Bools, Floats, Ints, Points
from symspot.geometry.regions import Regions, boxes_touch, cut
from symspot.geometry.shapes import Shapes
from symspot.ink.fill_boxes import FillBoxes
from symspot.steps import Progress, Steps

FAINTEST = 0.02  # contrast: less is not seen
PAIRS_A_STEP = 40_000  # of a line and a fill around it: about 100 ms in a browser
MOST_A_STEP = 2 * PAIRS_A_STEP  # where a strip turns out far denser than the one before
RUN = 12  # tiny lines from one that is probed to the next: a quarter of a circle
FIRST_STRIP = 200  # lines. Each later strip is sized by the work in the one before,
GROWTH = 4  # and has at most so many times its lines.
HIDING = 0.9  # opacity. A clearer fill only tints a line, so the line is not cut at its edge.
MOST_PAIRS = 100_000_000  # on a sheet: minutes in a browser, and many times what a circuit board has
NEARLY_OPAQUE = 1 - 1e-9  # keeps a logarithm finite
_NO_CUTS: tuple[Ints, Floats] = (np.empty(0, np.intp), np.empty(0))


class Lines(NamedTuple):
    """Segments of strokes and of the edges of fills."""

    start: Points
    end: Points
    shape: Ints  # its place in paint order
    stroke: Floats  # (lines, 4): red, green, blue and opacity, from 0 to 1
    reach: Floats  # how far to each side its surroundings are looked at
    graze: Floats  # how far a stroke may lie inside a fill of its own colour, and still be seen as its edge

    @property
    def margin(self) -> float:
        """The farthest from any line that a fill matters."""
        return float(np.maximum(self.reach, self.graze).max(initial=0))

    def some(self, which: Ints) -> "Lines":
        return Lines._make(column[which] for column in self)


class Pieces(NamedTuple):
    """Lines, cut wherever they enter or leave an opaque fill."""

    start: Points
    end: Points
    line: Ints
    stroke_tone: Floats  # how much the stroke changes what would be seen without it
    edge_tone: Floats  # how much the fills on its two sides differ


def _in_order(parts: list[Pieces]) -> Pieces:
    columns = [np.concatenate(column) for column in zip(*parts, strict=True)]
    order = np.argsort(Pieces(*columns).line, kind="stable")
    return Pieces(*(column[order] for column in columns))


def contrast(one: Floats, other: Floats) -> Floats:
    """Between colours (..., 3). Unlike a difference in lightness, it sees red on green."""
    tone: Floats = np.sqrt(np.square(one - other).mean(axis=-1))
    return tone


class Fills:
    """`order` is each fill's place in paint order, rising. Colours are as in `Lines`."""

    def __init__(self, shapes: Shapes, even_odd: Bools, order: Ints, colour: Floats, ground: Floats) -> None:
        self.boxes = FillBoxes(shapes)
        source = self.boxes.source
        self.regions = Regions(self.boxes.slabs, even_odd[source])
        self.order, self.colour, self.ground = order[source], colour[source], ground

    def pieces_steps(self, lines: Lines, tiny: float) -> Steps[Pieces]:
        """Curves are most of the work. So a run of `tiny` lines whose two ends look the same is taken whole."""
        index, small = np.arange(len(lines.start)), np.abs(lines.end - lines.start) <= tiny
        follows = small & np.roll(small, 1) & (lines.start == np.roll(lines.end, 1))
        follows &= np.diff(lines.shape, prepend=-1) == 0
        rank = index - np.maximum.accumulate(np.where(follows, 0, index))
        goes_on = np.roll(follows, -1)
        probed = (follows | goes_on) & ((rank % RUN == 0) | ~goes_on)
        ends = yield from self._strips_steps(lines, np.flatnonzero(probed), whole=True)
        same = (np.abs(np.diff(ends.stroke_tone)) < FAINTEST / 2) & (np.abs(np.diff(ends.edge_tone)) < FAINTEST / 2)
        last_probe = np.cumsum(probed) - 1
        agrees = np.append(same, [False, False])
        settled = (follows | goes_on) & (~goes_on | agrees[last_probe]) & (~follows | agrees[last_probe - probed])
        plain, like = np.flatnonzero(settled), last_probe[settled]
        taken = Pieces(lines.start[plain], lines.end[plain], plain, ends.stroke_tone[like], ends.edge_tone[like])
        return _in_order([taken, (yield from self._strips_steps(lines, np.flatnonzero(~settled), whole=False))])

    def _strips_steps(self, lines: Lines, which: Ints, whole: bool) -> Steps[Pieces]:
        """Works across the sheet in strips, each as wide as keeps a step short. `whole` lines are not cut."""
        across = which[np.argsort(lines.start.real[which] + lines.end.real[which])]
        found: list[Pieces] = []
        done, count, pairs = 0, FIRST_STRIP, 0
        while done < len(across) or not found:
            progress = Progress("Finding what is visible", done / max(len(across), 1))
            yield progress
            strip = across[done : done + count]
            some = lines.some(strip)
            crossed, along, tried = (*_NO_CUTS, 0) if whole else (yield from self._cuts_steps(some, progress))
            pieces, probed = self._pieces(some, crossed, along)
            found.append(pieces._replace(line=strip[pieces.line]))
            work = max(tried, probed)
            done, pairs = done + count, pairs + work
            count = min(GROWTH * count, 1 + count * PAIRS_A_STEP // max(work, count))
            if pairs > MOST_PAIRS:
                raise Error(f"This sheet is past the limit of {MOST_PAIRS:,} overlaps of a line and a fill.")
        return _in_order(found)

    def _cuts_steps(self, lines: Lines, progress: Progress) -> Steps[tuple[Ints, Floats, int]]:
        """Where lines cross the edges of opaque fills: which line, how far along it, and how many pairs were tried."""
        fill, line = self.boxes.near(lines.start, lines.end, lines.margin)
        opaque, cuts = np.flatnonzero(self.colour[fill, 3] >= HIDING), [_NO_CUTS]
        for first in range(0, len(opaque), MOST_A_STEP):
            if first:
                yield progress
            tried = opaque[first : first + MOST_A_STEP]
            pair, along = self.regions.crossings(lines.start[line[tried]], lines.end[line[tried]], fill[tried])
            crossed = line[tried[pair]]
            inner = np.minimum(along, 1 - along) * np.abs(lines.end - lines.start)[crossed] > lines.reach[crossed]
            cuts.append((crossed[inner], along[inner]))
        crossed, along = map(np.concatenate, zip(*cuts, strict=True))
        return crossed, along, len(fill)

    def _pieces(self, lines: Lines, crossed: Ints, along: Floats) -> tuple[Pieces, int]:
        """Lines cut at these places and judged at their middles, and how many pairs with a fill that took."""
        start, end, source = cut(lines.start, lines.end, crossed, along)
        middle, normal, lines = (start + end) / 2, 1j * (end - start) / np.abs(end - start), lines.some(source)
        fill, piece = self.boxes.near(middle, middle, lines.margin)

        aside = normal * lines.reach
        (left, left_tone), (right, right_tone) = (self._seen(lines, middle + by, piece, fill) for by in (aside, -aside))
        tone, stroke = np.maximum(left_tone, right_tone), lines.stroke[:, :3]
        # A stroke just inside a fill of its own colour is still seen, as that fill's edge.
        sunk = (tone < FAINTEST) & (lines.graze > 0) & (contrast(stroke, left) < FAINTEST)
        sunk &= contrast(stroke, self.ground) >= FAINTEST
        if sunk.any():
            pairs = piece[sunk[piece]], fill[sunk[piece]]
            for by in (normal * lines.graze, -normal * lines.graze):
                tone = np.maximum(tone, sunk * self._seen(lines, middle + by, *pairs)[1])
        return Pieces(start, end, source, tone, contrast(left, right)), len(fill)

    def _seen(self, lines: Lines, points: Points, line: Ints, fill: Ints) -> tuple[Floats, Floats]:
        """At a point for each line: the colour of the fills, and how much the line's stroke would change it."""
        at, low, high = points[line], self.boxes.low, self.boxes.high
        held = np.flatnonzero(boxes_touch(at, at, low[fill], high[fill]) & (at.real < high.real[fill]))
        held = held[self.regions.holds(at[held], fill[held])]
        line, fill = line[held], fill[held]
        under = self.order[fill] <= lines.shape[line]
        below, _ = self._painted(line[under], fill[under], np.tile(self.ground, (len(points), 1)))
        seen, through = self._painted(line[~under], fill[~under], below)
        return seen, through * lines.stroke[:, 3] * contrast(lines.stroke[:, :3], below)

    def _painted(self, point: Ints, fill: Ints, before: Floats) -> tuple[Floats, Floats]:
        """The colour of each point after its fills, given by point and in paint order, and how much shows through."""
        opacity = self.colour[fill, 3] * NEARLY_OPAQUE
        dimming = np.log1p(-opacity)
        total = np.bincount(point, dimming, len(before))
        weight = opacity * np.exp(np.cumsum(total)[point] - np.cumsum(dimming))
        added = [np.bincount(point, weight * self.colour[fill, channel], len(before)) for channel in range(3)]
        return before * np.exp(total)[:, None] + np.transpose(added), np.exp(total)

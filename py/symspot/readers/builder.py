"""The one builder that every reader feeds."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import compress
from typing import NamedTuple

import numpy as np

from symspot.drawing import Mask, Pen, Picture, Sheet, Text, main_mask
from symspot.geometry.arrays import Box, Ints
from symspot.geometry.shapes import Shapes
from symspot.ink.text_boxes import points_in
from symspot.readers import limits
from symspot.readers.clips import Clips
from symspot.readers.ground import ground_of
from symspot.readers.page import page_around
from symspot.readers.pens import PenTable

FARTHEST = 1e15  # sheet units from the origin. Beyond, a double cannot tell neighbouring points apart.
NEAREST = 1e-30 + 1e-30j  # added and taken off again, it clears numbers too small to divide by
LETTERS = np.array([0.05, 0.5, 0.95]) + 0.5j  # the first, middle and last of a text, which is kept if one shows


class _Batch(NamedTuple):
    shapes: Shapes
    pen: Ints
    layer: Ints
    rank: Ints  # among all the shapes that were offered, of which some are dropped and some split


class Builder:
    """Collects shapes, text and pictures in paint order. All are in sheet coordinates, with y down."""

    def __init__(self) -> None:
        self.skipped: Counter[str] = Counter()
        self.masks: list[Mask] = []
        self._offered = 0  # shapes so far, with those that were dropped
        self._segments = 0
        self._pens = PenTable()
        self._layers: dict[str, int] = {}
        self._batches: list[_Batch] = []
        self._texts: list[Text] = []
        self._pictures: list[Picture] = []
        self._clipping: tuple[Clips, Ints | int] | None = None

    def pen(self, pen: Pen) -> int:
        return self._pens.number(pen)

    def layer(self, name: str) -> int:
        """The number of a layer. What is on no layer is on the one named ""."""
        return self._layers.setdefault(name, len(self._layers))

    def skip(self, reason: str, count: int = 1) -> None:
        """Count things left out. `reason` is a plural noun phrase for the user, such as "damaged images"."""
        if count:
            self.skipped[reason] += count

    @contextmanager
    def clipped(self, clips: Clips, clip: Ints | int) -> Iterator[None]:
        """Clip the shapes and text that are added meanwhile, all by one clip of the table or each by its own."""
        self._clipping = clips, clip
        yield
        self._clipping = None

    def add(self, shapes: Shapes, pen: Ints | int, layer: Ints | int) -> None:
        """Add shapes, with one pen and layer for all or one for each."""
        self._segments += len(shapes.points) - (len(shapes.path_starts) - 1)
        limits.SEGMENTS.check(self._segments)
        count = len(shapes)
        low, high = shapes.boxes
        source = np.flatnonzero((np.abs(low) < FARTHEST) & (np.abs(high) < FARTHEST))
        self.skip("shapes with impossible coordinates", int(np.count_nonzero(shapes.sizes)) - len(source))
        pens = np.broadcast_to(pen, count)[source]
        if len(source) < count:
            shapes = shapes[source]
        if self._clipping:
            clips, clip = self._clipping
            shapes, pens, kept = clips.apply(shapes, pens, np.broadcast_to(clip, count)[source], self._pens)
            source = source[kept]
        self._batches.append(_Batch(shapes, pens, np.broadcast_to(layer, count)[source], self._offered + source))
        self._offered += count

    def add_texts(self, texts: Sequence[Text]) -> None:
        """Each text's `after` counts the shapes still to be added before it: 0 puts it over those added so far."""
        letters = points_in(texts, LETTERS)
        shown = np.abs(letters).max(axis=0) < FARTHEST
        if self._clipping:
            clips, clip = self._clipping
            shown &= np.any([clips.show(points, np.broadcast_to(clip, len(texts))) for points in letters], axis=0)
        self._texts += [replace(text, after=self._offered + text.after) for text in compress(texts, shown)]

    def add_picture(self, picture: Picture) -> None:
        self._pictures.append(replace(picture, after=self._offered))

    def finish(self, page: Box | None = None, *, y_up: bool = False) -> Sheet:
        """The sheet. Without a `page`, it is as large as what it holds."""
        batches = self._batches or [_Batch(Shapes.joined([]), *np.empty((3, 0), np.intp))]
        shapes = Shapes.joined([batch.shapes for batch in batches])
        pen, layer, rank = (np.concatenate(column) for column in zip(*(batch[1:] for batch in batches), strict=True))
        if not (drawn := shapes.sizes > 0).all():
            shapes = Shapes(shapes.points, shapes.path_starts, np.unique(shapes.shape_starts))
            pen, layer, rank = pen[drawn], layer[drawn], rank[drawn]
        used = np.bincount(pen, minlength=len(self._pens.pens)) > 0
        # A photo on a vector drawing must not blur the search of its exact lines.
        traced = np.array([each.traced for each in self._pens.pens], bool)[pen]
        mostly_traced = 2 * shapes.sizes[traced].sum() >= len(shapes.points)
        sheet = Sheet(
            points=shapes.points + NEAREST - NEAREST,
            path_starts=shapes.path_starts,
            shape_starts=shapes.shape_starts,
            shape_pen=(np.cumsum(used) - 1)[pen],
            shape_layer=layer,
            pens=[self._pens.pens[number] for number in np.flatnonzero(used)],
            layers=list(self._layers) or [""],
            page=page or page_around(shapes, self._texts, self._pictures),
            texts=[replace(text, after=int(rank.searchsorted(text.after))) for text in self._texts],
            pictures=[replace(picture, after=int(rank.searchsorted(picture.after))) for picture in self._pictures],
            y_up=y_up,
            grain=main_mask(self.masks).grain if self.masks and mostly_traced else 0.0,
            skipped=self.skipped,
            masks=self.masks,
        )
        sheet.ground = ground_of(sheet)
        return sheet


def copies(shapes: Shapes, which: Ints) -> Shapes:
    """`shapes[which]`, refused before the memory is taken if it is past the limit."""
    limits.SEGMENTS.check((shapes.sizes - np.diff(shapes.shape_starts))[which].sum(dtype=float))
    return shapes[which]

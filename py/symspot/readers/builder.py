"""The one builder that every reader feeds."""

from collections import Counter
from dataclasses import replace

import numpy as np

from symspot.drawing import Pen, Picture, Sheet, Text
from symspot.geometry.arrays import Box, Ints, Points, bounds
from symspot.geometry.shapes import Shapes
from symspot.readers import limits
from symspot.readers.ground import ground_of

MARGIN = 0.02  # around a sheet that states no page, as a share of its longer side
FARTHEST = 1e15  # sheet units from the origin. Beyond, a double cannot tell neighbouring points apart.


class Builder:
    """Collects shapes, text and pictures in paint order. All are in sheet coordinates, with y down."""

    def __init__(self) -> None:
        self.skipped: Counter[str] = Counter()
        self.grain = 0.0
        self.shape_count = 0
        self._point_count = 0
        self._pens: dict[Pen, int] = {}
        self._layers: dict[str, int] = {}
        self._batches: list[tuple[Shapes, Ints, Ints]] = []
        self._texts: list[Text] = []
        self._pictures: list[Picture] = []

    def pen(self, pen: Pen) -> int:
        return self._pens.setdefault(pen, len(self._pens))

    def layer(self, name: str) -> int:
        """The number of a layer. What is on no layer is on the one named ""."""
        return self._layers.setdefault(name, len(self._layers))

    def skip(self, reason: str, count: int = 1) -> None:
        """Count things left out. `reason` is a plural noun phrase for the user, such as "damaged images"."""
        if count:
            self.skipped[reason] += count

    def add(self, shapes: Shapes, pen: Ints | int, layer: Ints | int) -> None:
        """Add shapes, with one pen and layer for all or one for each."""
        self._point_count += len(shapes.points) - (len(shapes.path_starts) - 1)
        limits.SEGMENTS.check(self._point_count)
        count = len(shapes)
        self._batches.append((shapes, np.broadcast_to(pen, count), np.broadcast_to(layer, count)))
        self.shape_count += count

    def add_text(self, text: Text) -> None:
        """`text.after` counts the shapes still to be added before it: 0 puts it over those added so far."""
        if abs(text.origin.real) + abs(text.origin.imag) + abs(text.angle) + text.size < FARTHEST:
            self._texts.append(replace(text, after=self.shape_count + text.after))

    def add_picture(self, picture: Picture) -> None:
        self._pictures.append(replace(picture, after=self.shape_count))

    def finish(self, page: Box | None = None, *, y_up: bool = False) -> Sheet:
        """The sheet. Without a `page`, it is as large as what it holds."""
        shapes = Shapes.joined([batch[0] for batch in self._batches])
        none = np.empty(0, np.intp)
        pen = np.concatenate([none, *(batch[1] for batch in self._batches)])
        layer = np.concatenate([none, *(batch[2] for batch in self._batches)])
        low, high = shapes.boxes
        sound = (np.abs(low) < FARTHEST) & (np.abs(high) < FARTHEST)
        self.skip("shapes with impossible coordinates", int(np.count_nonzero(~sound & (shapes.sizes > 0))))
        sheet = Sheet(
            *(shapes.points, shapes.path_starts, shapes.shape_starts, pen, layer),
            pens=list(self._pens),
            layers=list(self._layers) or [""],
            page=page or _page_around(low[sound], high[sound], self._texts, self._pictures),
            texts=self._texts,
            pictures=self._pictures,
            y_up=y_up,
            grain=self.grain,
            skipped=self.skipped,
        )
        if not sound.all():
            sheet = sheet.only(sound, sheet.texts, sheet.pictures)
        sheet.ground = ground_of(sheet)
        return sheet


def _page_around(low: Points, high: Points, texts: list[Text], pictures: list[Picture]) -> Box:
    corners = [p.origin + side for p in pictures for side in (0, p.across, p.down, p.across + p.down)]
    points = np.concatenate([low, high, [text.origin for text in texts], corners])
    x0, y0, x1, y1 = bounds(points) if len(points) else (0, 0, 0, 0)
    margin = MARGIN * max(x1 - x0, y1 - y0) or 1.0
    return x0 - margin, y0 - margin, x1 + margin, y1 + margin

"""Blocks and layouts as lists of parts. Each is worked out once, however often it is placed."""

import math
from collections.abc import Callable, Iterable

from ezdxf import reorder
from ezdxf.document import Drawing

from symspot.readers import limits
from symspot.readers.dxf.entities import Entities
from symspot.readers.dxf.figures import Entity
from symspot.readers.dxf.loading import ENTITIES_A_STEP
from symspot.readers.dxf.parts import Drawn, Part, Placed
from symspot.steps import Progress, Steps

VIEWPORT_OFF = 0x20000  # a flag


def windows_of(layout: Entity) -> list[Entity]:
    """A layout's viewports onto the model. Another shows the paper itself: number 1, or one that changes nothing."""
    return [
        viewport
        for viewport in layout.query("VIEWPORT")
        if (dxf := viewport.dxf).id != 1
        and not dxf.flags & VIEWPORT_OFF
        and not (dxf.center.isclose(dxf.view_center_point) and math.isclose(dxf.height, dxf.view_height))
    ]


class Blocks:
    """`parts` holds those of each loaded block, in paint order, by the handle of its record."""

    def __init__(self, document: Drawing, skip: Callable[[str], None]) -> None:
        self.parts: dict[str, list[Part]] = {}
        self._document = document
        self._entities = Entities(document, skip)
        self._skip = skip
        self._sizes: dict[str, tuple[int, int]] = {}

    def load_steps(self, handle: str) -> Steps[int]:
        """Work out a block and all that it places. Returns how many parts it unfolds to."""
        waiting, done, rows = [handle], 0, 0
        while waiting:
            if (key := waiting.pop()) in self.parts:
                continue
            parts = self.parts[key] = []
            for entity in self._in_paint_order(key):
                if (done := done + 1) % ENTITIES_A_STEP == 0:
                    yield Progress("Reading the drawing", min(done / len(self._document.entitydb), 1))
                new = self._entities.parts_of(entity)
                parts += new
                rows += sum(len(part.figure) for part in new if isinstance(part, Drawn))
                limits.SEGMENTS.check(rows / 2)  # a lone line takes two rows
            waiting += [part.block for part in parts if isinstance(part, Placed)]
        return self._measure(handle, set())[0]

    def _in_paint_order(self, handle: str) -> Iterable[Entity]:
        record: Entity = self._document.entitydb[handle]
        block = record.block_layout
        if block.block.is_xref and not len(block):
            self._skip("references to other drawings")
        order = dict(block.get_redraw_order())
        windows = windows_of(block) if record.is_any_paperspace else []
        ordered = reorder.ascending(block, order) if order else block
        return [*windows, *(entity for entity in ordered if entity.dxftype() != "VIEWPORT")]

    def _measure(self, handle: str, above: set[str]) -> tuple[int, int]:
        """How many parts and levels a block unfolds to, so that a file past a limit is refused before any work."""
        if handle not in self._sizes:
            above.add(handle)
            limits.NESTING.check(len(above))
            parts = [part for part in self.parts[handle] if not isinstance(part, Placed) or part.block not in above]
            if len(parts) < len(self.parts[handle]):
                self._skip("blocks that hold themselves")
            count, levels = len(parts), 1
            for part in parts:
                if isinstance(part, Placed):
                    inside, below = self._measure(part.block, above)
                    count, levels = count + part.rows * part.columns * max(inside, 1), max(levels, below + 1)
            above.remove(handle)
            limits.ELEMENTS.check(count)
            limits.NESTING.check(levels)
            self.parts[handle], self._sizes[handle] = parts, (count, levels)
        return self._sizes[handle]

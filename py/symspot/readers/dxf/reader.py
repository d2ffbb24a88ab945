"""Reads a DXF file. The model and each layout is a sheet, in its own coordinates."""

import functools
import struct
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from ezdxf import document as dxf

from symspot.drawing import WHITE, Drawing, Pen, Sheet, Text
from symspot.errors import Error
from symspot.geometry.affine import Affine
from symspot.readers.builder import Builder, copies
from symspot.readers.clips import UNCLIPPED, Clips
from symspot.readers.dxf import figures
from symspot.readers.dxf.blocks import Blocks, windows_of
from symspot.readers.dxf.entities import DAMAGE
from symspot.readers.dxf.figures import Entity, Figure
from symspot.readers.dxf.loading import document_steps
from symspot.readers.dxf.looks import Look, Looks, fill_colour, line_colour
from symspot.readers.dxf.parts import Drawn, Paint, Part, Placed, Written
from symspot.readers.pens import TINT, dashes_of, rounded
from symspot.steps import Progress, Steps

BATCH = 20_000  # steps of figures that are worked on at once
TEXT_COST = 10  # the work on a line of text, in such steps
TAIL = 1024  # bytes at the end of a file, in which its EOF record stands
Y_DOWN = Affine(1, -1j)


class _Context(NamedTuple):
    """What a part takes from the inserts and the viewport around it."""

    matrix: Affine
    look: Look
    clip: int
    frozen: frozenset[str]


def open_dxf_steps(data: bytes, name: str) -> Steps[Drawing]:
    if b"EOF" not in data[-TAIL:]:
        raise Error("This DXF file is cut short. Save or download it again.")
    try:
        document = yield from document_steps(data)
        model, looks = document.modelspace(), Looks(document)
        papers = [document.layout(title) for title in document.layout_names_in_taborder()]
        layouts = [model] * bool(len(model)) + [each for each in papers if each is not model and _is_used(each)]
        views = [number for number, layout in enumerate(layouts) if len(model) and number and windows_of(layout)]
    except (*DAMAGE, struct.error, RuntimeError) as error:
        raise Error(f"This DXF file is damaged: {str(error)[:200].strip() or 'its structure is broken.'}") from error
    layouts = layouts or [model]

    def read_sheet(number: int) -> Steps[Sheet]:
        return _Painter(document, looks).sheet_steps(layouts[number].block_record_handle)

    return Drawing(name, [layout.name for layout in layouts], read_sheet, views)


def _is_used(layout: Entity) -> bool:
    """CAD programs make layouts unasked, with nothing on them but one view of the model."""
    return any(entity.dxftype() != "VIEWPORT" for entity in layout) or len(windows_of(layout)) > 1


class _Painter:
    """Unfolds the blocks of one sheet into a builder."""

    def __init__(self, document: dxf.Drawing, looks: Looks) -> None:
        self._builder = Builder()
        self._blocks = Blocks(document, self._builder.skip)
        self._looks = looks
        self._windows: list[tuple[Figure, Affine, int]] = []
        self._pen = functools.cache(self._new_pen)

    def sheet_steps(self, handle: str) -> Steps[Sheet]:
        count = yield from self._blocks.load_steps(handle)
        waiting: list[tuple[Drawn | Written, _Context]] = []
        work = 0
        for done, (part, context) in enumerate(self._unfolded(handle)):
            waiting.append((part, context))
            work += len(part.figure) if isinstance(part, Drawn) else TEXT_COST
            if work > BATCH:
                self._add(waiting)
                waiting, work = [], 0
                yield Progress("Placing blocks", done / count)
        self._add(waiting)
        return self._builder.finish(y_up=True)

    def _unfolded(self, handle: str) -> Iterator[tuple[Drawn | Written, _Context]]:
        """Every part that shows, with its resolved look in its context."""
        stack = [self._inside(handle, _Context(Y_DOWN, Look(), UNCLIPPED, frozenset()))]
        while stack:
            for part, (matrix, outer, clip, frozen) in stack[-1]:
                look, layer = self._looks.resolved(part.look, outer)
                is_view = isinstance(part, Placed) and part.frozen is not None
                shown = layer.thawed and (layer.on or isinstance(part, Placed))
                if not is_view and (not shown or (frozen and look.layer.lower() in frozen)):
                    self._builder.skip("entities on layers that are off or frozen")
                elif isinstance(part, Placed):
                    stack.append(self._placed(part, _Context(matrix, look, clip, part.frozen or frozen)))
                    break
                else:
                    yield part, _Context(matrix, look, clip, frozen)
            else:
                stack.pop()

    def _inside(self, handle: str, context: _Context) -> Iterator[tuple[Part, _Context]]:
        return ((part, context) for part in self._blocks.parts[handle])

    def _placed(self, placed: Placed, context: _Context) -> Iterator[tuple[Part, _Context]]:
        if placed.window is not None:
            self._windows.append((placed.window, context.matrix, context.clip))
            context = context._replace(clip=len(self._windows) - 1)
        for shift in placed.shifts():
            yield from self._inside(placed.block, context._replace(matrix=context.matrix @ shift @ placed.matrix))

    def _add(self, parts: list[tuple[Drawn | Written, _Context]]) -> None:
        builder = self._builder
        distinct: dict[int, tuple[int, Figure]] = {}
        matrices: list[Affine] = []
        rows: list[tuple[int, int, int, int]] = []
        texts: list[Text] = []
        text_clips: list[int] = []
        for part, (matrix, look, clip, _) in parts:
            layer = builder.layer(look.layer)
            if isinstance(part, Written):
                texts.append(part.line.placed(matrix, line_colour(look), layer, len(rows)))
                text_clips.append(clip)
            else:
                figure = distinct.setdefault(id(part.figure), (len(distinct), part.figure))[0]
                rows.append((figure, self._pen(look, part.paint, part.width, matrix.scale), layer, clip))
                matrices.append(matrix)
        which, pen, layers, clip_numbers = np.array(rows, np.intp).reshape(-1, 4).T
        shapes = figures.shapes_of([figure for _, figure in distinct.values()])
        clips = self._clips()
        with builder.clipped(clips, np.array(text_clips, np.intp)):
            builder.add_texts(texts)
        with builder.clipped(clips, clip_numbers):
            builder.add(copies(shapes, which).moved(matrices), pen, layers)

    def _clips(self) -> Clips:
        shapes = figures.shapes_of([figure for figure, _, _ in self._windows])
        parents = np.array([parent for _, _, parent in self._windows], np.intp)
        return Clips(shapes.moved([matrix for _, matrix, _ in self._windows]), np.ones(len(parents), bool), parents)

    def _new_pen(self, look: Look, paint: Paint, width: float, scale: float) -> int:
        """Line weights are millimetres on paper and have no size in the model, so lines are hairlines."""
        if paint in ("line", "pattern"):
            dashes = dashes_of(self._looks.dashes(look), scale) if paint == "line" else ()
            pen = Pen(line_colour(look), rounded(width * scale), dashes, cap="butt" if width else "round")
        elif paint == "band":
            pen = Pen(None, fill=line_colour(look))
        else:
            fill = {"wipe": WHITE, "tint": (*line_colour(look)[:3], TINT)}.get(paint) or fill_colour(look)
            pen = Pen(None, fill=fill, even_odd=True)
        return self._builder.pen(pen)

"""A drawing's file as a user holds it: its bytes, its password, and the layers and pens that are switched off."""

from collections.abc import Sequence
from dataclasses import dataclass

from symspot.drawing import Drawing, Pen, Sheet
from symspot.readers import read_steps
from symspot.steps import Steps


@dataclass
class Source:
    """The file is read when it is first needed."""

    name: str
    data: bytes
    password: str | None = None
    hidden_layers: frozenset[str] = frozenset()
    hidden_pens: frozenset[str] = frozenset()
    _whole: Drawing | None = None
    _visible: Drawing | None = None

    def hide(self, layers: Sequence[str], pens: Sequence[str]) -> None:
        """Leave these layers, by name, and pens, by `pen_key`, out of every sheet."""
        self.hidden_layers, self.hidden_pens, self._visible = frozenset(layers), frozenset(pens), None

    def whole(self) -> Steps[Drawing]:
        if self._whole is None:
            self._whole = yield from read_steps(self.data, self.name, password=self.password)
        return self._whole

    def visible(self) -> Steps[Drawing]:
        whole = yield from self.whole()

        def read_sheet(number: int) -> Steps[Sheet]:
            sheet = yield from whole.open(number)
            layers = [n for n, name in enumerate(sheet.layers) if name in self.hidden_layers]
            pens = [n for n, pen in enumerate(sheet.pens) if pen_key(pen) in self.hidden_pens]
            return sheet.without(layers, pens) if layers or pens else sheet

        if self._visible is None:
            self._visible = Drawing(whole.name, whole.labels, read_sheet)
        return self._visible


def pen_key(pen: Pen) -> str:
    """The same for pens that look alike, on any sheet of a drawing. Projects store it, so it must not change."""
    stroke, fill = (bytes(colour or ()).hex() for colour in (pen.stroke, pen.fill))
    return f"{stroke}/{pen.width:.2g}/{'dashed' if pen.dashes else 'whole'}/{fill}"

"""A drawing's file as a user holds it: its bytes, its password, and the layers and pens that are switched off."""

from collections.abc import Sequence
from dataclasses import dataclass

from symspot.drawing import Drawing, Pen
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
        if self._visible is None:
            self._visible = (yield from self.whole()).without(self.hidden_layers, _PensByKey(self.hidden_pens))
        return self._visible


@dataclass(frozen=True)
class _PensByKey:
    keys: frozenset[str]

    def __contains__(self, pen: object) -> bool:
        return isinstance(pen, Pen) and pen_key(pen) in self.keys


def pen_key(pen: Pen) -> str:
    """The same for pens that look alike, on any sheet of a drawing. Projects store it, so it must not change."""
    stroke, fill = (bytes(colour or ()).hex() for colour in (pen.stroke, pen.fill))
    return f"{stroke}/{pen.width:.2g}/{'dashed' if pen.dashes else 'whole'}/{fill}"

"""How people and other draughtspeople redraw a symbol: they keep its structure, and little else."""

from dataclasses import dataclass

import numpy as np

from symspot.geometry.arrays import Floats, Points, offsets_of
from symspot.geometry.lines import distance_to_segments
from symspot.ink.segments import Ink
from symspot.search.soft.shapes import Shapes

# Lengths are in sizes of the symbol's body.
STEP = 0.05
TOUCH = 0.02
SMALL = 0.35  # a bubble, an arrowhead or a sign


@dataclass(frozen=True)
class Symbol:
    """Paths about the origin, about 1 across. A lead is two points, the first of them on the body."""

    name: str
    body: list[Points]
    leads: list[Points]

    @classmethod
    def of(cls, name: str, paths: list[Points], wired: bool) -> "Symbol":
        leads = [_as_lead(path, paths) if wired else None for path in paths]
        body = [path for path, lead in zip(paths, leads, strict=True) if lead is None]
        middle, size = _frame(np.concatenate(body))
        return cls(name, [(z - middle) / size for z in body], [(z - middle) / size for z in leads if z is not None])


def _frame(points: Points) -> tuple[complex, float]:
    x, y = points.real, points.imag
    return complex(x.min() + x.max(), y.min() + y.max()) / 2, max(np.ptp(x), np.ptp(y))


def _as_lead(path: Points, paths: list[Points]) -> Points | None:
    if len(path) != 2 or len(paths) == 1:
        return None
    others = Ink.of_polylines([other for other in paths if other is not path])
    middle, size = _frame(np.concatenate(paths))
    lead = path if abs(path[0] - middle) < abs(path[1] - middle) else path[::-1]
    root, tip = distance_to_segments(lead[:, None], others.start, others.end).min(axis=1) / size
    return lead if root < TOUCH and tip > 4 * TOUCH and abs(lead[1] - middle) > 0.4 * size else None


class Hand:
    """Draws many copies at once, one a row. Each has its own liberty with proportions, and its own shakiness."""

    def __init__(self, copies: int, random: np.random.Generator) -> None:
        self.copies, self.random = copies, random
        self.liberty = self._between(0, 1.3)
        self.shake = np.maximum(self._between(-0.3, 1.3), 0)

    def draw(self, symbol: Symbol) -> Shapes:
        inner = np.where(self._chance(0.25), 1j, 1) * np.exp(0.25 * self.liberty * self._noise())
        ringed = any(np.abs(np.abs(path) - 0.5).max() < TOUCH for path in symbol.body) and bool(symbol.leads)
        strokes = []
        for path in symbol.body:
            turned = inner if ringed and np.abs(path).max() < 0.45 else 1
            drawn = self._reshaped(path) * turned
            shown = ~self._chance(0.15 if len(symbol.body) > 5 and _frame(path)[1] < SMALL else 0)
            strokes += [(self._stroked(drawn), shown), (self._stroked(drawn), shown & self._chance(0.06 * self.shake))]
        wired, length = self._chance(0.6 if len(symbol.leads) > 1 else 1), self._between(0.05, 0.45)
        for root, tip in symbol.leads:
            ends = root + np.sign(tip - root) * length * np.exp(0.4 * self._noise().real) * np.array([0, 1])
            strokes.append((self._stroked(ends + 0.04 * self.shake * self._noise()), wired & self._chance(0.93)))
        points = self._warped(np.concatenate([stroke for stroke, _ in strokes], axis=1))
        down = np.concatenate([shown & (np.arange(z.shape[1]) > 0) for z, shown in strokes], axis=1)
        before = np.roll(points, 1, axis=1)
        down &= before != points
        cuts = offsets_of(down.sum(axis=1))
        return Shapes(Ink.plain(before[down], points[down]), cuts[:-1], cuts[1:])

    def _reshaped(self, path: Points) -> Points:
        """A path at another size and place. Small things are drawn too large, and grow outwards."""
        middle, size = _frame(path)
        z = path - middle
        if size < SMALL and path[0] == path[-1]:
            growth = np.exp(self.liberty * self._between(-0.3, 0.85))
            outward = np.sign(middle) * size / 2 * (abs(middle) > 0.3)
            z = z * growth + outward * (growth - 1 + self.shake * self._between(-0.3, 0.8))
        z = z * np.exp(0.11 * self.liberty * self._noise().real + 0.07j * self.shake * self._noise().real)
        z = z + 0.05 * self.shake * self._noise() * z.conj()
        return middle + z + 0.02 * (self.shake + self.liberty / 2) * self._noise()

    def _stroked(self, path: Points) -> Points:
        """A path as a pen draws it: bowed, wobbling, with rounded corners, and ends that miss."""
        along = np.append(0, np.cumsum(np.abs(np.diff(path)).mean(axis=0)))
        length = along[-1]
        t = np.linspace(0, 1, int(length / STEP) + 4)
        at = np.interp(t * length, along, np.arange(len(along)))
        below = np.minimum(at.astype(int), len(along) - 2)
        z = path[:, below] + np.diff(path)[:, below] * (at - below)
        for _ in range(2):
            z[:, 1:-1] += self.shake * self._between(0, 0.4) * np.diff(z, 2)
        for waves, height in ((0.5, 0.02), (1.3, 0.012), (3, 0.006)):
            phase = 2 * np.pi * (t * waves * max(length, 1) + self._between(0, 1))
            z += self.shake * height * min(2 * length, 1) * self._noise() * np.sin(phase)
        z[:, [0, -1]] += self.shake * 0.02 * np.concatenate([self._noise(), self._noise()], axis=1)
        return z

    def _warped(self, z: Points) -> Points:
        """The whole out of proportion, unevenly, and at any angle."""
        x, y = (self._uneven(axis) for axis in (z.real, z.imag))
        stretch = np.exp(0.2 * self.liberty * self._noise().real)
        taper = 0.12 * self.liberty * self._noise()
        z = x * stretch * (1 + taper.real * y) + 1j * y / stretch * (1 + taper.imag * x)
        z += self.shake * (0.05j * self._noise().real * z.conj() + 0.05 * self._noise() * np.abs(z) ** 2)
        return z * np.exp(1j * self._between(0, 2 * np.pi))

    def _uneven(self, axis: Floats) -> Floats:
        return axis + self.liberty * self._between(0, 0.09) * np.sin(6 * axis + self._between(0, 2 * np.pi))

    def _between(self, low: float, high: float) -> Floats:
        return self.random.uniform(low, high, (self.copies, 1))

    def _chance(self, probability: float | Floats) -> Floats:
        return self._between(0, 1) < probability

    def _noise(self) -> Points:
        return self.random.standard_normal((self.copies, 2)).view(complex)

"""How people and other draughtspeople redraw a symbol: they keep its structure, and little else.

The bare numbers in `Hand` are the ranges and the chances of its random distortions. To change one means retraining.
"""

import itertools
from dataclasses import dataclass

import numpy as np

from symspot.geometry.arrays import Bools, Floats, Points, offsets_of
from symspot.geometry.lines import distance_to_segments
from symspot.ink.segments import Ink
from symspot.search.soft.shapes import Shapes

# Lengths are in sizes of the symbol's body.
STEP = 0.05  # between the points of a stroke
TOUCH = 0.02  # a narrower gap is none
OUTER = 0.3  # from the middle: a lead ends, and a bubble stands, farther out
CORNER = 0.6  # radians: a pen may lift at a sharper turn
DEEP = 0.25  # of its chord: a deeper curve is half a circle or more
SMALL = 0.35  # a bubble, an arrowhead or a sign


@dataclass(frozen=True)
class Symbol:
    """Paths about the origin, about 1 across. A lead is two points, the first of them on the body."""

    name: str
    body: list[Points]
    leads: list[Points]

    @classmethod
    def of(cls, name: str, paths: list[Points], wired: bool) -> "Symbol":
        body, leads = [], []
        for path in paths:
            for _ in range(2 if wired else 0):
                if len(path) > 1 and _is_lead(path[-2:], paths):
                    leads.append(path[-2:])
                    path = path[:-1]
                path = path[::-1]
            if len(path) > 1:
                body.append(path)
        middle, size = _frame(np.concatenate(body))
        return cls(name, [(z - middle) / size for z in body], [(z - middle) / size for z in leads])


def _frame(points: Points) -> tuple[complex, float]:
    x, y = points.real, points.imag
    return complex(x.min() + x.max(), y.min() + y.max()) / 2, max(np.ptp(x), np.ptp(y))


def _is_lead(line: Points, paths: list[Points]) -> bool:
    """Whether a line runs outwards along an axis, from the rest of the ink to a free end."""
    ink = Ink.of_polylines(paths)
    middle, size = _frame(np.concatenate(paths))
    root, tip = (distance_to_segments(line[:, None], ink.start, ink.end) < TOUCH * size).sum(axis=1)
    heading = np.sign(line[1] - line[0])
    return bool(
        root > 1 and tip == 1 and abs((heading**2).imag) < TOUCH and ((line[1] - middle) / heading).real > OUTER * size
    )


def _runs(path: Points) -> list[Points]:
    """A path cut at its corners."""
    along = np.diff(path)
    cuts = [0, *np.flatnonzero(np.abs(np.angle(along[1:] * along[:-1].conj())) > CORNER) + 1, len(along)]
    return [path[first : last + 1] for first, last in itertools.pairwise(cuts)]


class Hand:
    """Draws many copies of one symbol, one a row. Each has its own liberty with proportions, and its own shakiness."""

    def __init__(self, copies: int, random: np.random.Generator) -> None:
        self.copies, self.random = copies, random
        self.liberty = self._between(0.1, 1.4)
        self.shake = np.maximum(self._between(-0.3, 1.3), 0)
        self.moves: list[tuple[Points, Points]] = []  # each path as it was meant, and how far its points went
        self.bulges: dict[tuple[bool, float], Floats] = {}
        self.strokes: list[tuple[Points, Bools]] = []  # and the copies that have each

    def draw(self, symbol: Symbol) -> Shapes:
        # The sign inside a wired circle is drawn upright, however the circle lies.
        ringed = any(np.abs(np.abs(path) - 0.5).max() < TOUCH for path in symbol.body) and bool(symbol.leads)
        sign = np.where(self._chance(0.25), 1j, 1) * np.exp(0.25 * self.liberty * self._noise())
        for path in sorted(symbol.body, key=lambda path: -_frame(path)[1]):
            self._draw_path(path, sign if ringed and np.abs(path).max() < 0.45 else 1, len(symbol.body) > 5)
        wired, length = self._chance(0.6 if len(symbol.leads) > 1 else 1), self._between(0.05, 0.45)
        for root, tip in symbol.leads:
            along = np.sign(tip - root) * length * np.exp(0.4 * self._noise().real)
            start = root + self._moved_near(np.array([root])) + 0.03 * self.shake * self._noise()
            self.strokes.append((self._stroked(start + along * np.array([0, 1])), wired & self._chance(0.93)))
        points = self._warped(np.concatenate([stroke for stroke, _ in self.strokes], axis=1))
        before = np.roll(points, 1, axis=1)
        down = np.concatenate([shown & (np.arange(z.shape[1]) > 0) for z, shown in self.strokes], axis=1)
        down &= before != points
        cuts = offsets_of(down.sum(axis=1))
        return Shapes(Ink.plain(before[down], points[down]), np.arange(cuts[-1]), cuts)

    def _draw_path(self, path: Points, turn: Points | int, among_many: bool) -> None:
        """In one stroke or from corner to corner, at times twice. A detail may be left out, an arrowhead left open."""
        runs, small = _runs(path), _frame(path)[1] < SMALL
        meant = np.concatenate(runs)
        drawn = self._reshaped(np.concatenate([self._bulged(run) for run in runs], axis=1), path)
        drawn = drawn + (self._moved_near(meant) if small else 0)
        self.moves.append((meant, drawn - meant))
        shown = ~self._chance(0.15 if among_many and small else 0)
        is_arrowhead = small and len(runs) == 3
        lifts = self._chance(0.7 if is_arrowhead else 0.4 if len(runs) < 6 else 0)
        self.strokes.append((self._stroked(drawn * turn), shown & ~lifts))
        shortest = min(runs, key=lambda run: abs(run[-1] - run[0]))
        for run, points in zip(runs, np.split(drawn, np.cumsum([len(run) for run in runs]), axis=1), strict=False):
            left_open = self._chance(0.8 if is_arrowhead and run is shortest else 0)
            again = self._chance(0.04 * self.shake)
            self.strokes.append((self._stroked(points * turn), shown & ~left_open & (lifts | again)))

    def _moved_near(self, points: Points) -> Points | float:
        """How far the ink beside some points has moved, so that what is attached to it can follow."""
        for meant, move in self.moves:
            gaps = distance_to_segments(points[:, None], meant[:-1], meant[1:]).min(axis=0)
            if gaps.min() < 2 * TOUCH:
                followed: Points = move[:, gaps.argmin() :][:, :2].mean(axis=1, keepdims=True)
                return followed
        return 0.0

    def _bulged(self, run: Points) -> Points:
        """People exaggerate a shallow curve, and draw a line that runs on into a curve as one sweep."""
        chord = run[-1] - run[0]
        if len(run) < 5 or abs(chord) < SMALL:
            return np.tile(run, (self.copies, 1))
        z = (run - run[0]) / chord
        depth = z.imag[np.abs(z.imag).argmax()]
        if (z.imag * depth).min() < -(TOUCH**2):
            return np.tile(run, (self.copies, 1))
        along = np.append(0, np.cumsum(np.abs(np.diff(z))))
        t = (1 - np.cos(np.pi * along / along[-1])) / 2
        fullness = self._between(0.6, 1) if abs(depth) > DEEP else 1
        z = z + np.minimum(self.liberty * self._between(0, 1.5), 1) * (
            t + 1j * depth * (4 * t * (1 - t)) ** fullness - z
        )
        hollow = abs(run[len(run) // 2]) < abs(run[0] + chord / 2)
        # Curves of one depth are each other's mirror images, and stay so.
        more = self.bulges.setdefault(
            (hollow, round(abs(depth), 1)),
            self._between(-0.4, 0.3) if abs(depth) > DEEP else self._between(-0.6 + 0.6 * hollow, 0.5 + 0.7 * hollow),
        )
        bulged: Points = run[0] + chord * (z.real + 1j * z.imag * np.exp(np.minimum(2 * self.liberty, 1) * more))
        return bulged

    def _reshaped(self, drawn: Points, path: Points) -> Points:
        """A path at another size and place. Small things are drawn too large, and grow outwards."""
        middle, size = _frame(path)
        z = drawn - middle
        if size < SMALL and path[0] == path[-1]:
            growth = np.exp(self.liberty * self._between(-0.2, 0.85))
            outward = np.sign(middle) * size / 2 * (abs(middle) > OUTER)
            z = z * growth + outward * (growth - 1 + self.shake * self._between(-0.3, 0.8))
        z = z * np.exp(0.09 * self.liberty * self._noise().real + 0.07j * self.shake * self._noise().real)
        z = z + 0.05 * self.shake * self._noise() * z.conj()
        return middle + z + 0.02 * (self.shake + self.liberty / 2) * self._noise()

    def _stroked(self, path: Points) -> Points:
        """A path as a pen draws it: bowed, wobbling, with rounded corners, and ends that miss."""
        along = np.append(0, np.cumsum(np.abs(np.diff(path)).mean(axis=0)))
        length = along[-1]
        t = np.linspace(0, 1, int(length / STEP) + 4)
        at = np.interp(t * length, along, np.arange(len(along)))
        below = np.minimum(at.astype(int), len(along) - 2)
        z: Points = path[:, below] + np.diff(path)[:, below] * (at - below)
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
        stretch = np.exp(0.22 * self.liberty * self._noise().real)
        taper = 0.12 * self.liberty * self._noise()
        z = x * stretch * (1 + taper.real * y) + 1j * y / stretch * (1 + taper.imag * x)
        z += self.shake * (0.05j * self._noise().real * z.conj() + 0.05 * self._noise() * np.abs(z) ** 2)
        turned: Points = z * np.exp(1j * self._between(0, 2 * np.pi))
        return turned

    def _uneven(self, axis: Floats) -> Floats:
        return axis + self.liberty * self._between(0, 0.09) * np.sin(6 * axis + self._between(0, 2 * np.pi))

    def _between(self, low: float, high: float) -> Floats:
        return self.random.uniform(low, high, (self.copies, 1))

    def _chance(self, probability: float | Floats) -> Bools:
        return self._between(0, 1) < probability

    def _noise(self) -> Points:
        return self.random.standard_normal((self.copies, 2)).view(complex)

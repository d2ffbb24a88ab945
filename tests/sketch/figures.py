"""Symbols as polylines, a hand that draws them badly, and drawings to plant them in."""

import numpy as np

import symspot
from symspot.ink.segments import Ink
from tests.search.planting import arc, drawing, line, rectangle


def curve(start, control, end):
    t = np.linspace(0, 1, 17)
    return (1 - t) ** 2 * start + 2 * t * (1 - t) * control + t**2 * end


AND = [np.concatenate([line(-12 - 10j), arc(2, 10, -90, 90), line(-12 + 10j, -12 - 10j)])]
OR = [curve(-12 - 10j, 6 - 11j, 12), curve(12, 6 + 11j, -12 + 10j), curve(-12 + 10j, -3, -12 - 10j)]
# Each with the points where wires leave it, and the way that they go.
WIRED = {
    "and": (AND, [(12, 1), (-12 - 5j, -1), (-12 + 5j, -1)]),
    "nand": ([*AND, arc(14.5, 2.5)], [(17, 1), (-12 - 5j, -1), (-12 + 5j, -1)]),
    "or": (OR, [(12, 1), (-8.625 - 5j, -1), (-8.625 + 5j, -1)]),
    "capacitor": ([line(-3 - 9j, -3 + 9j), line(3 - 9j, 3 + 9j)], [(-3, -1), (3, 1)]),
    "battery": ([line(-3 - 11j, -3 + 11j), line(3 - 5j, 3 + 5j)], [(-3, -1), (3, 1)]),
    "resistor": ([line(-15, -12 - 5j, -7 + 5j, -2 - 5j, 3 + 5j, 8 - 5j, 12 + 5j, 15)], [(-15, -1), (15, 1)]),
}
DOOR = [rectangle(0j, 1.5 - 30j), arc(0, 30, -87, 0)]
OPEN_DOOR = [line(0, -36j), arc(0, 36, -90, 0)]
CHAIR = [
    rectangle(-9 - 8j, 9 + 9j),
    rectangle(-8 - 13j, 8 - 9j),
    rectangle(-12.5 - 6j, -10 + 6j),
    rectangle(10 - 6j, 12.5 + 6j),
]
BASIN = [arc(0, 1).real * 14 + arc(0, 1).imag * 10j, arc(0, 1).real * 11 + arc(0, 1).imag * 7j, arc(2j, 1.2)]


def with_leads(name, length):
    body, leads = WIRED[name]
    return body + [line(root, root + way * length) for root, way in leads]


def sketched(paths, seed=0):
    """Stretched, shaky and with each stroke a little out of place, in no order and either direction."""
    random = np.random.default_rng(seed)
    size = np.abs(np.concatenate(paths)).max()
    strokes = []
    for path in paths:
        along = np.append(0, np.cumsum(np.abs(np.diff(path))))
        z = np.interp(np.linspace(0, along[-1], 60), along, path)
        z += size * 0.015 * complex(*random.normal(size=2)) + size * 0.01 * np.sin(np.linspace(0, 7, 60) + seed) * 1j
        z = (1.15 * z.real + 0.9j * z.imag) * np.exp(0.06j) * 7 + 200
        strokes.append(z[:: random.choice([-1, 1])])
    return [strokes[n] for n in random.permutation(len(strokes))]


def query(paths, seed=0):
    return symspot.Query.from_strokes([[(z.real, z.imag) for z in stroke] for stroke in sketched(paths, seed)])


def ink(paths):
    return Ink.of_polylines(paths)


class Plan:
    """Loose, shuffled paths, and where each symbol was put."""

    def __init__(self, seed=0):
        self.random = np.random.default_rng(seed)
        self.paths, self.centres = [], {}

    def plant(self, name, paths, copies, wires=()):
        for _ in range(copies):
            taken = sum(map(len, self.centres.values()))
            place = 150 * complex(taken % 7, taken // 7) + complex(*self.random.uniform(80, 120, 2))
            turn = np.exp(1j * self.random.choice([0, np.pi / 2, np.pi, 0.5]))
            bent = [line(root, (end := root + way * self.random.uniform(18, 40)), end + 9j) for root, way in wires]
            self.paths += [place + turn * path for path in [*paths, *bent]]
            self.centres.setdefault(name, []).append(place + turn * np.concatenate(paths).mean())
        return self

    def read(self):
        return drawing([self.paths[n] for n in self.random.permutation(len(self.paths))])

    def names(self, matches):
        """The name of what was planted in each match's box."""

        def holds(box, z):
            return box[0] <= z.real <= box[2] and box[1] <= z.imag <= box[3]

        planted = [(name, z) for name, centres in self.centres.items() for z in centres]
        return [next((name for name, z in planted if holds(match.box, z)), None) for match in matches]

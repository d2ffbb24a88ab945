"""Many shapes, each brought to one place, size and proportion, with a descriptor that is cheap to turn."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from symspot.geometry.arrays import Floats, Ints, Points, offsets_of
from symspot.ink.segments import Ink

Singles = NDArray[np.float32]
Spectra = NDArray[np.complex64]

SAMPLES = 72  # points along a shape's ink
EVENING = 0.75  # how much of a shape's elongation is taken out: people get proportions wrong, but not wholly
THINNEST = 0.03  # added to the variance along both axes, so that a line is not blown up into a square
RINGS, SECTORS, DIRECTIONS = 5, 16, 4  # the descriptor's polar grid
RING_WIDTH = 0.36  # in radii of gyration
RING_BLUR = 0.3  # the share of a ring's ink that its neighbours get too
HARMONICS = 7  # kept of each ring; the rest is finer than a hand draws
TURNS = 32  # rotations tried
AT_ONCE = 500  # shapes, to bound the memory


@dataclass(frozen=True)
class Clouds:
    """Points along the ink of several shapes, one shape a row, centred and evened out to a radius of about 1."""

    points: Points
    tangents: Points  # of unit length
    centre: Points  # on the sheet
    radius: Floats  # of gyration, on the sheet
    elongation: Points  # the log of the aspect ratio, at twice the angle of the long axis


@dataclass(frozen=True, eq=False)
class Shapes:
    """Shape `i` is `segments[starts[i]:starts[i + 1]]` of `ink`. Shapes may share segments, and none is empty."""

    ink: Ink
    segments: Ints
    starts: Ints
    places: dict[int, Singles] = field(default_factory=dict)  # in the network's space, of those compared so far

    @classmethod
    def of(cls, inks: Sequence[Ink]) -> "Shapes":
        offsets = offsets_of(np.array([len(ink) for ink in inks], np.intp))
        none = np.zeros(0, complex)
        start, end = np.concatenate([none, *(i.start for i in inks)]), np.concatenate([none, *(i.end for i in inks)])
        return cls(Ink.plain(start, end), np.arange(len(start)), offsets)

    def __len__(self) -> int:
        return len(self.starts) - 1

    def __getitem__(self, shape: int) -> Ink:
        return self.ink[self.segments[self.starts[shape] : self.starts[shape + 1]]]

    @cached_property
    def _along(self) -> Floats:
        return np.concatenate([[0], np.cumsum(self.ink.lengths[self.segments])])

    def clouds(self, which: Ints | slice) -> Clouds:
        return _evened(*self.samples(which, SAMPLES))

    def samples(self, which: Ints | slice, count: int) -> tuple[Points, Points]:
        """Evenly spaced points along some of the shapes, and the unit tangents there, each as (shape, count)."""
        low, high = self._along[self.starts[:-1][which], None], self._along[self.starts[1:][which], None]
        along = low + (high - low) * (np.arange(count) + 0.5) / count
        slot = np.minimum(np.searchsorted(self._along, along, "right"), len(self.segments)) - 1
        segment = self.segments[slot]
        start = self.ink.start[segment]
        tangents = (self.ink.end[segment] - start) / self.ink.lengths[segment]
        return start + tangents * (along - self._along[slot]), tangents

    @cached_property
    def descriptors(self) -> Spectra:
        return np.concatenate([describe(self.clouds(slice(n, n + AT_ONCE))) for n in range(0, len(self) + 1, AT_ONCE)])


def _evened(points: Points, tangents: Points) -> Clouds:
    centre = points.mean(axis=1)
    points = points - centre[:, None]
    radius = np.sqrt((points.real**2 + points.imag**2).mean(axis=1)) + 1e-300
    points /= radius[:, None]
    moment = (points**2).mean(axis=1)
    axis = np.exp(1j * np.angle(moment))
    long, short = (1 + np.abs(moment)) / 2 + THINNEST, (1 - np.abs(moment)) / 2 + THINNEST
    squeeze = (np.tanh(EVENING * np.log(long / short) / 4) * axis)[:, None]
    points, tangents = points - squeeze * points.conj(), tangents - squeeze * tangents.conj()
    points /= np.sqrt((points.real**2 + points.imag**2).mean(axis=1, keepdims=True)) + 1e-300
    return Clouds(points, tangents / np.abs(tangents), centre, radius, np.log(long / short) / 2 * axis)


def describe(clouds: Clouds) -> Spectra:
    """Blurred images of ink by direction (Ouyang and Davis, 2009) on a polar grid, as (shape, harmonic, channel).

    Directions are taken from the radius, so turning a shape only shifts the phase of each harmonic.
    """
    count = len(clouds.points)
    bearing = np.angle(clouds.points)
    ring = np.clip(np.abs(clouds.points) / RING_WIDTH - 0.5, 0, RINGS - 1.001)
    direction = (np.angle(clouds.tangents) - bearing) * (DIRECTIONS / np.pi) + 2 * DIRECTIONS
    sector = (bearing * (SECTORS / (2 * np.pi)) + SECTORS + 0.5).astype(np.intp) % SECTORS
    inner, before = ring.astype(np.intp), direction.astype(np.intp)
    row = (np.arange(count)[:, None] * RINGS + inner) * DIRECTIONS
    image = np.zeros(count * RINGS * DIRECTIONS * SECTORS)
    for turned, share in ((before, 1 + before - direction), (before + 1, direction - before)):
        cell = ((row + turned % DIRECTIONS) * SECTORS + sector).ravel()
        outer = (share * (ring - inner)).ravel()
        image += np.bincount(cell, share.ravel() - outer, len(image))
        image += np.bincount(cell + DIRECTIONS * SECTORS, outer, len(image))
    grid = image.astype(np.float32).reshape(count, RINGS, DIRECTIONS, SECTORS)
    grid = 2 * grid + np.roll(grid, 1, axis=3) + np.roll(grid, -1, axis=3)
    grid[:, 1:] += RING_BLUR * grid[:, :-1]
    grid[:, :-1] += RING_BLUR * grid[:, 1:]
    # The root keeps heavy ink, such as a line drawn twice, from drowning the rest.
    spectrum = np.fft.rfft(np.sqrt(grid).reshape(count, RINGS * DIRECTIONS, SECTORS))[:, :, :HARMONICS]
    spectrum[:, :, 0] *= 0.5**0.5  # the other harmonics stand for a conjugate pair
    spectrum /= np.linalg.norm(spectrum, axis=(1, 2), keepdims=True)
    return np.ascontiguousarray(spectrum.transpose(0, 2, 1), np.complex64)


def best_agreement(one: Spectra, many: Spectra) -> Singles:
    """The cosine between one descriptor and each of many, at the turn and mirror image that suit it best."""
    cosines: Singles = agreement(one, many).reshape(len(many), 2 * TURNS).max(axis=1)
    return cosines


def agreement(one: Spectra, many: Spectra) -> Singles:
    """The cosine between one descriptor and many, as (shape, mirrored, turn) of the one."""
    opposite = (np.arange(RINGS)[:, None] * DIRECTIONS + -np.arange(DIRECTIONS) % DIRECTIONS).ravel()
    products = np.einsum("nhc,mhc->nmh", many, np.stack([one.conj(), one[:, opposite]]))
    phases = np.exp(2j * np.pi / TURNS * np.outer(np.arange(HARMONICS), np.arange(TURNS))).astype(np.complex64)
    cosines: Singles = (products.reshape(-1, HARMONICS) @ phases).real.reshape(len(many), 2, TURNS)
    return cosines

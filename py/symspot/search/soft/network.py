"""A small network that places shapes so that sketches of one symbol lie together. `tools/sketch_model` trains it."""

import functools
from collections.abc import Iterable
from dataclasses import dataclass
from importlib import resources

import numpy as np

from symspot.search.soft.shapes import Clouds, Singles

CELLS, DIRECTIONS = 12, 4  # the network's input: an image of the ink for each direction
EXTENT = 1.75  # in radii of gyration, from the middle of the image to the middle of an outer cell
FLIPS = 8  # the symmetries of a square
SHARPNESS = 12  # the cosines are multiplied by this before a softmax
WEIGHTS = "network.npz"


@dataclass(frozen=True)
class Weights:
    layers: list[Singles]
    symbols: Singles  # the place of each symbol that was taught
    names: Singles  # (symbol, name): 1 where the symbol has that name


def images(clouds: Clouds) -> Singles:
    """As (shape, direction, y, x), each turned so that its main lines run along the axes."""
    count = len(clouds.points)
    squareness = (clouds.tangents**4).mean(axis=1) + (clouds.elongation**2) / 4
    upright = np.exp(-0.25j * np.angle(squareness))[:, None]
    points = clouds.points * upright * ((CELLS - 1) / 2 / EXTENT) + (CELLS - 1) / 2 * (1 + 1j)
    direction = np.angle(clouds.tangents * upright) * (DIRECTIONS / np.pi) + 2 * DIRECTIONS
    cells, shares = np.arange(count)[:, None, None], np.ones((1, 1, 1), np.float32)
    x, y = np.clip(points.real, 0, CELLS - 1.001), np.clip(points.imag, 0, CELLS - 1.001)
    for at, size in ((direction, DIRECTIONS), (y, CELLS), (x, CELLS)):
        below = at.astype(np.intp)[:, None]
        rest = (at[:, None] - below).astype(np.float32)
        cells = np.concatenate([cells * size + below % size, cells * size + (below + 1) % size], axis=1)
        shares = np.concatenate([shares * (1 - rest), shares * rest], axis=1)
    image = np.bincount(cells.ravel(), shares.ravel(), count * DIRECTIONS * CELLS**2)
    return np.sqrt(image, dtype=np.float32).reshape(count, DIRECTIONS, CELLS, CELLS)


def flipped(image: Singles, flip: int) -> Singles:
    """Images under one of the `FLIPS`, each as a row."""
    if flip & 1:
        image = image[:, [0, 3, 2, 1], :, ::-1]
    if flip & 2:
        image = image[:, [0, 3, 2, 1], ::-1]
    if flip & 4:
        image = image[:, [2, 1, 0, 3]].swapaxes(2, 3)
    return image.reshape(len(image), -1)


def activations(rows: Singles, layers: list[Singles]) -> list[Singles]:
    """The input, and the output of each layer. A layer's last row is its bias, and all but the last are rectified."""
    outputs = [rows]
    for layer in layers:
        output = outputs[-1] @ layer[:-1] + layer[-1]
        outputs.append(output if layer is layers[-1] else np.maximum(output, 0))
    return outputs


def unit(vectors: Singles) -> Singles:
    scaled: Singles = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
    return scaled


def embed(clouds: Clouds, flips: Iterable[int] = range(FLIPS)) -> Singles:
    """A unit vector for each shape. It is steadier for more `flips`."""
    image = images(clouds)
    layers = weights().layers
    return unit(np.sum([activations(flipped(image, flip), layers)[-1] for flip in flips], axis=0))


@functools.cache
def weights() -> Weights:
    with (resources.files(__package__) / WEIGHTS).open("rb") as file, np.load(file) as stored:
        *layers, symbols, names = (array.astype(np.float32) for array in stored.values())
    return Weights(layers, symbols, names)

"""Train the soft comparison's network on distorted copies of our own symbols: `python -m tools.sketch_model`."""

from pathlib import Path
from xml.etree import ElementTree

import numpy as np

from symspot.geometry.arrays import Ints
from symspot.readers import read
from symspot.search.soft import network
from symspot.search.soft.shapes import Singles
from tools.sketch_model.hand import Hand, Symbol

SYMBOLS = Path(network.__file__).parents[2] / "library" / "symbols"
WIRED = {"circuits", "logic"}  # the categories whose symbols have leads
COPIES = 1500  # of a library symbol
INVENTED, INVENTED_COPIES = 500, 200  # shapes that no library holds, so that the network learns shapes and not names
WIDTHS = [network.DIRECTIONS * network.CELLS**2, 320, 192, 64]
EPOCHS, BATCH = 14, 256
RATE, DECAY, WARM_UP = 3e-3, 0.05, 300  # AdamW's peak step and weight decay, and the steps until the peak
NEW_MEAN, NEW_SQUARE = 0.1, 0.01  # the weight of a new gradient in Adam's two running means
KINSHIP = 0.15  # the share of a target that goes to all designs of the same name
DROPOUT = 0.1  # of the input


def library_symbols() -> list[Symbol]:
    symbols = []
    for file in sorted(SYMBOLS.glob("*/*.svg")):
        sheet = read(file).sheets[0]
        name = ElementTree.parse(file).findtext("{*}title", "")
        symbols.append(Symbol.of(name, np.split(sheet.points, sheet.path_starts[1:-1]), file.parent.name in WIRED))
    return symbols


def scraps() -> list[Symbol]:
    """Corners, arcs and bits of polygons. Drawings are full of them, and none must pass for a door or a diode."""
    paths = [[np.exp(1j * np.linspace(0, sweep, 24))] for sweep in np.pi * np.array([0.5, 1, 1.5, 2])]
    for sides, drawn in ((3, 2), (3, 3), (4, 2), (4, 3), (4, 4), (6, 2), (6, 3), (6, 4), (6, 6), (8, 4)):
        paths.append([np.exp(2j * np.pi * (np.arange(drawn + 1) + 0.5) / sides)])
    paths += [[np.array([0, 1]) + 0.3j * line for line in range(lines)] for lines in (3, 4, 7)]
    paths += [[np.array([-1, 1 + 0j]), np.array([low, 1j])] for low in (0, -1j)]
    paths += [[np.array([0, 1, 1 + 1j, 2 + 1j])], [np.concatenate([[1 - 2j], paths[1][0], [-1 - 2j]])]]
    return [Symbol.of(f"scrap {number}", scrap, wired=False) for number, scrap in enumerate(paths)]


def invented(name: str, symbols: list[Symbol], random: np.random.Generator) -> Symbol:
    """A few paths of each of two symbols, laid over or beside each other."""
    paths = []
    for scale in (1, random.uniform(0.4, 1)):
        body = symbols[random.integers(len(symbols))].body
        shift = complex(*random.choice([-0.5, -0.25, 0, 0, 0, 0.25, 0.5], 2))
        turn = 1j ** random.integers(4)
        paths += [body[n] * scale * turn + shift for n in random.permutation(len(body))[: random.integers(1, 5)]]
    return Symbol.of(name, paths, wired=False)


def train(images: Singles, labels: Ints, targets: Singles, random: np.random.Generator) -> list[Singles]:
    """Adam on a softmax over the cosines to one learned direction for each design."""
    shapes = [*zip(np.add(WIDTHS, 1), WIDTHS[1:], strict=False), (WIDTHS[-1], len(targets))]
    weights = [random.standard_normal(shape, np.float32) / int(shape[0]) ** 0.5 for shape in shapes]
    means, squares = [np.zeros_like(w) for w in weights], [np.zeros_like(w) for w in weights]
    steps = EPOCHS * len(images) // BATCH
    for step in range(steps):
        rows = random.integers(len(images), size=BATCH)
        parts = np.split(images[rows], network.FLIPS)
        batch = np.concatenate([network.flipped(part, flip) for flip, part in enumerate(parts)])
        batch *= (random.random(batch.shape, np.float32) > DROPOUT) / np.float32(1 - DROPOUT)
        rate = RATE * min(step / WARM_UP, 1 - step / steps)
        gradients = _gradients(batch, targets[labels[rows]], weights)
        for weight, mean, square, gradient in zip(weights, means, squares, gradients, strict=True):
            mean += NEW_MEAN * (gradient - mean)
            square += (
                NEW_SQUARE * (gradient**2 - square) + 1e-20
            )  # the last term keeps clear of slow, subnormal numbers
            weight -= rate * (mean / (np.sqrt(square) + 1e-8) + DECAY * weight)
    return weights[:-1]


def _gradients(batch: Singles, targets: Singles, weights: list[Singles]) -> list[Singles]:
    *layers, designs = weights
    *inputs, output = network.activations(batch, layers)
    length, design_length = np.linalg.norm(output, axis=1, keepdims=True), np.linalg.norm(designs, axis=0)
    output, designs = output / length, designs / design_length
    odds = np.exp(network.SHARPNESS * output @ designs)
    error = odds / odds.sum(axis=1, keepdims=True) - targets
    on_designs, back = output.T @ error, error @ designs.T
    gradients = [(on_designs - designs * (on_designs * designs).sum(axis=0)) / design_length]
    back = (back - output * (back * output).sum(axis=1, keepdims=True)) / length
    for layer, rows in zip(layers[::-1], inputs[::-1], strict=True):
        gradients.append(np.vstack([rows.T @ back, back.sum(axis=0)]))
        if rows is not batch:
            back = back @ layer[:-1].T * (rows > 0)
    return gradients[::-1]


def main() -> None:
    random = np.random.default_rng(0)
    known = library_symbols()
    symbols = known + scraps()
    copies = [COPIES] * len(symbols) + [INVENTED_COPIES] * INVENTED
    symbols += [invented(str(number), symbols, random) for number in range(INVENTED)]
    drawn = (Hand(count, random).draw(symbol) for symbol, count in zip(symbols, copies, strict=True))
    images = np.concatenate([network.images(shapes.clouds(slice(None))) for shapes in drawn])
    kin = np.array([[one.name == other.name for one in symbols] for other in symbols])
    targets = (1 - KINSHIP) * np.eye(len(kin)) + KINSHIP * kin / kin.sum(axis=1, keepdims=True)
    layers = train(images, np.repeat(np.arange(len(symbols)), copies), targets.astype(np.float32), random)
    samples = images[: len(known) * COPIES].reshape(len(known), COPIES, -1)
    typical = network.unit(np.array([network.activations(rows, layers)[-1].mean(axis=0) for rows in samples]))
    names = np.unique(kin[: len(known), : len(known)], axis=1)
    stored = (array.astype(np.float16) for array in (*layers, typical, names))
    np.savez(Path(network.__file__).with_name(network.WEIGHTS), *stored)


if __name__ == "__main__":
    main()

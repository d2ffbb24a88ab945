"""Tell ink from paper, under uneven light."""

import functools
from typing import Any

import numpy as np
from numpy.typing import NDArray

from symspot.geometry.arrays import Bools
from symspot.pixels import Grey
from symspot.steps import Progress, Steps

SAMPLED_ROWS = 200  # enough for the statistics of a whole image
BLOCKS = 400  # along the longer side: the light is measured once in each
NEAR_BLOCKS = 3  # radius; what is darker than its surroundings and narrower than this is a line, not a tint
FAR_BLOCKS = 25  # radius; what is wider than this is shade
DARKEST_TINT = 0.6  # of the paper's brightness; a darker area is solid ink
DEEPEST_SHADE = 0.3  # of the brightest paper; a darker area is solid ink, however wide
FAINTEST_INK = 0.1  # the share of the light that a line must take away: pencil does, creases do not
NOISE_MARGIN = 4.5  # standard deviations by which ink stands out from the paper's grain
CLEAN_PAPER = 0.02  # noise, as a share of the light, above which an image is blurred first
MOST_BLURS = 3  # enough to melt a halftone screen
DITHERED = 0.03  # the share of lone pixels from which black and white stand for greys; dirt makes far fewer
PEAK_REACH = 3  # pixels from a line's edge to its darkest


def ink_steps(grey: Grey) -> Steps[Bools]:
    """The pixels that are ink. A line's edge is put halfway between its own darkest and the paper beside it."""
    rows = slice(None, None, max(1, len(grey) // SAMPLED_ROWS) | 1)
    if _is_negative(grey[rows]):
        grey = ~grey
    if np.isin(grey[rows], (0, 255)).all():
        if _lone_share(grey, rows) < DITHERED:
            return grey < 128
        grey = _blurred(_blurred(grey))
    yield Progress("Finding the ink")
    paper = _paper(grey)
    for blurs in range(MOST_BLURS + 1):
        yield Progress("Finding the ink")
        level, noise = _paper_grain(grey[rows], paper[rows])
        if noise <= CLEAN_PAPER or blurs == MOST_BLURS:
            break
        grey = _blurred(grey)
    light = np.arange(256)
    # A camera's noise does not fade in the shade, while the paper's grain does.
    margin = np.maximum(FAINTEST_INK * light, NOISE_MARGIN * noise * np.maximum(light, np.median(paper[rows])))
    lightest_ink = np.maximum(0, level * light - margin).astype(np.uint8)
    darkest = _extreme(grey, PEAK_REACH, np.minimum)
    yield Progress("Finding the ink")
    ink: Bools = (grey <= (darkest >> 1) + (paper >> 1)) | _troughs(grey, int(np.median(margin)))
    yield Progress("Finding the ink")
    ink &= grey < lightest_ink[paper]
    return ink


def reduced(grey: Grey, side: int) -> Grey:
    """The mean of each square block. The last row and column of blocks may hang over the edge."""
    blocks = np.pad(grey, ((0, -grey.shape[0] % side), (0, -grey.shape[1] % side)), mode="edge")
    strips = blocks.reshape(-1, side, blocks.shape[1]).sum(axis=1, dtype=np.uint32)
    totals = functools.reduce(np.add, (strips[:, column::side] for column in range(side)))
    return np.asarray(totals // side**2, np.uint8)


def _lone_share(grey: Grey, rows: slice) -> float:
    middle = grey[1:-1][rows]
    lone = (middle != grey[:-2][rows]) & (middle != grey[2:][rows])
    lone = lone[:, 1:-1] & (middle[:, 1:-1] != middle[:, :-2]) & (middle[:, 1:-1] != middle[:, 2:])
    return np.count_nonzero(lone) / max(lone.size, 1)


def _troughs(grey: Grey, depth: int) -> Bools:
    """Pixels with lighter ones on both sides. They keep a faint line whole where it runs into a dark one."""
    wide = np.pad(grey, 2, mode="edge")
    banks = np.maximum(np.minimum(wide[:-4, 2:-2], wide[4:, 2:-2]), np.minimum(wide[2:-2, :-4], wide[2:-2, 4:]))
    troughs: Bools = np.maximum(banks, grey) - grey > depth
    return troughs


def _is_negative(rows: Grey) -> bool:
    """Whether thin marks are lighter than their ground, as on a blueprint, and that ground is dark."""
    marks = rows - (np.roll(rows, 8, axis=1).astype(np.float32) + np.roll(rows, -8, axis=1)) / 2
    return bool(np.median(rows) < 128 and (marks * marks * marks).sum() > 0)


def _paper(grey: Grey) -> Grey:
    """How bright the paper would be at each pixel, with nothing drawn on it."""
    height, width = grey.shape
    side = max(3, max(height, width) // BLOCKS)
    means = reduced(grey, side)
    near, far = (_extreme(_extreme(means, r, np.maximum), r, np.minimum) for r in (NEAR_BLOCKS, FAR_BLOCKS))
    light = np.maximum(near, np.maximum(DARKEST_TINT * far, DEEPEST_SHADE * means.max()))
    # A block on the edge of a tint takes the tint's side, or the tinted part of it would pass for a line.
    paper: Grey = _extreme(light, 1, np.minimum).astype(np.uint8)
    return paper.repeat(side, axis=1).repeat(side, axis=0)[:height, :width]


def _paper_grain(grey: Grey, paper: Grey) -> tuple[float, float]:
    """The mean and the standard deviation of blank paper, as shares of `paper`. Medians pass over the ink."""
    share = grey.astype(np.float32) / np.maximum(paper, 1)
    level, upper = np.quantile(share[:, ::3], [0.5, 0.84])
    return min(float(level), 1.0), float(upper - level) if level > DARKEST_TINT else 0.0


def _blurred(grey: Grey) -> Grey:
    wide = np.pad(grey, 1, mode="edge").astype(np.uint16)
    wide = wide[:-2] + 2 * wide[1:-1] + wide[2:]
    return np.asarray((wide[:, :-2] + 2 * wide[:, 1:-1] + wide[:, 2:] + 8) >> 4, np.uint8)


def _extreme(values: NDArray[Any], radius: int, pick: np.ufunc) -> NDArray[Any]:
    """The least or the greatest value in the square around each."""
    values, covered = np.pad(values, radius, mode="edge"), 1
    while step := min(covered, 2 * radius + 1 - covered):
        values = pick(values[step:], values[:-step])
        values = pick(values[:, step:], values[:, :-step])
        covered += step
    return values

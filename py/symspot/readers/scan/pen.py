"""The usual width of a line in an image, which sets the scale of every later step."""

import numpy as np

from symspot.geometry.arrays import Bools, Floats

SAMPLED_LINES = 300  # rows, and as many columns
THINNEST = 2.0  # pixels; the pixel grid blurs a finer line to this
WIDEST = 24.0  # pixels; 1 mm at 600 dpi. Wider ink is an area.
THIN_SHARE = 0.3  # of all crossings; the finer pens set the scale, so that detail is kept


def pen_width(mask: Bools) -> float:
    widths = np.concatenate([_crossings(mask), _crossings(mask.T)])
    widths = widths[widths <= WIDEST]
    if not len(widths):
        return THINNEST
    thin = np.quantile(widths, THIN_SHARE)
    return max(THINNEST, float(widths[widths <= max(thin + 1, 1.3 * thin)].mean()))


def _crossings(mask: Bools) -> Floats:
    """The width of each line that some rows cross. A line goes on above and below the row, and a speck does not."""
    height, width = mask.shape
    step = max(1, height // SAMPLED_LINES)
    row, column = np.nonzero(np.diff(np.pad(mask[::step], ((0, 0), (1, 1)))))
    row, run, middle = row[::2] * step, column[1::2] - column[::2], (column[::2] + column[1::2] - 1) // 2
    far = 2 * run + 3
    widths = []
    for slope in (-1, -0.5, 0, 0.5, 1):
        goes_on = (row >= far) & (row + far < height)
        for down in (-far, -far // 2, far // 2, far):
            aside = np.clip(middle + (slope * down).astype(np.intp), 0, width - 1)
            goes_on &= mask[np.clip(row + down, 0, height - 1), aside]
        widths.append(run[goes_on] / np.hypot(1, slope))
    return np.concatenate(widths)

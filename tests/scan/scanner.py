"""A simulated scanner: lines three pixels wide, blurred, specked and cut to one bit."""

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

import symspot
from symspot import pixels


def grey_of(lines, size=(520, 320)):
    image = Image.new("L", (size[0] * 4, size[1] * 4), 255)
    for line in lines:
        ImageDraw.Draw(image).line([(4 * z.real, 4 * z.imag) for z in line], 0, 12, "curve")
    grey = np.asarray(image.reduce(4).filter(ImageFilter.GaussianBlur(0.8)))
    noisy = grey + np.random.default_rng(0).normal(0, 20, grey.shape)
    return np.where(noisy > 150, 255, 0).astype(np.uint8)


def scanned(lines, size=(520, 320)):
    return symspot.read(pixels.png_of(grey_of(lines, size)), "scan.png")

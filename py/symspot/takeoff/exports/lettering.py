"""Draws a line of text as pixels, with the machine's fonts. symspot bundles none, and PDF's own are Western European.

The page has its own `Letterer`, in `browser/lettering.py`.
"""

import functools
import itertools
import math
import platform
import re
from collections.abc import Callable
from pathlib import Path
from typing import TypeAlias

import numpy as np

from symspot.pixels import Grey

Letterer: TypeAlias = Callable[[str], Grey]  # gives opacities from 0 to 255, HEIGHT rows high and as wide as the text

EM = 64  # pixels: more than the key's text has in a PNG
BASELINE, HEIGHT = 70, 96  # pixels from the top: room for stacked accents and for descenders
FONT_SUFFIXES = {".ttf", ".otf", ".ttc"}
STYLED = re.compile("bold|ital|obli|light|thin|black|narrow|cond|mono|emoji|lastresort", re.I)
LIKE_HELVETICA = re.compile("arial|helvetica|sans", re.I)


def with_system_fonts(string: str) -> Grey:
    """A letter that no font has shows as a box."""
    from PIL import Image, ImageDraw, ImageFont  # the page has no Pillow

    owners = _owners(string)
    runs = [
        (ImageFont.truetype(path, EM) if path else ImageFont.load_default(EM), "".join(letters))
        for path, letters in itertools.groupby(string, owners.get)
    ]
    lefts = [0, *itertools.accumulate(font.getlength(run) for font, run in runs)]
    image = Image.new("L", (math.ceil(lefts[-1]) + 1, HEIGHT))
    for (font, run), left in zip(runs, lefts, strict=False):
        ImageDraw.Draw(image).text((left, BASELINE), run, 255, font, anchor="ls")
    return np.asarray(image)


def _owners(string: str) -> dict[str, Path]:
    """The font file for each letter. A font that is needed takes all that it has, so that words stay in one piece."""
    owners: dict[str, Path] = {}
    letters = set(string)
    for path in _font_files():
        held = {letter for letter in letters if ord(letter) in _code_points(path)}
        if held - owners.keys():
            owners |= dict.fromkeys(held, path)
        if len(owners) == len(letters):
            break
    return owners


@functools.cache
def _font_files() -> list[Path]:
    """The plainest first."""
    from ezdxf.fonts.font_manager import FONT_DIRECTORIES, LINUX_FONT_DIRS

    folders = [Path(folder).expanduser() for folder in FONT_DIRECTORIES.get(platform.system(), LINUX_FONT_DIRS)]
    files = sorted(path for folder in folders for path in folder.rglob("*") if path.suffix.lower() in FONT_SUFFIXES)
    return sorted(files, key=lambda f: (bool(STYLED.search(f.stem)), not LIKE_HELVETICA.search(f.stem), len(f.stem)))


@functools.cache
def _code_points(path: Path) -> frozenset[int]:
    from fontTools.ttLib import TTFont
    from PIL import ImageFont

    try:
        ImageFont.truetype(path, EM)  # refuses a font of fixed-size pictures
        with TTFont(path, lazy=True, fontNumber=0) as font:
            return frozenset(font.getBestCmap() or ())
    except Exception:  # whatever is wrong with one installed font, the others serve
        return frozenset()

"""Reads the samples ahead, so that one shows before the engine is up. Writes a zip of them to standard output."""

import sys

from symspot.browser.scene import scene_of
from symspot.browser.wire import pack
from symspot.readers import read
from tools.packages import zipped
from tools.paths import STATIC

if __name__ == "__main__":
    samples = STATIC.glob("samples/*.svg")
    scenes = {f"samples/{path.stem}.scene": pack(scene_of(read(path).sheets[0])) for path in samples}
    sys.stdout.buffer.write(zipped(scenes))

"""Image decoding for the native host. In the browser, the worker answers with `createImageBitmap` instead."""

import io

import numpy as np
from numpy.typing import NDArray


def decode(data: bytes) -> NDArray[np.uint8] | None:
    """Grey pixels (height, width), upright by EXIF and flattened onto white. None if the file is damaged."""
    from PIL import Image, ImageOps  # Pillow has no WebAssembly wheel

    try:
        image = ImageOps.exif_transpose(Image.open(io.BytesIO(data))).convert("RGBA")
    except OSError:
        return None
    return np.asarray(Image.alpha_composite(Image.new("RGBA", image.size, "white"), image).convert("L"))

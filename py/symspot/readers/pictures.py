"""Which of the images on a sheet are scans, and tracing those."""

from collections.abc import Iterable

from symspot.drawing import Picture
from symspot.errors import Error
from symspot.geometry.affine import Affine
from symspot.geometry.arrays import Box
from symspot.pixels import Grey
from symspot.readers.builder import Builder
from symspot.readers.limits import LimitError
from symspot.readers.scan import trace_steps
from symspot.steps import Steps

SCAN_SHARE = 0.1  # of the page. Images that cover less between them are logos, stamps and photos.
NOT_SEARCHED = "small images, shown but not searched"


def are_scans(places: Iterable[Affine], page: Box | None) -> bool:
    """Given where each image's unit square lies. A scanner may save one page as many strips."""
    x0, y0, x1, y1 = page or (0, 0, 0, 0)
    return sum(abs(place.determinant) for place in places) >= SCAN_SHARE * (x1 - x0) * (y1 - y0)


def trace_scan_steps(builder: Builder, picture: Picture, grey: Grey | None = None) -> Steps[None]:
    """A damaged image does not lose the rest of the sheet."""
    try:
        yield from trace_steps(builder, picture, grey)
    except LimitError:
        raise
    except Error:
        builder.skip("damaged images")

"""Reads an SVG file as one sheet."""

from xml.etree import ElementTree

from symspot.drawing import Pen, Sheet
from symspot.readers.builder import Builder
from symspot.readers.svg.pathdata import parse_paths
from symspot.steps import Progress, Steps


def read_svg_steps(data: bytes) -> Steps[Sheet]:
    yield Progress("Reading the drawing")
    root = ElementTree.fromstring(data)
    builder = Builder()
    paths = [element.attrib["d"] for element in root.iter() if "d" in element.attrib]
    builder.add(parse_paths(paths)[0].flattened(), builder.pen(Pen()), builder.layer(""))
    return builder.finish()

"""How a match differs from what was searched for, for drawing on its thumbnail."""

import numpy as np

from symspot.drawing import Sheet
from symspot.geometry.pose import Poses
from symspot.ink.segments import Ink
from symspot.search.exact.example import Example
from symspot.search.exact.overlay import Overlay
from symspot.search.exact.surplus import surplus
from symspot.search.exact.template import Template
from symspot.search.match import Match
from symspot.search.preparing.prepared import prepared
from symspot.steps import drain


def difference(sheet: Sheet, match: Match) -> tuple[Ink, Ink]:
    """The model's ink that the sheet lacks there, and the sheet's ink that the model lacks, both on the sheet."""
    ready = drain(prepared(sheet))
    template = Template.of(Example.of(match.model), ready.ink.grain / match.scale)
    back = template.frame.inverse()
    overlay = Overlay(ready, template, Poses.of([match.pose]).after(back.a, back.b))
    explained = overlay.explained
    lacking = ~overlay.covered(explained)[0]
    half = template.headings[lacking] * template.weights[lacking] * template.length / 2
    missing = Ink.plain(template.points[lacking] - half, template.points[lacking] + half)
    extra = np.unique(surplus(overlay, explained, np.ones(1, bool)).segments)
    return missing.moved(overlay.poses.each()[0]), ready.ink[extra]

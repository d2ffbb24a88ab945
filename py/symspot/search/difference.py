"""How a match differs from what was searched for, for drawing on its thumbnail."""

import numpy as np

from symspot.drawing import Sheet
from symspot.geometry.pose import Poses
from symspot.ink.segments import Ink
from symspot.search.match import Match
from symspot.search.prepared import prepared
from symspot.search.template import Template
from symspot.search.verify import Overlay
from symspot.steps import drain


def difference(sheet: Sheet, match: Match) -> tuple[Ink, Ink]:
    """The model's ink that the sheet lacks there, and the sheet's ink that the model lacks, both on the sheet."""
    ready = drain(prepared(sheet))
    template = Template.of(match.model, np.zeros(len(match.model), int), ready.ink.grain / match.scale)
    back = template.frame.inverse()
    overlay = Overlay(ready, template, Poses.of([match.pose]).after(back.a, back.b))
    explained = overlay.explained
    lacking = ~overlay.covered(explained)[0]
    half = template.headings[lacking] * template.weights[lacking] * template.length / 2
    missing = Ink.plain(template.points[lacking] - half, template.points[lacking] + half)
    return missing.moved(overlay.poses.each()[0]), ready.ink[np.unique(overlay.segment[overlay.extra(explained)])]

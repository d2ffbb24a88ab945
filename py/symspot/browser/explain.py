"""What the Explain view shows: the paper's figures, for the user's own symbol and sheet."""

from typing import Any

import numpy as np

from symspot.browser import figures
from symspot.browser.calls import call
from symspot.browser.library import library_of, listed
from symspot.browser.session import Session
from symspot.ink.segments import Ink
from symspot.search.by_signature import COUNTED, reach_steps, regions_of, vectorised
from symspot.search.query import Query
from symspot.signatures import distortion, models, voting
from symspot.signatures.graph import Graphs
from symspot.signatures.regions import low_resolution
from symspot.signatures.signature import FEATURES, LEVELS, nodes_of, signature_of
from symspot.signatures.subshapes import SUBSHAPES
from symspot.steps import Steps

NEAREST = 6  # models to choose from
FILL = 0.8  # of a figure's side: the rest is room for the nodes' numbers


@call
def symbol(session: Session, query: str | None, design: int) -> dict[str, Any]:
    """Figures 1 to 4. See the Explanation type in static/explain/symbol.js."""
    library, ink = library_of(session), vectorised(_subject(session, query, design))
    nodes = nodes_of(ink.moved(figures.framing(ink.box, FILL)))
    graph, signature = Graphs.of([nodes]), signature_of(ink)
    distance = models.distances(library.models, signature)[0]
    probability = models.probabilities(distance)
    synonyms = {shape.name: shape.synonyms for shape in SUBSHAPES}
    return {
        "nodes": [figures.segments_of(distortion.drawn(nodes[n : n + 1])) for n in range(len(nodes))],
        "matrix": graph.matrix(),
        "features": [
            {"name": feature, "level": level, "synonyms": synonyms.get(feature, ())}
            for feature, level in zip(FEATURES, LEVELS, strict=True)
        ],
        "signature": signature,
        "models": [
            {
                **listed(library.designs[n]),
                "signature": library.models[n],
                "distance": distance[n],
                "probability": probability[n],
            }
            for n in distance.argsort()[:NEAREST]
        ],
        "distorted": [
            figures.of_ink(distortion.drawn(distortion.distorted(nodes, [level], seed).nodes))
            for seed, level in enumerate(distortion.LEVELS.values())
        ],
        "coarse": [{"ink": figures.segments_of(Ink.plain(*ends))} for ends in low_resolution(nodes)],
    }


@call
def sheet(session: Session, drawing: str, sheet: int, query: str | None, design: int) -> Steps[dict[str, Any]]:
    """Figures 5 and 6: the regions of interest, the probability map over the page, and its peaks."""
    opened = yield from session.sheet(drawing, sheet)
    subject = _subject(session, query, design)
    regions, model = (yield from regions_of(opened)), models.model_of(vectorised(subject))
    reach = yield from reach_steps(opened, subject, model)
    image = voting.probability_map(regions, model, opened.page, reach)
    peaks = [peak.box for peak in voting.peaks(regions, model, np.arange(1), reach) if peak.probability >= COUNTED]
    return {"regions": regions.boxes, "map": image, "columns": image.shape[1], "peaks": peaks}


def _subject(session: Session, query: str | None, design: int) -> Query:
    return Query.from_json(query) if query else library_of(session).designs[design].query

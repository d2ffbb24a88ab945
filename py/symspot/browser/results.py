"""Matches as the page shows them: in groups that are switched together. See static/find/state.js."""

from collections.abc import Hashable, Sequence
from typing import Any

from symspot.browser import figures
from symspot.browser.calls import call
from symspot.browser.session import Found, Session
from symspot.search.exact.verdict import OTHER_TEXT
from symspot.search.match import Match
from symspot.search.query import Query
from symspot.steps import Progress, Steps

SIZE_DIGITS = 2  # significant, in a group's size: enough to tell apart the sizes that the engine does


def publish(
    session: Session,
    drawing: str,
    matches: Sequence[Match],
    query: Query | None = None,
    gallery: bool = False,
    verified: bool = True,
) -> Steps[dict[str, Any]]:
    """Keep matches for later calls, and describe them. In a `gallery`, the user is to choose among the designs."""
    sheets = {}
    for number in {match.sheet for match in matches}:
        sheets[number] = yield from session.sheet(drawing, number)
    families = _families(matches, one_symbol=query is not None and not gallery)
    sizes = _sizes(matches, families, 1.0 if query and query.kind == "box" else None)
    groups = _grouped(matches, families, sizes, gallery)
    group_of = {index: number for number, members in enumerate(groups) for index in members}
    return {
        "id": session.keep(Found(drawing, query, matches, verified)),
        "drawing": drawing,
        "gallery": gallery,
        "verified": verified,
        "matches": [
            {**_described(match), "box": sheets[match.sheet].flip(match.box), "group": group_of[index]}
            for index, match in enumerate(matches)
        ],
        "groups": [
            {
                "first": first,
                "count": 1 + len(others),
                "on": matches[first].status == "match",
                "size": sizes[first],
                "family": families[first],
                "otherText": _is_another_tag(matches[first], query),
            }
            for first, *others in groups
        ],
    }


@call
def thumbnails(session: Session, results: str, matches: list[int]) -> Steps[list[figures.Figure]]:
    found = session.found(results)
    drawn = []
    for match in (found.matches[index] for index in matches):
        sheet = yield from session.sheet(found.drawing, match.sheet)
        drawn.append((yield from figures.of_match(sheet, match, found.verified)))
        yield Progress("Drawing thumbnails", len(drawn) / len(matches))
    return drawn


def _families(matches: Sequence[Match], one_symbol: bool) -> list[int]:
    """A number for each match's symbol. One query's matches may have several models, as each sheet adapts it."""
    numbers: dict[int, int] = {}
    return [0 if one_symbol else numbers.setdefault(id(match.model), len(numbers)) for match in matches]


def _sizes(matches: Sequence[Match], families: list[int], unit: float | None) -> list[float]:
    """Each match's design's size, as a multiple of `unit` or else of the first of its family."""
    units: dict[int, float] = {}
    scales: dict[tuple[int, int], float] = {}
    sizes = []
    for match, family in zip(matches, families, strict=True):
        size = scales.setdefault((family, match.design), match.scale) / (unit or units.setdefault(family, match.scale))
        sizes.append(float(f"{size:.{SIZE_DIGITS}g}"))
    return sizes


def _grouped(matches: Sequence[Match], families: list[int], sizes: list[float], gallery: bool) -> list[list[int]]:
    """Indices by group, in order of first appearance. With several names, all that a name counts is one group."""
    by_name = len({match.name for match in matches if match.status == "match"}) > 1
    groups: dict[Hashable, list[int]] = {}
    for index, (match, family, size) in enumerate(zip(matches, families, sizes, strict=True)):
        verdict = (family, match.status, match.doubt)
        key: Hashable = verdict if gallery else (*verdict, size, match.text)
        groups.setdefault(match.name if by_name and match.status == "match" else key, []).append(index)
    return list(groups.values())


def _described(match: Match) -> dict[str, Any]:
    fields = ("sheet", "score", "status", "name", "text", "doubt", "rotation", "mirrored")
    return {"counted": match.status == "match", **{field: getattr(match, field) for field in fields}}


def _is_another_tag(match: Match, query: Query | None) -> bool:
    """Taking all the numbered tags must not take their empty outlines too."""
    return match.doubt == OTHER_TEXT and bool(match.text or not (query and query.text))

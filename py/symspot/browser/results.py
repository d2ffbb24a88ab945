"""Matches as the page shows them: in groups that are switched together. See static/find/state.js."""

from collections.abc import Hashable, Sequence
from typing import Any

from symspot.browser import figures
from symspot.browser.calls import call
from symspot.browser.session import Found, Session
from symspot.search.match import Match
from symspot.search.query import Query
from symspot.search.verdict import OTHER_TEXT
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
    groups = _grouped(matches, by_text=not gallery)
    group_of = {index: number for number, members in enumerate(groups) for index in members}
    unit = 1.0 if not matches or (query and query.kind == "box") else matches[0].scale
    return {
        "id": session.keep(Found(drawing, query, matches, verified)),
        "drawing": drawing,
        "gallery": gallery,
        "verified": verified,
        "matches": [
            {**_described(match), "box": sheets[match.sheet].flip(match.box), "group": group_of[index]}
            for index, match in enumerate(matches)
        ],
        "groups": [_described_group(matches, members, unit) for members in groups],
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


def _grouped(matches: Sequence[Match], by_text: bool) -> list[list[int]]:
    """Indices by group, in order of first appearance. With several names, all that a name counts is one group."""
    by_name = len({match.name for match in matches if match.status == "match"}) > 1
    groups: dict[Hashable, list[int]] = {}
    for index, match in enumerate(matches):
        whole_name = by_name and match.status == "match"
        key = (
            match.name if whole_name else (match.name, match.design, match.status, match.doubt, by_text and match.text)
        )
        groups.setdefault(key, []).append(index)
    return list(groups.values())


def _described(match: Match) -> dict[str, Any]:
    fields = ("sheet", "score", "status", "design", "name", "text", "doubt", "rotation", "mirrored")
    return {"counted": match.status == "match", **{field: getattr(match, field) for field in fields}}


def _described_group(matches: Sequence[Match], members: list[int], unit: float) -> dict[str, Any]:
    first = matches[members[0]]
    return {
        "first": members[0],
        "count": len(members),
        "on": first.status == "match",
        "size": float(f"{first.scale / unit:.{SIZE_DIGITS}g}"),
        "otherText": first.doubt == OTHER_TEXT,
    }

"""The copies of a query on one sheet, sorted by the text that they hold."""

from dataclasses import replace

from symspot.drawing import Sheet
from symspot.geometry.pose import Pose, Poses
from symspot.search.exact.lettering import frame_of, inscriptions, texts_steps
from symspot.search.exact.search import OWN_SIZE, Search, Sizes, search_steps
from symspot.search.exact.verdict import OTHER_TEXT
from symspot.search.match import Match, counted, elsewhere
from symspot.search.preparing.prepared import prepared
from symspot.search.query import Query
from symspot.steps import Steps

OTHER_TEXT_SCORE = 0.7  # just short of being counted
INSCRIBED = 10_000  # design numbers from here on are frames around other letters


def copies_by_text_steps(sheet: Sheet, number: int, query: Query, sizes: Sizes) -> Steps[list[Match]]:
    """The copies of a query's ink. Those that hold other text are only offered."""
    search = yield from search_steps(sheet, query.example, sizes)
    matches = search.matches(sheet, number)
    if sizes and query.was_boxed_on(sheet) and not any(map(query.is_itself, counted(matches))):
        # What the user boxed is a copy by definition, even where it is plainly a part of something richer.
        itself = Match(number, sheet.flip(query.ink.box), 1.0, "match", 0, Pose(), query.ink)
        matches = [itself, *elsewhere(matches, [itself])]
    if sizes and (others := (yield from _inscribed_steps(sheet, number, search, matches))):
        matches = [*elsewhere(matches, others), *others]
    texts = yield from texts_steps(sheet, search.template, _laid(search, matches))
    matches = [replace(match, text=text) if text else match for match, text in zip(matches, texts, strict=True)]
    # Text on a desk is only a label, unless the example has some too. In a bare ring or box, it is the meaning.
    if not query.text and not (any(texts) and search.template.is_frame):
        return matches
    return [judged for match in matches if (judged := _by_its_text(match, query.text))]


def _by_its_text(match: Match, wanted: str) -> Match | None:
    """None for a near miss that has other text too: two faults are too many."""
    if match.text == wanted or match.doubt == OTHER_TEXT:
        return match
    if match.status == "match":
        return replace(match, status="review", score=match.score * OTHER_TEXT_SCORE, doubt=OTHER_TEXT)
    return None


def _laid(search: Search, matches: list[Match]) -> Poses:
    back = search.template.frame.inverse()
    return Poses.of([match.pose for match in matches]).after(back.a, back.b)


def _inscribed_steps(sheet: Sheet, number: int, search: Search, matches: list[Match]) -> Steps[list[Match]]:
    """Where the example's ring or box stands around other drawn letters."""
    frame = frame_of(search.example, search.template)
    if not frame:
        return []
    framed = yield from search_steps(sheet, frame, OWN_SIZE)
    whole = framed.evidence[framed.evidence.missing < framed.limits.missing]
    framed = replace(framed, evidence=replace(whole, extra=0 * whole.extra))
    others = elsewhere(counted(framed.matches(sheet, number)), counted(matches))
    kinds = inscriptions((yield from prepared(sheet)), framed.template, _laid(framed, others))
    return [
        replace(
            match,
            status="review",
            score=OTHER_TEXT_SCORE,
            doubt=OTHER_TEXT,
            design=INSCRIBED + kind,
            model=search.example.ink,
        )
        for match, kind in zip(others, kinds.tolist(), strict=True)
        if kind
    ]

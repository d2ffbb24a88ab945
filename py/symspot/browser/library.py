"""The page's calls on the library. The page stores each of the user's symbols under a key, as a library of one."""

from dataclasses import replace
from typing import Any

from symspot.browser import figures
from symspot.browser.calls import call
from symspot.browser.results import publish
from symspot.browser.session import Session
from symspot.errors import Error
from symspot.library.design import Design
from symspot.library.library import Library
from symspot.library.spot import named_steps, spot_steps
from symspot.readers import read_steps
from symspot.search.find import Method
from symspot.search.preparing.prepared import prepared
from symspot.search.query import Query
from symspot.steps import Progress, Steps

GUESSES = 3  # names offered for a sketch: they fit one row of the panel
LEAST_GUESS = 0.01  # probability below which a name would only distract


class Symbols:
    """The user's symbols by key, and the library that they make with the standard ones."""

    def __init__(self) -> None:
        self.hold({})

    def hold(self, own: dict[str, Design]) -> None:
        self.own = own
        self.library = Library(own.values()) + Library.standard() if own else Library.standard()


def library_of(session: Session) -> Library:
    return session.state(Symbols).library


@call
def restore(session: Session, symbols: dict[str, str]) -> dict[str, Any]:
    """Hold these symbols, and list them. One that cannot be read is reported, and keeps no other out."""
    own, faults = {}, []
    for key, text in symbols.items():
        try:
            own[key] = Library.from_json(text).designs[0]
        except Error as fault:
            faults.append(str(fault))
    session.state(Symbols).hold(own)
    return {"own": [{"key": key, **listed(design)} for key, design in own.items()], "faults": faults}


@call
def standard(_: Session) -> list[dict[str, Any]]:
    return [listed(design) for design in Library.standard().designs]


@call
def from_query(_: Session, name: str, query: str) -> str:
    return Library.learn({name: [Query.from_json(query)]}).to_json()


@call
def from_match(session: Session, name: str, results: str, match: int) -> str:
    """The ink that was searched for in the end, without the stray lines that a box may have caught."""
    found = session.found(results).matches[match]
    return Library.learn(
        {name: [replace(Query.from_ink(found.model.moved(found.pose), "box"), text=found.text)]}
    ).to_json()


@call
def from_file(_: Session, name: str, file: str, data: bytes) -> Steps[str]:
    drawing = yield from read_steps(data, file)
    yield from prepared((yield from drawing.open(0)))  # stepped, because an image has to be decoded by the page
    return Library.learn({name: [Query.from_drawing(drawing)]}).to_json()


@call
def renamed(session: Session, key: str, name: str) -> str:
    return Library.learn({name: [session.state(Symbols).own[key].query]}).to_json()


@call
def imported(_: Session, data: bytes) -> Steps[list[str]]:
    symbols = []
    for design in (designs := Library.from_json(data).designs):
        symbols.append(Library([design]).to_json())
        yield Progress("Importing symbols", len(symbols) / len(designs))
    return symbols


@call
def exported(session: Session) -> str:
    return Library(session.state(Symbols).own.values()).to_json()


@call
def guesses(session: Session, query: str, method: Method) -> list[dict[str, Any]]:
    library = library_of(session)
    return [
        listed(next(design for design in library.designs if design.name == name))
        for name, probability in library.classify(Query.from_json(query), method)[:GUESSES]
        if probability >= LEAST_GUESS
    ]


@call
def identify(session: Session, drawing: str, sheet: int, name: str | None, method: Method) -> Steps[dict[str, Any]]:
    """All that the library knows on a sheet, or all designs of one name."""
    opened, library = (yield from session.drawing(drawing)), library_of(session)
    if name is None:
        matches = yield from spot_steps(opened, library, [sheet], method)
    else:
        matches = yield from named_steps(opened, library, name, [sheet], method)
    return (yield from publish(session, drawing, matches, verified=method == "verified"))


def listed(design: Design) -> dict[str, Any]:
    """A design as the page holds it. See the Design type in static/library/symbols.js."""
    labels = {"name": design.name, "variant": design.variant, "category": design.category}
    return {**labels, "figure": figures.of_ink(design.ink)}

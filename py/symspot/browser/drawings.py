"""The page's calls that open, show and close drawings."""

from typing import Any

from symspot.browser.calls import call
from symspot.browser.scene import scene_of
from symspot.browser.session import Session
from symspot.source import Source
from symspot.steps import Steps


@call
def add(session: Session, drawing: str, name: str, data: bytes, password: str | None, hidden: dict[str, Any]) -> None:
    session.sources[drawing] = Source(name, data, password)
    hide(session, drawing, hidden)


@call
def remove(session: Session, drawing: str) -> None:
    session.sources.pop(drawing, None)


@call
def hide(session: Session, drawing: str, hidden: dict[str, Any]) -> None:
    session.source(drawing).hide(hidden["layers"], hidden["pens"])


@call
def labels(session: Session, drawing: str) -> Steps[list[str]]:
    return (yield from session.drawing(drawing)).labels


@call
def scene(session: Session, drawing: str, sheet: int) -> Steps[dict[str, Any]]:
    return scene_of((yield from session.sheet(drawing, sheet)))

"""What the engine remembers between the page's calls."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TypeVar

from symspot.drawing import Drawing, Sheet
from symspot.errors import Error
from symspot.search.match import Match
from symspot.source import Source
from symspot.steps import Steps

if TYPE_CHECKING:
    from symspot.search.query import Query

T = TypeVar("T")

KEPT_RESULTS = 16  # the page shows the last, and a panel may still act on one a little older


@dataclass(frozen=True)
class Found:
    """The matches of one search, in the order in which the page has them."""

    drawing: str
    query: "Query | None"
    matches: Sequence[Match]
    verified: bool = True  # false for signatures alone


class Session:
    def __init__(self) -> None:
        self.sources: dict[str, Source] = {}
        self._results: dict[str, Found] = {}
        self._states: dict[type, Any] = {}

    def source(self, drawing: str) -> Source:
        if drawing not in self.sources:
            raise Error("That drawing has been closed. Open it again.")
        return self.sources[drawing]

    def drawing(self, drawing: str) -> Steps[Drawing]:
        """The drawing as the user sees it, without its hidden layers and pens."""
        return self.source(drawing).visible()

    def sheet(self, drawing: str, number: int) -> Steps[Sheet]:
        return (yield from (yield from self.drawing(drawing)).open(number))

    def state(self, kind: type[T]) -> T:
        """The one instance of a feature's own class."""
        if kind not in self._states:
            self._states[kind] = kind()
        state: T = self._states[kind]
        return state

    def keep(self, found: Found) -> str:
        name = secrets.token_hex(8)  # not a counter, which a restarted engine would repeat
        self._results = dict([*self._results.items(), (name, found)][-KEPT_RESULTS:])
        return name

    def found(self, results: str) -> Found:
        if results not in self._results:
            raise Error("These results are out of date. Search again.")
        return self._results[results]

"""Find every copy of a symbol in a technical drawing."""

from symspot.drawing import Drawing, Sheet
from symspot.errors import Error
from symspot.library.library import Library
from symspot.library.spot import spot
from symspot.readers import PasswordNeeded, read
from symspot.search.discover import discover
from symspot.search.find import find, prepare
from symspot.search.match import Match
from symspot.search.query import Query

__all__ = [
    "Drawing",
    "Error",
    "Library",
    "Match",
    "PasswordNeeded",
    "Query",
    "Sheet",
    "discover",
    "find",
    "prepare",
    "read",
    "spot",
]

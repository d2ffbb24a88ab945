"""Find every copy of a symbol in a technical drawing."""

from symspot.drawing import Drawing, Sheet
from symspot.errors import Error
from symspot.readers import read
from symspot.search.find import find, prepare
from symspot.search.match import Match
from symspot.search.query import Query

__all__ = ["Drawing", "Error", "Match", "Query", "Sheet", "find", "prepare", "read"]

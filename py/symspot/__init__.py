"""Find every copy of a symbol in a technical drawing."""

from symspot.drawing import Drawing, Sheet
from symspot.errors import Error
from symspot.search.match import Match

__all__ = ["Drawing", "Error", "Match", "Sheet"]

"""An index over many drawings, and searches of it."""

from symspot.archive.indexing import Report, index, index_steps
from symspot.archive.searching import Hit, Named, Outcome, search, search_steps
from symspot.archive.store import Index

__all__ = ["Hit", "Index", "Named", "Outcome", "Report", "index", "index_steps", "search", "search_steps"]

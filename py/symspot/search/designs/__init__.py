"""The one grouping of a sheet's ink into candidate symbols, and of those into distinct designs."""

from symspot.search.designs.catalogue import Designs
from symspot.search.designs.grouping import designs, ready_steps

__all__ = ["Designs", "designs", "ready_steps"]

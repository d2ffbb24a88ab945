"""The one grouping of a sheet's ink into candidate symbols, and of those into distinct designs."""

from symspot.search.designs.grouping import Designs, designs

__all__ = ["Designs", "designs"]

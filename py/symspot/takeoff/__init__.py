"""From matches to a count that can be handed in: items, corrections, zones, revisions and exports."""

"""From a box that a user drew to the symbol that was meant."""

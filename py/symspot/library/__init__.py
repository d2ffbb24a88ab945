"""Named symbols: learning them, naming one symbol, and naming everything on a sheet."""

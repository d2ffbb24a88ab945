"""The command's exit statuses, which are those of grep."""

FOUND = 0
NOTHING_FOUND = 1
REFUSED = 2  # as argparse, for a wrong argument
INTERRUPTED = 130

"""The `symspot` command. A subcommand is a module: its docstring is the help, `add_arguments` and `run` the rest."""

import argparse
import importlib
import importlib.metadata
import io
import os
import re
import sys
from collections.abc import Sequence

from symspot.cli.exits import INTERRUPTED, REFUSED
from symspot.cli.output import say
from symspot.errors import Error

COMMANDS = ["find", "spot", "discover", "count", "index", "search", "info"]
ABOUT = "Find every copy of a symbol in a technical drawing: SVG, PDF, DXF or a scan."
EXIT_CODES = "exit status: 0 if something was found, 1 if nothing was, 2 on an error"
NEGATIVE_NUMBER = re.compile(r"-\.?\d")  # as in newer Pythons. Older ones take -1e3 for an option.


def main(arguments: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a drawing's text may not fit the terminal's encoding
    args = _parser().parse_args(arguments)
    try:
        status: int = args.run(args)
        sys.stdout.flush()
    except BrokenPipeError:  # the reader, such as `head`, has all that it wants
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except Error as refusal:
        return _refuse(str(refusal))
    except OSError as failure:
        return _refuse(f"{failure.filename}: {failure.strerror}." if failure.filename else str(failure))
    except (KeyboardInterrupt, EOFError):  # the second is Ctrl+D in place of a password
        return INTERRUPTED
    return status


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="symspot", description=ABOUT, epilog=EXIT_CODES)
    parser.add_argument("--version", action="version", version=f"symspot {importlib.metadata.version('symspot')}")
    parser.set_defaults(run=lambda _: _explain(parser))
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    for name in COMMANDS:
        module = importlib.import_module(f"symspot.cli.{name}")
        about = module.__doc__ or ""
        command = commands.add_parser(
            name,
            help=about.partition("\n")[0],
            description=about,
            formatter_class=argparse.RawDescriptionHelpFormatter,
        )
        command._negative_number_matcher = NEGATIVE_NUMBER
        module.add_arguments(command)
        command.set_defaults(run=module.run)
    return parser


def _explain(parser: argparse.ArgumentParser) -> int:
    """When no command is given."""
    parser.print_help(sys.stderr)
    return REFUSED


def _refuse(message: str) -> int:
    say(f"symspot: {message}")
    return REFUSED

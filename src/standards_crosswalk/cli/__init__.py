"""The `crosswalk` command.

Each module here adds its subcommands in `register`, and imports the logic only when one is
called, which keeps `--help` instant.
"""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from standards_crosswalk.errors import CrosswalkError, explain
from standards_crosswalk.short_lived import collect_rarely

COMMANDS = ("init", "run", "read", "evaluate", "diff", "export", "review", "cache")


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command. Bad input is one line and status 2; a bug keeps its traceback."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    collect_rarely()
    args = _parse(list(sys.argv[1:] if argv is None else argv))
    try:
        args.handler(args)
        sys.stdout.flush()
    except BrokenPipeError:  # As in `crosswalk read FILE | head`.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except (CrosswalkError, OSError) as error:
        print(f"error: {explain(error)}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        print("interrupted; finished work is kept", file=sys.stderr)
        return 130
    return 0


def _parse(argv: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="crosswalk", description="Map one set of educational standards onto another."
    )
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for name in COMMANDS:
        import_module(f"{__name__}.{name}").register(commands)
    own = argv.index("--") if argv[:1] == ["run"] and "--" in argv else len(argv)
    return parser.parse_args(argv[:own], argparse.Namespace(snakemake_options=argv[own + 1 :]))

"""Arguments that several commands take."""

import argparse
from pathlib import Path
from typing import TypeAlias

Commands: TypeAlias = "argparse._SubParsersAction[argparse.ArgumentParser]"


def add_study(parser: argparse.ArgumentParser, *, flag: bool = False) -> None:
    """Add the study's folder, as STUDY or `--study`, and `--config`."""
    parser.add_argument(
        "--study" if flag else "study",
        nargs=None if flag else "?",
        type=Path,
        default=Path(),
        metavar="STUDY",
        help="the study's folder (default: the current one)",
    )
    parser.add_argument(
        "--config", type=Path, metavar="FILE", help="use this instead of config/config.yaml"
    )


def positive(text: str) -> int:
    """Parse a count of one or more."""
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"'{text}' is not a whole number of 1 or more")
    return int(text)

"""`crosswalk read`: a framework as it is understood."""

import argparse
import sys
from pathlib import Path

from standards_crosswalk.cli.arguments import Commands
from standards_crosswalk.errors import CrosswalkError, suggest

COLUMNS = ("id", "text", "domain", "grade", "subject", "context")


def register(commands: Commands) -> None:
    """Add `read`, with a flag for each setting of a framework."""
    parser = commands.add_parser(
        "read",
        help="print a standards file as it is understood",
        description="Print a framework as CSV, and on stderr how it was read.",
    )
    add = parser.add_argument
    add("file", type=Path, metavar="FILE", help="CSV, TSV, XLSX, or CASE or ASN JSON")
    add("--sheet", action="append", help="a sheet to read; repeat for several")
    add(
        "--column",
        action="append",
        default=[],
        type=_pair,
        metavar="FIELD=HEADER",
        help=f"the column for one of {', '.join(COLUMNS)}; FIELD= uses none",
    )
    add(
        "--where",
        action="append",
        default=[],
        type=_pair,
        metavar="HEADER=VALUE",
        help="keep rows with this value; repeat for several; * is any value",
    )
    add("--strip", metavar="PATTERN", help="a regular expression to remove from each text")
    add("--grade", help="the grade of every standard")
    add("--subject", help="the subject of every standard")
    add("--level", choices=["leaf", "standard"], help="'standard' joins lettered parts")
    add("--encoding", help="such as cp1252 (default: utf-8)")
    add("--edits", type=Path, metavar="FILE", help="rewordings, with the columns id and text")
    parser.set_defaults(handler=_read)


def _pair(text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not (name and equals):
        raise argparse.ArgumentTypeError(f"'{text}' is not of the form NAME=VALUE")
    return name.strip(), value.strip()


def _read(args: argparse.Namespace) -> None:
    from pydantic import ValidationError

    from standards_crosswalk.config import FrameworkSettings
    from standards_crosswalk.frameworks import read_framework
    from standards_crosswalk.spreadsheet import csv_text

    given = {key: value for key in FrameworkSettings.model_fields if (value := vars(args).get(key))}
    given |= {"columns": {}, "where": {}}
    for field, header in args.column:
        if field not in COLUMNS:
            raise CrosswalkError(f"--column: unknown field '{field}'; {suggest(field, COLUMNS)}")
        given["columns"][field] = None if header in ("", "null") else header
    for header, value in args.where:
        given["where"].setdefault(header, []).append(value)
    try:
        settings = FrameworkSettings.model_validate(given)
    except ValidationError as error:
        fault = error.errors()[0]
        message = fault["msg"].removeprefix("Value error, ")
        raise CrosswalkError(f"--{fault['loc'][0]}: {message}") from None

    framework = read_framework(settings, Path(), cache=None)
    for line in framework.reading:
        print(f"{args.file}: {line}", file=sys.stderr)
    for notice in framework.notices:
        print(f"notice: {notice}", file=sys.stderr)
    rows = ([getattr(standard, column) for column in COLUMNS] for standard in framework.standards)
    sys.stdout.write(csv_text([COLUMNS, *rows]))

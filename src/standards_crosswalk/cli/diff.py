"""`crosswalk diff`."""

import argparse
from pathlib import Path

from standards_crosswalk.cli.arguments import Commands


def register(commands: Commands) -> None:
    parser = commands.add_parser("diff", help="see what a revision changed")
    for age in ("old", "new"):
        parser.add_argument(
            age, type=Path, metavar=f"{age.upper()}_RESULTS", help="a results folder, or its study"
        )
    parser.add_argument(
        "--crosswalk",
        metavar="NAME",
        help="compare only this one; write OLD=NEW if its name has changed",
    )
    parser.add_argument(
        "--csv",
        choices=["settings", "standards", "picks", "domains"],
        help="print this table of changes as CSV",
    )
    parser.set_defaults(handler=_diff)


def _diff(args: argparse.Namespace) -> None:
    from standards_crosswalk.diff import compare, describe
    from standards_crosswalk.tables.results import csv_bytes, read_results

    old, new = read_results(args.old), read_results(args.new)
    if args.crosswalk:
        old_name, _, new_name = args.crosswalk.partition("=")
        old, new = old.only(old_name), new.only(new_name or old_name)
    changes = compare(old, new)
    if args.csv:
        print(csv_bytes(getattr(changes, args.csv)).decode(), end="")
    else:
        print(describe(changes))

"""`crosswalk init`."""

import argparse
from pathlib import Path

from standards_crosswalk.cli.arguments import Commands
from standards_crosswalk.errors import CrosswalkError


def register(commands: Commands) -> None:
    parser = commands.add_parser("init", help="start a study: for two files, or else the paper's")
    parser.add_argument("study", type=Path, nargs="?", default=Path(), metavar="STUDY")
    parser.add_argument("--source", type=Path, metavar="FILE", help="the standards to map")
    parser.add_argument("--target", type=Path, metavar="FILE", help="what to map them onto")
    parser.set_defaults(handler=_init)


def _init(args: argparse.Namespace) -> None:
    from standards_crosswalk.workflow.new_study import init_for, init_paper

    if args.source and args.target:
        print(init_for(args.study, args.source, args.target))
    elif args.source or args.target:
        raise CrosswalkError("give both --source and --target, or neither for the paper's study")
    else:
        print(init_paper(args.study))

"""`crosswalk review`."""

import argparse
from collections.abc import Iterable
from pathlib import Path

from standards_crosswalk.cli.arguments import Commands, add_study, positive
from standards_crosswalk.errors import CrosswalkError

CANDIDATES = 10  # As many as the results keep.


def register(commands: Commands) -> None:
    parser = commands.add_parser("review", help="send packets to a panel, and take its decisions")
    actions = parser.add_subparsers(required=True, metavar="ACTION")
    _register_export(actions)
    _register_import(actions)
    restore = actions.add_parser("restore", help="put lost decisions back from review/backup/")
    add_study(restore)
    restore.set_defaults(handler=_restore)


def _register_export(actions: Commands) -> None:
    parser = actions.add_parser(
        "export", help="write review/packets/NAME.xlsx, with what each person has yet to judge"
    )
    add_study(parser)
    who = parser.add_mutually_exclusive_group(required=True)
    _add_list(who, "--panelists", "a packet for each of these")
    who.add_argument("--adjudicator", metavar="NAME", help="a packet of the disputed pairs")
    _add_list(parser, "--crosswalks", "only these, such as ccss-to-naep")
    _add_list(parser, "--subjects", "only source standards of these subjects")
    _add_list(parser, "--grades", "only source standards of these grades, such as K,3-5")
    parser.add_argument(
        "--top",
        type=positive,
        default=CANDIDATES,
        metavar="N",
        help="candidates for each standard, besides its picks (default and most: %(default)s)",
    )
    parser.add_argument(
        "--raters-per-standard",
        type=positive,
        metavar="N",
        help="share the standards out, each to this many panelists (default: all)",
    )
    parser.add_argument("--blind", action="store_true", help="hide scores, and shuffle candidates")
    parser.set_defaults(handler=_export)


def _register_import(actions: Commands) -> None:
    parser = actions.add_parser("import", help="add returned packets to review/decisions.csv")
    parser.add_argument("files", nargs="*", type=Path, metavar="FILE", help="packets, or folders")
    add_study(parser, flag=True)
    parser.add_argument(
        "--links",
        type=Path,
        metavar="FILE",
        help="a crosswalk that you already have: source_id, target_id and optionally relation",
    )
    who = parser.add_mutually_exclusive_group()
    who.add_argument(
        "--panelist", metavar="NAME", help="who made the links, or filled in another's packet"
    )
    who.add_argument("--adjudicator", metavar="NAME", help="likewise, for final rulings")
    _add_list(parser, "--crosswalks", "which the links are for, where their ids leave a doubt")
    parser.set_defaults(handler=_import)


def _add_list(parser: argparse._ActionsContainer, option: str, help: str) -> None:
    parser.add_argument(
        option,
        type=lambda text: [word.strip() for word in text.split(",") if word.strip()],
        action="extend",
        default=[],
        metavar="A,B",
        help=help,
    )


def _export(args: argparse.Namespace) -> None:
    from standards_crosswalk.plan import load_study
    from standards_crosswalk.review.handout import Round, export_packets
    from standards_crosswalk.review.packet import people
    from standards_crosswalk.review.scope import Scope
    from standards_crosswalk.workflow.current import current_results

    if args.top > CANDIDATES:
        raise CrosswalkError(
            f"--top: the results keep {CANDIDATES} candidates for each standard; ask for no more, "
            "as panelists can write in any other target"
        )
    if not (asked := people(args.panelists, args.adjudicator)):
        raise CrosswalkError("--panelists: no names; list them, as in a,b")
    scope = Scope(args.crosswalks, args.subjects, args.grades)
    round = Round(asked, scope, args.top, args.raters_per_standard, args.blind)
    study = load_study(args.study, args.config)
    _say(export_packets(study, current_results(study, decisions=False), round))


def _import(args: argparse.Namespace) -> None:
    from standards_crosswalk.plan import load_study
    from standards_crosswalk.review.intake import import_links, import_packets
    from standards_crosswalk.review.packet import people

    person = next(iter(people([args.panelist] if args.panelist else [], args.adjudicator)), None)
    if bool(args.files) == bool(args.links):
        raise CrosswalkError("review import: name either packets, or one file after --links")
    if args.crosswalks and not args.links:
        raise CrosswalkError("--crosswalks: a packet knows its own; use this only with --links")
    study = load_study(args.study, args.config)
    if args.files:
        _say(import_packets(study, args.files, person))
    elif person:
        _say(import_links(study, args.links, person, args.crosswalks))
    else:
        raise CrosswalkError("--links: say who made these links, with --panelist NAME")


def _restore(args: argparse.Namespace) -> None:
    from standards_crosswalk.review.store import restore

    _say(restore(args.study))


def _say(lines: Iterable[str]) -> None:
    """Finish the work before printing, so that a closed pipe cannot cut it short."""
    said = []
    try:
        for line in lines:
            said.append(line)
    finally:
        for line in said:
            print(line)

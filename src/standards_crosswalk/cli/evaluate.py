"""`crosswalk evaluate`: a study's results against links that people made."""

import argparse
import sys
from pathlib import Path

from standards_crosswalk.cli.arguments import Commands, add_study


def register(commands: Commands) -> None:
    parser = commands.add_parser(
        "evaluate",
        help="score the results against links that people made",
        description="Say how often the candidates, the picks and two baselines find people's "
        "links, and list the misses and the gaps.",
    )
    add_study(parser)
    parser.add_argument(
        "--links",
        type=Path,
        required=True,
        metavar="FILE",
        help="CSV or XLSX with source_id and target_id; an empty target_id means no match",
    )
    parser.add_argument(
        "--crosswalk", metavar="NAME", help="score only this one, such as ccss-to-naep"
    )
    parser.add_argument(
        "--out", type=Path, metavar="FOLDER", help="write every figure, miss and gap here, as CSV"
    )
    parser.set_defaults(handler=_evaluate)


def _evaluate(args: argparse.Namespace) -> None:
    from standards_crosswalk.evaluation import evaluate, read_links, summary, write_tables
    from standards_crosswalk.plan import load_study
    from standards_crosswalk.workflow.current import current_results

    study = load_study(args.study, args.config)
    links = read_links(args.links, study.crosswalks, only=args.crosswalk)
    evaluations = evaluate(study, current_results(study), links.by_crosswalk)
    if args.out:
        write_tables(evaluations, args.out)
    print(*map(summary, evaluations), sep="\n\n", flush=True)
    for notice in links.notices:
        print(f"notice: {notice}", file=sys.stderr)

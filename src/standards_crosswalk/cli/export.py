"""`crosswalk export`."""

import argparse
import datetime
from pathlib import Path

from standards_crosswalk.cli.arguments import Commands, add_study

_OPTIONS = ("confirmed_only", "base_uri", "license", "date")


def register(commands: Commands) -> None:
    parser = commands.add_parser("export", help="hand results to other tools")
    add_study(parser)
    parser.add_argument(
        "--format",
        required=True,
        choices=["vectors", "case", "sssom"],
        help="the paper's CSV for R, a CASE 1.1 package, or an SSSOM mapping set",
    )
    parser.add_argument(
        "--out",
        required=True,
        type=Path,
        metavar="PATH",
        help="the file to write; for vectors, a folder or a name that ends in .csv",
    )
    parser.add_argument("--crosswalk", metavar="NAME", help="export only this one")
    mappings = parser.add_argument_group("case and sssom")
    mappings.add_argument(
        "--confirmed-only", action="store_true", help="leave out the machine's suggestions"
    )
    mappings.add_argument(
        "--base-uri",
        metavar="URI",
        help="an address of yours, to identify whatever has no identifier of its own",
    )
    mappings.add_argument("--license", metavar="URI", help="the mapping set's license (sssom)")
    mappings.add_argument(
        "--date", type=day, metavar="YYYY-MM-DD", help="the date of the last change (case)"
    )
    parser.set_defaults(handler=_export)


def day(text: str) -> datetime.date:
    """Parse a date, under the name that argparse gives it when it is wrong."""
    return datetime.date.fromisoformat(text)


def _export(args: argparse.Namespace) -> None:
    from standards_crosswalk.embedding.model import cache_folder
    from standards_crosswalk.export import export
    from standards_crosswalk.export.options import ExportOptions
    from standards_crosswalk.plan import load_study
    from standards_crosswalk.plan.config_file import find_config
    from standards_crosswalk.tables.results import PROVENANCE
    from standards_crosswalk.workflow.current import current_results

    study = load_study(args.study, args.config)
    given = {name: value for name in _OPTIONS if (value := getattr(args, name)) is not None}
    options = ExportOptions(cache=cache_folder(study.config.embedding, study.folder), **given)
    results = current_results(study)
    tables = [f"{name}.{suffix}" for name in results.tables for suffix in ("csv", "parquet")]
    inputs = [study.folder / "results" / name for name in (*tables, PROVENANCE)]
    inputs.append(find_config(args.study, args.config))
    for framework in study.config.frameworks.values():
        inputs += [study.folder / p.expanduser() for p in (framework.file, framework.edits) if p]
    if args.crosswalk:
        results = results.only(args.crosswalk)
    for path in export(results, args.format, args.out, options, inputs):
        print(f"Wrote {path}")

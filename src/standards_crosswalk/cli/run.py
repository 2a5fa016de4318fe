"""`crosswalk run`."""

import argparse

from standards_crosswalk.cli.arguments import Commands, add_study, positive


def register(commands: Commands) -> None:
    parser = commands.add_parser(
        "run",
        help="bring a study's results up to date",
        epilog="Options after -- go to Snakemake, which then shows its own output.",
    )
    add_study(parser)
    parser.add_argument(
        "--cores",
        type=lambda text: None if text == "all" else positive(text),
        metavar="N",
        help="how many cores to use (default: all)",
    )
    parser.add_argument("--profile", metavar="P", help="'slurm', or a Snakemake profile's folder")
    parser.add_argument(
        "-n", "--dry-run", action="store_true", help="say what would be computed, sent and spent"
    )
    parser.set_defaults(handler=_run)


def _run(args: argparse.Namespace) -> None:
    from standards_crosswalk.plan import load_study
    from standards_crosswalk.workflow.runner import available_cores, run

    study = load_study(args.study, args.config)
    if args.dry_run:
        from standards_crosswalk.workflow.forecast import forecast

        print(forecast(study, args.cores or available_cores()))
    else:
        run(study, cores=args.cores, profile=args.profile, options=args.snakemake_options)

"""`crosswalk cache`."""

import argparse

from standards_crosswalk.cli.arguments import Commands, add_study


def register(commands: Commands) -> None:
    parser = commands.add_parser("cache", help="see and trim the cache and work/")
    parser.add_argument("action", choices=["info", "prune"])
    add_study(parser)
    parser.add_argument(
        "--vectors",
        action="store_true",
        help="prune the vectors that this study does not use, too: even paid ones, and those "
        "of other studies that share the cache",
    )
    parser.set_defaults(handler=_cache)


def _cache(args: argparse.Namespace) -> None:
    from standards_crosswalk.plan import load_study
    from standards_crosswalk.workflow.storage import info, prune

    study = load_study(args.study, args.config)
    print(info(study) if args.action == "info" else prune(study, vectors=args.vectors))

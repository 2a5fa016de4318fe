"""`crosswalk run`: the Snakemake workflow, with recovery, a progress bar and one-line errors."""

import json
import os
import shutil
import signal
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, chdir, contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import TextIO

from standards_crosswalk.errors import CrosswalkError
from standards_crosswalk.plan import Study
from standards_crosswalk.workflow import workflow_folder
from standards_crosswalk.workflow.freeze import freeze, study_lock
from standards_crosswalk.workflow.plan import JOB_LOGS, PLAN_VARIABLE, Plan
from standards_crosswalk.workflow.publish import LAST_RUN, publish
from standards_crosswalk.workflow.summary import describe
from standards_crosswalk.workflow.task import Task

LOG = Path("logs/snakemake.log")
_CLUSTER_SLOTS = 100

# The study's own lock and content-addressed names do the work of Snakemake's locks and
# metadata, and unlike them need no clean-up after a kill.
_OPTIONS = ("--nolock", "--rerun-incomplete", "--drop-metadata", "--scheduler=greedy")


def run(study: Study, *, cores: int | None, profile: str | None, options: Sequence[str]) -> None:
    """Bring a study's results up to date. With `options`, Snakemake speaks for itself."""
    folder = study.folder
    arguments = [f"--snakefile={workflow_folder() / 'Snakefile'}", *_OPTIONS]
    if profile:
        arguments.append(f"--profile={_find_profile(profile)}")
    if cores or not profile:
        cores = cores or available_cores()
        arguments.append(f"--cores={cores}")
    with study_lock(folder), chdir(folder), ExitStack() as afterwards:
        afterwards.callback(os.environ.pop, PLAN_VARIABLE, None)
        plan = freeze(replace(study, folder=Path()), cores or _CLUSTER_SLOTS)
        if options:
            _snakemake(plan, [*arguments, *options])
            return
        if any(plan.totals.values()):
            from standards_crosswalk.workflow.progress import progress_bar

            with _output_to(LOG) as terminal, progress_bar(plan, terminal):
                _snakemake(plan, arguments)
        else:  # Only the last rule is left, which is not worth starting Snakemake for.
            publish(Task.load(Path(plan.spec("publish", "publish"))), plan.only("publish").inputs)
        print(describe(json.loads(LAST_RUN.read_bytes()), folder))


def available_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _find_profile(profile: str) -> Path | str:
    """Prefer a folder of that name, then a shipped profile, then Snakemake's own search."""
    folders = (Path(profile), workflow_folder() / "config" / "profiles" / profile)
    return next((folder.absolute() for folder in folders if folder.exists()), profile)


def _snakemake(plan: Plan, arguments: list[str]) -> None:
    """Run Snakemake in this process, so that killing the command leaves no scheduler behind."""
    from snakemake.cli import main

    interrupted = False

    def on_interrupt(*_: object) -> None:
        nonlocal interrupted
        interrupted = True  # Snakemake swallows the exception.
        raise KeyboardInterrupt

    signal.signal(signal.SIGINT, on_interrupt)
    try:
        main(arguments)
    except SystemExit as outcome:
        if interrupted:
            raise KeyboardInterrupt from None
        if outcome.code:
            raise _failure(plan) from None


def _failure(plan: Plan) -> Exception:
    if plan.failure.is_file():
        return CrosswalkError(plan.failure.read_text(encoding="utf-8"))
    if shutil.disk_usage(".").free < 2**20:
        return CrosswalkError(f"{Path.cwd()}: the disk is full; make room and run again")
    return CrosswalkError(
        f"the workflow stopped; see {LOG.absolute()} and {JOB_LOGS}; finished work is kept"
    )


@contextmanager
def _output_to(log: Path) -> Iterator[TextIO]:
    """Send all that this process and its children print to a log; yield the real stderr."""
    log.parent.mkdir(exist_ok=True)
    with log.open("wb") as file, os.fdopen(os.dup(1)) as out, os.fdopen(os.dup(2), "w") as err:
        for descriptor in (1, 2):
            os.dup2(file.fileno(), descriptor)
        try:
            yield err
        finally:
            for stream, original in ((sys.stdout, out), (sys.stderr, err)):
                with suppress(OSError):
                    stream.flush()
                os.dup2(original.fileno(), stream.fileno())

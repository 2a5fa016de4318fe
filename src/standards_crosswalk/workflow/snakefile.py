"""The Snakefile's way in."""

import atexit
import os
import shlex
import sys
import threading
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from standards_crosswalk.errors import CrosswalkError, explain
from standards_crosswalk.workflow.plan import PLAN_VARIABLE, Plan


def current_plan(workflow: Any) -> Plan:
    """Return the plan that `crosswalk run` or the main process froze, or else freeze one."""
    _quote_interpreter()
    if PLAN_VARIABLE in os.environ or not workflow.is_main_process:
        return Plan.load()

    from standards_crosswalk.plan import load_study
    from standards_crosswalk.workflow.freeze import freeze, study_lock

    until_exit = ExitStack()
    atexit.register(until_exit.close)
    resources = workflow.resource_settings
    try:
        files = list(workflow.overwrite_configfiles or [None])
        if len(files) > 1:
            raise CrosswalkError("--configfile: give one file, which holds the whole study")
        study = load_study(Path(), files[0] and Path(files[0]), workflow.config_settings.config)
        until_exit.enter_context(study_lock(study.folder))
        return freeze(study, parallel_jobs(resources.cores, resources.nodes))
    except (CrosswalkError, OSError) as error:
        print(f"error: {explain(error)}", file=sys.stderr)
        raise SystemExit(2) from None


def local_threads(workflow: Any) -> int:
    """Return the threads for embedding on this host. A model gains little from more than 16."""
    limits = workflow.resource_settings
    return int(min(filter(None, (limits.cores, limits.local_cores, 16))))


def parallel_jobs(cores: int | None, nodes: int | None) -> int:
    """Return how many jobs can run at once, given Snakemake's limits, which may be huge."""
    return min(1000, max(cores or 1, nodes or 1))


def cancel_timers() -> None:
    """Stop the timers that Snakemake's scheduler leaves, which delay its exit by a second."""
    for thread in threading.enumerate():
        if isinstance(thread, threading.Timer):
            thread.cancel()


def _quote_interpreter() -> None:
    """Snakemake puts `sys.executable` into shell commands as it is, even with a space in it."""
    if " " in sys.executable and Path(sys.executable).exists():
        sys.executable = f'"{sys.executable}"' if os.name == "nt" else shlex.quote(sys.executable)

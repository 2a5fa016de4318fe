"""Timing whole commands, as users meet them."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from tabulate import tabulate

from standards_crosswalk.workflow import workflow_folder

PYTHON = Path(sys.executable)
CROSSWALK = PYTHON.with_name("crosswalk")
SNAKEMAKE = (PYTHON.with_name("snakemake"), "--cores", "all")
WORKFLOW = (*SNAKEMAKE, "--snakefile", workflow_folder() / "Snakefile")


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: float  # The peak of the largest process.


def cost(*command: object, cwd: Path | None = None) -> Cost:
    """Run a command, which must succeed."""
    with tempfile.TemporaryFile("w+") as output:
        start = time.perf_counter()
        process = subprocess.Popen(list(map(str, command)), cwd=cwd, stdout=output, stderr=output)
        _, process.returncode, usage = os.wait4(process.pid, 0)
        elapsed = time.perf_counter() - start
        if process.returncode:
            output.seek(0)
            sys.exit(output.read())
    return Cost(elapsed, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


def seconds(*command: object, cwd: Path | None = None, repeats: int = 1) -> float:
    """Return a command's median time on the clock."""
    return statistics.median(cost(*command, cwd=cwd).seconds for _ in range(repeats))


def show(title: str, rows: Iterable[Sequence[object]], headers: Sequence[str]) -> None:
    table = tabulate(rows, headers, tablefmt="github", floatfmt=",.2f", intfmt=",")
    print(f"\n## {title}\n\n{table}", flush=True)

"""What every script needs of its Snakemake job: its spec, files, log and tallies."""

import json
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from standards_crosswalk.errors import CrosswalkError, explain
from standards_crosswalk.files import write_whole
from standards_crosswalk.short_lived import collect_rarely
from standards_crosswalk.workflow.plan import Plan


@dataclass(frozen=True)
class Task:
    plan: Plan
    name: str
    spec: dict[str, Any]

    @classmethod
    def load(cls, spec: Path) -> "Task":
        return cls(Plan.load(), f"{spec.parent.name}-{spec.stem}", json.loads(spec.read_bytes()))

    def count(self, tally: str, number: int = 1) -> None:
        """Add to a tally, in a file of this job's own, so that jobs on any host need no lock."""
        path = Path(self.plan.run, "tally", tally, self.name)
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("ab") as file:
            file.write(b"." * number)


@contextmanager
def running(snakemake: Any) -> Iterator[Task]:
    """Send a script's messages to its log, and hand an expected failure to the main process."""
    collect_rarely()
    task = Task.load(Path(snakemake.input.spec))
    try:
        with Path(snakemake.log[0]).open("w", encoding="utf-8") as log, redirect_stderr(log):
            try:
                yield task
            except Exception:
                traceback.print_exc()
                raise
    except (CrosswalkError, OSError) as error:
        with suppress(OSError):
            write_whole(task.plan.failure, explain(error).encode(errors="replace"))
        print(f"error: {explain(error)}", file=sys.stderr)
        raise SystemExit(2) from None

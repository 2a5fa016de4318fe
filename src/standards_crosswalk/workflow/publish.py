"""The last step: bring results/ up to date, touching only the files that differ."""

import json
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from standards_crosswalk.errors import CrosswalkError
from standards_crosswalk.files import replacing, write_whole
from standards_crosswalk.workflow.archive import read_archive
from standards_crosswalk.workflow.task import Task

RESULTS = Path("results")
LAST_RUN = Path("logs/last-run.json")
DIGEST = "digest.json"  # Travels with the tables, for the closing summary.


def publish(task: Task, archives: Sequence[str]) -> dict[str, Any]:
    """Replace results only once all the new ones are written, and return the closing summary."""
    for leftover in RESULTS.glob("**/.*.tmp"):
        leftover.unlink(missing_ok=True)
    published, summary = set(), {}
    try:
        # Stacks unwind last in, first out. Workbooks, which Excel may be holding, are renamed
        # first, so that a refusal leaves the other results as they were.
        with ExitStack() as others, ExitStack() as workbooks:
            for name, content in (each for path in archives for each in read_archive(Path(path))):
                if name == DIGEST:
                    summary = json.loads(content)
                    continue
                path = RESULTS / name
                published.add(path)
                if not (path.is_file() and path.read_bytes() == content):
                    stack = workbooks if path.suffix == ".xlsx" else others
                    stack.enter_context(replacing(path)).write_bytes(content)
        for outdated in set(RESULTS.glob("crosswalks/*.html")) - published:
            outdated.with_suffix(".xlsx").unlink(missing_ok=True)
            outdated.unlink()
    except PermissionError as error:
        raise CrosswalkError(
            f"{error.filename2 or error.filename}: cannot be replaced; close it in Excel or "
            "whatever has it open, and run again (nothing needs to be recomputed)"
        ) from None
    counts = {name: task.plan.tally(name) for name in ("texts_embedded", "standards_selected")}
    summary = counts | {"notices": task.spec["notices"]} | summary
    write_whole(LAST_RUN, json.dumps(summary, indent=2).encode())
    return summary

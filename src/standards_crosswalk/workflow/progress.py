"""A progress bar, fed by the tallies that jobs keep, wherever they run."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TextIO

from tqdm import tqdm

from standards_crosswalk.workflow.plan import Plan

_STAGES = {
    "texts_embedded": "Embedding texts",
    "standards_matched": "Matching standards",
    "files_made": "Writing reports",
}
_LAYOUT = "{desc:<18} {percentage:3.0f}%|{bar}| {n:,}/{total:,}, {remaining} left"


@contextmanager
def progress_bar(plan: Plan, terminal: TextIO) -> Iterator[None]:
    """Show each stage's progress and time left, if `terminal` is one."""
    finished = threading.Event()
    watcher = threading.Thread(target=_watch, args=(plan, terminal, finished), daemon=True)
    watcher.start()
    try:
        yield
    finally:
        finished.set()
        watcher.join()


def _watch(plan: Plan, terminal: TextIO, finished: threading.Event) -> None:
    stages = [tally for tally in _STAGES if plan.totals[tally] and terminal.isatty()]
    for index, tally in enumerate(stages):
        total = plan.totals[tally]
        with tqdm(
            total=total,
            desc=_STAGES[tally],
            file=terminal,
            bar_format=_LAYOUT,
            smoothing=0,
            leave=False,
            dynamic_ncols=True,
        ) as bar:
            while bar.n < total and not finished.wait(0.3):
                done = min(total, plan.tally(tally))
                if not bar.n:  # Loading a model, or waiting in a queue, says nothing of the pace.
                    bar.reset()
                    bar.initial = done
                bar.update(done - bar.n)
                # Another study may have embedded some of the texts in the meantime.
                if index == 0 and tally == "texts_embedded" and plan.tally("standards_matched"):
                    break

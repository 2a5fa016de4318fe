"""Savings for a process that does one job and exits."""

import atexit
import gc
import sys


def collect_rarely() -> None:
    """Stop searching millions of rows and cells for cycles that they do not form."""
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)


def do_without_pandas() -> None:
    """pyarrow imports pandas if it can, which takes longer than merging a thousand standards."""
    sys.meta_path.insert(0, _NoPandas())


class _NoPandas:
    def find_spec(self, name: str, path: object, target: object = None) -> None:
        if name == "pandas":
            raise ModuleNotFoundError(name=name)

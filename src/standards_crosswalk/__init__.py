"""Map one set of educational standards onto another, by Camilli's method."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from standards_crosswalk.api import crosswalk, diff_results, export_results, save_results
    from standards_crosswalk.diff import Changes
    from standards_crosswalk.errors import CrosswalkError
    from standards_crosswalk.tables.results import Results, read_results

__all__ = [
    "Changes",
    "CrosswalkError",
    "Results",
    "crosswalk",
    "diff_results",
    "export_results",
    "read_results",
    "save_results",
]


def __getattr__(name: str) -> object:
    """Load the API on first use, since the command and every job import this package too."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from standards_crosswalk import api

    return getattr(api, name)


def __dir__() -> list[str]:
    return __all__

"""What changed between two sets of results."""

from standards_crosswalk.diff.changes import Changes, compare
from standards_crosswalk.diff.text import describe

__all__ = ["Changes", "compare", "describe"]

"""Score a study's results against links that people made."""

from standards_crosswalk.evaluation.links import read_links
from standards_crosswalk.evaluation.output import summary, write_tables
from standards_crosswalk.evaluation.trials import evaluate

__all__ = ["evaluate", "read_links", "summary", "write_tables"]

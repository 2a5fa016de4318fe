"""From a study's files to its cells: which standards are compared with which."""

from standards_crosswalk.plan.cells import Cell, Crosswalk
from standards_crosswalk.plan.study import Study, assemble_study, load_study

__all__ = ["Cell", "Crosswalk", "Study", "assemble_study", "load_study"]

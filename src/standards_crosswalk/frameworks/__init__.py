"""Reading standards from the files in which they are published.

A reader (`formats`) turns a file into a `Draft`; `assembly` checks it and makes the `Framework`.
They are imported on first use, so that jobs which need only `Standard` start quickly.
"""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from standards_crosswalk.frameworks.standard import Framework, Standard

if TYPE_CHECKING:
    from standards_crosswalk.config import FrameworkSettings

__all__ = ["Framework", "Standard", "read_framework", "standards_from_rows"]


def read_framework(settings: "FrameworkSettings", folder: Path) -> Framework:
    """Read the framework that the settings describe, with paths relative to `folder`."""
    from standards_crosswalk.frameworks import assembly, edits, formats
    from standards_crosswalk.frameworks.draft import Draft

    draft = Draft(settings, str(settings.file))
    formats.read_file(folder / settings.file, draft)
    framework = assembly.assemble(draft)
    if settings.edits:
        return edits.apply_edits(framework, settings.edits, folder, settings.strip)
    return framework


def standards_from_rows(rows: Iterable[Mapping[str, object]], name: str) -> Framework:
    """Read a table that is in memory, as a file with the same header would be read."""
    from standards_crosswalk.config import FrameworkSettings
    from standards_crosswalk.frameworks import assembly, formats
    from standards_crosswalk.frameworks.draft import Draft

    draft = Draft(FrameworkSettings(file=Path(name)), name)
    formats.read_rows(rows, draft)
    return assembly.assemble(draft)

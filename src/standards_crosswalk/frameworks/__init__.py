"""Reading standards from the files in which they are published.

`formats` hands a file to its reader, in `tabular` or `packages`, which fills a `Draft`.
`assembly` then picks the statements from its `outline`, checks them and gives them `identifiers`.
These are imported on first use, so that jobs which need only `Standard` start quickly.
"""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from standards_crosswalk.frameworks.standard import Framework, Standard

if TYPE_CHECKING:
    from standards_crosswalk.config import FrameworkSettings

__all__ = ["Framework", "Standard", "read_framework", "standards_from_rows"]


def read_framework(
    settings: "FrameworkSettings", folder: Path, cache: Path | None = Path("cache")
) -> Framework:
    """Read the framework that the settings describe, with paths relative to `folder`.

    `cache` is where the official texts under `edits` are remembered, if anywhere.
    """
    from standards_crosswalk.frameworks import assembly, edits, formats
    from standards_crosswalk.frameworks.draft import Draft

    draft = Draft(settings, str(settings.file))
    formats.read_file(folder / settings.file.expanduser(), draft)
    framework = assembly.assemble(draft)
    if not settings.edits:
        return framework
    memory = cache and folder / cache.expanduser() / "edits"
    return edits.apply_edits(framework, settings, folder / settings.edits.expanduser(), memory)


def standards_from_rows(rows: Iterable[Mapping[str, object]], name: str) -> Framework:
    """Read a table that is in memory, as a file with the same header would be read."""
    from standards_crosswalk.config import FrameworkSettings
    from standards_crosswalk.frameworks import assembly, formats
    from standards_crosswalk.frameworks.draft import Draft

    draft = Draft(FrameworkSettings(file=Path(name)), name)
    formats.read_rows(rows, draft)
    return assembly.assemble(draft)

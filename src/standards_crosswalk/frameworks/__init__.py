"""Reading standards from the files in which they are published."""

from collections.abc import Iterable, Mapping
from pathlib import Path

from standards_crosswalk.config import FrameworkSettings
from standards_crosswalk.errors import CrosswalkError
from standards_crosswalk.frameworks.grades import canonical_grade
from standards_crosswalk.frameworks.sheets import read_records
from standards_crosswalk.frameworks.standard import Framework, Standard, normalize
from standards_crosswalk.frameworks.subjects import canonical_subject


def read_framework(settings: FrameworkSettings, folder: Path) -> Framework:
    """Read the framework that the settings describe, with paths relative to `folder`."""
    if not (folder / settings.file).is_file():
        raise CrosswalkError(f"{settings.file}: no such file; check the path")
    optional = {name: [name] for name in ("domain", "grade", "subject", "context")}
    records = read_records(folder / settings.file, {"id": ["id"], "text": ["text"]}, optional)
    constants = {k: v for k in ("grade", "subject") if (v := getattr(settings, k))}
    return standards_from_rows((row | constants for _, row in records), str(settings.file))


def standards_from_rows(rows: Iterable[Mapping[str, object]], name: str) -> Framework:
    """Read a table that is in memory, as a file with the same header would be read."""
    standards = []
    for row in rows:
        s = Standard(*(normalize(str(row.get(field) or "")) for field in Standard._fields))
        standards.append(
            s._replace(grade=canonical_grade(s.grade), subject=canonical_subject(s.subject))
        )
    if not standards:
        raise CrosswalkError(f"{name}: no standards")
    return Framework(tuple(standards))

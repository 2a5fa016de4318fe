"""Each job's output is one zip file, whose checksums show whether it is still whole."""

import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path
from zipfile import BadZipFile, ZipFile, ZipInfo

from standards_crosswalk.files import replacing


def write_archive(path: Path, members: Iterable[tuple[str, bytes]]) -> None:
    with replacing(path) as scratch, ZipFile(scratch, "w") as archive:
        for name, content in members:
            archive.writestr(ZipInfo(name), content)


def read_archive(path: Path, names: Iterable[str] | None = None) -> Iterator[tuple[str, bytes]]:
    """Yield the named members, or all of them."""
    with ZipFile(path) as archive:
        for name in archive.namelist() if names is None else names:
            yield name, archive.read(name)


def intact_members(path: Path) -> list[str]:
    """Return an archive's member names, or nothing if it is missing or damaged."""
    try:
        with ZipFile(path) as archive:
            return [] if archive.testzip() else archive.namelist()
    except (OSError, BadZipFile, EOFError, RuntimeError, ValueError, zlib.error):
        return []

"""Writing several files together, and never over one of the user's own."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack
from pathlib import Path

from standards_crosswalk.errors import CrosswalkError
from standards_crosswalk.files import file_digest, replacing
from standards_crosswalk.plan.config_file import DEFAULT_CONFIG
from standards_crosswalk.review.decisions import DECISIONS, REVIEW
from standards_crosswalk.tables.results import Results

_USERS_FOLDERS = (DEFAULT_CONFIG.parent, Path("resources"), REVIEW)


def write_outputs(
    files: Mapping[Path, Iterable[bytes]], results: Results, inputs: Iterable[Path] = ()
) -> None:
    """Put files in place once all are written.

    No file is replaced that is among `inputs` or in a folder among them, that is in any study's
    config/, resources/ or review/, or that has the content of a file that gave these results.
    """
    inputs = list(inputs)
    digests = {
        framework[key]
        for framework in results.provenance["frameworks"].values()
        for key in ("sha256", "edits_sha256")
    }
    for path in filter(Path.exists, files):
        if not path.is_file():
            raise CrosswalkError(f"{path}: this is not a file; write somewhere else")
        folder = path.parent.resolve()
        places = [path, folder, *folder.parents]
        kept = filter(Path.exists, [*inputs, *_users_folders(places)])
        if any(any(map(each.samefile, places)) for each in kept) or file_digest(path) in digests:
            raise CrosswalkError(f"{path}: this is one of a study's inputs; write somewhere else")
    with ExitStack() as written:
        for path, content in files.items():
            with written.enter_context(replacing(path)).open("wb") as file:
                file.writelines(content)


def _users_folders(places: Iterable[Path]) -> Iterator[Path]:
    for place in places:
        if (place / DEFAULT_CONFIG).is_file() or (place / DECISIONS).is_file():
            yield from map(place.joinpath, _USERS_FOLDERS)

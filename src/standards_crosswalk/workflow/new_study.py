"""`crosswalk init`: a commented study, for two files or else the paper's."""

import json
import re
import shutil
from pathlib import Path

from standards_crosswalk.config import FrameworkSettings
from standards_crosswalk.errors import CrosswalkError
from standards_crosswalk.files import file_digest, write_whole
from standards_crosswalk.frameworks import read_framework
from standards_crosswalk.plan import load_study
from standards_crosswalk.plan.config_file import DEFAULT_CONFIG
from standards_crosswalk.workflow import workflow_folder


def init_paper(folder: Path) -> str:
    shipped = workflow_folder()
    files = [*shipped.glob("resources/*"), shipped / "config/paper.yaml", shipped / DEFAULT_CONFIG]
    _refuse_a_study(folder)
    _copy({folder / file.relative_to(shipped): file for file in files})
    return _next_step(folder)


def init_for(folder: Path, source: Path, target: Path) -> str:
    """Write the study even if a file needs a setting, so that there is a place to add it."""
    _refuse_a_study(folder)
    for file in (source, target):
        if not file.is_file():
            raise CrosswalkError(f"{file}: no such file; check the path")
    names = [_name(source) or "source", _name(target) or "target"]
    if names[0] == names[1]:
        names = [f"{names[0]}-source", f"{names[1]}-target"]
    files = dict(zip(names, (source, target), strict=True))
    places = {name: Path("resources", name + file.suffix.lower()) for name, file in files.items()}
    _copy({folder / places[name]: file for name, file in files.items()})
    write_whole(folder / DEFAULT_CONFIG, _config_for(places).encode())

    lines = []
    try:
        for name, place in places.items():
            framework = read_framework(FrameworkSettings(file=place), folder)
            lines += [f"{name}:", *(f"  {line}" for line in framework.reading + framework.notices)]
        load_study(folder)
    except CrosswalkError as error:
        raise CrosswalkError(f"{error} (the study's settings: {folder / DEFAULT_CONFIG})") from None
    return "\n".join([*lines, _next_step(folder)])


def _config_for(places: dict[str, Path]) -> str:
    """Return the shipped config with these two frameworks in place of the paper's."""
    source, target = (json.dumps(name, ensure_ascii=False) for name in places)
    source_file, target_file = (place.as_posix() for place in places.values())
    config = (workflow_folder() / DEFAULT_CONFIG).read_text(encoding="utf-8")
    return "\n".join(
        [
            "report:",
            "  # The report's heading. Left out, it names the frameworks.",
            "  title: null\n",
            "# Paths are relative to the study. A framework may also set sheet, columns, where,",
            "# strip, grade, subject, level, encoding and edits.",
            "frameworks:",
            f"  {source}:\n    file: {json.dumps(source_file, ensure_ascii=False)}",
            f"  {target}:\n    file: {json.dumps(target_file, ensure_ascii=False)}",
            f"\ncrosswalks:\n  - source: {source}\n    target: {target}",
            config[config.index("    # Which target grades") :],
        ]
    )


def _name(file: Path) -> str:
    return re.sub(r"\W+", "-", file.stem.lower())[:60].strip("-")


def _refuse_a_study(folder: Path) -> None:
    if (folder / DEFAULT_CONFIG).exists():
        raise CrosswalkError(f"{folder}: this is already a study; choose another folder")


def _copy(files: dict[Path, Path]) -> None:
    for destination, origin in files.items():
        if destination.exists() and file_digest(destination) != file_digest(origin):
            raise CrosswalkError(f"{destination}: a different file is there; choose another folder")
    for destination, origin in files.items():
        if not destination.exists():
            destination.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(origin, destination)


def _next_step(folder: Path) -> str:
    place = f'"{folder}"' if " " in str(folder) else folder
    return f"Wrote {folder / DEFAULT_CONFIG}. Next: crosswalk run {place}"

"""A study as read at one moment: its settings, frameworks and crosswalks."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from standards_crosswalk.config import Config
from standards_crosswalk.errors import CrosswalkError
from standards_crosswalk.frameworks import read_framework
from standards_crosswalk.frameworks.standard import Framework
from standards_crosswalk.plan.cells import Crosswalk, plan_crosswalks
from standards_crosswalk.plan.config_file import find_config, read_config


@dataclass(frozen=True)
class Study:
    folder: Path
    config: Config
    frameworks: Mapping[str, Framework]
    crosswalks: tuple[Crosswalk, ...]  # By name.


def load_study(
    folder: Path, config_file: Path | None = None, overrides: Mapping[str, Any] = {}
) -> Study:
    """Read a study's config and the frameworks that its crosswalks use."""
    config = read_config(find_config(folder, config_file), overrides)
    used = {name for each in config.crosswalks for name in each.source + each.target}
    frameworks = {
        name: read_framework(settings, folder, config.embedding.cache)
        for name, settings in config.frameworks.items()
        if name in used
    }
    return assemble_study(folder, config, frameworks)


def assemble_study(folder: Path, config: Config, frameworks: Mapping[str, Framework]) -> Study:
    """Lay out the cells of every crosswalk that the config names."""
    crosswalks = [
        each for settings in config.crosswalks for each in plan_crosswalks(settings, frameworks)
    ]
    # Names become file names, and some file systems ignore case.
    for name, count in Counter(each.name.casefold() for each in crosswalks).items():
        if count > 1:
            raise CrosswalkError(
                f"crosswalks: {name} is listed {count} times; keep one, or give the framework "
                "a second name to compare two scopes"
            )
    return Study(folder, config, frameworks, tuple(sorted(crosswalks, key=lambda each: each.name)))

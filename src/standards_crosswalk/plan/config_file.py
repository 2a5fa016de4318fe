"""Reading config.yaml, with errors that say where and what to do."""

from collections.abc import Hashable, Mapping
from pathlib import Path
from typing import Any, ClassVar

import yaml
from pydantic import ValidationError

from standards_crosswalk.config import Config
from standards_crosswalk.errors import CrosswalkError

DEFAULT_CONFIG = Path("config/config.yaml")


class _TextLoader(yaml.SafeLoader):
    """Leave scalars as typed, so that `4.10`, `010` and `no` reach the settings unchanged."""

    yaml_implicit_resolvers: ClassVar = {  # type: ignore[misc]
        first: [rule for rule in rules if rule[0].endswith((":null", ":merge"))]
        for first, rules in yaml.SafeLoader.yaml_implicit_resolvers.items()
    }

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Hashable, Any]:
        seen = set()
        for key, _ in node.value:
            if str(key.value) in seen:
                problem = f"'{key.value}' is set twice"
                raise yaml.MarkedYAMLError(problem=problem, problem_mark=key.start_mark)
            seen.add(str(key.value))
        return super().construct_mapping(node, deep)


def find_config(folder: Path, file: Path | None = None) -> Path:
    """Return the study's config, or `file`, which may be relative to here or to the study."""
    path = file if file and file.is_file() else folder / (file or DEFAULT_CONFIG)
    if not path.is_file():
        raise CrosswalkError(f"{path}: no such file; start a study with 'crosswalk init FOLDER'")
    return path


def read_config(path: Path, overrides: Mapping[str, Any] = {}) -> Config:
    """Read and check a config file; `overrides` are laid over its sections."""
    try:
        settings = yaml.load(path.read_bytes(), _TextLoader)
    except yaml.MarkedYAMLError as error:
        line = f", line {error.problem_mark.line + 1}" if error.problem_mark else ""
        raise CrosswalkError(
            f"{path}{line}: {error.problem}; check the YAML there: indent with spaces, "
            "and put patterns and Windows paths in single quotes"
        ) from None
    except yaml.YAMLError:
        raise CrosswalkError(f"{path}: not UTF-8 text; save it as UTF-8") from None
    return check_config(_overlay(settings, overrides) if overrides else settings, str(path))


def check_config(settings: object, origin: str) -> Config:
    """Turn nested dictionaries into a `Config`, or name the first thing wrong with them."""
    try:
        return Config.model_validate(settings)
    except ValidationError as error:
        first = max(error.errors(), key=lambda each: len(each["loc"]))
        steps = [str(step + 1) if isinstance(step, int) else step for step in first["loc"]]
        place = ".".join(step for step in steps if "[" not in step)
        cause = first["msg"].removeprefix("Value error, ")
        if first["type"] == "missing":
            cause = "this key is required; add it"
        elif first["type"] == "model_type":
            cause = "expected keys and values, as in {key: value}"
        raise CrosswalkError(": ".join(filter(None, [origin, place, cause]))) from None


def _overlay(base: object, overrides: object) -> object:
    if isinstance(base, dict) and isinstance(overrides, Mapping):
        return base | {key: _overlay(base.get(key), value) for key, value in overrides.items()}
    return overrides

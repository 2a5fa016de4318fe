"""A crosswalk's cells: its source standards by subject and grade, each with a pool of targets."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache

from standards_crosswalk.config import CrosswalkSettings
from standards_crosswalk.errors import CrosswalkError
from standards_crosswalk.files import digest
from standards_crosswalk.frameworks.grades import grade_order
from standards_crosswalk.frameworks.standard import Framework, Standard
from standards_crosswalk.plan.scopes import grade_in_scope, subject_in_scope

Standards = tuple[Standard, ...]
_DIGITS = re.compile(r"[0-9]+")


@dataclass(frozen=True)
class Cell:
    """The sources of one subject and grade, by id, and their pool, by text hash."""

    subject: str
    grade: str
    sources: Standards
    pool: Standards


@dataclass(frozen=True)
class Crosswalk:
    """One framework mapped onto another. No order here depends on the order of a file's rows."""

    source: str
    target: str
    settings: CrosswalkSettings
    cells: tuple[Cell, ...]
    targets: Standards  # The whole target framework, by subject, grade and id.

    @property
    def name(self) -> str:
        return f"{self.source}-to-{self.target}"


def id_order(identifier: str) -> tuple[str, str]:
    """Return a sort key that puts 4.9 before 4.10."""
    return _DIGITS.sub(lambda digits: digits[0].zfill(12), identifier), identifier


def plan_crosswalks(
    settings: CrosswalkSettings, frameworks: Mapping[str, Framework]
) -> Iterator[Crosswalk]:
    """Yield each source against each target. Lists never pair a framework with itself."""
    sources = {name: _by_subject_and_grade(frameworks[name].standards) for name in settings.source}
    for target in dict.fromkeys(settings.target):
        pools = _Pools(frameworks[target], settings)
        for source, groups in sources.items():
            if source == target and len(settings.source) * len(settings.target) > 1:
                continue
            cells = tuple(Cell(*key, members, pools.pool(*key)) for key, members in groups.items())
            crosswalk = Crosswalk(source, target, settings, cells, pools.targets)
            if not any(cell.pool for cell in cells):
                raise CrosswalkError(
                    f"{crosswalk.name}: no standard has a target of its subject and grade: "
                    f"{source} has {_labels(groups)}, and {target} has {_labels(pools.groups)}; "
                    "set 'grades' or 'subjects' on this crosswalk"
                )
            yield crosswalk


class _Pools:
    """One target framework's pools, each built once however many sources share it."""

    def __init__(self, framework: Framework, settings: CrosswalkSettings) -> None:
        self.settings = settings
        self.groups = _by_subject_and_grade(framework.standards)
        self.targets = tuple(target for group in self.groups.values() for target in group)
        self.pool = cache(self._pool)

    def _pool(self, subject: str, grade: str) -> Standards:
        members = (
            target
            for (its_subject, its_grade), group in self.groups.items()
            if subject_in_scope(subject, its_subject, self.settings.subjects)
            and grade_in_scope(grade, its_grade, self.settings.grades)
            for target in group
        )
        return tuple(sorted(members, key=lambda t: (digest(t.text), t.domain, t.context, t.grade)))


def _by_subject_and_grade(standards: Iterable[Standard]) -> dict[tuple[str, str], Standards]:
    groups = defaultdict(list)
    for standard in sorted(standards, key=lambda standard: id_order(standard.id)):
        groups[standard.subject, standard.grade].append(standard)
    keys = sorted(groups, key=lambda key: (key[0], grade_order(key[1]), key[1]))
    return {key: tuple(groups[key]) for key in keys}


def _labels(groups: Iterable[tuple[str, str]]) -> str:
    grades = defaultdict(list)
    for subject, grade in groups:
        grades[subject or "any subject"].append(grade or "any")
    return " and ".join(f"{name} (grades {', '.join(each)})" for name, each in grades.items())

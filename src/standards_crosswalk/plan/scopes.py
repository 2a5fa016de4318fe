"""Which target grades and subjects a source standard may be compared with."""

import math
from collections.abc import Mapping, Sequence
from functools import cache

from standards_crosswalk.frameworks.grades import canonical_grade, grade_set
from standards_crosswalk.frameworks.subjects import canonical_subject

Scope = str | Mapping[str, Sequence[str]]


def grade_in_scope(source: str, target: str, scope: Scope) -> bool:
    """Tell whether two grades may meet. Grades that a map leaves out meet their own."""
    if not source or not target or scope == "any":
        return True
    if not isinstance(scope, str):
        mapped = [
            canonical_grade(grade)
            for key, grades in scope.items()
            if grade_distance(source, canonical_grade(key)) == 0
            for grade in grades
        ]
        return any(grade_distance(grade, target) == 0 for grade in mapped or [source])
    if scope == "at-or-below" and any(t < s for s in _numbers(source) for t in _numbers(target)):
        return True
    reach = int(scope.removeprefix("within-")) if scope.startswith("within-") else 0
    return grade_distance(source, target) <= reach


def subject_in_scope(source: str, target: str, scope: Mapping[str, Sequence[str]]) -> bool:
    """Tell whether two subjects may meet. Subjects that the map leaves out meet their own."""
    mapped = [
        canonical_subject(subject)
        for key, subjects in scope.items()
        if canonical_subject(key).casefold() == source.casefold()
        for subject in subjects
    ]
    return not source or not target or target.casefold() in map(str.casefold, mapped or [source])


@cache
def grade_distance(one: str, other: str) -> float:
    """Return the years between two sets of grades: 0 if they overlap, infinite if unknown."""
    if grade_set(one) & grade_set(other):
        return 0
    return min((abs(a - b) for a in _numbers(one) for b in _numbers(other)), default=math.inf)


def _numbers(grade: str) -> list[int]:
    return [year for year in grade_set(grade) if isinstance(year, int)]

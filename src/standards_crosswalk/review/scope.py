"""The part of a study that a round of review is about."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from standards_crosswalk.errors import CrosswalkError, suggest
from standards_crosswalk.frameworks.grades import canonical_grade, grade_set
from standards_crosswalk.frameworks.subjects import canonical_subject
from standards_crosswalk.frameworks.wording import excerpt
from standards_crosswalk.plan import Crosswalk, Study


class Scope(NamedTuple):
    """An empty list leaves nothing out."""

    crosswalks: Sequence[str] = ()
    subjects: Sequence[str] = ()
    grades: Sequence[str] = ()  # Of the source standards.


def chosen_crosswalks(study: Study, names: Sequence[str]) -> list[Crosswalk]:
    chosen = _chosen("--crosswalks", names, (each.name for each in study.crosswalks), str.__eq__)
    return [each for each in study.crosswalks if each.name in chosen]


def chosen_sources(study: Study, scope: Scope) -> list[tuple[Crosswalk, list[str]]]:
    """Return the ids of the standards in scope that have a pool, by crosswalk."""
    crosswalks = chosen_crosswalks(study, scope.crosswalks)
    cells = [cell for crosswalk in crosswalks for cell in crosswalk.cells]
    subjects = _chosen("--subjects", scope.subjects, (c.subject for c in cells), _same_subject)
    its_grades = (cell.grade for cell in cells if cell.subject in subjects)
    grades = _chosen("--grades", scope.grades, its_grades, _share_a_grade)
    return [
        (
            crosswalk,
            [
                source.id
                for cell in crosswalk.cells
                if cell.pool and cell.subject in subjects and cell.grade in grades
                for source in cell.sources
            ],
        )
        for crosswalk in crosswalks
    ]


def _chosen(
    option: str, typed: Sequence[str], present: Iterable[str], fits: Callable[[str, str], bool]
) -> list[str]:
    known = list(dict.fromkeys(present))
    for word in typed:
        if not any(fits(word, each) for each in known):
            remedy = suggest(word, filter(None, known)) if any(known) else "leave the option out"
            raise CrosswalkError(f"{option}: the study has no '{excerpt(word)}'; {remedy}")
    return [each for each in known if not typed or any(fits(word, each) for word in typed)]


def _same_subject(typed: str, subject: str) -> bool:
    return canonical_subject(typed).casefold() == subject.casefold()


def _share_a_grade(typed: str, grade: str) -> bool:
    canonical = canonical_grade(typed)
    return canonical.casefold() == grade.casefold() or bool(grade_set(canonical) & grade_set(grade))

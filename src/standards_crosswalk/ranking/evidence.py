"""The evidence that a target matches a source. Ids are never part of it."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from standards_crosswalk.embedding.vectors import Vectors
from standards_crosswalk.frameworks.grades import school_grades
from standards_crosswalk.frameworks.standard import Standard
from standards_crosswalk.ranking.meaning import Field, Meaning
from standards_crosswalk.ranking.wording import Wording

Array = NDArray[np.float64]

RANK_FEATURES = ("meaning", "wording", "context", "domain", "grade")
MATCH_FEATURES = ("meaning", "wording")

# Added to a pool's spread, so that trifling differences in a small pool are not magnified.
_LEAST_SPREAD = 0.02


class Evidence(NamedTuple):
    """What is known of one source, with a column for each target."""

    relative: Array  # A row for each of RANK_FEATURES: how the target stands out in its pool.
    absolute: Array  # A row for each of MATCH_FEATURES: how alike the two texts are.
    verbatim: NDArray[np.bool_]  # Whether the two texts are the same.


class Pool:
    """A pool's targets, prepared once for any number of sources."""

    def __init__(self, targets: Sequence[Standard], vectors: Vectors) -> None:
        texts = [target.text for target in targets]
        self._texts = np.array(texts, dtype=object)
        self._wording = Wording(texts)
        self._meaning = Meaning(texts, vectors)
        self._text = Field(texts, self._meaning)
        self._context = Field([target.context for target in targets], self._meaning)
        self._domain = Field([target.domain for target in targets], self._meaning)
        self._grade_spans = np.array([_grade_span(target.grade) for target in targets])
        self._domain_likeness = cache(self._compare_domains)
        self._grade_likeness = cache(self._compare_grades)

    def evidence(self, sources: Sequence[Standard]) -> Iterator[Evidence]:
        """Yield each source's evidence, which owes nothing to the other sources."""
        wordings = self._wording.similarity([source.text for source in sources]) if sources else []
        for source, wording in zip(sources, wordings, strict=True):
            direction = self._meaning.direction(source.text)
            meaning = self._text.similarity(direction)
            # Squared, a stem that restates the source counts for much, and a vague heading little.
            context = np.square(np.maximum(self._context.similarity(direction), 0))
            # Frameworks file topics differently, so a domain sways only targets close in meaning.
            domain = self._domain_likeness(source.domain) * np.maximum(meaning, 0)
            relative = [
                _standardized(meaning),
                _standardized(wording),
                _centered(context),
                domain,
                self._grade_likeness(source.grade),
            ]
            absolute = [meaning, np.sqrt(wording)]
            yield Evidence(np.array(relative), np.array(absolute), self._texts == source.text)

    def _compare_domains(self, domain: str) -> Array:
        return _centered(self._domain.similarity(self._meaning.direction(domain)))

    def _compare_grades(self, grade: str) -> Array:
        years_apart = np.abs(self._grade_spans - _grade_span(grade)).mean(axis=1)
        return _centered(-np.log1p(years_apart))


def _grade_span(grade: str) -> tuple[float, float]:
    grades = school_grades(grade)
    return min(grades, default=np.nan), max(grades, default=np.nan)


def _centered(values: Array) -> Array:
    """Subtract the mean. An unknown value (NaN) becomes 0: it neither helps nor harms."""
    known = ~np.isnan(values)
    return np.where(known, values - values[known].sum() / max(int(known.sum()), 1), 0.0)


def _standardized(values: Array) -> Array:
    deviations = values - values.mean()
    return np.asarray(deviations / np.sqrt(np.square(deviations).mean() + _LEAST_SPREAD**2))

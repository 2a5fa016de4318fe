"""The evidence that a target matches a source. Ids are never part of it."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from standards_crosswalk.embedding.vectors import Vectors
from standards_crosswalk.frameworks.grades import school_grades
from standards_crosswalk.frameworks.standard import Standard
from standards_crosswalk.ranking.meaning import Field, Viewpoint
from standards_crosswalk.ranking.texts import BACKGROUND
from standards_crosswalk.ranking.wording import Wording

Array = NDArray[np.float64]

RANK_FEATURES = ("meaning", "wording", "context", "domain", "grade")
MATCH_FEATURES = ("meaning", "coverage")

_LEAST_SPREAD = 0.02  # So that trifling differences in a small pool are not magnified.
_SHORT_TEXT = 60  # Characters. Chance decides which words a text this short happens to share.
_SAME_DOMAIN = 0.5  # The cosine from which two domains count as one, whatever they are called.


class Evidence(NamedTuple):
    """What is known of one source and a pool. Arrays have a column for each target."""

    relative: Array  # A row for each of RANK_FEATURES: how the target stands out in its pool.
    absolute: Array  # A row for each of MATCH_FEATURES: how alike the two texts are.
    verbatim: NDArray[np.bool_]  # Whether the two texts are the same.
    kinship: float  # How near the closest target is, as seen from among all school subjects.


class Pool:
    """A pool's targets, prepared once for any number of sources."""

    def __init__(self, targets: Sequence[Standard], vectors: Vectors) -> None:
        texts = [target.text for target in targets]
        within = Viewpoint([*texts, *BACKGROUND], vectors)
        self._texts = np.array(texts, dtype=object)
        self._wording = Wording(texts)
        self._meaning = Field(texts, within)
        self._topic = Field(texts, Viewpoint(BACKGROUND, vectors))
        self._context = Field([target.context for target in targets], within)
        self._domain = Field([target.domain for target in targets], within)
        self._grade_spans = np.array([_grade_span(target.grade) for target in targets])
        self._domain_likeness = cache(self._compare_domains)
        self._grade_likeness = cache(self._compare_grades)

    def evidence(self, source: Standard) -> Evidence:
        text = source.text
        meaning, overlap = self._meaning.similarity(text), self._wording.overlap(text)
        # Squared, a stem that restates the source counts for much, and a vague heading little.
        context = np.square(np.maximum(self._context.similarity(text), 0))
        relative = [
            _standardized(meaning),
            _standardized(overlap.likeness) * len(text) / (len(text) + _SHORT_TEXT),
            _centered(context),
            self._domain_likeness(source.domain),
            self._grade_likeness(source.grade),
        ]
        return Evidence(
            relative=np.array(relative),
            absolute=np.array([meaning, np.sqrt(overlap.coverage)]),
            verbatim=self._texts == text,
            kinship=float(self._topic.similarity(text).max()),
        )

    def _compare_domains(self, domain: str) -> Array:
        return _centered(np.clip(self._domain.similarity(domain), 0, _SAME_DOMAIN))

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

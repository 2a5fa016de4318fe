"""How much each piece of evidence counts, as `benchmarks/ranking.py` fits it to human links."""

from collections.abc import Iterable
from math import exp, fsum
from typing import NamedTuple

import numpy as np

from standards_crosswalk.ranking.evidence import Array, Evidence


class Logistic(NamedTuple):
    slopes: tuple[float, ...]
    intercept: float

    def probability(self, features: Iterable[float]) -> float:
        terms = (slope * value for slope, value in zip(self.slopes, features, strict=True))
        return 1 / (1 + exp(-self.intercept - fsum(terms)))


class Weights(NamedTuple):
    """Three linear models: one orders the pool, and two judge whether it holds a match."""

    rank: tuple[float, ...]  # For RANK_FEATURES.
    on_subject: Logistic  # From kinship: is the pool about the source's subject at all?
    match: Logistic  # From the first target's MATCH_FEATURES: if so, does it hold a match?

    def scores(self, evidence: Evidence) -> Array:
        """Return each target's score. One that has the source's very text leads the rest."""
        scores = np.einsum("f,ft->t", self.rank, evidence.relative)
        shortfall = scores.max() - scores[evidence.verbatim].min(initial=np.inf)
        return np.asarray(scores + evidence.verbatim * max(shortfall + 1, 0))

    def match_strength(self, evidence: Evidence, first: int) -> float:
        """Return the probability that the pool holds a match, given which target is first."""
        on_subject = self.on_subject.probability([evidence.kinship])
        return on_subject * self.match.probability(evidence.absolute[:, first])


FITTED = Weights(
    rank=(1.26, 0.77, 9.05, 6.04, 1.77),
    on_subject=Logistic((21.74,), -8.33),
    match=Logistic((4.16, 2.89), -2.1),
)

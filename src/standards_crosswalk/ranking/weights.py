"""How much each piece of evidence counts, as `benchmarks/ranking.py` fits it to human links."""

from typing import NamedTuple

import numpy as np

from standards_crosswalk.ranking.evidence import Array, Evidence


class Weights(NamedTuple):
    """Two linear models: one orders the pool, the other judges its first target."""

    rank: tuple[float, ...]  # For RANK_FEATURES.
    match: tuple[float, ...]  # For MATCH_FEATURES, in log odds.
    match_intercept: float

    def scores(self, evidence: Evidence) -> Array:
        """Return each target's score. One that has the source's very text leads the rest."""
        scores = np.einsum("f,ft->t", self.rank, evidence.relative)
        shortfall = scores.max() - scores[evidence.verbatim].min(initial=np.inf)
        return np.asarray(scores + evidence.verbatim * max(shortfall + 1, 0))

    def match_strength(self, evidence: Evidence, first: int) -> float:
        """Return the probability that the pool holds a match, given which target is first."""
        log_odds = self.match_intercept + (evidence.absolute[:, first] * self.match).sum()
        return float(1 / (1 + np.exp(-log_odds)))


FITTED = Weights(rank=(1.0, 0.45, 7.0, 5.0, 2.2), match=(4.0, 3.5), match_intercept=-2.5)

"""Score every target of a pool for each source, and judge whether any is a match."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from standards_crosswalk.embedding.vectors import Vectors
from standards_crosswalk.frameworks.standard import Standard
from standards_crosswalk.ranking.evidence import Array, Pool
from standards_crosswalk.ranking.status import status_of
from standards_crosswalk.ranking.weights import FITTED, Weights


class Ranking(NamedTuple):
    """A row for each source."""

    scores: Array  # A column for each target; higher is better.
    match_strength: Array  # From 0 to 1: how likely the pool is to hold a true match.
    status: list[str]  # "likely", "uncertain" or "no match".


class Ranker:
    """A pool of one or more targets, ready to be ranked for any number of sources."""

    def __init__(
        self, pool: Sequence[Standard], vectors: Vectors, weights: Weights = FITTED
    ) -> None:
        self._pool, self._size, self._weights = Pool(pool, vectors), len(pool), weights

    def rank(self, sources: Sequence[Standard]) -> Ranking:
        """Rank the pool for each source, to the same bits whichever others are ranked with it."""
        scores, strengths = np.empty((len(sources), self._size)), np.empty(len(sources))
        for row, evidence in enumerate(map(self._pool.evidence, sources)):
            scores[row] = self._weights.scores(evidence)
            strengths[row] = self._weights.match_strength(evidence, int(scores[row].argmax()))
        return Ranking(scores, strengths, [status_of(strength) for strength in strengths])

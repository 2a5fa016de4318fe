"""Score every target of a pool for each source."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from standards_crosswalk.frameworks.standard import Standard


class Ranking(NamedTuple):
    """A row for each source."""

    scores: NDArray[np.float64]  # A column for each target; higher is better.
    match_strength: NDArray[np.float64]  # From 0 to 1: that the pool holds a true match.
    status: list[str]  # "likely", "uncertain" or "no match".


class Ranker:
    """A pool, ready to be ranked for any number of sources."""

    def __init__(self, pool: Sequence[Standard], vectors: Mapping[str, NDArray[np.float32]]):
        self._vectors = vectors
        self._targets = np.array([vectors[target.text] for target in pool], dtype=np.float64)

    def rank(self, sources: Sequence[Standard]) -> Ranking:
        """Rank the pool for each source, whose numbers do not depend on the other sources."""
        rows = [np.einsum("td,d->t", self._targets, self._vectors[s.text]) for s in sources]
        scores = np.array(rows).reshape(len(sources), len(self._targets))
        strength = scores.max(axis=1).clip(0, 1)
        status = ["likely" if s > 0.6 else "uncertain" if s > 0.4 else "no match" for s in strength]
        return Ranking(scores, strength, status)

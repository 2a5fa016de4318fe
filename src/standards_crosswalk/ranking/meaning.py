"""Likeness of meaning: cosines measured from the middle of the pool.

What all of a pool's targets share, be it their subject or a habit of the model, cannot tell them
apart. Taking it away also puts every model, centered or not, on much the same scale.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from standards_crosswalk.embedding.vectors import Vectors
from standards_crosswalk.ranking.texts import BACKGROUND


class Meaning:
    """The vectors of a study, as seen from one pool."""

    def __init__(self, pool_texts: Sequence[str], vectors: Vectors) -> None:
        self._vectors = vectors
        members = [vectors[text] for text in (*pool_texts, *BACKGROUND)]
        self._middle = np.mean(members, axis=0, dtype=np.float64)

    def direction(self, text: str) -> NDArray[np.float64]:
        """Return a unit vector, or zeros for a missing text."""
        offset = self._vectors[text] - self._middle if text else np.zeros_like(self._middle)
        return offset / (float(np.sqrt(np.einsum("i,i", offset, offset))) or 1.0)


class Field:
    """One field of every target in a pool: its text, its context or its domain."""

    def __init__(self, texts: Sequence[str], meaning: Meaning) -> None:
        rows = {text: row for row, text in enumerate(dict.fromkeys(texts))}
        self._directions = np.array([meaning.direction(text) for text in rows])
        self._rows = np.array([rows[text] for text in texts])
        self._missing = np.array([not text for text in texts])

    def similarity(self, direction: NDArray[np.float64]) -> NDArray[np.float64]:
        """Return each target's cosine with a direction, or NaN where it lacks this field."""
        # Unlike a BLAS product, einsum gives the same bits whatever the core count.
        cosines = np.einsum("ij,j->i", self._directions, direction)[self._rows]
        return np.where(self._missing, np.nan, cosines)

"""Likeness of meaning: cosines measured from the middle of a set of texts.

What all of those texts share, be it their subject or a habit of the model, cannot tell them
apart. Taking it away also puts every model, centered or not, on much the same scale.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from standards_crosswalk.embedding.vectors import Vectors


class Viewpoint:
    """A study's vectors, as seen from the middle of some of its texts."""

    def __init__(self, texts: Sequence[str], vectors: Vectors) -> None:
        self._vectors = vectors
        self._middle = np.mean([vectors[text] for text in texts], axis=0, dtype=np.float64)

    def direction(self, text: str) -> NDArray[np.float64]:
        """Return a unit vector, or zeros for a missing text."""
        offset = self._vectors[text] - self._middle if text else np.zeros_like(self._middle)
        return offset / (float(np.sqrt(np.einsum("i,i", offset, offset))) or 1.0)


class Field:
    """One field of every target in a pool: its text, its context or its domain."""

    def __init__(self, texts: Sequence[str], viewpoint: Viewpoint) -> None:
        rows = {text: row for row, text in enumerate(dict.fromkeys(texts))}
        self._viewpoint = viewpoint
        self._directions = np.array([viewpoint.direction(text) for text in rows])
        self._rows = np.array([rows[text] for text in texts])
        self._missing = np.array([not text for text in texts])

    def similarity(self, text: str) -> NDArray[np.float64]:
        """Return each target's cosine with a text, or NaN where it lacks this field."""
        # Unlike a BLAS product, einsum gives the same bits whatever the core count.
        cosines = np.einsum("ij,j->i", self._directions, self._viewpoint.direction(text))
        return np.where(self._missing, np.nan, cosines[self._rows])

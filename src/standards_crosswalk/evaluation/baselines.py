"""Two plain ways to rank a pool, for the candidates and the picks to be compared with."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from sklearn.feature_extraction.text import TfidfVectorizer

from standards_crosswalk.embedding.vectors import Vectors


def cosine(sources: Sequence[str], pool: Sequence[str], vectors: Vectors) -> NDArray[np.float64]:
    """Return the cosine of each source (row) with each target."""
    rows, columns = ([vectors[text] for text in texts] for texts in (sources, pool))
    return np.asarray(np.einsum("si,ti->st", rows, columns), dtype=np.float64)


def lexical(sources: Sequence[str], pool: Sequence[str]) -> NDArray[np.float64]:
    """Return the TF-IDF cosine of the texts' words and signs, with rarity judged in the pool."""
    tfidf = TfidfVectorizer(token_pattern=r"\w+|[^\w\s]", sublinear_tf=True)
    targets = tfidf.fit_transform(pool)
    return np.asarray((tfidf.transform(sources) @ targets.T).toarray())

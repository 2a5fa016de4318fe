"""Likeness of wording: TF-IDF of word fragments and word pairs, with rarity judged in the pool."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from sklearn.feature_extraction.text import TfidfVectorizer

_WORD = re.compile(r"\w+")
_FRAGMENT = 4  # Characters: enough for "multiply" to meet "multiplication", in any language.
_STEM = 5


class Wording:
    """A pool's texts, ready to be compared with others."""

    def __init__(self, texts: Sequence[str]) -> None:
        self._tfidf = TfidfVectorizer(analyzer=iter, sublinear_tf=True)
        self._pool = self._tfidf.fit_transform(map(_terms, texts)).T.tocsr()

    def similarity(self, texts: Sequence[str]) -> NDArray[np.float64]:
        """Return each text's (row's) likeness to each of the pool's, from 0 to 1."""
        terms = [_terms(text) for text in texts]
        weights = self._tfidf.transform(terms)
        # TF-IDF drops terms that the pool lacks, yet they are what shows a text to be foreign.
        known = np.diff(weights.indptr) / [len(set(each)) for each in terms]
        return np.asarray((weights @ self._pool).toarray() * np.sqrt(known)[:, np.newaxis])


def _terms(text: str) -> list[str]:
    words = _WORD.findall(text.casefold()) or [text]
    terms = [fragment for word in words for fragment in _fragments(word)]
    return terms + [f"{first[:_STEM]}|{second[:_STEM]}" for first, second in pairwise(words)]


@lru_cache(maxsize=2**15)
def _fragments(word: str) -> tuple[str, ...]:
    padded = f" {word} "
    starts = range(max(1, len(padded) - _FRAGMENT + 1))
    return tuple(padded[start : start + _FRAGMENT] for start in starts)

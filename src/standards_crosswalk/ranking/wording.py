"""Likeness of wording: shared word fragments and word pairs, with rarity judged in the pool.

This is a small inverted index, as importing scikit-learn would take longer than most jobs.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from math import log
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

_WORD = re.compile(r"\w+")
_FRAGMENT = 4  # Characters: enough for "multiply" to meet "multiplication", in any language.
_STEM = 5
_NO_TARGETS = np.array([], dtype=np.intp)


class Overlap(NamedTuple):
    """What one text has in common with each target."""

    likeness: NDArray[np.float64]  # A TF-IDF cosine that is lenient to long targets.
    coverage: NDArray[np.float64]  # The share of the target's terms that the text has, by rarity.


class Wording:
    """A pool's texts, ready to be compared with others."""

    def __init__(self, texts: Sequence[str]) -> None:
        holders = defaultdict(list)
        for index, text in enumerate(texts):
            for term in dict.fromkeys(_terms(text)):
                holders[term].append(index)
        self._size = len(texts)
        self._holders = {term: np.array(indices) for term, indices in holders.items()}
        terms = list(holders)
        rarity = self._rarity(terms)
        self._totals = self._sum(terms, rarity)
        norms = np.sqrt(self._sum(terms, rarity**2))
        # Halfway to the mean norm: a target's examples and asides should not count against it.
        self._norms = np.sqrt(norms * norms.mean())

    def overlap(self, text: str) -> Overlap:
        counts = Counter(_terms(text))
        terms = list(counts)
        rarity = self._rarity(terms)
        weights = rarity * [1 + log(count) for count in counts.values()]
        weights /= np.sqrt(np.square(weights).sum())
        likeness = self._sum(terms, weights * rarity) / self._norms
        return Overlap(likeness, self._sum(terms, rarity) / self._totals)

    def _rarity(self, terms: Sequence[str]) -> NDArray[np.float64]:
        holders = np.array([len(self._holders.get(term, ())) for term in terms])
        return np.asarray(1 + np.log((1 + self._size) / (1 + holders)))

    def _sum(self, terms: Sequence[str], weights: NDArray[np.float64]) -> NDArray[np.float64]:
        """Return, for each target, the total weight of those terms that it holds."""
        holders = [self._holders.get(term, _NO_TARGETS) for term in terms]
        shares = np.repeat(weights, list(map(len, holders)))
        return np.asarray(np.bincount(np.concatenate(holders), shares, self._size), np.float64)


def _terms(text: str) -> Iterator[str]:
    words = _WORD.findall(text.casefold()) or [text]
    for word in words:
        yield from _fragments(word)
    for first, second in pairwise(words):
        yield f"{first[:_STEM]}|{second[:_STEM]}"


@lru_cache(maxsize=2**15)
def _fragments(word: str) -> tuple[str, ...]:
    padded = f" {word} "
    starts = range(max(1, len(padded) - _FRAGMENT + 1))
    return tuple(padded[start : start + _FRAGMENT] for start in starts)

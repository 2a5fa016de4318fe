"""How far raters agree: Krippendorff's alpha for nominal data, with a bootstrap interval."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from math import fsum
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

RESAMPLES = 2000
FEWEST_CLUSTERS = 5  # Resampling fewer gives an interval that means nothing.
_BLOCK = 100_000  # Clusters drawn at a time, which bounds memory.

Unit = Sequence[Hashable]  # The values that raters gave one thing. None is a blank.


class Agreement(NamedTuple):
    units: int
    percent: float
    alpha: float | None  # None if every value is the same, when chance cannot be estimated.
    alpha_low: float | None
    alpha_high: float | None


def agreement(clusters: Iterable[Iterable[Unit]]) -> Agreement | None:
    """Measure agreement over units with two or more values; None if there are none.

    The 95% interval resamples whole clusters, as one standard's pairs are not independent.
    """
    pairable = [units for units in map(_pairable, clusters) if units]
    if not pairable:
        return None
    values = sorted({value for units in pairable for unit in units for value in unit}, key=str)
    # Sorted, so that the interval does not depend on the clusters' order.
    tallies = np.array(sorted(_tally(units, values) for units in pairable))
    total = tallies.sum(axis=0)
    percent = round(float(100 * (1 - total[0] / total[1:].sum())), 6)
    low, high = _interval(tallies)
    return Agreement(sum(map(len, pairable)), percent, _number(_alpha(total)), low, high)


def _pairable(units: Iterable[Unit]) -> list[Unit]:
    given = ([value for value in unit if value is not None] for unit in units)
    return [unit for unit in given if len(unit) > 1]


def _tally(units: Sequence[Unit], values: Sequence[Hashable]) -> list[float]:
    """Return the off-diagonal sum of the coincidence matrix, then how often each value occurs."""
    unlike = fsum((len(unit) ** 2 - sum(map(unit.count, unit))) / (len(unit) - 1) for unit in units)
    counts = Counter(value for unit in units for value in unit)
    return [unlike, *(counts[value] for value in values)]


def _alpha(tallies: NDArray[np.float64]) -> NDArray[np.float64]:
    unlike, counts = tallies[..., 0], tallies[..., 1:]
    n = counts.sum(axis=-1)
    with np.errstate(invalid="ignore"):
        return np.asarray(1 - (n - 1) * unlike / (n**2 - (counts**2).sum(axis=-1)))


def _interval(tallies: NDArray[np.float64]) -> tuple[float | None, float | None]:
    clusters = len(tallies)
    if clusters < FEWEST_CLUSTERS:
        return None, None
    random = np.random.default_rng(0)
    blocks = np.array_split(
        np.arange(RESAMPLES), min(RESAMPLES, 1 + RESAMPLES * clusters // _BLOCK)
    )
    draws = (random.integers(clusters, size=(len(block), clusters)) for block in blocks)
    alphas = np.concatenate([_alpha(tallies[drawn].sum(axis=1)) for drawn in draws])
    if np.isnan(alphas).all():
        return None, None
    low, high = np.nanpercentile(alphas, [2.5, 97.5])
    return _number(low), _number(high)


def _number(value: NDArray[np.float64]) -> float | None:
    return None if np.isnan(value) else round(float(value), 6)

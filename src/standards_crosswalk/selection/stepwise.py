"""Picks by forward selection with positive coefficients and no intercept."""

import numpy as np
from numpy.typing import NDArray

from standards_crosswalk.selection.regression import COLLINEAR, dot

MIN_GAIN = 1e-10  # A smaller gain in R² is rounding error.


def stepwise_picks(
    predictors: NDArray[np.float32],
    response: NDArray[np.float32],
    eligible: NDArray[np.bool_],
    *,
    picks: int,
) -> tuple[NDArray[np.intp], NDArray[np.float64]]:
    """Return up to `picks` eligible rows in order of entry, and the gain in R² from each.

    Each step enters the row that raises R² most among those that leave every coefficient of the
    refitted model positive. Of equals, the first row enters.
    """
    candidates = np.flatnonzero(eligible)
    rows = np.vstack([predictors[candidates], response], dtype=np.float64)
    steps = min(picks, len(candidates))
    # Each row is regressed on the picks so far. The response is the last row.
    loadings = np.zeros((len(rows), steps))  # On the picks, made orthonormal.
    slopes = np.zeros((len(rows), steps))  # On the picks as they are.
    squares = dot(rows, rows)  # Of each row's residual.
    products = dot(rows, rows[-1])  # Of each row's residual with the response's.
    total, floors = squares[-1], COLLINEAR * squares

    chosen, gains = [], []
    for step in range(steps):
        entering = products / np.where(squares > floors, squares, np.inf)
        refitted = slopes[-1, :step] - entering[:, None] * slopes[:, :step]
        allowed = (entering > 0) & (refitted > 0).all(axis=1)
        explained = (allowed * entering * products)[:-1]
        best = explained.argmax()
        if explained[best] <= MIN_GAIN * total:
            break
        chosen.append(best)
        gains.append(explained[best] / total)

        shared = dot(rows, rows[best]) - dot(loadings, loadings[best])
        slope = shared / squares[best]
        loadings[:, step] = shared / np.sqrt(squares[best])
        slopes -= np.outer(slope, slopes[best])
        slopes[:, step] = slope
        products -= slope * products[best]
        squares -= slope * shared
    return candidates[chosen], np.array(gains, dtype=np.float64)

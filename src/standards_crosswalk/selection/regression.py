"""Hierarchical least squares with no intercept."""

import numpy as np
from numpy.typing import NDArray

# A row with less than this share of its sum of squares left unexplained by the rows before it is
# collinear with them. Rounding to float32 leaves about 1e-15.
COLLINEAR = 1e-10


def dot(rows: NDArray[np.float64], vector: NDArray[np.float64]) -> NDArray[np.float64]:
    """Return `rows @ vector` without BLAS, whose rounding varies with its number of threads."""
    products: NDArray[np.float64] = np.einsum("...i,...i->...", rows, vector)
    return products


def hierarchical_r2(
    predictors: NDArray[np.float32], response: NDArray[np.float32]
) -> NDArray[np.float64]:
    """Return the uncentred R², 1 − RSS / Σy², after each row of `predictors` enters in turn.

    A row that is zero, or collinear with those before it, adds nothing.
    """
    rows, target = predictors.astype(np.float64), response.astype(np.float64)
    floors = COLLINEAR * dot(rows, rows)
    explained = np.zeros(len(rows))
    for step, row in enumerate(rows):
        squares = dot(row, row)
        if squares > floors[step]:
            explained[step] = dot(row, target) ** 2 / squares
            later = rows[step + 1 :]
            later -= np.outer(dot(later, row) / squares, row)
    return np.minimum(np.cumsum(explained) / (float(dot(target, target)) or 1.0), 1.0)

"""Picks by random forest: trees are added until the order of the best predictors is settled."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from standards_crosswalk.selection.importance import Forest

FIRST_TREES = 250
GROWTH = 0.2  # Between looks at the standings, it grows by this share, or by FIRST_TREES.
MAX_TREES = 10_000  # As many as VSURF_thres always grows.
TOLERANCE = 0.05  # A rival that is better by less than this share of a pick's importance ties.
SETTLED = 2.5  # Standard errors by which a pick must be known to beat or tie each rival.
BEATEN = 5.0  # Standard errors behind the last pick at which a predictor leaves the race.
BLANK = -1


class Standings(NamedTuple):
    rows: NDArray[np.intp]  # Best first.
    importance: NDArray[np.float64]
    trees: int


def forest_picks(
    predictors: NDArray[np.float32],
    response: NDArray[np.float32],
    eligible: NDArray[np.bool_],
    *,
    picks: int,
    seed: int,
) -> tuple[NDArray[np.intp], NDArray[np.float64]]:
    """Return the eligible rows of highest positive importance, best first, and that importance."""
    standings = race(Forest(predictors, response, seed), np.flatnonzero(eligible), picks)
    return standings.rows, standings.importance


def race(forest: Forest, rows: NDArray[np.intp], picks: int) -> Standings:
    """Grow the forest until the first `picks` of `rows` are settled.

    A blank of no importance runs with them, in the first place of each array. Its rivals must beat
    it to be picked.
    """
    racing = np.array([BLANK, *rows])
    sums, products = np.zeros(len(racing)), np.zeros((len(racing), len(racing)))
    trees = 0
    while True:
        more = min(max(FIRST_TREES, round(GROWTH * trees)), MAX_TREES - trees)
        rises = np.zeros((more, len(racing)))
        rises[:, 1:] = forest.rises(more, racing[1:])
        trees += more
        sums += rises.sum(axis=0)
        products += np.einsum("ti,tj->ij", rises, rises)  # Not BLAS, whose rounding varies.

        importance = sums / trees
        leads = importance[:, None] - importance
        errors = _standard_errors(leads, products / trees, trees)
        order = np.argsort(-importance, kind="stable")
        winners = order[: min(picks, np.count_nonzero(importance > 0))]
        leaders = order[: min(picks, len(winners) + 1)]  # With the blank, if it is placed.
        doubtful = leads + TOLERANCE * importance[:, None] < SETTLED * errors
        if trees == MAX_TREES or not (doubtful & (leads >= 0))[leaders].any():
            return Standings(racing[winners], importance[winners], trees)

        stays = leads[leaders[-1]] <= BEATEN * errors[leaders[-1]]
        stays[0] = True
        racing, sums, products = racing[stays], sums[stays], products[np.ix_(stays, stays)]


def _standard_errors(
    leads: NDArray[np.float64], mean_products: NDArray[np.float64], trees: int
) -> NDArray[np.float64]:
    """Return the standard error of each predictor's lead over each other, paired by tree."""
    squares = mean_products.diagonal()
    variances = squares[:, None] + squares - 2 * mean_products - leads**2
    errors: NDArray[np.float64] = np.sqrt(np.maximum(variances, 0) / (trees - 1))
    return errors

"""Picks by random forest: trees are added until the order of the best predictors is settled."""

import numpy as np
from numpy.typing import NDArray

from standards_crosswalk.selection.trees import Forest

FIRST_TREES = 250
MAX_TREES = 10_000
STANDARD_ERRORS = 3.0
TOLERANCE = 0.05


def forest_picks(
    predictors: NDArray[np.float32],
    response: NDArray[np.float32],
    eligible: NDArray[np.bool_],
    *,
    picks: int,
    seed: int,
) -> tuple[NDArray[np.intp], NDArray[np.float64]]:
    """Return the eligible rows of highest positive importance, best first, and that importance."""
    racing = np.flatnonzero(eligible)
    if not racing.size:
        return racing, np.empty(0)
    forest = Forest(predictors, response, seed)
    rises = forest.grow(FIRST_TREES, racing)
    while True:
        importance = rises.mean(axis=0)
        order = np.argsort(-importance, kind="stable")
        settled = True
        for place, pick in enumerate(order[:picks]):
            leads = rises[:, [pick]] - rises[:, order[place + 1 :]]
            margin = STANDARD_ERRORS * leads.std(axis=0) / np.sqrt(len(rises))
            settled &= bool(np.all(leads.mean(axis=0) - margin >= -TOLERANCE * importance[pick]))
        if settled or len(rises) >= MAX_TREES:
            best = order[:picks][importance[order[:picks]] > 0]
            return racing[best], importance[best]
        rises = np.vstack([rises, forest.grow(len(rises) // 4, racing)])

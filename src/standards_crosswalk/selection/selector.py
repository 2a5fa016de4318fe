"""From a standard's vector and its pool's to its picks: shortlist, select, regress."""

import hashlib
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from standards_crosswalk.config import SelectionSettings
from standards_crosswalk.files import digest
from standards_crosswalk.selection import METHOD_VERSION, SHORTLIST
from standards_crosswalk.selection.memo import Pick
from standards_crosswalk.selection.regression import hierarchical_r2
from standards_crosswalk.selection.stepwise import stepwise_picks


class Shortlist(NamedTuple):
    """What selection sees of the pool, for one standard."""

    vector: NDArray[np.float32]
    similarity: NDArray[np.float64]  # To every distinct text of the pool.
    members: NDArray[np.intp]  # The most similar of those, in the pool's order.
    key: str  # The memo's.


class Selector:
    """Selects from one pool, given a vector for each distinct text, in order of text hash."""

    def __init__(self, pool: Sequence[NDArray[np.float32]], settings: SelectionSettings) -> None:
        self._settings = settings
        self._pool = np.array(pool)
        self._precise_pool = self._pool.astype(np.float64)
        self._digests = np.array([list(_hash(vector)) for vector in pool], dtype=np.uint8)

    def shortlist(self, vector: NDArray[np.float32]) -> Shortlist:
        # Unlike a BLAS product, einsum gives the same bits whatever the pool and core count.
        similarity = np.einsum("ij,j->i", self._precise_pool, vector.astype(np.float64))
        members = np.sort(np.argsort(-similarity, kind="stable")[:SHORTLIST])
        content = _hash(vector.tobytes() + self._digests[members].tobytes()).hex()
        method, picks, seed = self._settings.method, self._settings.picks, self._settings.seed
        key = digest(METHOD_VERSION, method, picks, seed if method == "forest" else None, content)
        return Shortlist(vector, similarity, members, key)

    def select(self, shortlist: Shortlist) -> list[Pick]:
        """Pick among the similar targets; a dissimilar one is a predictor, but never a pick."""
        predictors, response = self._pool[shortlist.members], shortlist.vector
        eligible = shortlist.similarity[shortlist.members] > 0
        count = self._settings.picks
        if self._settings.method == "forest":
            from standards_crosswalk.selection.forest import forest_picks

            seed = int(digest(self._settings.seed, _hash(response).hex())[:16], 16)
            order, importance = forest_picks(predictors, response, eligible, picks=count, seed=seed)
        else:
            order, importance = stepwise_picks(predictors, response, eligible, picks=count)
        r2 = hierarchical_r2(predictors[order], response)
        return list(map(Pick, order.tolist(), importance.tolist(), r2.tolist()))


def _hash(content: bytes | NDArray[np.float32]) -> bytes:
    return hashlib.sha256(content if isinstance(content, bytes) else content.tobytes()).digest()

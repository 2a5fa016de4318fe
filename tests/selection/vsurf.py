"""What R's VSURF gives on the paper's texts, and the rule for agreeing with it."""

from typing import NamedTuple

import numpy as np
from studies import read_csv


class Oracle(NamedTuple):
    sources: np.ndarray  # A vector a row.
    targets: np.ndarray
    picks: np.ndarray  # This and the rest are by R's seed, then by source.
    r2: np.ndarray
    importance: np.ndarray

    def agreement(self, picks):
        """Count the sources whose three picks are VSURF's, in order.

        A target within 5% of the importance of VSURF's pick, over both seeds, counts as that pick.
        """
        importance = self.importance.mean(axis=0)
        ours = np.take_along_axis(importance, np.array(picks), axis=1)
        theirs = -np.sort(-importance)[:, :3]
        return int(np.all(abs(ours - theirs) <= 0.05 * theirs, axis=1).sum())


def read_oracle(folder):
    sources, targets = (
        np.loadtxt(folder / f"{name}.csv", delimiter=",", dtype=np.float32).T
        for name in ("sources", "targets")
    )
    rows = read_csv(folder / "vsurf.csv")

    def columns(prefix, count):
        table = [[row[f"{prefix}_{i + 1}"] for i in range(count)] for row in rows]
        return np.array(table, dtype=float).reshape(-1, len(sources), count)

    picks = columns("pick", 3).astype(int) - 1
    return Oracle(sources, targets, picks, columns("r2", 3), columns("importance", len(targets)))

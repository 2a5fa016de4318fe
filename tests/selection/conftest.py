import csv
from types import SimpleNamespace

import numpy as np
import pytest


@pytest.fixture(scope="session")
def oracle(shared):
    """The paper's texts as vectors (rows), and what R gives on them, by R's seed and source."""
    folder = shared / "oracle"
    sources, targets = (
        np.loadtxt(folder / f"{name}.csv", delimiter=",", dtype=np.float32).T
        for name in ("sources", "targets")
    )
    with (folder / "vsurf.csv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file))

    def columns(prefix, count):
        table = [[row[f"{prefix}_{i + 1}"] for i in range(count)] for row in rows]
        return np.array(table, dtype=float).reshape(-1, len(sources), count)

    return SimpleNamespace(
        sources=sources,
        targets=targets,
        picks=columns("pick", 3).astype(int) - 1,
        r2=columns("r2", 3),
        importance=columns("importance", len(targets)),
    )


@pytest.fixture(scope="session")
def mixture():
    """Make `count` correlated predictors, and a noisy response that weighs the first few."""

    def make(weights, count, cases, seed=0, noise=0.5):
        random = np.random.default_rng(seed)
        predictors = random.standard_normal((count, cases)) + 0.5 * random.standard_normal(cases)
        response = weights @ predictors[: len(weights)] + noise * random.standard_normal(cases)
        return predictors.astype(np.float32), response.astype(np.float32)

    return make

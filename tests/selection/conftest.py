import numpy as np
import pytest
from selection.vsurf import read_oracle


@pytest.fixture(scope="session")
def oracle(shared):
    return read_oracle(shared / "oracle")


@pytest.fixture(scope="session")
def mixture():
    """Make `count` correlated predictors, and a noisy response that weighs the first few."""

    def make(weights, count, cases, seed=0, noise=0.5):
        random = np.random.default_rng(seed)
        predictors = random.standard_normal((count, cases)) + 0.5 * random.standard_normal(cases)
        response = weights @ predictors[: len(weights)] + noise * random.standard_normal(cases)
        return predictors.astype(np.float32), response.astype(np.float32)

    return make

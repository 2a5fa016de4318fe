import numpy as np
import pytest

from standards_crosswalk.review.agreement import agreement

# Krippendorff (2011), "Computing Krippendorff's Alpha-Reliability": four observers, twelve units.
OBSERVERS = ["123321412...", "1233224125.3", ".3332342251.", "12332441251."]
UNITS = [
    [None if value == "." else value for value in unit] for unit in zip(*OBSERVERS, strict=True)
]


def test_alpha_is_that_of_krippendorffs_published_example():
    found = agreement([unit] for unit in UNITS)
    assert found.alpha == pytest.approx(0.743, abs=5e-4)
    assert (found.units, found.percent) == (11, 80)
    assert found.alpha_low < found.alpha < found.alpha_high


def test_the_interval_does_not_depend_on_order():
    assert agreement([unit] for unit in UNITS) == agreement([unit[::-1]] for unit in UNITS[::-1])


def test_the_interval_covers_the_alpha_of_the_population():
    # Each rater gives the true one of two equally likely values 9 times in 10: alpha is 0.8².
    random = np.random.default_rng(0)
    covered = 0
    for _ in range(100):
        values = random.integers(2, size=(60, 3, 1)) ^ (random.random((60, 3, 2)) < 0.1)
        found = agreement(values.tolist())
        covered += found.alpha_low <= 0.64 <= found.alpha_high
    assert 88 <= covered <= 99


def test_what_cannot_be_estimated_is_left_empty():
    assert agreement([[["a"], ["b", None]]]) is None
    assert agreement([[["a", "a"]]] * 9) == (9, 100, None, None, None)
    assert agreement([[["a", "a"], ["b", "b"]]]) == (2, 100, 1, None, None)

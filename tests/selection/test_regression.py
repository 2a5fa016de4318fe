import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from statsmodels.regression.linear_model import OLS

from standards_crosswalk.selection.regression import hierarchical_r2


def test_r2_is_uncentred_and_cumulative():
    axes = np.eye(3, dtype=np.float32)
    assert hierarchical_r2(axes[:2], np.float32([2, 1, 2])) == pytest.approx([4 / 9, 5 / 9])


@given(st.integers(1, 6), st.integers(8, 3072), st.integers(0, 99))
def test_each_step_is_statsmodels_fit_with_no_intercept(mixture, count, cases, seed):
    predictors, response = (array + 1 for array in mixture([1.0], count, cases, seed))
    expected = [
        OLS(response.astype(float), predictors[: step + 1].T.astype(float)).fit().rsquared
        for step in range(count)
    ]
    assert hierarchical_r2(predictors, response) == pytest.approx(expected, abs=1e-10)


def test_r2_is_rs_for_the_papers_standards(oracle):
    for picks, expected in zip(oracle.picks, oracle.r2, strict=True):
        ours = list(map(hierarchical_r2, oracle.targets[picks], oracle.sources))
        assert np.array(ours) == pytest.approx(expected, abs=1e-5)


def test_a_row_that_is_zero_or_collinear_adds_nothing(mixture):
    (a, b, c), response = mixture([1.0, 1.0, 1.0], 3, 100)
    first, second, third = hierarchical_r2(np.array([a, b, c]), response)
    padded = hierarchical_r2(np.array([0 * a, a, a, b, a / 3 - b, c]), response)
    assert padded == pytest.approx([0, first, first, second, second, third], abs=1e-12)


def test_r2_never_passes_one(mixture):
    predictors, response = mixture([1.0], 12, 8)
    for r2 in hierarchical_r2(predictors, response)[7:], hierarchical_r2(predictors, predictors[0]):
        assert np.all((r2 > 1 - 1e-12) & (r2 <= 1))


def test_no_picks_or_a_zero_response_explain_nothing(mixture):
    predictors, response = mixture([1.0], 2, 8)
    assert hierarchical_r2(predictors[:0], response).size == 0
    assert hierarchical_r2(predictors, 0 * response).tolist() == [0, 0]

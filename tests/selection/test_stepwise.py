import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from statsmodels.regression.linear_model import OLS

from standards_crosswalk.selection.stepwise import stepwise_picks


def picked(predictors, response, picks=3):
    predictors, response = np.float32(predictors), np.float32(response)
    return stepwise_picks(predictors, response, np.ones(len(predictors), bool), picks=picks)[0]


def by_refitting(predictors, response, eligible, picks):
    """Fit every candidate model at every step."""
    chosen, r2 = [], [0.0]
    while len(chosen) < picks:
        fits = {
            row: OLS(response.astype(float), predictors[[*chosen, row]].T.astype(float)).fit()
            for row in np.flatnonzero(eligible)
            if row not in chosen
        }
        allowed = {row: fit.rsquared for row, fit in fits.items() if all(fit.params > 0)}
        if not allowed:
            break
        chosen.append(max(allowed, key=allowed.get))
        r2.append(allowed[chosen[-1]])
    return chosen, np.diff(r2)


@settings(max_examples=60)
@given(st.integers(2, 15), st.sampled_from([8, 12, 384]), st.integers(1, 6), st.integers(0, 999))
def test_picks_and_gains_are_those_of_refitting_with_statsmodels(
    mixture, count, cases, picks, seed
):
    data = *mixture([1.0, 0.5], count, cases, seed, noise=1), np.arange(count) % 4 != seed % 8
    rows, gains = stepwise_picks(*data, picks=picks)
    expected_rows, expected_gains = by_refitting(*data, picks)
    assert rows.tolist() == expected_rows
    assert gains == pytest.approx(expected_gains, abs=1e-9)


def test_the_second_pick_is_what_adds_most_rather_than_the_next_most_similar():
    assert picked([[1, 0, 0], [1, 0, 0.1], [0, 1, 0]], [2, 1, 0]).tolist() == [0, 2]


def test_a_row_that_would_turn_an_earlier_coefficient_negative_stays_out():
    # The response is 2.2 × the second row + 1.8 × the third − the first.
    assert picked([[1, 1, 0.1], [1, 0, 0], [0, 1, 0]], [1.2, 0.8, -0.1]).tolist() == [0, 1]


def test_a_row_identical_to_the_response_is_the_only_pick(mixture):
    predictors, _ = mixture([1.0], 10, 384)
    assert picked(predictors, predictors[4]).tolist() == [4]


def test_of_identical_rows_only_the_first_is_picked(mixture):
    predictors, response = mixture([2.0, 1.0], 2, 384)
    assert picked(predictors[[1, 0, 1, 0]], response, picks=9).tolist() == [1, 0]


@pytest.mark.parametrize(
    ("predictors", "response"),
    [([[-1, 0], [0, 1], [0, 0]], [1, 0]), ([[1, 1]], [0, 0]), (np.empty((0, 2)), [1, 0])],
    ids=["opposite, unrelated or zero", "zero response", "no predictors"],
)
def test_what_cannot_be_explained_has_no_picks(predictors, response):
    assert picked(predictors, response).size == 0

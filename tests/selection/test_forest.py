import numpy as np
import pytest

from standards_crosswalk.selection.forest import FIRST_TREES, MAX_TREES, forest_picks, race
from standards_crosswalk.selection.importance import Forest


def picked(predictors, response, picks=3, seed=0):
    eligible = np.ones(len(predictors), bool)
    return forest_picks(predictors, response, eligible, picks=picks, seed=seed)[0].tolist()


class KnownForest:
    """Each tree's rises are normal, with these means."""

    def __init__(self, means, spread, seed=0):
        self.means, self.spread, self.random = np.array(means), spread, np.random.default_rng(seed)
        self.permuted = []

    def rises(self, trees, predictors):
        self.permuted.append(predictors.tolist())
        return self.random.normal(self.means[predictors], self.spread, (trees, len(predictors)))

    def race(self, picks):
        return race(self, np.arange(len(self.means)), picks)


@pytest.mark.parametrize("seed", range(3))
def test_the_picks_are_vsurfs_for_32_of_the_papers_34_standards(oracle, seed):
    picks = [
        picked(oracle.targets, source, seed=100 * seed + row)
        for row, source in enumerate(oracle.sources)
    ]
    assert oracle.agreement(picks) >= 32


def test_that_rule_passes_vsurfs_own_seeds_and_fails_plain_cosine(oracle):
    assert list(map(oracle.agreement, oracle.picks)) == [34, 34]
    assert oracle.agreement(np.argsort(-oracle.sources @ oracle.targets.T)[:, :3]) == 14


def test_a_clear_order_is_settled_at_the_first_look():
    standings = KnownForest([2, 8, 0, 4], spread=1).race(2)
    assert (standings.rows.tolist(), standings.trees) == ([1, 3], FIRST_TREES)
    assert standings.importance == pytest.approx([8, 4], abs=0.2)


def test_only_contenders_are_permuted_after_the_first_look():
    forest = KnownForest([0.1, 1, 0.97, 0.1], spread=1)
    assert forest.race(1).trees > FIRST_TREES
    assert (forest.permuted[0], forest.permuted[-1]) == ([0, 1, 2, 3], [1, 2])


def test_a_tie_is_settled_once_it_is_known_to_be_one():
    def trees(spread):
        return np.median([KnownForest([1, 1], spread, seed).race(1).trees for seed in range(21)])

    assert FIRST_TREES == trees(spread=0.1) < trees(spread=1) < MAX_TREES


def test_the_forest_stops_growing_when_nothing_can_be_settled():
    assert KnownForest([0] * 20, spread=1).race(3).trees == MAX_TREES


def test_a_rival_that_is_better_by_a_tenth_seldom_loses():
    winners = [KnownForest([0.9, 1], 2, seed).race(1).rows[0] for seed in range(300)]
    assert winners.count(0) <= 3


def test_a_weak_predictor_is_not_given_up_on_at_the_first_look():
    results = [KnownForest([5, 0.05], 1, seed).race(2).rows.tolist() for seed in range(100)]
    assert results.count([0, 1]) >= 98


def test_a_predictor_that_does_harm_is_not_picked():
    assert KnownForest([-1, 3, -2], spread=1).race(3).rows.tolist() == [1]


@pytest.mark.parametrize("cases", [256, 384, 3072, 8192])
def test_picks_come_in_order_of_effect(mixture, cases):
    assert picked(*mixture([1.0, 4.0, 2.0], 10, cases, noise=0.1)) == [1, 2, 0]


@pytest.mark.parametrize(("weights", "expected"), [([1.0], [0]), ([1.0, 2.0], [1, 0])])
def test_a_pool_smaller_than_the_picks_is_returned_whole(mixture, weights, expected):
    assert picked(*mixture(weights, len(weights), 384), picks=10) == expected


@pytest.mark.parametrize("cases", [8, 16, 384])
def test_a_predictor_identical_to_the_response_comes_first(mixture, cases):
    predictors, _ = mixture([1.0], 5, cases)
    assert picked(predictors, predictors[3])[0] == 3


def test_constant_predictors_are_never_picked(mixture):
    predictors, response = mixture([1.0], 12, 100)
    predictors[1:] = 0.25
    assert picked(predictors, response) == [0]
    assert picked(predictors[1:], response) == []


def test_a_constant_response_has_no_picks(mixture):
    assert picked(mixture([1.0], 8, 100)[0], np.full(100, 0.1, np.float32)) == []


@pytest.mark.parametrize("cases", [1, 2, 5])
def test_too_few_cases_to_split_give_no_picks(mixture, cases):
    assert picked(*mixture([1.0], 8, cases)) == []


def test_an_ineligible_predictor_is_split_on_but_not_picked(mixture):
    predictors, response = mixture([2.0, 1.0], 2, 384)
    rows, importance = forest_picks(predictors, response, np.array([False, True]), picks=2, seed=0)
    assert rows.tolist() == [1]
    expected = Forest(predictors, response, 0).rises(FIRST_TREES, rows).mean(axis=0)
    assert importance == pytest.approx(expected)


def test_with_nothing_eligible_there_are_no_picks(mixture):
    rows, importance = forest_picks(*mixture([1.0], 3, 50), np.zeros(3, bool), picks=3, seed=0)
    assert rows.size == importance.size == 0


def test_results_do_not_depend_on_memory_layout_or_on_earlier_calls(mixture):
    predictors, response = mixture([1.0, 0.9, 0.8], 20, 128)
    predictors.flags.writeable = response.flags.writeable = False
    results = [
        np.array(forest_picks(rows, response, np.ones(20, bool), picks=3, seed=2**64 - 1))
        for rows in (predictors, np.asfortranarray(predictors))
    ]
    assert results[0].tobytes() == results[1].tobytes()

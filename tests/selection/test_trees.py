import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.ensemble import RandomForestRegressor
from sklearn.tree import DecisionTreeRegressor

from standards_crosswalk.selection.importance import Forest

NOTHING = np.empty(0, np.intp)


def predict(tree, values):
    """Take every case (column) from the root to its leaf."""
    nodes = tree.nodes[np.zeros(values.shape[1], int)]
    while (inner := nodes["left"] > 0).any():
        right = values[nodes["predictor"], np.arange(len(nodes))] > nodes["threshold"]
        nodes[inner] = tree.nodes[(nodes["left"] + right)[inner]]
    return nodes["mean"].astype(float)


def twin_from_scikit_learn(tree):
    sample = np.repeat(np.arange(len(tree.weights)), tree.weights.astype(int))
    twin = DecisionTreeRegressor(min_samples_split=6, random_state=0)
    return twin.fit(tree.values.T[sample], tree.response[sample])


def grown(predictors, response, seed=0):
    forest = Forest(predictors, response, seed)
    forest.rises(2, NOTHING)  # The second tree grows in the room that the first has used.
    return forest.tree


@pytest.mark.parametrize("cases", [8, 9, 31, 100, 384, 3072, 4099])
@pytest.mark.parametrize("count", [1, 2, 6])
@pytest.mark.parametrize("grid", [1, 4096], ids=["tied", "distinct"])
def test_with_every_predictor_a_candidate_the_tree_is_scikit_learns(mixture, cases, count, grid):
    predictors, response = mixture([1.0], count, cases)
    tree = grown(np.round(predictors * grid), response)
    # Two predictors may part a small sample alike and differ on other cases; one cannot.
    compared = tree.values[:, (tree.weights > 0) | (count == 1)]
    expected = twin_from_scikit_learn(tree).predict(compared.T)
    agree = np.isclose(predict(tree, compared), expected, atol=1e-5)
    # Single precision may take the second of two cuts that are as good to six digits.
    assert agree.mean() >= (1 if cases < 1000 else 0.99)


def test_the_sample_is_a_bootstrap_and_each_predictor_is_as_often_a_candidate():
    random = np.random.default_rng(0)
    forest = Forest(np.tile(random.standard_normal(50), (12, 1)), random.standard_normal(50), 0)
    weights, roots = [], []
    for _ in range(3000):
        forest.rises(1, NOTHING)
        weights.append(forest.tree.weights.copy())
        roots.append(forest.tree.nodes["predictor"][0])
    assert set(np.sum(weights, axis=1)) == {50}
    assert np.mean(np.equal(weights, 0), axis=0) == pytest.approx((49 / 50) ** 50, abs=0.035)
    assert np.bincount(roots) == pytest.approx([250] * 12, abs=60)


@settings(max_examples=60)
@given(st.integers(1, 70), st.integers(8, 400), st.sampled_from([1, 4096]), st.integers(0, 99))
def test_detours_give_the_rise_that_predicting_every_case_again_does(
    mixture, count, cases, grid, seed
):
    predictors, response = mixture([1.0], count, cases, seed)
    forest = Forest(np.round(predictors * grid), response, seed)
    rises = forest.rises(2, np.arange(count))[-1]
    tree, outside = forest.tree, np.flatnonzero(forest.tree.weights == 0)
    donors = forest.paths.donors[outside]
    assert sorted(donors) == list(outside)

    def error(values):
        return np.sum((tree.response[outside] - predict(tree, values)) ** 2) / max(len(outside), 1)

    own = tree.values[:, outside]
    for predictor in range(count):
        permuted = own.copy()
        permuted[predictor] = tree.values[predictor, donors]
        assert rises[predictor] == pytest.approx(error(permuted) - error(own), abs=1e-5)


def test_importance_is_that_of_scikit_learns_forest_out_of_bag(mixture):
    predictors, response = mixture([1.0, 0.7, 0.4], 15, 200)
    cases, random = predictors.T, np.random.default_rng(0)
    theirs = []
    for _ in range(800):
        sample = random.integers(len(cases), size=len(cases))
        outside = np.setdiff1d(np.arange(len(cases)), sample)
        # It would carry its own bootstrap as weights, and so count repeats once in a node's size.
        model = RandomForestRegressor(
            1, max_features=6, min_samples_split=6, bootstrap=False, random_state=len(theirs)
        ).fit(cases[sample], response[sample])
        trials = np.tile(cases[outside], (6, 1, 1))  # The last stays as it is.
        for predictor in range(5):
            random.shuffle(trials[predictor, :, predictor])
        predicted = model.predict(np.vstack(trials)).reshape(6, -1)
        errors = np.mean((predicted - response[outside]) ** 2, axis=1)
        theirs.append(errors[:5] - errors[5])
    ours = Forest(predictors, response, 0).rises(20_000, np.arange(5)).mean(axis=0)
    assert np.all(abs(ours - np.mean(theirs, axis=0)) < 3.5 * np.std(theirs, axis=0) / 800**0.5)


def test_importance_is_vsurfs_in_scale_and_in_profile(oracle):
    ours = np.array(
        [Forest(oracle.targets, y, 0).rises(2000, np.arange(49)).mean(0) for y in oracle.sources]
    )
    theirs = oracle.importance.mean(axis=0)
    assert ours.sum() == pytest.approx(theirs.sum(), rel=0.01)
    assert min(np.corrcoef(*pair)[0, 1] for pair in zip(ours, theirs, strict=True)) > 0.98


def test_trees_do_not_depend_on_batches_or_on_what_is_permuted(mixture):
    data = mixture([1.0, 0.5], 10, 100)
    whole = Forest(*data, 7).rises(30, np.arange(10))
    forest = Forest(*data, 7)
    parts = np.vstack([forest.rises(trees, np.array([4, 1])) for trees in (1, 9, 20)])
    assert parts.tobytes() == whole[:, [4, 1]].tobytes()
    assert not np.array_equal(whole, Forest(*data, 8).rises(30, np.arange(10)))

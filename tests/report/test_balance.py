import pytest
from hypothesis import given
from hypothesis import strategies as st

from standards_crosswalk.tables.balance import (
    BALANCE_MARK,
    balance_of_representation,
    porter,
    porter_index,
    webb,
)

POOL = {"n1": "Number", "n2": "Number", "n3": "Number", "g1": "Geometry"}


def test_porters_own_example_gives_seven_tenths():
    x = [0.2, 0.2, 0.1, 0.1, 0.1, 0.1, 0, 0.2, 0]
    y = [0.2, 0, 0.1, 0.1, 0.2, 0, 0.1, 0.2, 0.1]
    assert porter_index(x, y) == pytest.approx(0.70)


@pytest.mark.parametrize(
    ("hits", "balance"),
    [([2, 2, 2], 1), ([5], 1), ([3, 1, 0, 0], 0.75), ([7, 1, 1, 1], 0.55), ([0, 0], None)],
)
def test_balance_is_taken_over_the_statements_that_are_hit(hits, balance):
    assert balance_of_representation(hits) == balance


def test_a_balance_exactly_at_the_mark_meets_it():
    assert balance_of_representation([4, 1]) == BALANCE_MARK


def test_webbs_figures_count_a_link_once_and_only_within_the_pool():
    links = [("a", "n1"), ("a", "n1"), ("b", "n1"), ("c", "n1"), ("c", "n2"), ("c", "elsewhere")]
    assert webb(links, POOL) == [("Geometry", 1, 0, 0, 0, None), ("Number", 3, 2, 4, 2 / 3, 0.75)]


def test_porters_index_counts_each_standard_once_however_many_links_it_has():
    # Number has a half of the standards and three quarters of the pool.
    assert porter([("a", "n1"), ("a", "n2"), ("a", "n3"), ("b", "g1")], POOL) == 0.75


def test_there_is_no_index_without_a_link():
    assert porter([("a", "elsewhere")], POOL) is None


@given(st.lists(st.integers(1, 50), min_size=1, max_size=20), st.integers(2, 5))
def test_balance_follows_webbs_formula_at_any_scale(hits, scale):
    formula = 1 - sum(abs(1 / len(hits) - each / sum(hits)) for each in hits) / 2
    assert balance_of_representation([scale * each for each in hits]) == pytest.approx(formula)

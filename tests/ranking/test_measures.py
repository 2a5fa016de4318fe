from math import inf

import pytest

from standards_crosswalk.evaluation.measures import accuracy, contest, groups, no_match_auc
from standards_crosswalk.evaluation.trials import Answer, Trial
from standards_crosswalk.frameworks.standard import Standard


def trial(*, grade="", in_pool=True, confidence=0.0, **ranks):
    """Return a trial in which each named method puts the link at the given rank."""
    answers = {
        method: Answer(["other"] * (rank - 1) + ["link"], confidence)
        for method, rank in ranks.items()
    }
    return Trial(Standard("s", "text", grade=grade), {"link", "second link"}, in_pool, answers)


def test_the_measures_of_five_ranks():
    measures = accuracy([trial(ours=rank) for rank in (1, 2, 5, 10, 11)], "ours")
    assert {name: estimate.value for name, estimate in measures.items()} == pytest.approx(
        {"first": 0.2, "top 3": 0.4, "top 5": 0.6, "top 10": 0.8, "MRR": 1.8 / 5}
    )


def test_no_method_is_read_past_its_tenth_target():
    assert trial(ours=11).rank("ours") == inf


def test_a_perfect_score_on_few_standards_keeps_a_wide_interval():
    measures = accuracy([trial(ours=1)] * 4, "ours")
    assert measures["first"] == measures["MRR"] == pytest.approx((1, 4 / (4 + 1.96**2), 1), 1e-4)


def test_a_contest_counts_only_disagreements():
    trials = [trial(a=1, b=2)] * 5 + [trial(a=1, b=1), trial(a=3, b=2)] * 9
    assert contest(trials, "a", "b") == pytest.approx((5, 0, 2 / 2**5))
    assert contest(trials, "a", "a") == (0, 0, 1)


def test_the_auc_is_the_share_of_pairs_in_the_right_order():
    matched = [trial(ours=1, confidence=each) for each in (0.9, 0.4)]
    unmatched = [trial(ours=1, confidence=each, in_pool=False) for each in (0.5, 0.1)]
    assert no_match_auc(matched + unmatched, "ours") == 0.75
    assert no_match_auc(matched, "ours") is None


def test_groups_run_from_the_youngest_grade():
    found = groups([trial(grade=grade) for grade in ("10", "", "K", "2", "2")])
    assert [(by, name, len(trials)) for by, name, trials in found] == [
        ("all", "all", 5),
        ("grade", "K", 1),
        ("grade", "2", 2),
        ("grade", "10", 1),
        ("grade", "any", 1),
        ("domain", "any", 5),
    ]

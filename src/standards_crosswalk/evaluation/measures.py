"""How well a method finds people's links, with 95% confidence intervals."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from sklearn.metrics import roc_auc_score
from statsmodels.stats.contingency_tables import mcnemar
from statsmodels.stats.proportion import proportion_confint

from standards_crosswalk.evaluation.trials import DEPTH, Trial
from standards_crosswalk.frameworks.grades import grade_order
from standards_crosswalk.tables.schema import ALL, ANY

_CUTOFFS = {"first": 1, "top 3": 3, "top 5": 5, "top 10": DEPTH}
MEASURES = (*_CUTOFFS, "MRR")


class Estimate(NamedTuple):
    value: float
    low: float
    high: float


class Group(NamedTuple):
    by: str  # "all", "grade" or "domain".
    name: str
    trials: Sequence[Trial]


class Contest(NamedTuple):
    """How often only one of two methods put a link first."""

    wins: int
    losses: int
    p_value: float  # Of McNemar's exact test.


def groups(trials: Sequence[Trial]) -> Iterator[Group]:
    """Yield all the trials, then those of each source grade and of each source domain."""
    yield Group(ALL, ALL, trials)
    for field, order in (("grade", grade_order), ("domain", str)):
        members = defaultdict(list)
        for trial in trials:
            members[getattr(trial.source, field)].append(trial)
        for name in sorted(members, key=order):
            yield Group(field, name or ANY, members[name])


def accuracy(trials: Sequence[Trial], method: str) -> dict[str, Estimate]:
    """Return each of MEASURES, from 0 to 1, with Wilson's interval.

    Nothing between 0 and 1 varies more than a yes or a no of the same mean, so the interval
    is a cautious one for the reciprocal rank, and holds up in the smallest groups.
    """
    ranks = np.array([trial.rank(method) for trial in trials])
    totals = [*(np.sum(ranks <= cutoff) for cutoff in _CUTOFFS.values()), np.sum(1 / ranks)]
    lows, highs = proportion_confint(totals, len(ranks), method="wilson")
    return {
        measure: Estimate(float(total / len(ranks)), float(low), float(high))
        for measure, total, low, high in zip(MEASURES, totals, lows, highs, strict=True)
    }


def no_match_auc(trials: Sequence[Trial], method: str) -> float | None:
    """Return how often a standard with a link in its pool outscores one without, if both occur."""
    matched = [trial.in_pool for trial in trials]
    if len(set(matched)) < 2:
        return None
    return float(roc_auc_score(matched, [trial.answers[method].confidence for trial in trials]))


def contest(trials: Sequence[Trial], method: str, rival: str) -> Contest:
    """Compare two methods standard by standard, which their separate intervals cannot do."""
    firsts = [(trial.rank(method) == 1, trial.rank(rival) == 1) for trial in trials]
    wins, losses = firsts.count((True, False)), firsts.count((False, True))
    return Contest(wins, losses, float(mcnemar([[0, wins], [losses, 0]]).pvalue))

"""The answer in plain sentences: each number, and what it is out of."""

from collections import Counter
from typing import NamedTuple

from standards_crosswalk.frameworks.wording import count, excerpt
from standards_crosswalk.ranking.status import LIKELY, NO_MATCH, UNCERTAIN
from standards_crosswalk.report.crosswalk import Crosswalk
from standards_crosswalk.report.panel import IN_DISPUTE, NOTHING, OUTDATED, Review
from standards_crosswalk.report.scope import Scope
from standards_crosswalk.report.words import (
    are,
    domain_name,
    have,
    out_of,
    percent,
    series,
)
from standards_crosswalk.tables.findings import EMPTY_POOL
from standards_crosswalk.tables.schema import Row


class Point(NamedTuple):
    """A topic, the sentence that sums it up, and the sentences that follow."""

    topic: str
    lead: str
    detail: str = ""

    @property
    def text(self) -> str:
        return f"{self.lead} {self.detail}".strip()


def answer(crosswalk: Crosswalk, scope: Scope) -> list[Point]:
    outside = len(crosswalk.targets) - len(scope.pool) if scope is crosswalk.whole else 0
    panel = _panel(crosswalk.panel[scope]) if crosswalk.panel else None
    points = [matches(scope.statuses), _weight(scope), _gaps(scope, outside), panel]
    return [point for point in points if point]


def matches(statuses: Counter[str]) -> Point:
    total, likely, empty = statuses.total(), statuses[LIKELY], statuses[EMPTY_POOL]
    uncertain, unmatched = statuses[UNCERTAIN], statuses[NO_MATCH]
    reason = "there is no target for that subject and grade"
    if empty == total:
        return Point("Matches", f"{count(total, 'standard')} could not be compared: {reason}.")
    rest = _those_there(
        (uncertain, f"{uncertain:,} {are(uncertain)} uncertain"),
        (unmatched, f"{unmatched:,} {have(unmatched)} no match that the computer could find"),
        (empty, f"{empty:,} could not be compared, because {reason}"),
    )
    lead = f"{out_of(likely, total, 'standard')} {have(likely)} a likely match."
    opening = "The other" if total - likely in (uncertain, unmatched, empty) else "Of the rest,"
    return Point("Matches", lead, rest and f"{opening} {rest}.")


def _weight(scope: Scope) -> Point | None:
    domains = scope.domains["target"]
    if len(domains) < 2 or not domains[0]["weight"]:
        return None
    heaviest = domains[0]
    lightest = min(domains[1:], key=lambda row: row["emphasis"] - row["share"])
    detail = f"No domain gets more. It holds {percent(heaviest['share'])} of the targets."
    if lightest["share"] - lightest["emphasis"] >= 0.01:
        detail += (
            f" {_quoted(lightest['domain'])} holds {percent(lightest['share'])} of them, "
            f"but gets {percent(lightest['emphasis'])} of the weight."
        )
    return Point(
        "Weight",
        f"{percent(heaviest['emphasis'])} of the matches’ weight "
        f"falls in {_quoted(heaviest['domain'])}.",
        detail,
    )


def _gaps(scope: Scope, outside: int) -> Point | None:
    if not scope.pool:
        return None
    unreached = len(scope.unreached)
    lead = (
        f"{out_of(unreached, len(scope.pool), 'target')} {are(unreached)} reached by no standard."
    )
    doubtful = [row for row in scope.standards if row["status"] in (UNCERTAIN, NO_MATCH)]
    details = []
    if outside:
        details.append(
            f"Another {outside:,} {are(outside)} outside the grades and subjects compared."
        )
    if where := _commonest_domain(scope.unreached, scope.domains["target"]):
        details.append(f"The largest gap is in {where} targets unreached.")
    if where := _commonest_domain(doubtful, scope.domains["source"]):
        details.append(f"Among standards, the largest gap is in {where} lacking a likely match.")
    return Point(
        "Gaps", lead if unreached else "Every target compared is reached.", " ".join(details)
    )


def _panel(review: Review) -> Point | None:
    if not review.scope.pool:
        return None
    total, linked = len(review.scope.standards), len(review.linked)
    nothing, disputed, stale = (review.outcomes[each] for each in (NOTHING, IN_DISPUTE, OUTDATED))
    details = [f"It has finished {review.finished:,} of the {total:,}."]
    if nothing:
        details.append(f"It found that nothing matches {count(nothing, 'standard')}.")
    if unsettled := _those_there(
        (disputed, f"{count(disputed, 'pair')} {are(disputed)} disputed"),
        (stale, f"{count(stale, 'decision')} {are(stale)} stale after a revision"),
    ):
        details.append(f"{unsettled}.")
    lead = f"The panel has confirmed a match for {out_of(linked, total, 'standard')}."
    return Point("Panel", lead, " ".join(details))


def _those_there(*clauses: tuple[int, str]) -> str:
    """Join the clauses whose number is not zero."""
    return series([clause for number, clause in clauses if number])


def _commonest_domain(statements: list[Row], domains: list[Row]) -> str:
    """Return the domain that holds the most of the statements, with how many of its own."""
    if not statements or len(domains) < 2:
        return ""
    counts = Counter(statement["domain"] for statement in statements)
    row = max(domains, key=lambda row: (counts[row["domain"]], -row["count"]))
    return f"{_quoted(row['domain'])}, with {counts[row['domain']]:,} of {row['count']:,}"


def _quoted(domain: str) -> str:
    return f"“{excerpt(domain_name(domain), 70)}”"

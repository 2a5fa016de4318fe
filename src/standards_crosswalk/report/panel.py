"""What a panel's decisions add up to, in the whole of a crosswalk or in a part."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cached_property

from standards_crosswalk.report.scope import Balance, Scope
from standards_crosswalk.review.relations import (
    AGREED,
    DISPUTED,
    NOTHING_MATCHES,
    SETTLED,
    STALE,
    STATUSES,
    is_confirmed_link,
)
from standards_crosswalk.tables.results import Results
from standards_crosswalk.tables.schema import Row

CONFIRMED, NOTHING, IN_DISPUTE, OUTDATED, REJECTED = OUTCOMES = (
    "Confirmed link",
    "Nothing matches",
    "Disputed",
    "Stale",
    "Not a match",
)
UNLINKED = "No confirmed link"
WHOLE_PANEL = "Whole panel"
TOP = 5

_MEASURES = {"match": "Match or not", "relation": "Which relation"}


def outcome(ruling: Row) -> str:
    """Put a row of `reviewed` under one of `OUTCOMES`."""
    if is_confirmed_link(ruling["relation"], ruling["status"]):
        return CONFIRMED
    if ruling["status"] in SETTLED:
        return NOTHING if ruling["relation"] == NOTHING_MATCHES else REJECTED
    return {DISPUTED: IN_DISPUTE, STALE: OUTDATED}[ruling["status"]]


@dataclass(frozen=True)
class Review:
    """The rulings and the progress in one scope."""

    scope: Scope
    rulings: list[Row]
    progress: list[Row]

    @cached_property
    def outcomes(self) -> Counter[str]:
        return Counter(ruling["outcome"] for ruling in self.rulings)

    @cached_property
    def links(self) -> list[Row]:
        return [ruling for ruling in self.rulings if ruling["outcome"] == CONFIRMED]

    @property
    def relations(self) -> list[tuple[str, int]]:
        """How many confirmed links are of each relation, the commonest first."""
        return Counter(link["relation"] for link in self.links).most_common()

    @property
    def single_votes(self) -> int:
        """How many confirmed links rest on one panelist's word."""
        return sum(link["status"] == AGREED and link["judges"] == 1 for link in self.links)

    @cached_property
    def linked(self) -> dict[str, set[str]]:
        """The targets confirmed for each standard that has any."""
        targets = defaultdict(set)
        for link in self.links:
            targets[link["source_id"]].add(link["target_id"])
        return dict(targets)

    @cached_property
    def unlinked_targets(self) -> set[str]:
        return self.scope.pool.keys() - {link["target_id"] for link in self.links}

    @cached_property
    def panelists(self) -> dict[str, Counter[str]]:
        """Each panelist's progress, by name, after the whole panel's under an empty name."""
        sums: dict[str, Counter[str]] = {"": Counter()}
        for row in sorted(self.progress, key=lambda row: row["panelist"]):
            counts = {column: row[column] for column in ("started", "finished", *STATUSES)}
            sums.setdefault(row["panelist"], Counter()).update(counts)
        return sums

    @property
    def finished(self) -> int:
        return self.panelists[""]["finished"]

    @property
    def complete(self) -> bool:
        """Whether every standard that has a pool is finished."""
        return self.finished >= sum(len(cell.standards) for cell in self.scope.cells if cell.pool)

    def found_within(self, top: int) -> int:
        """Count the linked standards with a confirmed target among their first candidates."""
        return sum(
            any(each["target_id"] in targets for each in standard["candidates"][:top])
            for standard in self.scope.standards
            if (targets := self.linked.get(standard["id"]))
        )

    @cached_property
    def balance(self) -> Balance:
        return self.scope.balance([(link["source_id"], link["target_id"]) for link in self.links])


class Panel:
    """A crosswalk's `reviewed`, `progress` and `agreement` tables."""

    def __init__(self, results: Results, whole: Scope) -> None:
        self.rulings: list[Row] = [
            row | {"outcome": outcome(row)} for row in results.rows("reviewed")
        ]
        self.agreement: list[Row] = [
            row | {"question": _MEASURES[row["measure"]], "who": _pair_name(row)}
            for row in results.rows("agreement")
        ]
        progress = results.rows("progress")
        self._by_cell = [_by_cell(self.rulings), _by_cell(progress)]
        # Only the whole holds the rulings on a grade that the source no longer has.
        self.whole = Review(whole, self.rulings, progress)
        self._reviews = {whole: self.whole}
        self._outcomes: dict[tuple[str, str], set[str]] = defaultdict(set)
        for ruling in self.rulings:
            for side in ("source", "target"):
                if side not in ruling["removed"]:
                    self._outcomes[side, ruling[f"{side}_id"]].add(ruling["outcome"])

    def findings(self, statement: Row) -> list[str]:
        """Say where a standard or a target stands with the panel, the weightiest finding first."""
        outcomes = self._outcomes[statement["side"], statement["id"]] - {REJECTED}
        findings = [outcome for outcome in OUTCOMES if outcome in outcomes]
        return findings if CONFIRMED in findings else [*findings, UNLINKED]

    def __getitem__(self, scope: Scope) -> Review:
        if scope not in self._reviews:
            rulings, progress = (
                [row for cell in scope.cells for row in rows[cell.subject, cell.grade]]
                for rows in self._by_cell
            )
            self._reviews[scope] = Review(scope, rulings, progress)
        return self._reviews[scope]


def _by_cell(rows: list[Row]) -> dict[tuple[str, str], list[Row]]:
    cells = defaultdict(list)
    for row in rows:
        cells[row["subject"], row["grade"]].append(row)
    return cells


def _pair_name(row: Row) -> str:
    return f"{row['panelist_a']} and {row['panelist_b']}" if row["panelist_a"] else WHOLE_PANEL

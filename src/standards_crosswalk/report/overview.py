"""A study of several crosswalks, summed by crosswalk, subject and grade."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from standards_crosswalk.frameworks.wording import count
from standards_crosswalk.ranking.status import LIKELY
from standards_crosswalk.report import words
from standards_crosswalk.report.answer import Point, matches
from standards_crosswalk.report.crosswalk import framework_names
from standards_crosswalk.review.relations import is_confirmed_link
from standards_crosswalk.tables.results import Results
from standards_crosswalk.tables.schema import ALL, Row

FOLDER = "crosswalks"


@dataclass
class Summary:
    """One crosswalk, in a line."""

    name: str
    source: str
    target: str
    # Statuses of standards, by subject and grade.
    cells: dict[tuple[str, str], Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    reach: Counter[str] = field(default_factory=Counter)
    weights: dict[str, float] = field(default_factory=lambda: defaultdict(float))  # Target side.
    finished: int = 0
    links: int = 0

    @property
    def title(self) -> str:
        return f"{self.source} to {self.target}"

    @property
    def statuses(self) -> Counter[str]:
        return sum(self.cells.values(), Counter())

    @property
    def subjects(self) -> dict[str, dict[str, Counter[str]]]:
        subjects: dict[str, dict[str, Counter[str]]] = defaultdict(dict)
        for (subject, grade), statuses in self.cells.items():
            subjects[subject][grade] = statuses
        return subjects

    @property
    def unreached(self) -> int:
        return self.reach[words.UNREACHED]

    @property
    def pool(self) -> int:
        return self.reach[words.REACHED] + self.unreached

    @property
    def heaviest(self) -> tuple[str, float | None]:
        """The target domain with the most weight, and its share."""
        if not (total := sum(self.weights.values())):
            return "", None
        domain = max(self.weights, key=self.weights.__getitem__)
        return words.domain_name(domain), self.weights[domain] / total


class Overview:
    """What the overview's page and workbook are both made from. It reads no text and no pick."""

    def __init__(self, results: Results) -> None:
        self.provenance = results.provenance
        self.title = self.provenance["report"]["title"] or "Crosswalks of this study"
        summaries = {
            name: Summary(name, *framework_names(self.provenance, name))
            for name in self.provenance["crosswalks"]
        }
        cells = _tally(results["standards"], "crosswalk", "subject", "grade", "status")
        for name, subject, grade, status, number in cells:
            summaries[name].cells[subject, grade][status] = number
        for name, status, number in _tally(results["coverage"], "crosswalk", "status"):
            summaries[name].reach[words.REACH[status]] += number
        domains = results["domains"]
        totals = domains.filter(pc.equal(domains["grade"], ALL))
        self.domains: list[Row] = totals.to_pylist()
        for row in self.domains:
            if row["side"] == "target":
                summaries[row["crosswalk"]].weights[row["domain"]] += row["weight"]
        rulings = _tally(results["reviewed"], "crosswalk", "relation", "status")
        for name, relation, status, number in rulings:
            summaries[name].links += number * is_confirmed_link(relation, status)
        for row in results.rows("progress"):
            summaries[row["crosswalk"]].finished += 0 if row["panelist"] else row["finished"]
        self.summaries = list(summaries.values())
        self.statuses = sum((summary.statuses for summary in self.summaries), Counter[str]())
        self.reviewed = bool(len(results["reviewed"]))

    @property
    def answer(self) -> list[Point]:
        points = [matches(self.statuses), self._spread(), self._gaps()]
        return [*points, self._panel()] if self.reviewed else points

    def _spread(self) -> Point:
        def likely(summary: Summary) -> float:
            return summary.statuses[LIKELY] / summary.statuses.total()

        weakest, strongest = min(self.summaries, key=likely), max(self.summaries, key=likely)
        low, high = (words.percent(likely(each)) for each in (weakest, strongest))
        if low == high:
            lead = f"In each crosswalk, {low} of the standards have a likely match."
            return Point("Spread", lead)
        return Point(
            "Spread",
            f"By crosswalk, {low} to {high} of the standards have a likely match.",
            f"The share is lowest from {weakest.title}, and highest from {strongest.title}.",
        )

    def _gaps(self) -> Point:
        widest = max(self.summaries, key=lambda summary: summary.unreached / summary.pool)
        if not widest.unreached:
            return Point("Gaps", "Every crosswalk reaches every target that it compares.")
        return Point(
            "Gaps",
            f"The largest gap is from {widest.title}.",
            f"There, {words.out_of(widest.unreached, widest.pool, 'target')} "
            f"{words.are(widest.unreached)} reached by no standard.",
        )

    def _panel(self) -> Point:
        finished = sum(summary.finished for summary in self.summaries)
        links = sum(summary.links for summary in self.summaries)
        return Point(
            "Panel",
            f"The panel has finished {words.out_of(finished, self.statuses.total(), 'standard')}.",
            f"It has confirmed {count(links, 'link')}.",
        )


def _tally(table: pa.Table, *columns: str) -> Iterator[tuple[Any, ...]]:
    """Yield each distinct combination of the columns' values, in order, and then its count."""
    combinations = Counter(zip(*(table[name].to_pylist() for name in columns), strict=True))
    return ((*values, number) for values, number in combinations.items())

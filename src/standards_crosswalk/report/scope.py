"""A part of a crosswalk that the report sums up: one cell, one subject, or the whole."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from statistics import fmean
from typing import NamedTuple

from standards_crosswalk.report import words
from standards_crosswalk.tables.aggregate import domain_rows
from standards_crosswalk.tables.balance import DomainBalance, Link, porter, webb
from standards_crosswalk.tables.schema import ALL, Row


@dataclass(eq=False)
class Cell:
    """The standards of one subject and grade, and their pool."""

    subject: str
    grade: str
    standards: list[Row] = field(default_factory=list)  # Of `Crosswalk.standards`.
    pool: list[Row] = field(default_factory=list)  # Of `Crosswalk.targets`.
    usage: list[Row] = field(default_factory=list)  # Of the `targets` table.


class Balance(NamedTuple):
    domains: list[DomainBalance]
    porter: float | None


@dataclass(frozen=True, eq=False)
class Scope:
    """Some cells, with their sums. The subject, the grade or both may be `ALL`."""

    subject: str
    grade: str
    cells: Sequence[Cell]

    @property
    def name(self) -> str:
        return words.cell_name(self.subject, self.grade)

    @property
    def anchor(self) -> str:
        return words.anchor(self.subject, self.grade)

    @cached_property
    def standards(self) -> list[Row]:
        return [standard for cell in self.cells for standard in cell.standards]

    @cached_property
    def pool(self) -> dict[str, Row]:
        return {target["id"]: target for cell in self.cells for target in cell.pool}

    @cached_property
    def statuses(self) -> Counter[str]:
        return Counter(standard["status"] for standard in self.standards)

    @cached_property
    def unreached(self) -> list[Row]:
        """The targets of the pool that no standard reaches, of this scope or any other."""
        return [target for target in self.pool.values() if target["reach"] == words.UNREACHED]

    @cached_property
    def reach_by_grade(self) -> dict[tuple[str, str], Counter[str]]:
        """How many of the pool's targets are overused, unreached and so on, by their own cell."""
        counts: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
        for target in sorted(self.pool.values(), key=lambda target: target["index"]):
            counts[target["subject"], target["grade"]][target["reach"]] += 1
        return dict(counts)

    @property
    def mean_r2(self) -> float | None:
        values = [standard["r2"] for standard in self.standards if standard["r2"] is not None]
        return fmean(values) if values else None

    @cached_property
    def domains(self) -> dict[str, list[Row]]:
        """The paper's Table 2 by side, heaviest first, with each domain's share of statements."""
        rows = domain_rows(self.standards, (row for cell in self.cells for row in cell.usage))
        sizes = {"source": len(self.standards), "target": len(self.pool)}
        unreached = Counter(("target", target["domain"]) for target in self.unreached)
        sides: dict[str, list[Row]] = {side: [] for side in sizes}
        for row in sorted(rows, key=lambda row: -row["weight"]):
            row["emphasis"], row["share"] = row["percent"] / 100, row["count"] / sizes[row["side"]]
            row["unreached"] = unreached[row["side"], row["domain"]]
            sides[row["side"]].append(row)
        return sides

    @cached_property
    def flows(self) -> dict[tuple[str, str], float]:
        """The share of the weight that runs from each source domain to each target domain."""
        weights: dict[tuple[str, str], float] = defaultdict(float)
        for standard in self.standards:
            for pick in standard["picks"]:
                target = self.pool[pick["target_id"]]
                weights[standard["domain"], target["domain"]] += pick["unique_r2"]
        total = sum(weights.values())
        return {pair: weight / total for pair, weight in weights.items() if weight > 0}

    @cached_property
    def provisional(self) -> Balance:
        """The balance of the picks. A pick also hits the targets that share its wording."""
        return self.balance(
            [
                (standard["id"], target)
                for standard in self.standards
                for pick in standard["picks"]
                for target in (pick["target_id"], *pick["twins"])
            ]
        )

    def balance(self, links: Sequence[Link]) -> Balance:
        """Return Webb's and Porter's figures for links into this scope's pool."""
        pool = {target["id"]: target["domain"] for target in self.pool.values()}
        return Balance(webb(links, pool), porter(links, pool))


def scopes_of(cells: Sequence[Cell]) -> list[Scope]:
    """Return the whole first, then each subject before its cells. No scope is given twice."""
    subjects = defaultdict(list)
    for cell in cells:
        subjects[cell.subject].append(cell)
    scopes = [Scope(ALL, ALL, cells)] if len(subjects) > 1 else []
    for subject, its_cells in subjects.items():
        if len(its_cells) > 1:
            scopes.append(Scope(subject, ALL, its_cells))
        scopes += [Scope(subject, cell.grade, [cell]) for cell in its_cells]
    return scopes

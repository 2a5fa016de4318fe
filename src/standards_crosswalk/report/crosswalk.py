"""One crosswalk's tables, joined to their texts."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from standards_crosswalk.report import words
from standards_crosswalk.report.panel import Panel
from standards_crosswalk.report.scope import Cell, scopes_of
from standards_crosswalk.tables.results import Results
from standards_crosswalk.tables.schema import Row

# An overused target has at least this many picks, and this many times its even share of them.
OVERUSE_PICKS = 5
OVERUSE_FACTOR = 3


def framework_names(provenance: Mapping[str, Any], crosswalk: str) -> tuple[str, str]:
    """Return the source's and the target's own titles, or else their names in the study."""
    keys = [provenance["crosswalks"][crosswalk][side] for side in ("source", "target")]
    source, target = (provenance["frameworks"][key]["title"] or key for key in keys)
    return source, target


class Crosswalk:
    """What a page and a workbook are both made from.

    A standard is its rows of `statements` and `standards`, with its `picks` and `candidates`.
    A target is its rows of `statements` and `coverage`, with its `reach`. Each has an `index`.
    """

    def __init__(self, results: Results, *, alone: bool) -> None:
        self.results, self.provenance, self.alone = results, results.provenance, alone
        (self.name,) = self.provenance["crosswalks"]
        self.source, self.target = framework_names(self.provenance, self.name)
        self.study_title: str | None = self.provenance["report"]["title"]
        self.title = (alone and self.study_title) or f"{self.source} to {self.target}"

        statements = {(row["side"], row["id"]): row for row in results.rows("statements")}
        self.standards: dict[str, Row]
        self.targets: dict[str, Row]
        self.standards, self.targets = (
            {
                row[f"{side}_id"]: statements[side, row[f"{side}_id"]] | row | {"index": index}
                for index, row in enumerate(results.rows(table))
            }
            for side, table in (("source", "standards"), ("target", "coverage"))
        )
        self.cells = self._cells()
        self._join_suggestions()
        self._rate_targets()
        self.scopes = scopes_of(self.cells)
        self.whole = self.scopes[0]
        self.panel = Panel(results, self.whole) if len(results["reviewed"]) else None

    def judged(self, ruling: Row, side: str) -> Row | None:
        """Return a ruling's source or target, unless it was removed: its id may be another's."""
        statements = self.standards if side == "source" else self.targets
        return None if side in ruling["removed"] else statements.get(ruling[f"{side}_id"])

    def _cells(self) -> list[Cell]:
        cells: dict[tuple[str, str], Cell] = {}
        for standard in self.standards.values():
            place = standard["subject"], standard["grade"]
            cells.setdefault(place, Cell(*place)).standards.append(standard)
        for row in self.results.rows("targets"):
            cell = cells[row["subject"], row["grade"]]
            cell.usage.append(row)
            cell.pool.append(self.targets[row["target_id"]])
        return list(cells.values())

    def _join_suggestions(self) -> None:
        for standard in self.standards.values():
            standard.update(picks=[], candidates=[])
        for table, key in (("matches", "picks"), ("candidates", "candidates")):
            for row in self.results.rows(table):
                self.standards[row["source_id"]][key].append(row)
        # An id may hold the separator of `twin_ids`, so twins are found again by their wording.
        for cell in self.cells:
            alike: dict[str, list[Row]] = defaultdict(list)
            for target in cell.pool:
                alike[target["text"]].append(target)
            for pick in (pick for standard in cell.standards for pick in standard["picks"]):
                picked = self.targets[pick["target_id"]]
                pick["twins"] = [twin["id"] for twin in alike[picked["text"]] if twin is not picked]

    def _rate_targets(self) -> None:
        even_share: dict[str, float] = defaultdict(float)
        for cell in self.cells:
            picks = sum(row["times_picked"] for row in cell.usage)
            for target in cell.pool:
                even_share[target["id"]] += picks / len(cell.pool)
        for target in self.targets.values():
            least = max(OVERUSE_PICKS, OVERUSE_FACTOR * even_share[target["id"]])
            overused = target["times_picked"] >= least
            target["reach"] = words.OVERUSED if overused else words.REACH[target["status"]]

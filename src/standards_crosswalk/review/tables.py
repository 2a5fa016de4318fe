"""The three result tables that come from a panel's decisions. docs/review.md describes them."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import combinations

import pyarrow as pa

from standards_crosswalk.review.agreement import agreement
from standards_crosswalk.review.catalog import Catalog, CellKey
from standards_crosswalk.review.decisions import Decision
from standards_crosswalk.review.opinions import Panel
from standards_crosswalk.review.relations import DISPUTED, LINKED, STALE, STATUSES, is_link
from standards_crosswalk.review.verdicts import Verdict, by_name, verdicts_on, verdicts_on_removed
from standards_crosswalk.tables.schema import ALL, Row, schema, to_table

WHOLE_PANEL = ""
_TEXT, _COUNT, _NUMBER = pa.string(), pa.int64(), pa.float64()
_PROGRESS = ("standards", "started", "finished", *STATUSES)
# The value that each measure sees in a vote. None is no value.
_MEASURES: dict[str, Callable[[str], str | bool | None]] = {
    "relation": lambda relation: None if relation == LINKED else relation,
    "match": is_link,
}

REVIEW_SCHEMAS = {
    "reviewed": schema(
        **dict.fromkeys(["source_id", "target_id", "relation", "status"], _TEXT),
        judges=_COUNT,
        **dict.fromkeys(["panelists", "adjudicator", "comments"], _TEXT),
        **dict.fromkeys(["source_change", "target_change", "removed"], _TEXT),
    ),
    "progress": schema(panelist=_TEXT, **dict.fromkeys(_PROGRESS, _COUNT)),
    "agreement": schema(
        **dict.fromkeys(["measure", "panelist_a", "panelist_b"], _TEXT),
        pairs=_COUNT,
        **dict.fromkeys(["percent", "alpha", "alpha_low", "alpha_high"], _NUMBER),
    ),
}

Verdicts = Mapping[str, Sequence[Verdict]]  # By source id.


def review_tables(
    crosswalk: str, tables: Mapping[str, pa.Table], decisions: Sequence[Decision]
) -> dict[str, pa.Table]:
    """Return `reviewed`, `progress` and `agreement`, given one crosswalk's merged tables."""
    rows: dict[str, list[Row]] = {name: [] for name in REVIEW_SCHEMAS}
    if decisions := [each for each in decisions if each.crosswalk == crosswalk]:
        panel = Panel(Catalog.from_tables(tables), decisions)
        verdicts = {id: verdicts_on(panel, id) for id in panel.catalog.sources}
        reviewed = [*(v for each in verdicts.values() for v in each), *verdicts_on_removed(panel)]
        rows["reviewed"] += map(_reviewed_row, reviewed)
        rows["progress"] += _progress_rows(panel, verdicts, reviewed)
        rows["agreement"] += _agreement_rows(verdicts)
    return {
        name: to_table(({"crosswalk": crosswalk} | row for row in rows[name]), columns)
        for name, columns in REVIEW_SCHEMAS.items()
    }


def _place(cell: CellKey) -> Row:
    return {"subject": cell[0], "grade": cell[1]}


def _reviewed_row(verdict: Verdict) -> Row:
    return {
        **verdict._asdict(),
        **_place(verdict.cell),
        "judges": len(verdict.votes),
        "panelists": by_name(verdict.votes),
        "comments": by_name(verdict.comments),
    }


def _progress_rows(panel: Panel, verdicts: Verdicts, reviewed: Sequence[Verdict]) -> Iterator[Row]:
    cells: dict[CellKey, dict[str, Counter[str]]] = defaultdict(lambda: defaultdict(Counter))
    for source in panel.catalog.sources.values():
        counts, opinions = cells[source.cell], panel.opinions(source.id)
        for name, opinion in opinions.items():
            counts[name].update(started=int(bool(opinion.current)), finished=int(opinion.finished))
        statuses = {verdict.status for verdict in verdicts[source.id]}
        finished = any(opinion.finished for opinion in opinions.values())
        counts[WHOLE_PANEL].update(
            standards=1,
            started=int(bool(statuses - {STALE})),
            finished=int(finished and statuses.isdisjoint([DISPUTED, STALE])),
        )
    for verdict in reviewed:
        for name in (WHOLE_PANEL, *verdict.votes):
            cells[verdict.cell][name][verdict.status] += 1
    for cell, counts in cells.items():
        for name in sorted(counts):
            numbers = {column: counts[name][column] for column in _PROGRESS}
            numbers["standards"] = counts[WHOLE_PANEL]["standards"]
            yield _place(cell) | {"panelist": name} | numbers


def _agreement_rows(verdicts: Verdicts) -> Iterator[Row]:
    subjects = defaultdict(list)
    for of_standard in verdicts.values():
        if votes := [each.votes for each in of_standard if each.target_id and each.status != STALE]:
            subjects[of_standard[0].cell[0]].append(votes)
    for subject, standards in subjects.items():
        names = sorted({name for pairs in standards for votes in pairs for name in votes})
        groups = {(WHOLE_PANEL, WHOLE_PANEL): names} | {
            two: list(two) for two in combinations(names, 2)
        }
        for measure, value in _MEASURES.items():
            for (a, b), raters in groups.items():
                found = agreement(
                    ([value(votes[name]) for name in raters if name in votes] for votes in pairs)
                    for pairs in standards
                )
                if found:
                    who = {"measure": measure, "panelist_a": a, "panelist_b": b}
                    yield _place((subject, ALL)) | who | {"pairs": found.units} | found._asdict()

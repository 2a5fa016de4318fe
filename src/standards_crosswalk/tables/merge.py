"""One crosswalk's tables, from the findings for its standards."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from math import fsum
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from standards_crosswalk.frameworks.standard import Standard
from standards_crosswalk.plan.cells import Cell
from standards_crosswalk.tables.aggregate import domain_rows
from standards_crosswalk.tables.findings import EMPTY_POOL, Finding
from standards_crosswalk.tables.schema import ALL, ANY, SCHEMAS, Row, to_table

Findings = Mapping[str, Finding]  # By source id; a standard with an empty pool has none.
SEPARATOR = "; "


def merge_tables(
    crosswalk: str, cells: Sequence[Cell], targets: Sequence[Standard], findings: Findings
) -> dict[str, pa.Table]:
    """Return every table of `SCHEMAS`, with rows in the order of `cells` and `targets`."""
    tables: dict[str, list[Row]] = {name: [] for name in SCHEMAS}

    def add(name: str, subject: str, grade: str, rows: list[Row]) -> None:
        place = {"crosswalk": crosswalk, "subject": subject or ANY, "grade": grade or ANY}
        tables[name] += [place | row for row in rows]

    order = {target.id: index for index, target in enumerate(targets)}
    for subject, its_cells in groupby(cells, lambda cell: cell.subject):
        standards, pools = [], []
        for cell in its_cells:
            rows = _cell_rows(cell, findings, order)
            for name in rows:
                add(name, subject, cell.grade, rows[name])
            standards += rows["standards"]
            pools += rows["targets"]
        add("domains", subject, ALL, domain_rows(standards, pools))

    for target, row in zip(targets, _coverage(targets, cells, findings), strict=True):
        add("coverage", target.subject, target.grade, [row])
    sources = [source for cell in cells for source in cell.sources]
    for side, statements in (("source", sources), ("target", targets)):
        for each in statements:
            fields = each._asdict() | {"side": side}
            add("statements", fields.pop("subject"), fields.pop("grade"), [fields])
    return {name: to_table(rows, SCHEMAS[name]) for name, rows in tables.items()}


class _Gain(NamedTuple):
    """One pick's rise in R², credited to its target."""

    target_id: str
    weight: float


def _gains(finding: Finding) -> Iterator[_Gain]:
    before = 0.0
    for match in finding["matches"]:
        yield _Gain(match["target_id"], match["r2"] - before)
        before = match["r2"]


def _cell_rows(cell: Cell, findings: Findings, order: Mapping[str, int]) -> dict[str, list[Row]]:
    rows: dict[str, list[Row]] = defaultdict(list)
    columns = np.argsort([order[target.id] for target in cell.pool])
    gains = defaultdict(list)
    for source in cell.sources:
        key = {"source_id": source.id}
        if not cell.pool:
            rows["standards"].append(
                key | {"domain": source.domain, "r2": None, "status": EMPTY_POOL}
            )
            continue
        finding = findings[source.id]
        rows["standards"].append(key | {"domain": source.domain} | _outcome(finding))
        for step, (match, gain) in enumerate(zip(finding["matches"], _gains(finding), strict=True)):
            twins = SEPARATOR.join(match["twin_ids"])
            rows["matches"].append(
                {**key, **match, "step": step + 1, "unique_r2": gain.weight, "twin_ids": twins}
            )
            gains[gain.target_id].append(gain.weight)
        rows["candidates"] += [
            {**key, "rank": rank, "target_id": target_id, "score": score, "similarity": similarity}
            for rank, (target_id, score, similarity) in enumerate(finding["candidates"], start=1)
        ]
        percents = np.frombuffer(bytes.fromhex(finding["similarities"]), dtype=np.int8)
        rows["similarities"].append({**key, "percents": percents[columns].tobytes()})
    rows["targets"] = [_usage(cell.pool[index], gains) for index in columns]
    rows["domains"] = domain_rows(rows["standards"], rows["targets"])
    return rows


def _outcome(finding: Finding) -> Row:
    r2 = [match["r2"] for match in finding["matches"]] or [0.0]
    return {
        "r2": r2[-1],
        "increase": r2[-1] - r2[0],
        "match_strength": finding["match_strength"],
        "status": finding["status"],
    }


def _usage(target: Standard, gains: Mapping[str, list[float]]) -> Row:
    its_gains = gains.get(target.id, [])
    return {
        "target_id": target.id,
        "domain": target.domain,
        "times_picked": len(its_gains),
        "weight": fsum(its_gains),
    }


def _coverage(targets: Sequence[Standard], cells: Sequence[Cell], findings: Findings) -> list[Row]:
    gains = defaultdict(list)
    grades: dict[str, dict[str, None]] = defaultdict(dict)  # Of the sources that reach a target.
    for cell in cells:
        for finding in (findings[source.id] for source in cell.sources if cell.pool):
            for match, gain in zip(finding["matches"], _gains(finding), strict=True):
                gains[gain.target_id].append(gain.weight)
                for target_id in (gain.target_id, *match["twin_ids"]):
                    grades[target_id][cell.grade or ANY] = None
    # Each status overrides the weaker ones before it.
    status = {target.id: "not picked" for cell in cells for target in cell.pool}
    status |= dict.fromkeys(grades, "twin picked") | dict.fromkeys(gains, "picked")
    return [
        _usage(target, gains)
        | {
            "source_grades": SEPARATOR.join(grades.get(target.id, ())),
            "status": status.get(target.id, "not compared"),
        }
        for target in targets
    ]

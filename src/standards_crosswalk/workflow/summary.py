"""The closing summary, as a researcher reads it in the terminal."""

from collections.abc import Mapping, Sequence
from itertools import groupby
from pathlib import Path
from typing import Any

from tabulate import tabulate

from standards_crosswalk.frameworks.wording import count
from standards_crosswalk.ranking.status import STATUSES
from standards_crosswalk.tables.findings import EMPTY_POOL

_STATUSES = (*STATUSES, EMPTY_POOL)
_MOST_DOMAIN_ROWS = 60


def describe(summary: Mapping[str, Any], study: Path = Path()) -> str:
    domains, statuses = summary["domains"], summary["statuses"]
    blocks = []
    if len(domains) <= _MOST_DOMAIN_ROWS:
        for (crosswalk, subject), rows in groupby(
            domains, lambda r: (r["crosswalk"], r["subject"])
        ):
            blocks.append(f"{crosswalk}, {subject}\n{_domain_table(list(rows))}")
    blocks.append(_status_table(statuses))

    empty = sum(counts.get(EMPTY_POOL, 0) for counts in statuses.values())
    notices = list(summary["notices"])
    if empty:
        notices.append(
            f"{count(empty, 'standard')} had an empty pool: no target of the same subject in a "
            "grade within scope; set 'grades' on the crosswalk to widen it"
        )
    blocks.append("\n".join(f"notice: {notice}" for notice in notices))

    selected = summary["standards_selected"]
    results = study / "results"
    blocks.append(
        f"Embedded {count(summary['texts_embedded'], 'text')} and selected for "
        f"{count(selected, 'standard')}; reused the picks of "
        f"{summary['standards'] - empty - selected:,}.\n"
        "These figures measure likeness of wording; whether content aligns is for experts to say.\n"
        f"Report: {results / 'report.html'} and {results / 'report.xlsx'}\n"
        f"Tables: {results / '*.csv'} and {results / '*.parquet'}"
    )
    return "\n\n".join(filter(None, blocks))


def _domain_table(rows: Sequence[Mapping[str, Any]]) -> str:
    cells = [
        (r["side"], r["domain"] or "(none)", r["count"], r["weight"], r["percent"], r["mean_r2"])
        for r in rows
    ]
    return tabulate(
        cells,
        headers=["side", "domain", "count", "weight", "percent", "mean R²"],
        floatfmt=["", "", "", ".2f", ".1f", ".2f"],
        disable_numparse=[1],
        maxcolwidths=[None, 48],
    )


def _status_table(statuses: Mapping[str, Mapping[str, int]]) -> str:
    cells = [
        (name, sum(counts.values()), *(counts.get(status, 0) for status in _STATUSES))
        for name, counts in statuses.items()
    ]
    return tabulate(cells, headers=["crosswalk", "standards", *_STATUSES], intfmt=",")

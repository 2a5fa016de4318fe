"""The columns of each result table."""

from collections.abc import Iterable, Mapping
from typing import Any

import pyarrow as pa

Row = dict[str, Any]

ANY = "any"  # Stands for a missing subject or grade.
ALL = "all"  # The grade of a subject's totals.

_TEXT, _COUNT, _NUMBER = pa.string(), pa.int64(), pa.float64()


def schema(**columns: pa.DataType) -> pa.Schema:
    """Return a table's schema: the three columns that all tables start with, then its own."""
    return pa.schema({"crosswalk": _TEXT, "subject": _TEXT, "grade": _TEXT} | columns)


SCHEMAS = {
    "matches": schema(
        source_id=_TEXT,
        step=_COUNT,
        target_id=_TEXT,
        importance=_NUMBER,
        similarity=_NUMBER,
        r2=_NUMBER,
        unique_r2=_NUMBER,
        twin_ids=_TEXT,
    ),
    "standards": schema(
        source_id=_TEXT,
        domain=_TEXT,
        r2=_NUMBER,
        increase=_NUMBER,
        match_strength=_NUMBER,
        status=_TEXT,
    ),
    "candidates": schema(
        source_id=_TEXT, rank=_COUNT, target_id=_TEXT, score=_NUMBER, similarity=_NUMBER
    ),
    "domains": schema(
        side=_TEXT, domain=_TEXT, count=_COUNT, weight=_NUMBER, percent=_NUMBER, mean_r2=_NUMBER
    ),
    "targets": schema(target_id=_TEXT, domain=_TEXT, times_picked=_COUNT, weight=_NUMBER),
    "coverage": schema(
        target_id=_TEXT,
        domain=_TEXT,
        times_picked=_COUNT,
        weight=_NUMBER,
        source_grades=_TEXT,
        status=_TEXT,
    ),
    "statements": schema(
        side=_TEXT,
        id=_TEXT,
        text=_TEXT,
        domain=_TEXT,
        context=_TEXT,
        official_text=_TEXT,
        guid=_TEXT,
        uri=_TEXT,
    ),
    # A signed byte of percent for each target of the cell, in the order of `targets`.
    "similarities": schema(source_id=_TEXT, percents=pa.binary()),
}

# Only the reports read these, so they are not written to results/.
UNPUBLISHED = frozenset({"similarities"})


def to_table(rows: Iterable[Mapping[str, object]], columns: pa.Schema) -> pa.Table:
    return pa.Table.from_pylist(list(rows), schema=columns)

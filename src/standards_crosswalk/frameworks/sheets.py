"""CSV files and workbooks, as rows of text cells."""

import csv
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from standards_crosswalk.errors import CrosswalkError
from standards_crosswalk.spreadsheet import unescape_formula


class Sheet(NamedTuple):
    name: str
    rows: list[list[str]]


def read_sheets(path: Path) -> list[Sheet]:
    """Return a file's sheets; `rows[i]` is the sheet's row i + 1."""
    if path.suffix == ".xlsx":
        from openpyxl import load_workbook

        return [
            Sheet(s.title, [["" if c is None else str(c) for c in r] for r in s.values])
            for s in load_workbook(path, data_only=True)
        ]
    with path.open(encoding="utf-8-sig", newline="") as file:
        return [Sheet("", [[unescape_formula(cell) for cell in row] for row in csv.reader(file)])]


def read_records(
    path: Path, required: Mapping[str, Sequence[str]], optional: Mapping[str, Sequence[str]] = {}
) -> list[tuple[str, dict[str, str]]]:
    """Return a small table's rows, each with its place. An absent optional field is empty."""
    header, *rows = read_sheets(path)[0].rows
    fields = {**required, **optional}
    columns = {f: i for f, names in fields.items() for i, h in enumerate(header) if h in names}
    if missing := required.keys() - columns.keys():
        raise CrosswalkError(f"{path}: no '{min(missing)}' column; add one")
    return [
        (f"{path}, line {n}", {f: row[columns[f]] if f in columns else "" for f in fields})
        for n, row in enumerate(rows, start=2)
        if any(row)
    ]

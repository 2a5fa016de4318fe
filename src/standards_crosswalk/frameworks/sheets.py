"""CSV files and workbooks as rows of text, and users' small tables as records."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from standards_crosswalk.errors import CrosswalkError
from standards_crosswalk.frameworks.cells import (
    HEADER_SEARCH_ROWS,
    IsHeader,
    Sheet,
    cell_at,
    is_damaged,
    name_key,
)
from standards_crosswalk.frameworks.contents import decode, is_workbook, read_bytes
from standards_crosswalk.frameworks.delimited import read_delimited
from standards_crosswalk.frameworks.standard import normalize
from standards_crosswalk.frameworks.wording import listing

__all__ = ["Sheet", "read_records", "read_sheets"]


def read_sheets(
    path: Path, *, name: str | None = None, is_header: IsHeader = lambda _: False
) -> list[Sheet]:
    """Return a workbook's sheets, or a CSV file as one sheet, within the size limits.

    Messages call the file `name`. `is_header` knows column names, to tell a CSV's separator.
    """
    name = name or str(path)
    content = read_bytes(path, name)
    if is_workbook(content, name):
        from standards_crosswalk.frameworks.workbook import read_workbook

        return read_workbook(content, name)
    return [read_delimited(decode(content, name), name, is_header)]


def read_records(
    path: Path,
    required: Mapping[str, Sequence[str]],
    optional: Mapping[str, Sequence[str]] = {},
    *,
    name: str | None = None,
) -> list[tuple[str, dict[str, str]]]:
    """Return the rows of every sheet that has the required columns, each with its place.

    Each field lists the headers that it accepts, best first. An absent optional field is empty.
    """
    name = name or str(path)
    fields = {
        field: [name_key(header) for header in [*headers, field]]
        for field, headers in {**required, **optional}.items()
    }
    known = {key for keys in fields.values() for key in keys}
    sheets = read_sheets(path, name=name, is_header=lambda cell: name_key(cell) in known)
    headers = [(sheet, *_best_header(sheet, fields)) for sheet in sheets if sheet.rows]
    headers = [header for header in headers if not header[0].hidden]
    tables = [header for header in headers if required.keys() <= header[2].keys()]
    if not tables:
        found: list[str] = []
        columns: dict[str, int] = {}
        if headers:
            sheet, row, columns = max(headers, key=lambda header: len(header[2]))
            found = sheet.rows[row]
        missing = next(field for field in required if field not in columns)
        raise CrosswalkError(
            f"{name}: no '{missing}' column (found: {listing(found, 12) or 'nothing'}); "
            f"the header must name {', '.join(required)}"
        )
    return [
        (place, dict.fromkeys(fields, "") | record)
        for table in tables
        for place, record in _records(*table, required)
    ]


def _best_header(sheet: Sheet, fields: Mapping[str, list[str]]) -> tuple[int, dict[str, int]]:
    def columns(row: list[str]) -> dict[str, int]:
        present = [name_key(cell) for cell in row]
        return {
            field: present.index(key)
            for field, keys in fields.items()
            for key in reversed(keys)
            if key in present
        }

    candidates = enumerate(map(columns, sheet.rows[:HEADER_SEARCH_ROWS]))
    return max(candidates, key=lambda candidate: len(candidate[1]))


def _records(
    sheet: Sheet, header: int, columns: Mapping[str, int], required: Mapping[str, object]
) -> list[tuple[str, dict[str, str]]]:
    body = [number for number in range(header + 1, len(sheet.rows)) if any(sheet.rows[number])]
    sheet.check_widths(body, header)
    records = []
    for number in body:
        row = sheet.rows[number]
        record = {field: normalize(cell_at(row, column)) for field, column in columns.items()}
        if any(record.values()) and row != sheet.rows[header]:
            for field in required:
                if is_damaged(record[field], is_code=True):
                    raise sheet.damage(number, columns[field])
            records.append((sheet.place(number), record))
    return records

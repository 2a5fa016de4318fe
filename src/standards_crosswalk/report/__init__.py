"""Reports for people who never open a terminal: a page and a workbook."""

import io
from collections.abc import Iterator
from datetime import datetime
from html import escape

import xlsxwriter

from standards_crosswalk.tables.results import Results


def crosswalk_files(results: Results, *, alone: bool) -> Iterator[tuple[str, bytes]]:
    """Yield the name in results/ and the content of one crosswalk's page and workbook."""
    (name,) = results.provenance["crosswalks"]
    yield from _files("report" if alone else f"crosswalks/{name}", results)


def overview_files(results: Results) -> Iterator[tuple[str, bytes]]:
    """Yield the page and workbook that lead to those of a study's several crosswalks."""
    yield from _files("report", results)


def _files(stem: str, results: Results) -> Iterator[tuple[str, bytes]]:
    rows = [results["domains"].column_names, *(row.values() for row in results.rows("domains"))]
    body = "".join("<tr>" + "".join(f"<td>{escape(str(cell))}" for cell in row) for row in rows)
    yield f"{stem}.html", f"<!doctype html><meta charset=utf-8><table>{body}</table>".encode()
    out = io.BytesIO()
    with xlsxwriter.Workbook(out, {"in_memory": True, "strings_to_formulas": False}) as book:
        book.set_properties({"created": datetime(2000, 1, 1)})
        sheet = book.add_worksheet("Domains")
        for number, row in enumerate(rows):
            sheet.write_row(number, 0, row)
    yield f"{stem}.xlsx", out.getvalue()

"""Writing tables as an Excel workbook, within Excel's limits and with text kept as text."""

import io
from collections.abc import Iterable, Sequence
from datetime import datetime
from itertools import chain, count, islice
from math import ceil
from typing import Any, NamedTuple

import xlsxwriter

MOST_ROWS = 1_048_576 - 1  # Below a sheet's header. More rows go on in a further sheet.
LONGEST_CELL = 32_767  # In UTF-16 units.
_CUT = " … [cut to fit Excel; the page has the whole text]"
_NAVY = "#16385c"
_LABEL_WIDTH, _PROSE_WIDTH = 22, 110
_LINE_HEIGHT, _TALLEST_ROW = 15, 409
_RULED: dict[str, object] = {"border": 1, "border_color": "#d9dfe6"}

CODE, TEXT, LINK, WHOLE, DECIMAL, PERCENT = "code", "text", "link", "whole", "decimal", "percent"
_FORMATS: dict[str, dict[str, object]] = {
    CODE: _RULED | {"num_format": "@", "text_wrap": True},
    TEXT: _RULED | {"text_wrap": True},
    LINK: _RULED | {"text_wrap": True, "font_color": "#1b5c9c", "underline": True},
    WHOLE: _RULED | {"num_format": "#,##0", "align": "center"},
    DECIMAL: _RULED | {"num_format": "0.00", "align": "center"},
    PERCENT: _RULED | {"num_format": "0%", "align": "center"},
    "header": {"bold": True, "font_color": "white", "bg_color": _NAVY, "text_wrap": True},
    "title": {"bold": True, "font_size": 18, "font_color": _NAVY},
    "heading": {"bold": True, "font_size": 13, "font_color": _NAVY, "bottom": 1},
    "prose": {"text_wrap": True},
    "label": {"bold": True, "text_wrap": True},
}


class Column(NamedTuple):
    """A cell of a `LINK` column is the path of another file, from this one's folder."""

    header: str
    kind: str = TEXT
    width: int = 12


class Sheet(NamedTuple):
    name: str
    about: str
    columns: Sequence[Column]
    rows: Iterable[Sequence[Any]]  # None is an empty cell.


Section = tuple[str, Sequence[tuple[str, str]]]  # A heading, over labels and their texts.


def workbook_bytes(title: str, summary: Sequence[Section], sheets: Sequence[Sheet]) -> bytes:
    """Return a workbook that opens on a summary. Equal contents give equal bytes."""
    out = io.BytesIO()
    with xlsxwriter.Workbook(out, {"in_memory": True}) as book:
        book.set_properties({"created": datetime(2000, 1, 1)})
        formats = {
            kind: book.add_format(each | {"valign": "top"}) for kind, each in _FORMATS.items()
        }
        _write_summary(book.add_worksheet("Summary"), title, summary, formats)
        for sheet in sheets:
            rows = iter(sheet.rows)
            _write_table(book.add_worksheet(sheet.name), sheet, islice(rows, MOST_ROWS), formats)
            for part, first in zip(count(2), rows):
                more = chain([first], islice(rows, MOST_ROWS - 1))
                _write_table(book.add_worksheet(f"{sheet.name} {part}"), sheet, more, formats)
    return out.getvalue()


def _write_summary(page: Any, title: str, summary: Sequence[Section], formats: Any) -> None:
    page.hide_gridlines(2)
    _fit_to_paper(page)
    page.set_column(0, 0, _LABEL_WIDTH)
    page.set_column(1, 1, _PROSE_WIDTH)
    page.set_row(0, 30)
    _write_text(page, 0, 0, title, formats["title"])
    row = 0
    for heading, entries in summary:
        row += 2
        page.set_row(row, 20)
        page.write_row(row, 0, [heading, None], formats["heading"])
        for label, text in entries:
            row += 1
            _write_text(page, row, 0, label, formats["label"])
            _write_text(page, row, 1, text, formats["prose"])
            _fit_row(page, row, max(len(label) / _LABEL_WIDTH, len(text) / _PROSE_WIDTH))


def _write_table(page: Any, sheet: Sheet, rows: Iterable[Sequence[Any]], formats: Any) -> None:
    columns = [
        (at, each.kind, each.width, formats[each.kind]) for at, each in enumerate(sheet.columns)
    ]
    last, filled = 0, set()
    for last, row in enumerate(rows, start=1):
        lines = 0.1
        for (at, kind, width, style), value in zip(columns, row, strict=True):
            if value is None or value == "":
                page.write_blank(last, at, None, style)
                continue
            filled.add(at)
            if not isinstance(value, str):
                page.write_number(last, at, value, style)
                continue
            lines = max(lines, len(value) / width)
            if kind == LINK:
                page.write_url(last, at, f"external:{value}", style, value)
            else:
                _write_text(page, last, at, value, style)
        _fit_row(page, last, lines)
    for at, column in enumerate(sheet.columns):
        page.write_string(0, at, column.header, formats["header"])
        page.set_column(at, at, column.width, options={"hidden": last and at not in filled})
    # A line more than the headers need leaves room for the filters' buttons.
    _fit_row(page, 0, 1 + max(len(each.header) / each.width for each in sheet.columns))
    page.hide_gridlines(2)
    page.freeze_panes(1, 0)
    page.autofilter(0, 0, last, len(columns) - 1)
    page.ignore_errors({"number_stored_as_text": "A1:XFD1048576"})
    page.repeat_rows(0)
    _fit_to_paper(page)


def _write_text(page: Any, row: int, column: int, text: str, style: Any) -> None:
    if len(text) > LONGEST_CELL // 2 and len(units := text.encode("utf-16-le")) > 2 * LONGEST_CELL:
        text = units[: 2 * (LONGEST_CELL - len(_CUT))].decode("utf-16-le", "ignore") + _CUT
    page.write_string(row, column, text, style)


def _fit_row(page: Any, row: int, lines: float) -> None:
    """Set a height for wrapped text, which LibreOffice does not work out for itself."""
    page.set_row(row, min(_LINE_HEIGHT * ceil(lines * 1.05) + 3, _TALLEST_ROW))


def _fit_to_paper(page: Any) -> None:
    page.set_landscape()
    page.fit_to_pages(1, 0)

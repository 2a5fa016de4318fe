"""Finding the table on a sheet: its header, and the columns below it."""

import re
from collections.abc import Sequence
from itertools import zip_longest

from standards_crosswalk.config import FrameworkSettings
from standards_crosswalk.errors import CrosswalkError
from standards_crosswalk.frameworks.cells import HEADER_SEARCH_ROWS, IsHeader, Sheet, name_key
from standards_crosswalk.frameworks.contents import MAX_CELLS, check_limit
from standards_crosswalk.frameworks.grades import grade_named_in
from standards_crosswalk.frameworks.tabular.headers import TEXT_MEANINGS, distinct_headers, meaning

_DOTTED_CODE = re.compile(
    r"(?=.*\d)(?![A-Za-z]{4,}\.\d$)[\w-]+\.\w\S*"
)  # 4.NF.1, but not Standard.1.
_HEADER_DEPTH = 3  # Rows of group names may stand directly above the header.


def header_test(settings: FrameworkSettings) -> IsHeader:
    """Return a test for the column names that are usual, or that the settings give."""
    given = {key for name in [*settings.columns.values(), *settings.where] for key in _keys(name)}
    return lambda cell: bool(meaning(cell)) or name_key(cell) in given


class Table:
    """The filled rows below a sheet's likeliest header, by column."""

    def __init__(self, sheet: Sheet, settings: FrameworkSettings) -> None:
        self.sheet = sheet
        top = _header_row(sheet.rows[:HEADER_SEARCH_ROWS], settings)
        self.names_text = top is not None
        if top is None:
            top = _likeliest_row(sheet.rows[:HEADER_SEARCH_ROWS])
        self.top, names = _whole_header(sheet.rows, top, header_test(settings))
        self.titles = [cell for row in sheet.rows[: self.top] for cell in row if cell]
        self.headers = distinct_headers(names)
        self.layout = frozenset(map(name_key, filter(None, names)))
        self.body = self._body(names)
        check_limit(len(names) * len(self.body), MAX_CELLS, "cells", sheet.place(self.top))
        columns = list(zip_longest(*map(sheet.rows.__getitem__, self.body), fillvalue=""))
        self._columns = dict(zip(map(name_key, self.headers), columns, strict=False))

    def column(self, header: str) -> Sequence[str]:
        """Return the body's cells under a header."""
        return self._columns.get(name_key(header)) or [""] * len(self.body)

    def row(self, row: int) -> dict[str, str]:
        """Return the filled cells of one of the body's rows, by header."""
        cells = zip(self.headers, self.sheet.rows[self.body[row]], strict=False)
        return {header: cell for header, cell in cells if cell}

    def position(self, header: str) -> int:
        """Return a column's place on the sheet, counted from 0."""
        return [name_key(each) for each in self.headers].index(name_key(header))

    def check(self) -> None:
        """Refuse rows that do not fit the header."""
        self.sheet.check_widths(self.body, self.top)
        names = set(filter(meaning, self.headers))
        for number in self.body:
            if len(names.intersection(self.sheet.rows[number])) > max(1, len(names) / 2):
                raise CrosswalkError(
                    f"{self.sheet.place(number)}: a second header, with other columns than the "
                    "first; give the two tables the same columns, or a sheet each"
                )

    def _body(self, header: list[str]) -> list[int]:
        """Leave out blank rows, and the header as it is printed again on each page."""
        names = [name.casefold().rstrip("*") for name in header]

        def is_header(row: list[str]) -> bool:
            pairs = zip_longest(row, names, fillvalue="")
            return all(cell.casefold().rstrip("*") == name for cell, name in pairs)

        rows = enumerate(self.sheet.rows[self.top + 1 :], start=self.top + 1)
        return [number for number, row in rows if any(row) and not is_header(row)]


def _keys(name: str | None) -> set[str]:
    return set(map(name_key, [name, *name.split("+")])) if name else set()


def _header_row(rows: Sequence[list[str]], settings: FrameworkSettings) -> int | None:
    """Return the row that names the text's column and the most others."""
    is_header, text_keys = header_test(settings), _keys(settings.columns.get("text"))

    def is_text(name: str) -> bool:
        return name_key(name) in text_keys if text_keys else meaning(name) in TEXT_MEANINGS

    best, most = None, 0
    for number, row in enumerate(rows):
        if best is not None and most > 1 and number > best + _HEADER_DEPTH:
            break
        names = set(filter(is_header, row))
        if len(names) > most and any(map(is_text, names)):
            # A title such as "Science Standards" stands alone above wider rows.
            is_title = _filled(row) == 1 and max(map(_filled, rows[number : number + 10])) > 1
            is_standard = any(map(_DOTTED_CODE.fullmatch, row))
            if text_keys or not (is_title or is_standard):
                best, most = number, len(names)
    return best


def _likeliest_row(rows: Sequence[list[str]]) -> int:
    """Return the row that looks most like a header, for a message to quote."""

    def merit(number: int) -> tuple[int, int]:
        words = (cell for cell in rows[number] if not cell.isdecimal())
        names = {meaning(cell) or grade_named_in(cell) for cell in words} - {""}
        return len(names) if len(names) > 1 else 0, _filled(rows[number])

    return max(range(len(rows)), key=merit)


def _whole_header(rows: list[list[str]], top: int, is_header: IsHeader) -> tuple[int, list[str]]:
    """Join a header of two rows, where Code and Description stand below Standard."""
    for last in (top + 1, top):
        pair = rows[last - 1 : last + 1] if last else []
        are_names = (_filled(row) > 1 and all(map(is_header, filter(None, row))) for row in pair)
        if len(pair) == 2 and all(are_names) and not all(pair[1]):
            return last, [lower or upper for upper, lower in zip_longest(*pair, fillvalue="")]
    return top, rows[top]


def _filled(row: Sequence[str]) -> int:
    return sum(map(bool, row))

"""Sheets of text cells, whatever they were read from."""

import datetime
import re
import unicodedata
from collections.abc import Callable, Sequence
from functools import lru_cache
from statistics import median_low
from typing import NamedTuple, TypeAlias

from standards_crosswalk.errors import CrosswalkError

HEADER_SEARCH_ROWS = 100
LONGEST_HEADER = 200

IsHeader: TypeAlias = Callable[[str], bool]

_MONTH = "(Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)"
_DATE = re.compile(
    rf"(19|20)\d\d-\d\d-\d\d([ T][\d:.]+)?|\d\d?/\d\d?/([2-9]\d|\d{{4}})( [\d:]+)?|\d\d:\d\d:\d\d"
    rf"|\d\d\.\d\d\.(19|20)\d\d|\d\d?(-|\. ){_MONTH}(-\d\d+)?|{_MONTH}-\d\d"
)
_DAY_NUMBER = re.compile(r"[34]\d{4}")  # A date, once its format is gone.
_CODE = re.compile(r"[\w(]\S*|(?!.*[a-z]{2})[\w.-]+( [\w.()+-]*[\w)][.*]?){1,2}")
_SAMPLE = 2000
_ERRORS = {"#N/A", "#REF!", "#NAME?", "#VALUE!", "#DIV/0!", "#NUM!", "#NULL!", "#SPILL!"}


class Sheet(NamedTuple):
    """Rows of stripped text, not all of one length. In a workbook, `rows[i]` is row i + 1."""

    name: str  # Empty for a CSV file.
    rows: list[list[str]]
    numbers: Sequence[int]  # The line or row on which each row starts.
    prefix: str  # What stands before that number in a message.
    hidden: bool = False

    def place(self, row: int, column: int | None = None) -> str:
        """Say where `rows[row]` is, or one of its cells."""
        place = f"{self.prefix} {self.numbers[row]}"
        if column is None:
            return place
        letters = column_letters(column)
        return f"{place}, cell {letters}{row + 1}" if self.name else f"{place}, column {letters}"

    def damage(self, row: int, column: int) -> CrosswalkError:
        """Return the error for a cell that `is_damaged`."""
        place, cell = self.place(row, column), self.rows[row][column]
        if cell in _ERRORS:
            return CrosswalkError(f"{place}: {cell} is a spreadsheet error; type the value again")
        return CrosswalkError(
            f"{place}: a spreadsheet has turned this value into a date ({cell}); "
            "format the column as Text and type the value again"
        )

    def check_widths(self, body: Sequence[int], header: int) -> None:
        """Refuse a CSV row that runs past its header, as one with a bare separator does."""
        if self.name or not body:
            return
        width = len(self.rows[header])
        usual = max(width, median_low(len(self.rows[row]) for row in body))
        for row in body:
            if len(self.rows[row]) > usual or any(self.rows[row][width:]):
                raise CrosswalkError(
                    f"{self.place(row)}: {len(self.rows[row])} cells under a header of {width}; "
                    "put text that holds the separator in double quotes"
                )


def is_damaged(cell: str, *, is_code: bool, is_grade: bool = False) -> bool:
    """Tell a formula's error, and a code or grade that a spreadsheet has made a date of."""
    return bool(
        cell in _ERRORS
        or (is_code and _DATE.fullmatch(cell))
        or (is_grade and _DAY_NUMBER.fullmatch(cell))
    )


def looks_like_code(cell: str) -> bool:
    """Tell whether a cell looks like 4.NF.1 or MA 4.1, and not like words."""
    return bool(_CODE.fullmatch(cell)) and any(map(str.isdecimal, cell))


def mostly(test: Callable[[str], object], cells: Sequence[str]) -> bool:
    """Tell whether most of the filled cells pass a test, judging by a sample of a long column."""
    filled = list(filter(None, cells))
    sample = filled[:: len(filled) // _SAMPLE + 1]
    return 2 * sum(1 for cell in sample if test(cell)) > len(sample)


def cell_at(row: Sequence[str], column: int) -> str:
    """Return a row's cell, which is empty past the row's end."""
    return row[column] if column < len(row) else ""


def column_letters(column: int) -> str:
    """Name a column, counted from 0, as a spreadsheet does."""
    above, letter = divmod(column, 26)
    return (column_letters(above - 1) if above else "") + chr(ord("A") + letter)


def cell_text(value: object) -> str:
    """Write a value of any type as a person would have typed it."""
    if isinstance(value, str):
        return value.strip()
    if isinstance(value, list | tuple):
        return ",".join(map(cell_text, value))
    if isinstance(value, datetime.datetime):
        return str(value).removesuffix(" 00:00:00")
    text = f"{value:.15g}" if isinstance(value, float) else str(value)
    return "" if text in {"None", "nan", "<NA>", "NaT"} else text


def name_key(name: str) -> str:
    """Reduce a header or keyword to what identifies it, whatever its case and punctuation."""
    return _name_key(name) if len(name) <= LONGEST_HEADER else name


@lru_cache(maxsize=4096)
def _name_key(name: str) -> str:
    return re.sub(r"[^\w#]|_", "", unicodedata.normalize("NFKC", name).casefold())

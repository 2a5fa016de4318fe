"""CSV, TSV and their kin."""

import csv
import io
from collections import Counter
from itertools import islice

from standards_crosswalk.errors import CrosswalkError
from standards_crosswalk.frameworks.cells import HEADER_SEARCH_ROWS, IsHeader, Sheet
from standards_crosswalk.frameworks.contents import MAX_BYTES, MAX_CELLS, MAX_ROWS, check_limit
from standards_crosswalk.spreadsheet import unescape_formula

SEPARATORS = ",\t;|"
_HEAD_LENGTH = 200_000


def read_delimited(text: str, name: str, is_header: IsHeader) -> Sheet:
    """Split text into cells, by the separator under which its header makes sense."""
    csv.field_size_limit(MAX_BYTES)
    separator = _separator(text[:_HEAD_LENGTH], is_header)
    check_limit(text.count(separator), MAX_CELLS, "cells", name)
    check_limit(max(text.count("\n"), text.count("\r")), MAX_ROWS, "lines", name)
    try:
        return _split(text, name, separator, quoted=True)
    except CrosswalkError:
        if separator != "\t":
            raise
        return _split(text, name, separator, quoted=False)  # Plain TSV has no quoting.


def _split(text: str, name: str, separator: str, *, quoted: bool) -> Sheet:
    reader = csv.reader(
        io.StringIO(text, newline=""),
        delimiter=separator,
        quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
        skipinitialspace=True,
        strict=True,
    )
    rows, lines = [], [1]
    try:
        for row in reader:
            rows.append([(unescape_formula(c) if "'" in c else c).strip() for c in row])
            lines.append(reader.line_num + 1)
    except csv.Error:
        raise CrosswalkError(
            f"{name}, line {lines[-1]}: a quoted text does not end where its cell does; "
            'close it, and write each " inside it as ""'
        ) from None
    return Sheet("", rows, lines, f"{name}, line")


def _separator(head: str, is_header: IsHeader) -> str:
    lines = list(islice(io.StringIO(head, newline=""), HEADER_SEARCH_ROWS))
    for line in lines:
        for separator in SEPARATORS:
            if sum(map(is_header, next(csv.reader([line], delimiter=separator)))) > 1:
                return separator

    def fit(separator: str) -> tuple[bool, float, int]:
        rows = [row for row in csv.reader(lines, delimiter=separator) if row] or [[]]
        [(width, count)] = Counter(map(len, rows)).most_common(1)
        header = next((row for row in rows if any(map(is_header, row))), None)
        # Any absent separator gives rows of one width, which says little unless a header agrees.
        trust = 1 if width > 1 or header else 0.5
        return header is not None, count * trust, width

    return max(SEPARATORS, key=fit)

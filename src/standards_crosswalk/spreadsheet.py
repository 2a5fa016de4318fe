"""CSV that a spreadsheet opens without running users' text as a formula."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

# Text that already starts with apostrophes gains another, so that escaping can be undone.
FORMULA_START = r"^('*[=+\-@\t\r])"
_FORMULA = re.compile(FORMULA_START)


def escape_formula(text: str) -> str:
    """Put an apostrophe before text that a spreadsheet would take for a formula."""
    return f"'{text}" if _FORMULA.match(text) else text


def unescape_formula(text: str) -> str:
    """Undo `escape_formula`."""
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text


def csv_text(rows: Iterable[Sequence[object]]) -> str:
    """Return rows as CSV, with every text cell escaped."""
    out = io.StringIO()
    csv.writer(out, lineterminator="\n").writerows(
        [escape_formula(cell) if isinstance(cell, str) else cell for cell in row] for row in rows
    )
    return out.getvalue()

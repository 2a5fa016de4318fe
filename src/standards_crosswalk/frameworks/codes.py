"""Codes as tables write them: before the text, or as a bare letter below a standard."""

import re

from standards_crosswalk.frameworks.cells import mostly
from standards_crosswalk.frameworks.draft import Draft, Entry

_LEADING_CODE = re.compile(r"(?=\S*\d)(?=[^\s.]*\.\w)(\w[\w.–-]*\w)[.:)]? (?=[^a-z])")
_LETTERED_CODE = re.compile(r"(.*\d)[. -]?\(?([A-Za-z]|[ivx]{2,4})\)?\.?|(.*\d\.?[a-z])\.([ivx]+)")
_LIST_MARK = re.compile(r"\(?([a-z]|[ivx]{2,4})([.)](\s|$)|$)")


def stem_code(code: str) -> str:
    """Return 4.NF.3 for 4.NF.3a, 4.NF.3.A or 4.NF.3(a), and "" for a code with no letter."""
    match = _LETTERED_CODE.fullmatch(code)
    return match[1] or match[3] if match else ""


def list_mark(*texts: str) -> str:
    """Return the letter of the first text that is, or starts with, a mark such as "b." or "(b)"."""
    return next((mark[1] for mark in map(_LIST_MARK.match, texts) if mark), "")


def complete_codes(entries: list[Entry]) -> bool:
    """Give each part marked only "b." the code of the standard above, and say if there were any."""
    stem, found = "", False
    for row, entry in enumerate(entries):
        code, text = entry.standard[:2]
        letter = list_mark(text if code in ("", stem) else code)
        if letter and stem:
            entries[row], found = entry.having(id=stem.rstrip(".") + letter), True
        elif not letter:
            stem = code
    return found


def split_leading_codes(entries: list[Entry], draft: Draft) -> None:
    """Take ids from the texts if most are written like "4.NF.1 Explain why"."""
    if not mostly(_LEADING_CODE.match, [entry.standard.text for entry in entries]):
        return
    draft.reading.append("ids are the codes at the start of the texts")
    for row, entry in enumerate(entries):
        text = entry.standard.text
        if code := _LEADING_CODE.match(text):
            entries[row] = entry.having(id=code[1], text=text[code.end() :])
        elif row and text[:1].islower() and not list_mark(text) and entries[row - 1].standard.id:
            # A cell that ran on into the next row, as it does when copied from a PDF.
            above = entries[row - 1]
            entries[row - 1] = above.having(text=f"{above.standard.text} {text}")
            entries[row] = entry.having(text="")._replace(wanted=False)

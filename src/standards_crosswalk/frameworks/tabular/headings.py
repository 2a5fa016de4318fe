"""The rows of a table that are no standards: headings between them, and notes below them."""

import re

from standards_crosswalk.frameworks.cells import looks_like_code, mostly
from standards_crosswalk.frameworks.draft import HEADING_KINDS, Entry
from standards_crosswalk.frameworks.grades import grade_of_heading
from standards_crosswalk.frameworks.markup import plain_text
from standards_crosswalk.frameworks.standard import Standard
from standards_crosswalk.frameworks.tabular.fields import Fields
from standards_crosswalk.frameworks.where import ANY_VALUE

_FOOTNOTE = re.compile(r"[*†©]|(notes?|sources?|copyright|updated|revised)\b", re.IGNORECASE)
_TOTAL = re.compile(r"(grand )?totals?:?", re.IGNORECASE)


def heading(words: str, place: str) -> Entry:
    """Return the heading of the rows that follow. One that names a grade gives only that."""
    if grade := grade_of_heading(words):
        return Entry(Standard("", "", grade=grade), place, wanted=False, kind="grade")
    return Entry(Standard("", words), place, wanted=False, kind="heading")


def set_headings_aside(entries: list[Entry], fields: Fields, *, in_grid: bool) -> None:
    """Turn rows that hold a few words, but no standard, into headings, or else skip them.

    A row that may be a standard without its id or its text is left for the validation to refuse.
    """
    needs_id = any(entry.standard.id for entry in entries) and not fields.is_linked
    doubtful = [
        row
        for row, (standard, *_) in enumerate(entries)
        if not standard.text or _is_total(standard) or (not standard.id and (needs_id or in_grid))
    ]
    if not doubtful:
        return
    judge = _Judge(entries, fields, in_grid=in_grid)
    domains = {entry.standard.domain for entry in entries if entry.standard.text}
    for row in doubtful:
        entry, filled = entries[row], fields.table.row(row)
        own = [cell for header, cell in filled.items() if header not in fields.groupings]
        if (entry.kind in HEADING_KINDS and entry.standard.text) or not judge.is_aside(row, own):
            continue
        words = plain_text(" ".join(own or filled.values()))
        entries[row] = Entry(Standard("", ""), entry.place, wanted=False)
        if words in domains or filled.keys() <= fields.carried:
            continue  # The rows below have it already.
        if (needs_id or in_grid) and row < judge.last and len(own or filled) == 1:
            entries[row] = heading(words, entry.place)
            fields.draft.headings[entry.place] = words
        else:
            fields.draft.skipped[entry.place] = entry.standard.id or entry.standard.text or words


class _Judge:
    """Tells a heading or note by how it differs from the table's standards."""

    def __init__(self, entries: list[Entry], fields: Fields, *, in_grid: bool) -> None:
        self.entries, self.fields, self.in_grid = entries, fields, in_grid
        worded = {row: entry.standard for row, entry in enumerate(entries) if entry.standard.text}
        coded = {row: standard.id for row, standard in worded.items() if standard.id}
        self.last = max(coded or worded, default=0)
        self.ids_have_digits = mostly(looks_like_code, list(coded.values()))
        self.ids_are_unspaced = mostly(lambda code: " " not in code, list(coded.values()))
        self.codes_lead_texts = bool(coded) and "id" not in fields.columns
        texts = [standard.text for standard in worded.values()]
        self.titles_stand_out = not fields.is_plain and (
            bool(coded) or not mostly(_is_title, texts)
        )

    def is_aside(self, row: int, own: list[str]) -> bool:
        """Judge a row that lacks an id or a text, given its cells that are no grade or domain."""
        entry = self.entries[row]
        code, text = entry.standard[:2]
        if code and text:
            return True  # A total.
        if text:
            if not entry.wanted and [ANY_VALUE] in self.fields.draft.settings.where.values():
                return True
            is_alone = len(self.fields.table.row(row)) == 1 or self.codes_lead_texts
            is_footnote = row > self.last and bool(_FOOTNOTE.match(text))
            return is_alone and (is_footnote or (self.titles_stand_out and _is_title(text)))
        if self.in_grid:  # Most such rows are standards of the other grades.
            return len(own) == 1 and self.titles_stand_out and _is_title(own[0])
        is_words = not looks_like_code(code) and (
            self.ids_have_digits or (self.ids_are_unspaced and " " in code)
        )
        return not code or (len(own) == 1 and (is_words or bool(grade_of_heading(code))))


def _is_title(text: str) -> bool:
    return text[:1].isalnum() and not text[0].islower() and not text.endswith((".", "?", ")"))


def _is_total(standard: Standard) -> bool:
    return standard.text.isdecimal() and bool(_TOTAL.fullmatch(standard.id))

"""A table's rows as entries: standards, and the headings written between them."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import accumulate, pairwise, zip_longest

from standards_crosswalk.frameworks.cells import Sheet, is_damaged, name_key
from standards_crosswalk.frameworks.draft import Draft, Entry
from standards_crosswalk.frameworks.grades import canonical_grade, grade_of_heading
from standards_crosswalk.frameworks.headers import distinct_headers, is_code, meaning, mostly
from standards_crosswalk.frameworks.markup import plain_text, visible
from standards_crosswalk.frameworks.nesting import as_heading, nest
from standards_crosswalk.frameworks.outline import CONTEXT_SEPARATOR, HEADING_KINDS
from standards_crosswalk.frameworks.standard import Standard
from standards_crosswalk.frameworks.subjects import canonical_subject
from standards_crosswalk.frameworks.wording import count, listing

_JOINTS = {"id": ".", "text": " ", "grade": ","}
_GROUPINGS = ("grade", "subject", "domain", "context")
_LEADING_CODE = re.compile(r"(?=\S*\d)(?=[^\s.]*\.\w)(\w[\w.–-]*\w)[.:)]? (?=[^a-z])")
_DAY_NUMBER = re.compile(r"[34]\d{4}")  # A date, once its format is gone.


class Table:
    """The filled rows below a sheet's header."""

    def __init__(self, sheet: Sheet, header: int) -> None:
        self.sheet = sheet
        self.titles = [cell for row in sheet.rows[:header] for cell in row if cell]
        top = sheet.rows[header]
        self.body = [
            number
            for number in range(header + 1, len(sheet.rows))
            if any(row := sheet.rows[number]) and not _repeats(row, top)
        ]
        for number in self.body:
            if len(sheet.rows[number]) > len(top):
                sheet.check_width(number, header)
        self.headers = distinct_headers(top)
        self.positions = {name_key(header): column for column, header in enumerate(self.headers)}
        self.layout = frozenset(
            name_key(h) for h, cell in zip(self.headers, top, strict=True) if cell
        )

    def column(self, header: str) -> list[str]:
        """Return the body's cells under a header."""
        column = self.positions.get(name_key(header), len(self.headers))
        rows = map(self.sheet.rows.__getitem__, self.body)
        return [row[column] if column < len(row) else "" for row in rows]


def _repeats(row: Sequence[str], header: Sequence[str]) -> bool:
    """Tell the header, as it is printed again on each page or above each section."""
    pairs = zip_longest(row, header, fillvalue="")
    return all(cell.casefold().rstrip("*") == name.casefold().rstrip("*") for cell, name in pairs)


class RowReader:
    """Adds the rows of tables that share their columns to a draft."""

    def __init__(
        self, draft: Draft, columns: Mapping[str, list[str]], filters: Mapping[str, str]
    ) -> None:
        self.draft, self.columns, self.filters = draft, columns, filters
        self.groupings = {header for field in _GROUPINGS for header in columns.get(field, ())}
        self.headings: list[str] = []
        self.skipped: list[str] = []
        self.carried: list[str] = []

    def read(self, table: Table, *, grade: str, subject: str) -> None:
        """Add a table's rows. Those that state no grade or subject take these."""
        cells = {field: self._joined(table, field) for field in self.columns}
        blank = [""] * len(table.body)

        def column(field: str, spell: Callable[[str], str], default: str = "") -> Iterator[str]:
            spelled = {cell: spell(cell) or default for cell in set(cells.get(field, blank))}
            return map(spelled.__getitem__, cells.get(field, blank))

        standards = map(
            Standard,
            column("id", visible),
            map(plain_text, cells["text"]),
            column("domain", plain_text),
            column("grade", canonical_grade, grade),
            column("subject", canonical_subject, subject),
            column("context", plain_text),
            cells.get("guid", blank),
            cells.get("uri", blank),
        )
        entries = list(map(Entry, standards, map(table.sheet.place, table.body)))
        if self.filters or cells.keys() & {"kind", "label"}:
            marks = column("kind", name_key), cells.get("label", blank), self._kept(table)
            entries = [
                entry._replace(kind=kind, label=label, wanted=kept)
                for entry, kind, label, kept in zip(entries, *marks, strict=True)
            ]
        self._check_cells(table, entries)
        is_linked = "outline" in cells or any(cells.get("parent", ()))
        if "id" not in self.columns and "id" not in self.draft.settings.columns:
            self._split_leading_codes(entries)
        self._set_notes_aside(table, entries, is_linked=is_linked)
        if "kind" in cells and not is_linked:
            self._set_typed_headings_aside(entries)
        self.draft.entries += nest(entries, cells, table.titles, self.draft.settings.level)

    def report(self) -> None:
        """Say what was done with the rows that are no standards."""
        if self.headings:
            rows = count(len(self.headings), "row")
            self.draft.notice(f"read {rows} as headings, not standards: {listing(self.headings)}")
        if self.skipped:
            rows = count(len(self.skipped), "row")
            self.draft.reading.append(f"skipped {rows} with no standard: {listing(self.skipped)}")
        if self.carried:
            self.draft.notice(f"filled the blanks under {listing(self.carried)} from the row above")

    def _joined(self, table: Table, field: str) -> list[str]:
        columns = [self._column(table, header) for header in self.columns[field]]
        if len(columns) == 1:
            return columns[0]
        joint = _JOINTS.get(field, CONTEXT_SEPARATOR)
        return [joint.join(filter(None, row)) for row in zip(*columns, strict=True)]

    def _column(self, table: Table, header: str) -> list[str]:
        """Return a column, with a label that is written once for each run carried down the run."""
        cells = table.column(header)
        if header not in self.groupings or all(cells) or not any(cells[:3]):
            return cells
        runs = list(accumulate(cells, lambda above, cell: cell or above))
        texts = table.column(self.columns["text"][0])
        gaps = sum(
            bool(run and text and not cell)
            for run, text, cell in zip(runs, texts, cells, strict=True)
        )
        starts_at_top = next((run for run, text in zip(runs, texts, strict=True) if text), "")
        if not (gaps and starts_at_top) or any(a == b != "" for a, b in pairwise(cells)):
            return cells
        if [meaning(self.columns.get(f, [""])[0]) for f in ("id", "text")] != [
            "our id",
            "our text",
        ]:
            self.carried.append(header)
            return runs
        # Under the plain header that `crosswalk read` writes, a blank is meant.
        if 2 * gaps >= len(cells) and header in self.columns.get("grade", ()):
            self.draft.notice(f"{count(gaps, 'row')} with no {header} will meet every grade")
        return cells

    def _kept(self, table: Table) -> list[bool]:
        kept = [True] * len(table.body)
        for key, header in self.filters.items():
            cells = self._column(table, header)
            passes = {cell: self.draft.keeps(key, cell) for cell in dict.fromkeys(cells)}
            kept = [so_far and passes[cell] for so_far, cell in zip(kept, cells, strict=True)]
        return kept

    def _check_cells(self, table: Table, entries: Sequence[Entry]) -> None:
        for field in ("id", "grade", "text", "subject", "domain"):
            is_code = field in ("id", "grade")
            for header in self.columns.get(field, ()):
                cells = table.column(header)
                damaged = {cell for cell in set(cells) if is_damaged(cell, is_code=is_code)}
                if field == "grade":
                    damaged.update(filter(_DAY_NUMBER.fullmatch, set(cells)))
                for row, cell, entry in (
                    zip(table.body, cells, entries, strict=True) if damaged else ()
                ):
                    if cell in damaged and entry.wanted and entry.standard.text:
                        raise table.sheet.damage(row, table.positions[name_key(header)])

    def _split_leading_codes(self, entries: list[Entry]) -> None:
        """Take ids from the texts, if most are written like "4.NF.1 Explain why"."""
        if not mostly(_LEADING_CODE.match, [entry.standard.text for entry in entries]):
            return
        self.draft.id_column = "the start of each text"
        self.draft.reading.append("ids are the codes at the start of the texts")
        uncoded, last = [], None
        for row, entry in enumerate(entries):
            text = entry.standard.text
            if code := _LEADING_CODE.match(text):
                entries[row], last = entry.having(id=code[1], text=text[code.end() :]), row
                continue
            entries[row] = entry.having(text="")._replace(wanted=False)
            if last is not None and text[:1].islower():  # A cell that ran on into the next row.
                entries[last] = entries[last].having(text=f"{entries[last].standard.text} {text}")
            elif text:
                uncoded.append(text)
        if uncoded:
            rows = count(len(uncoded), "text")
            self.draft.notice(f"skipped {rows} with no code at the start: {listing(uncoded)}")

    def _set_notes_aside(self, table: Table, entries: list[Entry], *, is_linked: bool) -> None:
        """Turn rows that hold a few words, but no standard, into headings, or else skip them."""
        has_ids = "id" in self.columns and not is_linked
        whole = [bool(e.standard.text and (e.standard.id or not has_ids)) for e in entries]
        if all(whole):
            return
        ids = [entry.standard.id for entry in entries if entry.standard.text]
        numbered, unspaced = mostly(is_code, ids), mostly(lambda code: " " not in code, ids)
        last_standard = max((row for row, is_whole in enumerate(whole) if is_whole), default=0)
        for row, entry in enumerate(entries):
            if whole[row]:
                continue
            code, text = entry.standard.id, entry.standard.text
            cells = zip(table.headers, table.sheet.rows[table.body[row]], strict=False)
            filled = {header: cell for header, cell in cells if cell}
            own = [cell for header, cell in filled.items() if header not in self.groupings]
            if text:
                is_title = len(self.columns) > 2 and text[0].isupper() and text[-1] != "."
                if len(filled) > 1 or not (is_title or grade_of_heading(text)):
                    continue
            elif code:
                is_words = (numbered and not is_code(code)) or (unspaced and " " in code)
                if len(own) > 1 or not (is_words or grade_of_heading(code)):
                    continue
            words = text or code or plain_text(" ".join(filled.values()))
            is_alone = bool(code) or (len(filled) == 1 and filled.keys().isdisjoint(self.carried))
            if is_alone and row < last_standard and "id" in self.columns and name_key(words):
                entries[row] = as_heading(Entry(Standard("", words), entry.place))
                self.headings.append(words)
            else:
                entries[row] = Entry(Standard("", ""), entry.place, wanted=False)
                self.skipped.append(words)

    def _set_typed_headings_aside(self, entries: list[Entry]) -> None:
        is_chosen = self.columns["kind"][0] in self.filters.values()
        if any(entry.kind not in HEADING_KINDS for entry in entries):
            for row, entry in enumerate(entries):
                if entry.kind in HEADING_KINDS and not (is_chosen and entry.wanted):
                    entries[row] = entry._replace(wanted=False)

"""Which row of a table stands under which."""

import re
from collections.abc import Mapping, Sequence
from itertools import groupby

from standards_crosswalk.frameworks.draft import Entry
from standards_crosswalk.frameworks.grades import grade_of_heading
from standards_crosswalk.frameworks.outline import HEADING_KINDS, stem_code
from standards_crosswalk.frameworks.standard import Standard

_BARE_LETTER = re.compile(r"\(?([a-z])[.)]")


def as_heading(entry: Entry) -> Entry:
    """Make an entry the heading of the rows that follow it."""
    kind = "grade" if grade_of_heading(entry.standard.text) else "heading"
    return entry._replace(kind=kind, wanted=False)


def nest(
    entries: list[Entry], cells: Mapping[str, Sequence[str]], titles: Sequence[str], level: str
) -> list[Entry]:
    """Give rows their parents: by a column that names them, else by position, and by code."""
    entries = _with_whole_codes(entries)
    if "outline" in cells:  # 3.1.2 stands under 3.1.
        above = [number.rpartition(".")[0] for number in cells["outline"]]
        parents = _by_name(above, cells["outline"])
    elif any(cells.get("parent", ())):
        ids = [entry.standard.id for entry in entries]
        parents = _by_name(cells["parent"], ids, cells.get("guid", ids))
    else:
        if any(entry.kind == "grade" for entry in entries):
            # Of tables stacked by grade, the first has its grade above the header.
            firsts = (Entry(Standard("", t), "title") for t in titles if grade_of_heading(t))
            entries = [*map(as_heading, firsts), *entries]
        parents = _by_position(entries)
    if level == "standard":
        ids = [entry.standard.id.rstrip(".") for entry in entries]
        parents |= _by_name([stem_code(code) for code in ids], ids)
    if not parents:
        return entries
    return [
        entry._replace(
            key=entry.place, parents=(entries[parents[row]].place,) if row in parents else ()
        )
        for row, entry in enumerate(entries)
    ]


def _with_whole_codes(entries: list[Entry]) -> list[Entry]:
    """Give a part whose code is only "b." the code of the standard above it: 4.NF.3b."""
    whole, stem = [], ""
    for entry in entries:
        letter = _BARE_LETTER.fullmatch(entry.standard.id)
        whole.append(entry.having(id=stem + letter[1]) if letter and stem else entry)
        if not letter:
            stem = entry.standard.id.rstrip(".")
    return whole


def _by_name(parents: Sequence[str], *columns: Sequence[str]) -> dict[int, int]:
    """Find each named parent: of rows that share a name, the nearest one above."""
    names = list(enumerate(zip(*columns, strict=True)))
    rows = {name: row for row, own in reversed(names) for name in own}
    found = {}
    for (row, own), parent in zip(names, parents, strict=True):
        if parent and parent in rows:
            found[row] = rows[parent]
        rows.update(dict.fromkeys(own, row))
    return found


def _by_position(entries: Sequence[Entry]) -> dict[int, int]:
    """Put rows under the headings above them. A run of headings replaces as many as it has."""
    found: dict[int, int] = {}
    open_headings: list[int] = []

    def is_heading(row: int) -> bool:
        return not entries[row].wanted and entries[row].kind in HEADING_KINDS

    for are_headings, rows in groupby(range(len(entries)), key=is_heading):
        run = list(rows)
        if are_headings:
            kinds = [entries[row].kind for row in open_headings]
            kind = entries[run[0]].kind
            if kind != "heading" and kind in kinds:
                del open_headings[kinds.index(kind) :]
            else:
                open_headings = open_headings[: max(kinds.count("grade"), len(kinds) - len(run))]
        for row in run:
            if open_headings:
                found[row] = open_headings[-1]
            if are_headings:
                open_headings.append(row)
    return found

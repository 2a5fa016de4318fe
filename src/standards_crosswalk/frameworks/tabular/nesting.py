"""Which row of a table stands under which."""

from collections.abc import Sequence
from itertools import chain, groupby

from standards_crosswalk.frameworks.codes import stem_code
from standards_crosswalk.frameworks.draft import HEADING_KINDS, Entry
from standards_crosswalk.frameworks.grades import grade_of_heading
from standards_crosswalk.frameworks.tabular.fields import Fields
from standards_crosswalk.frameworks.tabular.headings import heading


def nest(entries: list[Entry], fields: Fields, *, has_bare_parts: bool) -> list[Entry]:
    """Give rows their parents: by a column that names them, or else by position and by code."""
    cells, draft = fields.cells, fields.draft
    joins_parts = draft.settings.level == "standard"
    is_flattened = "context" in fields.table.layout  # Its headings are there, and not in rows.
    if is_flattened and fields.is_linked and not joins_parts:
        return entries
    if not fields.is_linked and any(entry.kind == "grade" for entry in entries):
        # Of tables stacked by grade, the first has its grade above the header.
        titles = filter(grade_of_heading, fields.table.titles)
        entries = [heading(title, "title") for title in titles] + entries
    ids = [entry.standard.id.rstrip(".") for entry in entries]

    if "outline" in cells:
        parents = _by_prefix(cells["outline"])
    elif "parent" in cells:
        named = [parent.rstrip(".") for parent in cells["parent"]]
        parents = _by_name(named, ids, cells.get("guid", ids))
    else:
        parents = _by_position(entries)
        by_code = {} if fields.is_plain or is_flattened else _by_prefix(ids)
        # Codes make an outline only if most extend another: 4 beside 4.1 alone is no heading.
        if 2 * sum(not stem_code(ids[row]) for row in by_code) > len(entries):
            draft.notice("a row whose code others extend, as 4.1.1 does 4.1, is read as a heading")
            parents |= by_code
    if parents or joins_parts or has_bare_parts:
        parents |= _by_name([stem_code(code) for code in ids], ids)
    if not parents:
        return entries

    first = len(draft.entries)
    return [
        entry._replace(
            key=str(first + row),
            parents=(str(first + parents[row]),) if row in parents else (),
            kind="part" if is_flattened and fields.is_linked and row in parents else entry.kind,
        )
        for row, entry in enumerate(entries)
    ]


def _by_prefix(codes: Sequence[str]) -> dict[int, int]:
    """Put 3.1.2 under 3.1."""
    return _by_name([code.rpartition(".")[0] for code in codes], codes)


def _by_name(parents: Sequence[str], *columns: Sequence[str]) -> dict[int, int]:
    """Find each named parent: of rows that share a name, the nearest one above."""
    if set(parents).isdisjoint(filter(None, chain(*columns))):
        return {}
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
                del open_headings[max(kinds.count("grade"), len(kinds) - len(run)) :]
        for row in run:
            if open_headings:
                found[row] = open_headings[-1]
            if are_headings:
                open_headings.append(row)
    return found

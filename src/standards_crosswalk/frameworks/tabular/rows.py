"""A table's rows as entries."""

from collections.abc import Callable, Iterator, Mapping, Sequence

from standards_crosswalk.frameworks.cells import is_damaged, name_key
from standards_crosswalk.frameworks.codes import complete_codes, split_leading_codes
from standards_crosswalk.frameworks.draft import ASIDE_KINDS, HEADING_KINDS, Draft, Entry
from standards_crosswalk.frameworks.grades import canonical_grade, grades_of_grid
from standards_crosswalk.frameworks.markup import plain_text, visible
from standards_crosswalk.frameworks.standard import Standard
from standards_crosswalk.frameworks.subjects import canonical_subject
from standards_crosswalk.frameworks.tabular.columns import Columns
from standards_crosswalk.frameworks.tabular.fields import Fields
from standards_crosswalk.frameworks.tabular.headings import set_headings_aside
from standards_crosswalk.frameworks.tabular.nesting import nest
from standards_crosswalk.frameworks.tabular.table import Table
from standards_crosswalk.frameworks.where import LABELS


def add_rows(table: Table, columns: Columns, draft: Draft, *, grade: str, subject: str) -> None:
    """Add a table's rows to the draft, with this grade and subject where they state none."""
    table.check()
    fields = Fields(table, columns.chosen, draft)
    size = len(table.body)
    cells = fields.cells | {
        field: [cell or label for cell in fields.cells.get(field, [""] * size)]
        for field, label in {"grade": grade, "subject": subject}.items()
        if label
    }
    filtered = {key: fields.column(header) for key, header in columns.filters.items()}
    kept = draft.where.keeps_rows(filtered, size)
    texts = columns.chosen["text"]
    grid = [
        cells | {"text": table.column(header), "grade": [label] * size}
        for header, label in zip(texts, grades_of_grid(texts), strict=False)
    ]
    for each in grid or [cells]:
        entries = _entries(table, each, kept)
        _check_cells(entries, fields)
        if "kind" in cells and columns.chosen["kind"][0] not in columns.filters.values():
            entries = draft.without(ASIDE_KINDS | HEADING_KINDS, entries)
        draft.entries += _arranged(entries, fields, in_grid=bool(grid))


def _entries(table: Table, cells: Mapping[str, Sequence[str]], kept: list[bool]) -> list[Entry]:
    blank = [""] * len(table.body)

    def column(field: str, spell: Callable[[str], str]) -> Iterator[str]:
        spelled = {cell: spell(cell) for cell in set(cells.get(field, blank))}
        return map(spelled.__getitem__, cells.get(field, blank))

    standards = map(
        Standard,
        map(visible, cells.get("id", blank)),
        map(plain_text, cells["text"]),
        column("domain", plain_text),
        column("grade", canonical_grade),
        column("subject", canonical_subject),
        column("context", plain_text),
        cells.get("guid", blank),
        cells.get("uri", blank),
    )
    places = map(table.sheet.place, table.body)
    kinds, labels = column("kind", name_key), cells.get("label", blank)
    return list(map(Entry, standards, places, kept, kinds, labels))


def _check_cells(entries: Sequence[Entry], fields: Fields) -> None:
    table = fields.table
    for field in ("id", "text", *LABELS):
        is_code, is_grade = field in ("id", "grade"), field == "grade"
        for header in fields.columns.get(field, ()):
            cells = table.column(header)
            damaged = {c for c in set(cells) if is_damaged(c, is_code=is_code, is_grade=is_grade)}
            for row, entry in enumerate(entries if damaged else ()):
                if cells[row] in damaged and entry.wanted and entry.standard.text:
                    raise table.sheet.damage(table.body[row], table.position(header))


def _arranged(entries: list[Entry], fields: Fields, *, in_grid: bool) -> list[Entry]:
    """Complete the rows' codes, tell headings from standards, and put each under its parent."""
    id_parts = set(map(name_key, fields.columns.get("id", ())))
    if not id_parts and "id" not in fields.draft.settings.columns:
        split_leading_codes(entries, fields.draft)
    has_bare_parts = not fields.is_plain and complete_codes(entries)
    set_headings_aside(entries, fields, in_grid=in_grid)
    if in_grid:
        entries = [e if e.standard.text else e._replace(wanted=False) for e in entries]
    # A code that the grades share, in a grid or on a sheet for each, gets the grade before it.
    if id_parts and (in_grid or "grade" in id_parts - fields.table.layout):
        entries = [
            entry.having(id=f"{entry.standard.grade}.{code}")
            if (code := entry.standard.id)
            else entry
            for entry in entries
        ]
    return nest(entries, fields, has_bare_parts=has_bare_parts)

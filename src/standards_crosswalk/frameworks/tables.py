"""Which of a file's sheets hold standards, and under which header."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache

from standards_crosswalk.config import FrameworkSettings
from standards_crosswalk.errors import CrosswalkError, suggest
from standards_crosswalk.frameworks.case import describe_document
from standards_crosswalk.frameworks.cells import HEADER_SEARCH_ROWS, IsHeader, Sheet, name_key
from standards_crosswalk.frameworks.draft import LABELS, Draft
from standards_crosswalk.frameworks.grades import canonical_grade, grade_named_in
from standards_crosswalk.frameworks.headers import (
    TEXT_MEANINGS,
    ColumnChooser,
    meaning,
    missing_text,
    refuse_grid,
)
from standards_crosswalk.frameworks.rows import RowReader, Table
from standards_crosswalk.frameworks.subjects import subject_named_in
from standards_crosswalk.frameworks.wording import listing

_HEADER_DEPTH = 3  # Rows of group names may stand directly above the header.


def header_test(settings: FrameworkSettings) -> IsHeader:
    """Return a test for the column names that are usual, or that the settings give."""
    given = {key for name in [*settings.columns.values(), *settings.where] for key in _keys(name)}
    return lambda cell: bool(meaning(cell)) or name_key(cell) in given


def read_tables(sheets: Sequence[Sheet], draft: Draft) -> None:
    """Add to the draft the rows of every sheet that holds standards."""
    tables = _choose_tables(sheets, draft)
    layouts = defaultdict(list)
    for table in tables:
        layouts[table.layout].append(table)
    if len(layouts) > 1 and not draft.settings.sheet:
        names = [table.sheet.name for table in tables]
        if not all(any(grade_named_in(t.sheet.name) for t in alike) for alike in layouts.values()):
            raise CrosswalkError(
                f"{draft.name}: sheets of different layouts could hold the standards "
                f"({listing(names, 8)}); choose one or more with `sheet: '{names[0]}'`"
            )
    _describe_sheets(sheets, tables, draft)
    by_grade = any(grade_named_in(sheet.name) for sheet in sheets)
    for alike in layouts.values():
        _read_alike(alike, draft, by_grade=by_grade)


def _keys(name: str | None) -> set[str]:
    return set(map(name_key, [name, *name.split("+")])) if name else set()


def _choose_tables(sheets: Sequence[Sheet], draft: Draft) -> list[Table]:
    by_name = {name_key(sheet.name): sheet for sheet in sheets}
    if {"cfdoc", "cfitem"} <= by_name.keys():  # A CASE package, as OpenSALT exports it.
        describe_document(dict(zip(*by_name["cfdoc"].rows[:2], strict=False)), draft)
        default = [by_name["cfitem"]]
    else:
        default = [sheet for sheet in sheets if not sheet.hidden]
    named = [_named_sheet(name, sheets, draft) for name in draft.settings.sheet or ()]
    tables = []
    for sheet in named or default:
        if (header := _find_header(sheet, draft.settings)) is not None:
            tables.append(Table(sheet, header))
        elif named:
            raise _no_header(sheet, draft)
    if not tables:
        raise _no_header(max(default or sheets, key=lambda sheet: len(sheet.rows)), draft)
    tables = [table for table in tables if table.body]
    if named:
        return tables
    # A glossary or a change log may have a Description too, but seldom has codes.
    return [table for table in tables if _has_codes(table, draft.settings)] or tables


def _named_sheet(name: str, sheets: Sequence[Sheet], draft: Draft) -> Sheet:
    if not any(sheet.name for sheet in sheets):
        raise CrosswalkError(f"{draft.name}: only a workbook has sheets; remove `sheet`")
    for spelling in (str, name_key):
        for sheet in sheets:
            if spelling(sheet.name) == spelling(name):
                return sheet
    remedy = suggest(name, [sheet.name for sheet in sheets])
    raise CrosswalkError(f"{draft.name}: no sheet is named '{name}'; {remedy}")


def _has_codes(table: Table, settings: FrameworkSettings) -> bool:
    meanings = [meaning(header) for header in table.headers]
    return (
        bool({"our id", "code", "guid"}.intersection(meanings))
        or sum(map(meanings.count, TEXT_MEANINGS)) > 1
        or bool(_keys(settings.columns.get("id")) & table.layout)
    )


def _find_header(sheet: Sheet, settings: FrameworkSettings) -> int | None:
    """Return the row near the top that names the text's column and the most others."""
    is_header, text_keys = header_test(settings), _keys(settings.columns.get("text"))
    best, most = None, 0
    for number, row in enumerate(sheet.rows[:HEADER_SEARCH_ROWS]):
        if best is not None and most > 1 and number > best + _HEADER_DEPTH:
            break
        names = set(filter(is_header, row))
        if any(
            name_key(n) in text_keys if text_keys else meaning(n) in TEXT_MEANINGS for n in names
        ):
            # A title such as "Science Standards" stands alone above wider rows.
            is_title = sum(map(bool, row)) == 1 and any(
                sum(map(bool, below)) > 1 for below in sheet.rows[number : number + 10]
            )
            if len(names) > most and (text_keys or not is_title):
                best, most = number, len(names)
    return best


def _no_header(sheet: Sheet, draft: Draft) -> CrosswalkError:
    name = f"{draft.name}, sheet '{sheet.name}'" if sheet.name else draft.name
    is_header, top = header_test(draft.settings), sheet.rows[:HEADER_SEARCH_ROWS]
    likeliest = max(top, key=lambda r: (sum(map(is_header, r)), sum(map(bool, r))), default=[])
    if wanted := draft.settings.columns.get("text"):
        remedy = suggest(wanted, filter(None, likeliest))
        return CrosswalkError(f"{name}: columns: no '{wanted}' column; {remedy}")
    for row in top:
        if all(len(cell.split()) < 8 for cell in row) and 2 * sum(
            bool(grade_named_in(cell)) for cell in row
        ) >= sum(map(bool, row)):
            refuse_grid(row, name)
    return missing_text(likeliest, name)


def _describe_sheets(sheets: Sequence[Sheet], tables: Sequence[Table], draft: Draft) -> None:
    read = [table.sheet.name for table in tables]
    unread = [sheet for sheet in sheets if sheet.name not in read and sheet.name and sheet.rows]
    if any(read):
        draft.reading.append(f"sheets read: {listing(read, 20)}")
    if unread:
        names = [sheet.name + (" (hidden)" if sheet.hidden else "") for sheet in unread]
        draft.reading.append(f"sheets not read: {listing(names, 20)}")
    grades = [sheet.name for sheet in unread if grade_named_in(sheet.name) and not sheet.hidden]
    if grades and not draft.settings.sheet:
        draft.notice(
            f"no table of standards was found on sheet {listing(grades)}; check its header"
        )


def _read_alike(tables: Sequence[Table], draft: Draft, *, by_grade: bool) -> None:
    """Read sheets of one layout, choosing their columns once and from all their rows."""
    cells = cache(lambda header: [cell for table in tables for cell in table.column(header)])
    chooser = ColumnChooser(tables[0].headers, cells, draft)
    columns = chooser.choose()
    if "text" not in columns:
        raise missing_text(tables[0].headers, draft.name)
    filters = {}
    for key in draft.settings.where:
        is_label = name_key(key) in LABELS and name_key(key) not in tables[0].layout
        headers = [] if is_label else chooser.named(key, "where")
        labels = [name_key(key)] if is_label else [f for f in LABELS if columns.get(f) == headers]
        if labels:
            draft.label_filters[key] = labels[0]
        else:
            filters[key] = headers[0]
    draft.id_column = " + ".join(columns.get("id", []))
    used = {header for headers in columns.values() for header in headers}
    unused = [header for header in tables[0].headers if header not in used and any(cells(header))]
    draft.unused |= {header: set(cells(header)) - {""} for header in unused}
    draft.reading.append(
        "columns: "
        + ", ".join(f"{field} = {' + '.join(headers)}" for field, headers in columns.items())
        + (f"; not used: {listing(unused, 12)}" if unused else "")
    )
    reader = RowReader(draft, columns, filters)
    for table in tables:
        name = table.sheet.name
        grade = grade_named_in(name) or (canonical_grade(name) if by_grade else "")
        reader.read(table, grade=grade, subject=subject_named_in(name) if len(tables) > 1 else "")
    reader.report()

"""Reading the sheets of a file that hold standards."""

import re
from collections import defaultdict
from collections.abc import Sequence

from standards_crosswalk.errors import CrosswalkError, suggest
from standards_crosswalk.frameworks.cells import Sheet, looks_like_code, mostly, name_key
from standards_crosswalk.frameworks.draft import Draft
from standards_crosswalk.frameworks.grades import canonical_grade, grade_named_in
from standards_crosswalk.frameworks.packages.case import describe_document
from standards_crosswalk.frameworks.subjects import subject_named_in
from standards_crosswalk.frameworks.tabular.columns import Columns
from standards_crosswalk.frameworks.tabular.headers import CODE_MEANINGS, meaning
from standards_crosswalk.frameworks.tabular.rows import add_rows
from standards_crosswalk.frameworks.tabular.table import Table
from standards_crosswalk.frameworks.wording import count, listing

_FRONT_MATTER = re.compile(
    "intro(duction)?|readme|about|overview|instructions|(tableof)?contents|notes|legend|key"
    "|glossary|change(s|log)|(revision|version)(s|history)"
)


def read_tabular(sheets: Sequence[Sheet], draft: Draft) -> None:
    """Add to the draft the rows of every sheet that holds standards."""
    tables = _named_tables(sheets, draft) if draft.settings.sheet else _likely_tables(sheets, draft)
    by_name = {name_key(sheet.name): sheet for sheet in sheets}
    if "cfdoc" in by_name:  # A CASE package, as OpenSALT exports it.
        describe_document(dict(zip(*by_name["cfdoc"].rows[:2], strict=False)), draft)
    _describe_sheets(sheets, tables, draft)

    layouts = defaultdict(list)
    for table in tables:
        layouts[table.layout].append(table)
    columns = {key: Columns(alike, draft) for key, alike in layouts.items()}
    by_grade = any(grade_named_in(sheet.name) for sheet in sheets)
    for table in tables:
        name = table.sheet.name
        grade, subject = grade_named_in(name), subject_named_in(name) if len(tables) > 1 else ""
        if by_grade and not grade and len(tables) > 1:
            grade = canonical_grade(name)
            if not draft.settings.sheet:
                draft.notice(f"read sheet '{name}' too, which names no grade; `sheet` can omit it")
        if len(tables) == 1 and "grade" in table.layout:
            grade = ""  # Its blanks are meant.
        add_rows(table, columns[table.layout], draft, grade=grade, subject=subject)
    for rows, fate in [
        (draft.headings, "read {} as headings, not standards"),
        (draft.skipped, "skipped {} with no standard"),
    ]:
        if rows:
            draft.notice(f"{fate.format(count(len(rows), 'row'))}: {listing(rows.values())}")


def _named_tables(sheets: Sequence[Sheet], draft: Draft) -> list[Table]:
    if not any(sheet.name for sheet in sheets):
        raise CrosswalkError(f"{draft.name}: only a workbook has sheets; remove `sheet`")
    filled = {sheet.name: sheet for sheet in sheets if sheet.rows}
    by_key = {name_key(name): sheet for name, sheet in filled.items()}
    tables = []
    for name in draft.settings.sheet or ():
        if not (sheet := filled.get(name) or by_key.get(name_key(name))):
            raise CrosswalkError(f"{draft.name}: no filled sheet '{name}'; {suggest(name, filled)}")
        tables.append(Table(sheet, draft.settings))
    return tables


def _likely_tables(sheets: Sequence[Sheet], draft: Draft) -> list[Table]:
    """Return the one table of standards, or one for each grade or subject."""
    tables = [Table(sheet, draft.settings) for sheet in sheets if any(map(any, sheet.rows))]
    # Each test narrows the choice, unless it would leave nothing.
    for test in (
        lambda table: not table.sheet.hidden,
        lambda table: not _FRONT_MATTER.fullmatch(name_key(table.sheet.name)),
        lambda table: table.body,
        lambda table: table.names_text,
        lambda table: name_key(table.sheet.name) == "cfitem",
        _has_codes,
    ):
        tables = list(filter(test, tables)) or tables
    if len(tables) < 2 or not tables[0].names_text:
        return sorted(tables, key=lambda table: len(table.body))[-1:]

    names = [table.sheet.name for table in tables]
    graded = {table.layout for table in tables if grade_named_in(table.sheet.name)}
    subjects = set(map(subject_named_in, names)) - {""}
    if len(subjects) < len(tables) and any(table.layout not in graded for table in tables):
        raise CrosswalkError(
            f"{draft.name}: more than one sheet could hold the standards; choose with "
            f"`sheet: '{names[0]}'`, or read them together with `sheet: {names}`"
        )
    return tables


def _has_codes(table: Table) -> bool:
    """Tell standards from a list of terms or practices, which has a Description too."""
    return bool(grade_named_in(table.sheet.name)) or any(
        meaning(header) in CODE_MEANINGS or mostly(looks_like_code, table.column(header))
        for header in table.headers
    )


def _describe_sheets(sheets: Sequence[Sheet], tables: Sequence[Table], draft: Draft) -> None:
    read = [table.sheet.name for table in tables]
    unread = [sheet for sheet in sheets if sheet.name not in read and sheet.name and sheet.rows]
    if any(read):
        draft.reading.append(f"sheets read: {listing(read, 20)}")
    if unread:
        names = [sheet.name + (" (hidden)" if sheet.hidden else "") for sheet in unread]
        draft.reading.append(f"sheets not read: {listing(names, 20)}")
    if not draft.settings.sheet and (missed := [s.name for s in unread if _may_be_standards(s)]):
        draft.notice(f"left out sheet {listing(missed)}; if it holds standards, check its header")


def _may_be_standards(sheet: Sheet) -> bool:
    """Tell a sheet that is named for a grade, or whose rows have a code and a sentence."""
    if sheet.hidden or _FRONT_MATTER.fullmatch(name_key(sheet.name)):
        return False
    rows = sheet.rows[:100]
    coded = sum(
        any(map(looks_like_code, row)) and any(c.count(" ") > 3 for c in row) for row in rows
    )
    return bool(grade_named_in(sheet.name)) or (2 * coded > len(rows) and sheet.name != "CF Doc")

"""Distinct ids that do not depend on the order of a file's rows."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence

from standards_crosswalk.errors import CrosswalkError
from standards_crosswalk.files import digest
from standards_crosswalk.frameworks.draft import Draft, Entry
from standards_crosswalk.frameworks.grades import merge_grades, school_grades
from standards_crosswalk.frameworks.standard import Standard
from standards_crosswalk.frameworks.wording import count, excerpt, listing

_MOST_ROW_TYPES = 10


def identify(entries: Sequence[Entry], draft: Draft) -> list[Standard]:
    """Merge true repeats, and tell apart the different statements that share an id."""
    entries = [entry if entry.standard.id else _given_id(entry, draft) for entry in entries]
    if len({entry.standard.id for entry in entries}) == len(entries):
        return [entry.standard for entry in entries]

    copies = defaultdict(list)
    for entry in entries:
        copies[_identity(entry.standard)].append(entry)
    merged = [_merged(alike) for alike in copies.values()]
    uses = Counter(entry.standard.id for entry in merged)
    repeated = sorted(code for code in uses if uses[code] > 1)
    surplus = len(merged) - len(uses)
    is_most = 2 * len(repeated) > len(uses) or 2 * surplus > len(merged)
    # A package's items have identifiers of their own, and `where` vouches for the rows it keeps.
    if is_most and surplus > 1 and not (draft.is_package or draft.settings.where):
        raise _not_an_id(entries, len(uses), draft)

    if len(merged) < len(entries):
        draft.reading.append(f"merged {count(len(entries) - len(merged), 'exact repeat')}")
    if repeated:
        draft.notice(_repeat_notice(repeated, draft))
    return [
        entry.standard._replace(id=_distinct_id(entry, draft))
        if uses[entry.standard.id] > 1
        else entry.standard
        for entry in merged
    ]


def _given_id(entry: Entry, draft: Draft) -> Entry:
    standard = entry.standard
    if own := entry.key if draft.is_package else standard.guid:
        return entry.having(id=own)
    if draft.id_column:
        raise CrosswalkError(
            f"{entry.place}: '{excerpt(standard.text, 40)}' has no id; fill it in, remove the row, "
            f"or read all such rows as headings with `where: {{'{draft.id_column}': '*'}}`"
        )
    draft.reading.append("where there is no code, ids are made from the row, and change with it")
    return entry.having(id=f"t-{digest(standard)[:10]}")


def _identity(standard: Standard) -> tuple[str, ...]:
    """Return what two copies of a standard share. Grades can be united, but courses cannot."""
    course = "" if school_grades(standard.grade) else standard.grade
    return standard.id, standard.text, standard.subject, course


def _merged(copies: list[Entry]) -> Entry:
    if len(copies) == 1:
        return copies[0]
    grade = merge_grades(entry.standard.grade for entry in copies)
    fullest = min(copies, key=lambda entry: (entry.standard.count(""), entry.standard))
    return fullest.having(grade=grade)


def _distinct_id(entry: Entry, draft: Draft) -> str:
    if draft.is_package:
        return entry.key
    return f"{entry.standard.id}~{digest(_identity(entry.standard))[:8]}"


def _repeat_notice(repeated: list[str], draft: Draft) -> str:
    under = "its item's own identifier" if draft.is_package else "the id and a suffix"
    message = (
        f"different statements repeat {count(len(repeated), 'id')} ({listing(repeated)}); "
        f"each is kept, under {under}"
    )
    if any(re.fullmatch(r"\d+\.\d", code) for code in repeated):
        message += "; if a spreadsheet has cut 4.10 to 4.1, format the column as Text and retype it"
    return message


def _not_an_id(entries: Sequence[Entry], distinct: int, draft: Draft) -> CrosswalkError:
    """Name the settings that would settle this file."""
    remedies = ["name another column with `columns: {id: NAME}`"]
    if 2 * len({(entry.standard.id, entry.standard.grade) for entry in entries}) > 3 * distinct:
        remedies = [
            f"put the grade before each with `columns: {{id: 'Grade + {draft.id_column}'}}`"
        ]
    sorts = {header: Counter(filter(None, cells)) for header, cells in draft.unused.items()}
    if types := [header for header in sorts if 1 < len(sorts[header]) <= _MOST_ROW_TYPES]:
        header = min(types, key=lambda header: len("".join(sorts[header])))
        values = [excerpt(value, 120) for value in sorted(sorts[header])]
        remedies.append(f"keep the standards' rows with some of `where: {{'{header}': {values}}}`")
    else:
        remedies.append("keep the standards' rows with `where`")
    return CrosswalkError(
        f"{draft.name}: most ids repeat ('{draft.id_column or 'code'}' has "
        f"{count(distinct, 'value')} in {count(len(entries), 'row')}); {', '.join(remedies)}, "
        "or make ids from the texts with `columns: {id: null}`"
    )

"""Distinct ids that do not depend on the order of a file's rows."""

import re
from collections import defaultdict
from collections.abc import Sequence

from standards_crosswalk.errors import CrosswalkError
from standards_crosswalk.files import digest
from standards_crosswalk.frameworks.draft import Draft, Entry
from standards_crosswalk.frameworks.grades import merge_grades, school_grades
from standards_crosswalk.frameworks.standard import Standard
from standards_crosswalk.frameworks.wording import count, excerpt, listing

_TOO_MANY_REPEATS = 3  # Fewer are slips, however short the file.


def identify(entries: Sequence[Entry], draft: Draft) -> list[Standard]:
    """Merge true repeats, and tell apart the different statements that share an id."""
    entries = [entry if entry.standard.id else _given_id(entry, draft) for entry in entries]
    if not draft.id_column:
        draft.reading.append("ids are made from each text, so they change when it does")
    if len({entry.standard.id for entry in entries}) == len(entries):
        return [entry.standard for entry in entries]

    copies = defaultdict(list)
    for entry in entries:
        copies[_identity(entry.standard, draft)].append(entry)
    merged = [_merged(alike) for alike in copies.values()]
    sharing = defaultdict(list)
    for entry in merged:
        sharing[entry.standard.id].append(entry)
    repeated = [code for code, alike in sharing.items() if len(alike) > 1]

    surplus = len(merged) - len(sharing)
    # Rows that `where` has picked out are refused only if there are two to an id.
    is_most = surplus >= len(sharing) if draft.settings.where else 2 * len(repeated) > len(sharing)
    if draft.id_column and is_most and surplus >= _TOO_MANY_REPEATS:
        if not draft.is_package:
            raise _not_an_id(merged, len(sharing), draft)
        draft.reading.append(f"most of {draft.id_column} repeats, so ids are the items' own")
        return [entry.standard._replace(id=entry.key) for entry in entries]
    if len(merged) < len(entries):
        draft.reading.append(f"merged {count(len(entries) - len(merged), 'exact repeat')}")
    if repeated and draft.id_column:
        draft.notice(_repeat_notice(repeated, draft))
    return [
        entry.standard._replace(id=_distinct_id(entry, draft))
        if len(sharing[entry.standard.id]) > 1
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
            f"or leave out all such rows with `where: {{'{draft.id_column}': '*'}}`"
        )
    return entry.having(id=f"t-{digest(standard.text, standard.grade, standard.subject)[:10]}")


def _identity(standard: Standard, draft: Draft) -> tuple[str, ...]:
    """Return what two copies of a standard share. Grades can be united, but courses cannot."""
    if not draft.id_column:  # With no code to join them, twins under two headings stay two.
        return standard.id, standard.text, standard.domain, standard.context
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
    return f"{entry.standard.id}~{digest(_identity(entry.standard, draft))[:8]}"


def _repeat_notice(repeated: list[str], draft: Draft) -> str:
    under = "its item's own identifier" if draft.is_package else "the id and a suffix"
    message = (
        f"different statements repeat {count(len(repeated), 'id')} ({listing(sorted(repeated))}); "
        f"each is kept, under {under}"
    )
    if any(re.fullmatch(r"\d+\.\d", code) for code in repeated):
        message += "; if a spreadsheet has cut 4.10 to 4.1, format the column as Text and retype it"
    return message


def _not_an_id(entries: Sequence[Entry], distinct: int, draft: Draft) -> CrosswalkError:
    sorts = {header: values for header, values in draft.unused.items() if 1 < len(values) <= 10}
    header = min(sorts, key=lambda header: len(sorts[header]), default="COLUMN")
    values = f" (it holds {listing(sorted(sorts[header]), 10)})" if sorts else ""
    return CrosswalkError(
        f"{draft.name}: most ids repeat ('{draft.id_column}' has {count(distinct, 'value')} for "
        f"{count(len(entries), 'statement')}); name another column, or several, as in "
        "`columns: {id: Grade + Code}`, keep only the standards' rows with "
        f"`where: {{{header}: VALUE}}`{values}, or make ids from the texts with "
        "`columns: {id: null}`"
    )

"""The one validation, through which every reader's draft becomes a framework."""

import re
from collections import Counter
from collections.abc import Sequence

from standards_crosswalk.errors import CrosswalkError
from standards_crosswalk.frameworks.draft import LABELS, Draft, Entry
from standards_crosswalk.frameworks.grades import grade_order
from standards_crosswalk.frameworks.identifiers import identify
from standards_crosswalk.frameworks.outline import statements
from standards_crosswalk.frameworks.standard import MAX_TEXT_LENGTH, Framework, Standard, normalize
from standards_crosswalk.frameworks.wording import count, excerpt, listing


def assemble(draft: Draft) -> Framework:
    """Apply the settings to a draft, check what is left, and give it distinct ids."""
    if pattern := draft.settings.strip:
        draft.entries = [
            entry.having(text=stripped(entry.standard.text, pattern)) if entry.wanted else entry
            for entry in draft.entries
        ]
    entries = _with_text(_filtered(statements(draft), draft), draft)
    if not entries:
        raise CrosswalkError(f"{draft.name}: no standards; add one row for each, below the header")
    standards = identify(_with_constants(entries, draft), draft)
    reading = (*draft.reading, *_counts(standards))
    return Framework(
        tuple(standards), draft.title, draft.guid, draft.uri, reading, tuple(draft.notices)
    )


def stripped(text: str, pattern: str | None) -> str:
    """Return a text without what the `strip` setting matches."""
    return normalize(re.sub(pattern, "", text)) if pattern else text


def _filtered(entries: list[Entry], draft: Draft) -> list[Entry]:
    if draft.subject:
        entries = [e if e.standard.subject else e.having(subject=draft.subject) for e in entries]
    for key, field in draft.label_filters.items():
        entries = [entry for entry in entries if draft.keeps(key, getattr(entry.standard, field))]
    for key, wanted in draft.settings.where.items():
        found = listing(draft.values_met[key].values(), 12) or "nothing"
        if unmet := draft.unmet(key):
            message = f"where: no row has {listing(unmet)} under '{key}' (found: {found})"
            if len(unmet) == len(wanted):
                raise CrosswalkError(f"{draft.name}: {message}; use one of those")
            draft.notice(message)
    if draft.settings.where:
        if not entries:
            raise CrosswalkError(f"{draft.name}: `where` leaves no standards; loosen it")
        draft.reading.append(
            f"`where` keeps {len(entries):,} of {count(len(draft.entries), 'row')}"
        )
    return entries


def _with_text(entries: list[Entry], draft: Draft) -> list[Entry]:
    for entry in entries:
        standard = entry.standard
        if max(map(len, standard)) > MAX_TEXT_LENGTH:
            raise CrosswalkError(
                f"{entry.place}: standard '{excerpt(standard.id or standard.text)}' is over the "
                f"limit of {MAX_TEXT_LENGTH:,} characters; shorten or split it"
            )
        if not standard.text and not draft.is_package:
            remedy = "fill it in or remove the row"
            if draft.settings.strip:
                remedy = f"narrow `strip`, or {remedy}"
            raise CrosswalkError(
                f"{entry.place}: standard '{excerpt(standard.id)}' has no text; {remedy}"
            )
    if empty := [entry.standard.id or entry.key for entry in entries if not entry.standard.text]:
        draft.notice(f"skipped {count(len(empty), 'item')} with no text: {listing(empty)}")
        return [entry for entry in entries if entry.standard.text]
    return entries


def _with_constants(entries: list[Entry], draft: Draft) -> list[Entry]:
    settings = draft.settings
    constants = {field: "" for field, column in settings.columns.items() if column is None}
    constants.pop("id", None)
    for field, label in {"grade": settings.grade, "subject": settings.subject}.items():
        if label is not None:
            constants[field] = LABELS[field](label)
            stated = sorted({getattr(entry.standard, field) for entry in entries} - {""})
            if len(stated) > 1 and field not in settings.columns:
                draft.notice(
                    f"`{field}: {label}` replaces the file's own ({listing(stated)}); "
                    f"to keep only some rows, use `where: {{{field}: {label}}}`"
                )
    return [entry.having(**constants) for entry in entries] if constants else entries


def _counts(standards: Sequence[Standard]) -> list[str]:
    grades = Counter(standard.grade for standard in standards)
    by_grade = [f"{g or 'any'} ({grades[g]:,})" for g in sorted(grades, key=grade_order)]
    subjects = sorted({standard.subject or "any subject" for standard in standards})
    return [
        f"{count(len(standards), 'standard')} in {listing(subjects, 6)}",
        f"by grade: {listing(by_grade, 30)}",
    ]

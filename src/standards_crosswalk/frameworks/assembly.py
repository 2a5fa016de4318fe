"""The one validation, through which every reader's draft becomes a framework."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence

from standards_crosswalk.errors import CrosswalkError
from standards_crosswalk.frameworks.draft import Draft, Entry
from standards_crosswalk.frameworks.grades import grade_order
from standards_crosswalk.frameworks.identifiers import identify
from standards_crosswalk.frameworks.outline import statements
from standards_crosswalk.frameworks.standard import MAX_TEXT_LENGTH, Framework, Standard, normalize
from standards_crosswalk.frameworks.where import LABELS
from standards_crosswalk.frameworks.wording import count, excerpt, listing


def assemble(draft: Draft) -> Framework:
    """Apply the settings to a draft, check what is left, and give it distinct ids."""
    if pattern := draft.settings.strip:
        draft.entries = [
            entry.having(text=stripped(entry.standard.text, pattern)) if entry.wanted else entry
            for entry in draft.entries
        ]
    entries = _filtered(statements(draft), draft)
    _check(entries, draft)
    standards = identify(_spelled_alike(_with_constants(entries, draft), draft), draft)
    reading = (*dict.fromkeys(draft.reading), *_counts(standards))
    notices = tuple(dict.fromkeys(draft.notices))
    return Framework(tuple(standards), draft.title, draft.guid, draft.uri, reading, notices)


def stripped(text: str, pattern: str | None) -> str:
    """Return a text without what the `strip` setting matches."""
    return normalize(re.sub(pattern, "", text)) if pattern else text


def _filtered(entries: list[Entry], draft: Draft) -> list[Entry]:
    where = draft.where
    if draft.subject:
        entries = [e if e.standard.subject else e.having(subject=draft.subject) for e in entries]
    if not where.wanted:
        return entries
    labels = {
        key: [getattr(entry.standard, field) for entry in entries]
        for key, field in where.labels.items()
    }
    kept = where.keeps_rows(labels, len(entries))
    entries = [entry for entry, is_kept in zip(entries, kept, strict=True) if is_kept]
    for key, wanted in where.wanted.items():
        if unmet := where.unmet(key):
            found = listing(where.met[key].values(), 12) or "nothing"
            message = f"where: no row has {listing(unmet)} under '{key}' (found: {found})"
            if len(unmet) == len(wanted):
                raise CrosswalkError(f"{draft.name}: {message}; use one of those")
            draft.notice(message)
    if not entries:
        raise CrosswalkError(f"{draft.name}: `where` leaves no standards; loosen it")
    draft.reading.append(f"`where` keeps {len(entries):,} of {count(len(draft.entries), 'row')}")
    return entries


def _check(entries: Sequence[Entry], draft: Draft) -> None:
    if not entries:
        raise CrosswalkError(f"{draft.name}: no standards; add one row for each, below the header")
    for standard, place, *_ in entries:
        if max(map(len, standard)) > MAX_TEXT_LENGTH:
            raise CrosswalkError(
                f"{place}: standard '{excerpt(standard.id or standard.text)}' is over the "
                f"limit of {MAX_TEXT_LENGTH:,} characters; shorten or split it"
            )
        if not standard.text:
            remedy = "narrow `strip`, or " if draft.settings.strip else ""
            raise CrosswalkError(
                f"{place}: standard '{excerpt(standard.id)}' has no text; "
                f"{remedy}fill it in or remove the row"
            )


def _with_constants(entries: list[Entry], draft: Draft) -> list[Entry]:
    settings = draft.settings
    constants: dict[str, str] = {
        field: "" for field, column in settings.columns.items() if column is None
    }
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


def _spelled_alike(entries: list[Entry], draft: Draft) -> list[Entry]:
    """Give "Geometry", "geometry" and "Geometry." one spelling: the commonest."""
    for field in LABELS:
        uses = Counter(getattr(entry.standard, field) for entry in entries)
        usual: dict[str, str] = {}
        spelling = {
            label: usual.setdefault(
                unicodedata.normalize("NFKC", label).casefold().rstrip("."), label
            )
            for label in sorted(uses, key=lambda label: (-uses[label], label))
        }
        if variants := [label for label in spelling if spelling[label] != label]:
            draft.reading.append(f"respelled as in other rows: {listing(variants)}")
            entries = [e.having(**{field: spelling[getattr(e.standard, field)]}) for e in entries]
    return entries


def _counts(standards: Sequence[Standard]) -> list[str]:
    grades = Counter(standard.grade for standard in standards)
    by_grade = [f"{g or 'any'} ({grades[g]:,})" for g in sorted(grades, key=grade_order)]
    subjects = sorted({standard.subject or "any subject" for standard in standards})
    return [
        f"{count(len(standards), 'standard')} in {listing(subjects, 6)}",
        f"by grade: {listing(by_grade, 30)}",
    ]

"""What CASE packages and ASN documents share: items with named properties."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple, TypeAlias

from standards_crosswalk.errors import CrosswalkError, suggest
from standards_crosswalk.files import digest
from standards_crosswalk.frameworks.cells import cell_text, name_key
from standards_crosswalk.frameworks.draft import ASIDE_KINDS, Draft, Entry
from standards_crosswalk.frameworks.grades import merge_grades
from standards_crosswalk.frameworks.markup import plain_text
from standards_crosswalk.frameworks.standard import Standard
from standards_crosswalk.frameworks.subjects import subject_of_package
from standards_crosswalk.frameworks.where import LABELS
from standards_crosswalk.frameworks.wording import count, excerpt, listing

Record: TypeAlias = Mapping[str, Any]

_WORDING = ("title", "value", "literal", "uri", "prefLabel")  # Where an object has its text.
_URI = re.compile(r"https?://\S*[/#]([^\s/#]+)")


class Item(NamedTuple):
    """A statement of a package."""

    key: str
    properties: Record
    parents: tuple[str, ...]
    sequence: float = 0
    guid: str = ""
    uri: str = ""


def records(value: object) -> Iterator[Record]:
    """Yield the objects in a JSON list, or the one object that an export wrote without brackets."""
    return (each for each in (value if isinstance(value, list) else [value]) if type(each) is dict)


def terms(value: object) -> tuple[str, ...]:
    """Return a property's values as text, with each URI cut to its last word."""
    if isinstance(value, list):
        return tuple([term for member in value for term in terms(member)])
    if isinstance(value, dict):
        return next((terms(value[key]) for key in _WORDING if value.get(key)), ())
    if value is None or not (text := cell_text(value)):
        return ()
    return (uri[1] if (uri := _URI.fullmatch(text)) else text,)


def add_items(draft: Draft, items: Sequence[Item], names: Mapping[str, str]) -> None:
    """Make entries of a package's items. `names` gives the property that holds each field."""
    present = set(names.values()).union(*(item.properties for item in items))
    known = {name_key(name): name for name in sorted(present)}

    def resolve(setting: str, name: str) -> str:
        if name_key(name) not in known:
            remedy = suggest(name, known.values())
            raise CrosswalkError(f"{draft.name}: {setting}: no item has '{name}'; {remedy}")
        return known[name_key(name)]

    chosen = draft.settings.columns.items()
    names = {**names, **{field: resolve("columns", name) if name else "" for field, name in chosen}}
    filters = {}
    for key in draft.settings.where:
        if labels := [f for f in LABELS if name_key(key) in (f, name_key(names.get(f, f)))]:
            draft.where.labels[key] = labels[0]
        else:
            name = resolve("where", key)
            filters[key] = [",".join(terms(item.properties.get(name))) for item in items]

    kept = draft.where.keeps_rows(filters, len(items))
    draft.entries = [_entry(*each, names, draft.name) for each in zip(items, kept, strict=True)]
    if names["kind"] not in {resolve("where", key) for key in filters}:
        draft.entries = draft.without(ASIDE_KINDS, draft.entries)
    draft.is_package, draft.id_column = True, names["id"] or "identifier"
    draft.reading.append(f"{count(len(items), 'item')}, with {names['text']} as the text")
    _check_entries(draft)


def _entry(item: Item, wanted: bool, names: Mapping[str, str], file: str) -> Entry:
    values = {
        field: terms(item.properties[name])
        for field, name in names.items()
        if name in item.properties
    }

    def text(field: str) -> str:
        return plain_text(values[field][0]) if values.get(field) else ""

    grade, subject = _labels(values.get("grade", ()), values.get("subject", ()))
    wording = text("text")
    standard = Standard(
        text("id"), wording, text("domain"), grade, subject, text("context"), item.guid, item.uri
    )
    return Entry(
        standard,
        place=f"{file}, item {excerpt(item.key)}",
        wanted=wanted and bool(wording),
        kind=name_key(text("kind")),
        label=text("label"),
        key=item.key,
        parents=item.parents,
        sequence=item.sequence,
    )


@lru_cache(maxsize=4096)
def _labels(grades: tuple[str, ...], subjects: tuple[str, ...]) -> tuple[str, str]:
    return merge_grades(grades), subject_of_package(subjects)


def _check_entries(draft: Draft) -> None:
    entries = draft.entries
    if empty := [entry.standard.id or entry.key for entry in entries if not entry.standard.text]:
        draft.notice(f"skipped {count(len(empty), 'item')} with no text: {listing(empty)}")
    if not any(entry.parents for entry in entries):
        draft.notice("no item is linked to a parent, so any headings are compared as standards")
    # Different items under one identifier each need a key; an item listed twice is one item.
    draft.entries = list({(entry.key, entry.standard): entry for entry in entries}.values())
    uses = Counter(entry.key for entry in draft.entries)
    if shared := [key for key in uses if uses[key] > 1]:
        draft.notice(f"different items share an identifier ({listing(shared)}); each is kept")
        draft.entries = [
            entry._replace(key=f"{entry.key}~{digest(entry.standard)[:8]}")
            if uses[entry.key] > 1
            else entry
            for entry in draft.entries
        ]

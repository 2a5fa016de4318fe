"""JSON downloads: CASE packages, ASN documents, and plain lists of records."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple, TypeAlias

from standards_crosswalk.errors import CrosswalkError, suggest
from standards_crosswalk.frameworks.cells import cell_text, name_key
from standards_crosswalk.frameworks.draft import LABELS, Draft, Entry
from standards_crosswalk.frameworks.grades import merge_grades
from standards_crosswalk.frameworks.markup import plain_text
from standards_crosswalk.frameworks.standard import Standard
from standards_crosswalk.frameworks.subjects import subject_of_package
from standards_crosswalk.frameworks.wording import count, excerpt

Record: TypeAlias = Mapping[str, Any]


class Item(NamedTuple):
    """A statement of a package, with its properties as lists of text."""

    key: str
    properties: dict[str, list[str]]
    parents: tuple[str, ...]
    sequence: float = 0
    guid: str = ""
    uri: str = ""


def as_list(value: object) -> list[Any]:
    """Return a JSON value as a list, since exports write one value without brackets."""
    return value if isinstance(value, list) else [] if value is None else [value]


def records(value: object) -> Iterator[Record]:
    """Yield the objects among a JSON value's members."""
    return (member for member in as_list(value) if isinstance(member, dict))


def texts(value: object, *keys: str) -> list[str]:
    """Return a JSON value as texts, taking from each object the first of `keys` that it has."""
    members = (
        next((member[key] for key in keys if member.get(key)), "")
        if isinstance(member, dict)
        else member
        for member in as_list(value)
    )
    return [text for member in members if (text := cell_text(member))]


def add_items(draft: Draft, items: Iterable[Item], names: Mapping[str, str]) -> None:
    """Make entries of a package's items. `names` gives the property that holds each field."""
    items = list(items)
    known = {name_key(name): name for name in {n for item in items for n in item.properties}}
    known |= {name_key(name): name for name in names.values()}

    def resolve(setting: str, name: str) -> str:
        if name_key(name) not in known:
            remedy = suggest(name, sorted(known.values()))
            raise CrosswalkError(f"{draft.name}: {setting}: no item has '{name}'; {remedy}")
        return known[name_key(name)]

    chosen = draft.settings.columns.items()
    names = {**names, **{field: resolve("columns", name) if name else "" for field, name in chosen}}
    filters = {}
    for key in draft.settings.where:
        labels = [f for f in LABELS if name_key(key) in (f, name_key(names.get(f, f)))]
        if labels:
            draft.label_filters[key] = labels[0]
        else:
            filters[key] = resolve("where", key)

    draft.is_package, draft.id_column = True, names["id"] or "identifier"
    for item in items:
        kept = [
            any([draft.keeps(key, value) for value in item.properties.get(name) or [""]])  # noqa: C419
            for key, name in filters.items()
        ]
        draft.entries.append(_entry(item, names, draft.name, wanted=all(kept)))
    draft.reading.append(f"{count(len(items), 'item')}, with {names['text']} as the text")


def _entry(item: Item, names: Mapping[str, str], file: str, *, wanted: bool) -> Entry:
    def values(field: str) -> list[str]:
        return item.properties.get(names.get(field, ""), [])

    def first(field: str) -> str:
        return plain_text(next(iter(values(field)), ""))

    standard = Standard(
        id=first("id"),
        text=first("text"),
        domain=first("domain"),
        grade=merge_grades(values("grade")),
        subject=subject_of_package(values("subject")),
        context=first("context"),
        guid=item.guid,
        uri=item.uri,
    )
    place = f"{file}, item {excerpt(item.key)}"
    kind, label = name_key(first("kind")), first("label")
    return Entry(standard, place, item.key, item.parents, kind, label, item.sequence, wanted)

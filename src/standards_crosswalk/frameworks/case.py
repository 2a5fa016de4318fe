"""CASE 1.0 and 1.1 packages."""

import math
from collections import defaultdict

from standards_crosswalk.errors import CrosswalkError
from standards_crosswalk.frameworks.cells import cell_text, name_key
from standards_crosswalk.frameworks.draft import Draft
from standards_crosswalk.frameworks.markup import plain_text
from standards_crosswalk.frameworks.packages import Item, Record, add_items, records, texts
from standards_crosswalk.frameworks.subjects import subject_of_package
from standards_crosswalk.frameworks.wording import count, listing

_PROPERTIES = {
    "id": "humanCodingScheme",
    "text": "fullStatement",
    "grade": "educationLevel",
    "subject": "subject",
    "kind": "CFItemType",
    "label": "listEnumeration",
}
_ASSOCIATION_TYPES = {
    *("ischildof", "ispeerof", "ispartof", "exactmatchof", "precedes", "isrelatedto"),
    *("replacedby", "exemplar", "hasskilllevel", "istranslationof"),
}


def read_case(package: Record, draft: Draft) -> None:
    """Add a CFPackage's items to the draft, linked by its `isChildOf` associations."""
    describe_document(next(records(package.get("CFDocument")), {}), draft)
    draft.reading.append("a CASE package")
    items = list(records(package.get("CFItems")))
    keys = [_identity(item) or f"item-{number}" for number, item in enumerate(items, start=1)]
    known = {
        name.lower(): key
        for item, key in zip(items, keys, strict=True)
        for name in [key, *texts(item.get("uri"))]
    }
    parents: defaultdict[str, list[str]] = defaultdict(list)
    sequence: dict[str, float] = {}
    outside, unknown_types = [], []
    for link in records(package.get("CFAssociations")):
        kind = cell_text(link.get("associationType"))
        if name_key(kind) == "ischildof":
            child, parent = (_end(link, end, known) for end in ("origin", "destination"))
            parents[child].append(parent)
            sequence[child] = min(sequence.get(child, math.inf), _number(link))
            if parent.lower() not in {draft.guid.lower(), draft.uri.lower()}:
                outside += [child] if {child.lower(), parent.lower()} - known.keys() else []
        elif name_key(kind) not in _ASSOCIATION_TYPES and not kind.startswith("ext:"):
            unknown_types.append(kind or "none")
    if outside and draft.guid:
        draft.notice(
            f"ignored {count(len(outside), 'isChildOf link')} to items outside the package"
        )
    if unknown_types:
        draft.notice(f"ignored associations of a type that CASE lacks: {listing(unknown_types)}")
    if not items:
        raise CrosswalkError(f"{draft.name}: no CFItems; download the whole CFPackage")
    add_items(
        draft,
        (
            Item(
                key,
                _properties(item),
                tuple(parents[key]),
                sequence.get(key, math.inf),
                guid=cell_text(item.get("identifier")),
                uri=cell_text(item.get("uri")),
            )
            for item, key in zip(items, keys, strict=True)
        ),
        _PROPERTIES,
    )


def describe_document(document: Record, draft: Draft) -> None:
    """Note a CFDocument's title, identifiers and subject."""
    draft.title = plain_text(cell_text(document.get("title")))
    draft.guid = cell_text(document.get("identifier"))
    draft.uri = cell_text(document.get("uri"))
    subjects = texts(document.get("subject") or document.get("subjectURI"), "title")
    draft.subject = subject_of_package(subjects, draft.title)


def _properties(item: Record) -> dict[str, list[str]]:
    properties = {name: texts(value, "title") for name, value in item.items()}
    for name, substitute in [
        ("CFItemType", "CFItemTypeURI"),
        ("fullStatement", "abbreviatedStatement"),
        ("educationLevel", "educationalLevel"),
    ]:
        properties[name] = properties.get(name) or properties.get(substitute, [])
    return properties


def _identity(node: object) -> str:
    return next(iter(texts(node, "identifier", "uri")), "")


def _end(link: Record, end: str, known: dict[str, str]) -> str:
    """Return the key of an association's end, which may be named by identifier or by URI."""
    node = link.get(f"{end}NodeURI")
    names = texts(node, "identifier") + texts(node, "uri") + texts(link.get(f"{end}NodeIdentifier"))
    return next((known[name.lower()] for name in names if name.lower() in known), _identity(node))


def _number(link: Record) -> float:
    number = cell_text(link.get("sequenceNumber"))
    return float(number) if number.isdecimal() else math.inf

"""CASE 1.0 and 1.1 packages."""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping

from standards_crosswalk.errors import CrosswalkError
from standards_crosswalk.files import digest
from standards_crosswalk.frameworks.cells import cell_text, name_key
from standards_crosswalk.frameworks.draft import Draft
from standards_crosswalk.frameworks.markup import plain_text
from standards_crosswalk.frameworks.packages.items import Item, Record, add_items, records, terms
from standards_crosswalk.frameworks.subjects import subject_of_package
from standards_crosswalk.frameworks.wording import count

_PROPERTIES = {
    "id": "humanCodingScheme",
    "text": "fullStatement",
    "grade": "educationLevel",
    "subject": "subject",
    "kind": "CFItemType",
    "label": "listEnumeration",
}
_SUBSTITUTES = {
    "CFItemType": "CFItemTypeURI",
    "fullStatement": "abbreviatedStatement",
    "educationLevel": "educationalLevel",
}
_DOCUMENT = "the document"  # The key of the items' root.


def read_case(package: Record, draft: Draft) -> None:
    """Add a CFPackage's items to the draft, linked by its `isChildOf` associations."""
    document = next(records(package.get("CFDocument")), {})
    describe_document(document, draft)
    draft.reading.append("a CASE package")
    items = [
        (next(_names(item), "") or f"t-{digest(item)[:10]}", item)
        for item in records(package.get("CFItems"))
    ]
    if not items:
        raise CrosswalkError(f"{draft.name}: no CFItems; download the whole CFPackage")
    keys = {name: key for key, node in [(_DOCUMENT, document), *items] for name in _names(node)}
    keys = {name.lower(): key for name, key in keys.items()} | keys

    parents = defaultdict(list)
    sequence: dict[str, float] = {}
    outside = 0
    for link in records(package.get("CFAssociations")):
        if name_key(cell_text(link.get("associationType"))) == "ischildof":
            child, parent = _end(link, "origin", keys), _end(link, "destination", keys)
            outside += not (child and parent)
            parents[child].append(parent)
            if (number := cell_text(link.get("sequenceNumber", ""))).isdecimal():
                sequence[child] = min(sequence.get(child, math.inf), float(number))
    if outside and document:
        draft.notice(f"ignored {count(outside, 'isChildOf link')} to items outside the package")

    statements = [
        Item(
            key,
            {name: item[other] for name, other in _SUBSTITUTES.items() if other in item}
            | {name: value for name, value in item.items() if value not in (None, "", [])},
            tuple(parents.get(key, ())),
            sequence.get(key, math.inf),
            guid=cell_text(item.get("identifier", "")),
            uri=cell_text(item.get("uri", "")),
        )
        for key, item in items
    ]
    add_items(draft, statements, _PROPERTIES)


def describe_document(document: Record, draft: Draft) -> None:
    """Note a CFDocument's title, identifiers and subject."""
    draft.title = plain_text(cell_text(document.get("title")))
    draft.guid = cell_text(document.get("identifier"))
    draft.uri = cell_text(document.get("uri"))
    subjects = terms(document.get("subject") or document.get("subjectURI"))
    draft.subject = subject_of_package(subjects, draft.title)


def _names(node: object) -> Iterator[str]:
    """Yield a node's identifier and URI, either of which an association may use."""
    values = (node.get("identifier"), node.get("uri")) if isinstance(node, dict) else (node,)
    return (name for value in values if value is not None and (name := cell_text(value)))


def _end(link: Record, end: str, keys: Mapping[str, str]) -> str:
    """Return the key of an association's end, or "" if it is outside the package."""
    for name in _names(link.get(f"{end}NodeURI") or link.get(f"{end}NodeIdentifier")):
        if key := keys.get(name) or keys.get(name.lower()):
            return key
    return ""

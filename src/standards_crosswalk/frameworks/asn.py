"""Documents of the Achievement Standards Network: flat RDF/JSON, and nested manifests."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache

from standards_crosswalk.frameworks.draft import Draft
from standards_crosswalk.frameworks.markup import plain_text
from standards_crosswalk.frameworks.packages import Item, Record, add_items, records, texts
from standards_crosswalk.frameworks.subjects import subject_of_package

_PROPERTIES = {
    "id": "statementNotation",
    "text": "description",
    "grade": "educationLevel",
    "subject": "subject",
    "kind": "statementLabel",
    "label": "listID",
}
_PREFIX = re.compile(r".*[/#]|(asn|dcterms|dc|gemq|skos)[_:]")


def is_flat_asn(data: Record) -> bool:
    """Tell RDF/JSON, in which each statement is listed under its URI."""
    return any(
        uri.startswith("http")
        and isinstance(resource, dict)
        and "description" in map(_local, resource)
        for uri, resource in data.items()
    )


def is_nested_asn(nodes: list[Record]) -> bool:
    """Tell a manifest, in which each statement holds its `children`."""
    return any(
        key == "children" or key.startswith(("asn_", "dcterms_")) for n in nodes for key in n
    )


def read_flat_asn(data: Record, draft: Draft) -> None:
    """Add the statements of an RDF/JSON document to the draft."""
    draft.reading.append("an ASN document")
    resources = {uri: _properties(r) for uri, value in data.items() for r in records(value)}
    parents = defaultdict(list)
    sequence = {}
    statements = {}
    for uri, properties in resources.items():
        parents[_local(uri)] += properties.get("isChildOf", [])
        for number, child in enumerate(properties.get("hasChild", [])):
            parents[child].append(_local(uri))
            sequence[child] = number
        if "StandardDocument" in properties.get("type", []):
            draft.title, draft.uri = plain_text(" ".join(properties.get("title", []))), uri
            draft.subject = subject_of_package(properties.get("subject", []), draft.title)
        elif "Statement" in properties.get("type", []) or "description" in properties:
            statements[uri] = properties
    items = (
        Item(key := _local(uri), properties, tuple(parents[key]), sequence.get(key, 0), uri=uri)
        for uri, properties in statements.items()
    )
    add_items(draft, items, _PROPERTIES)


def read_nested_asn(nodes: list[Record], draft: Draft) -> None:
    """Add the statements of a manifest to the draft."""
    draft.reading.append("an ASN manifest")
    items: dict[str, Item] = {}
    for item in _walk(nodes, ()):  # A statement with two parents is written out twice.
        first = items.get(item.key)
        items[item.key] = first._replace(parents=first.parents + item.parents) if first else item
    add_items(draft, items.values(), _PROPERTIES)


def _walk(nodes: object, parents: tuple[str, ...]) -> Iterator[Item]:
    for number, node in enumerate(records(nodes), start=1):
        properties = _properties({name: node[name] for name in node.keys() - {"children"}})
        properties["description"] = properties.get("description") or properties.get("text", [])
        uri = "".join(texts(node.get("id")))
        key = _local(uri) or ".".join([*parents, str(number)])
        yield Item(key, properties, parents, uri=uri if "/" in uri else "")
        yield from _walk(node.get("children"), (key,))


def _properties(resource: Record) -> dict[str, list[str]]:
    """Return a resource's values by short name, with each URI cut to its last word."""
    return {
        _local(name): [
            _local(text) if re.fullmatch(r"https?://\S+", text) else text
            for text in texts(value, "value", "literal", "uri", "prefLabel")
        ]
        for name, value in resource.items()
    }


@lru_cache(maxsize=4096)
def _local(name: str) -> str:
    prefix = _PREFIX.match(name)
    return name[prefix.end() :] if prefix else name

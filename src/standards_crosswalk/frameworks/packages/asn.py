"""Documents of the Achievement Standards Network: flat RDF/JSON, and nested manifests."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache

from standards_crosswalk.frameworks.cells import cell_text
from standards_crosswalk.frameworks.draft import Draft
from standards_crosswalk.frameworks.markup import plain_text
from standards_crosswalk.frameworks.packages.items import Item, Record, add_items, records, terms
from standards_crosswalk.frameworks.subjects import subject_of_package

_PROPERTIES = {
    "id": "statementNotation",
    "text": "description",
    "grade": "educationLevel",
    "subject": "subject",
    "kind": "statementLabel",
    "label": "listID",
}
_PREFIX = re.compile(r"^(.*[/#]|(asn|dcterms|dc|gemq|skos)[_:])")


def is_flat_asn(data: Record) -> bool:
    """Tell RDF/JSON, in which each statement is listed under its URI."""
    return any(
        uri.startswith("http") and "description" in _properties(resource)
        for uri, value in data.items()
        for resource in records(value)
    )


def is_nested_asn(nodes: list[Record]) -> bool:
    """Tell a manifest, in which each statement holds its `children`."""
    return any(key.startswith(("children", "asn_", "dcterms_")) for node in nodes for key in node)


def read_flat_asn(data: Record, draft: Draft) -> None:
    """Add the statements of an RDF/JSON document to the draft."""
    draft.reading.append("an ASN document")
    parents: defaultdict[str, list[str]] = defaultdict(list)
    sequence = {}
    statements = []
    for uri, value in data.items():
        key, properties = _local(uri), _properties(next(records(value), {}))
        parents[key] += terms(properties.get("isChildOf"))
        for number, child in enumerate(terms(properties.get("hasChild"))):
            parents[child].append(key)
            sequence[child] = number
        types = terms(properties.get("type"))
        if "StandardDocument" in types:
            draft.title, draft.uri = plain_text(" ".join(terms(properties.get("title")))), uri
            draft.subject = subject_of_package(terms(properties.get("subject")), draft.title)
        elif "Statement" in types or properties.keys() & {"description", "isChildOf"}:
            statements.append((key, properties, uri))
    items = [
        Item(key, properties, tuple(parents[key]), sequence.get(key, 0), uri=uri)
        for key, properties, uri in statements
    ]
    add_items(draft, items, _PROPERTIES)


def read_nested_asn(nodes: list[Record], draft: Draft) -> None:
    """Add the statements of a manifest to the draft."""
    draft.reading.append("an ASN manifest")
    items = list(_walk(nodes, ()))
    parents: defaultdict[str, list[str]] = defaultdict(list)
    for item in items:  # A statement with two parents is written out twice.
        parents[item.key] += item.parents
    shared = {key: tuple(keys) for key, keys in parents.items()}
    add_items(draft, [item._replace(parents=shared[item.key]) for item in items], _PROPERTIES)


def _walk(nodes: object, parents: tuple[str, ...]) -> Iterator[Item]:
    for number, node in enumerate(records(nodes), start=1):
        uri = cell_text(node.get("id"))
        key = _local(uri) or ".".join([*parents, str(number)])
        properties = {"description": node.get("text"), **_properties(node)}
        yield Item(key, properties, parents, uri=uri if "/" in uri else "")
        yield from _walk(node.get("children"), (key,))


def _properties(resource: Record) -> Record:
    return {_local(name): value for name, value in resource.items()}


@lru_cache(maxsize=4096)
def _local(name: str) -> str:
    """Return a property's or a statement's name without its namespace."""
    return _PREFIX.sub("", name)

"""Identifiers for statements: a framework's own where it has them, and else lasting new ones."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple
from urllib.parse import quote
from uuid import NAMESPACE_URL, uuid5

from standards_crosswalk.export.claims import Claim
from standards_crosswalk.tables.results import Results
from standards_crosswalk.tables.schema import Row
from standards_crosswalk.tables.statements import Statements, statements_by_framework

_ABSOLUTE_URI = re.compile(r"[A-Za-z][A-Za-z0-9+.-]*:\S+")
_UUID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}", re.IGNORECASE)


class Identity(NamedTuple):
    guid: str
    uri: str
    published: bool = False  # Known by this identity outside the export.


class Node(NamedTuple):
    """A statement, as others are to refer to it."""

    framework: str
    statement: Row
    identity: Identity


class Registry:
    """Everything that one export names. An identifier that is made here depends on names alone."""

    def __init__(self, results: Results, base_uri: str) -> None:
        self._provenance = results.provenance
        self._base = base_uri if base_uri.endswith(("/", "#")) else f"{base_uri}/"
        self.nodes = {
            name: dict(self._nodes(name, statements))
            for name, statements in statements_by_framework(results).items()
        }

    def mint(self, *names: str) -> Identity:
        """Return the identity of whatever these names stand for."""
        uri = self._base + "/".join(quote(name, safe="") for name in names)
        return Identity(_guid_of(uri), uri)

    def whole(self) -> Identity:
        """Return the identity of the export itself, which is that of its set of crosswalks."""
        first, *others = names = sorted(self._provenance["crosswalks"])
        return self.mint("_crosswalks", _guid_of("/".join(names)) if others else first)

    def framework(self, name: str) -> Identity:
        document = self._provenance["frameworks"][name]
        return _preferring(document["guid"], document["uri"], self.mint(name))

    def node(self, claim: Claim, side: str) -> Node:
        """Return a claim's "source" or "target"."""
        return self.nodes[self.name(claim, side)][getattr(claim, f"{side}_id")]

    def name(self, claim: Claim, side: str) -> str:
        """Return the name of the framework on one side of a claim."""
        return str(self._provenance["crosswalks"][claim.crosswalk][side])

    def _nodes(self, framework: str, statements: Statements) -> Iterator[tuple[str, Node]]:
        # What several statements share, such as their cluster's address, identifies none of them.
        uses = Counter((key, row[key]) for row in statements.values() for key in ("guid", "uri"))
        for id, row in statements.items():
            guid, uri = (row[key] if uses[key, row[key]] == 1 else "" for key in ("guid", "uri"))
            yield id, Node(framework, row, _preferring(guid, uri, self.mint(framework, id)))


def _preferring(guid: str, uri: str, minted: Identity) -> Identity:
    if _ABSOLUTE_URI.fullmatch(uri):
        return Identity(guid or _guid_of(uri), uri, published=True)
    if guid:
        uri = f"urn:uuid:{guid}" if _UUID.fullmatch(guid) else minted.uri
        return Identity(guid, uri, published=True)
    return minted


def _guid_of(uri: str) -> str:
    return str(uuid5(NAMESPACE_URL, uri))

"""A CASE 1.1 package, whose associations are the crosswalk."""

import json
from collections.abc import Iterable, Iterator

from standards_crosswalk.export.about import TOOL, description, title
from standards_crosswalk.export.claims import SUGGESTED, Claim, claims
from standards_crosswalk.export.identity import Identity, Node, Registry
from standards_crosswalk.export.options import ExportOptions
from standards_crosswalk.frameworks.grades import KINDERGARTEN, PRE_KINDERGARTEN, school_grades
from standards_crosswalk.review.relations import BROADER, EQUIVALENT, NARROWER, OVERLAP
from standards_crosswalk.tables.results import Results
from standards_crosswalk.tables.schema import ANY, Row
from standards_crosswalk.tables.statements import official_text

_TYPES = {
    EQUIVALENT: "exactMatchOf",
    NARROWER: "isPartOf",
    BROADER: "isPartOf",  # CASE has no inverse, so this one runs from the target to the source.
    OVERLAP: "isRelatedTo",
    SUGGESTED: "isRelatedTo",
}
_LEVELS = {PRE_KINDERGARTEN: "PK", KINDERGARTEN: "KG"}
_encode = json.JSONEncoder(ensure_ascii=False).encode


def case_lines(results: Results, options: ExportOptions) -> Iterator[str]:
    """Yield the package's JSON, with one record a line."""
    package = _Package(results, options)
    yield f'{{"CFDocument": {_encode(package.document)},\n'
    yield f'"CFDefinitions": {_encode({"CFAssociationGroupings": package.groupings})},\n'
    yield '"CFItems": ['
    yield from _members(package.items())
    yield '],\n"CFAssociations": ['
    yield from _members(package.associations())
    yield "]}\n"


class _Package:
    """Published statements are referred to where they are; only the others become items.

    A server that imported a copy would move the item out of its own framework.
    """

    def __init__(self, results: Results, options: ExportOptions) -> None:
        self._results, self._options = results, options
        self._registry = registry = Registry(results, options.base_uri)
        self.document = self._record(
            registry.whole(),
            caseVersion="1.1",
            creator=TOOL,
            title=title(results),
            description=description(results),
        )
        self._suggested, self._confirmed = self.groupings = [
            self._record(registry.mint("_groups", name), title=name)
            for name in ("Machine suggestions", "Confirmed by the panel")
        ]
        self._unpublished = {
            name: nodes
            for name, its_nodes in registry.nodes.items()
            if (nodes := [node for node in its_nodes.values() if not node.identity.published])
        }

    def items(self) -> Iterator[Row]:
        for name, nodes in self._unpublished.items():
            heading = self._results.provenance["frameworks"][name]["title"] or name
            yield self._record(
                self._registry.mint(name), fullStatement=heading, CFItemType="Framework"
            )
            yield from map(self._item, nodes)

    def associations(self) -> Iterator[Row]:
        root = _link(self.document["title"], self._registry.whole())
        for place, (name, nodes) in enumerate(self._unpublished.items(), start=1):
            heading = _link(name, self._registry.mint(name))
            yield self._child(heading, root, place)
            for number, node in enumerate(nodes, start=1):
                yield self._child(_node_link(node), heading, number)
        for claim in claims(self._results, confirmed_only=self._options.confirmed_only):
            if claim.target_id:  # CASE cannot say that nothing matches.
                yield self._association(claim)

    def _item(self, node: Node) -> Row:
        row = node.statement
        return self._record(
            node.identity,
            humanCodingScheme=row["id"],
            fullStatement=official_text(row),
            CFItemType="Standard",
            educationLevel=[_LEVELS.get(g, f"{g:02}") for g in sorted(school_grades(row["grade"]))],
            subject=[row["subject"]] if row["subject"] != ANY else None,
            conceptKeywords=[row["domain"]] if row["domain"] else None,
            notes=row["context"],
        )

    def _child(self, child: Row, parent: Row, number: int) -> Row:
        return self._record(
            self._registry.mint("_children", parent["identifier"], child["identifier"]),
            associationType="isChildOf",
            originNodeURI=child,
            destinationNodeURI=parent,
            sequenceNumber=number,
        )

    def _association(self, claim: Claim) -> Row:
        source, target = (self._registry.node(claim, side) for side in ("source", "target"))
        origin, destination = (target, source) if claim.relation == BROADER else (source, target)
        group = self._suggested if claim.status == SUGGESTED else self._confirmed
        # The relation is no part of the identifier, so a confirmation replaces its suggestion.
        pair = claim.crosswalk, source.identity.guid, target.identity.guid
        return self._record(
            self._registry.mint("_links", *pair),
            associationType=_TYPES[claim.relation],
            originNodeURI=_node_link(origin),
            destinationNodeURI=_node_link(destination),
            CFAssociationGroupingURI={key: group[key] for key in ("title", "identifier", "uri")},
            notes=claim.note,
        )

    def _record(self, identity: Identity, **fields: object) -> Row:
        return {
            "identifier": identity.guid,
            "uri": identity.uri,
            **{name: value for name, value in fields.items() if value},
            "lastChangeDateTime": f"{self._options.date:%Y-%m-%d}T00:00:00Z",
        }


def _link(title: str, identity: Identity) -> Row:
    return {"title": title, "identifier": identity.guid, "uri": identity.uri}


def _node_link(node: Node) -> Row:
    return _link(node.statement["id"], node.identity)


def _members(records: Iterable[Row]) -> Iterator[str]:
    for place, record in enumerate(records):
        yield f"{',' if place else ''}\n{_encode(record)}"

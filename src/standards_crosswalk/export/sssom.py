"""An SSSOM mapping set: TSV, under a YAML header."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from urllib.parse import quote

import yaml

from standards_crosswalk.export.about import TOOL, description, title
from standards_crosswalk.export.claims import SUGGESTED, Claim, claims
from standards_crosswalk.export.identity import Registry
from standards_crosswalk.export.options import ExportOptions
from standards_crosswalk.review.relations import (
    BROADER,
    EQUIVALENT,
    NARROWER,
    NOTHING_MATCHES,
    OVERLAP,
)
from standards_crosswalk.spreadsheet import escape_formula
from standards_crosswalk.tables.results import Results
from standards_crosswalk.tables.statements import official_text

_PREDICATES = {
    EQUIVALENT: "skos:exactMatch",
    NARROWER: "skos:broadMatch",  # SKOS describes the object: the target is the broader one.
    BROADER: "skos:narrowMatch",
    OVERLAP: "skos:relatedMatch",
    SUGGESTED: "skos:relatedMatch",
    NOTHING_MATCHES: "skos:relatedMatch",
}
_COLUMNS = (
    *("subject_id", "subject_label", "predicate_id", "object_id", "object_label"),
    *("mapping_justification", "subject_source", "object_source"),
    *("similarity_score", "similarity_measure", "other", "comment"),
)
_BUILT_IN = {
    "owl": "http://www.w3.org/2002/07/owl#",
    "rdf": "http://www.w3.org/1999/02/22-rdf-syntax-ns#",
    "rdfs": "http://www.w3.org/2000/01/rdf-schema#",
    "semapv": "https://w3id.org/semapv/vocab/",
    "skos": "http://www.w3.org/2004/02/skos/core#",
    "sssom": "https://w3id.org/sssom/",
}


def sssom_lines(results: Results, options: ExportOptions) -> Iterator[str]:
    """Yield the file's lines."""
    registry = Registry(results, options.base_uri)
    names = _Names(registry)
    header = {
        "curie_map": names.curie_map,
        "mapping_set_id": registry.whole().uri,
        "mapping_set_title": title(results),
        "mapping_set_description": description(results),
        "license": options.license,
        "mapping_tool": TOOL,
    }
    for line in yaml.safe_dump(header, sort_keys=False, width=2**20).splitlines():
        yield f"#{line}\n"
    yield _line(_COLUMNS)
    for claim in claims(results, confirmed_only=options.confirmed_only):
        row = _row(claim, registry, names)
        yield _line(row.get(column, "") for column in _COLUMNS)


class _Names:
    """A CURIE for each framework and statement, under prefixes named for the frameworks."""

    def __init__(self, registry: Registry) -> None:
        self.curie_map = dict(_BUILT_IN)
        self._prefixes = {namespace: prefix for prefix, namespace in _BUILT_IN.items()}
        self._uses: Counter[str] = Counter()
        self.statements = {
            node.identity.uri: self._curie(node.identity.uri, name)
            for name, nodes in registry.nodes.items()
            for node in nodes.values()
        }
        self.frameworks = {
            name: self._curie(registry.framework(name).uri, "framework") for name in registry.nodes
        }

    def _curie(self, uri: str, name: str) -> str:
        uri = quote(uri, safe="%/:#?=&@+,;!$'()*")
        cut = max(map(uri[:-1].rfind, "/#:")) + 1
        namespace = uri[:cut]
        if namespace not in self._prefixes:
            prefix = self._free_prefix(name)
            self._prefixes[namespace], self.curie_map[prefix] = prefix, namespace
        return f"{self._prefixes[namespace]}:{uri[cut:]}"

    def _free_prefix(self, name: str) -> str:
        prefix = stem = re.sub(r"^(?![A-Za-z])", "x", re.sub(r"[^A-Za-z0-9]", "_", name))
        while prefix in self.curie_map:
            self._uses[stem] += 1
            prefix = f"{stem}_{self._uses[stem] + 1}"
        return prefix


def _row(claim: Claim, registry: Registry, names: _Names) -> dict[str, str]:
    method = "SemanticSimilarityThresholdMatching"
    if claim.status != SUGGESTED:
        method = "ManualMappingCuration"
    row = {
        "predicate_id": _PREDICATES[claim.relation],
        "object_id": "sssom:NoTermFound",
        "mapping_justification": f"semapv:{method}",
        "comment": claim.note,
    }
    other = {"crosswalk": claim.crosswalk, "status": claim.status}
    for role, side in {"subject": "source", "object": "target"}.items():
        row[f"{role}_source"] = names.frameworks[registry.name(claim, side)]
        if role == "subject" or claim.target_id:
            node = registry.node(claim, side)
            row[f"{role}_id"] = names.statements[node.identity.uri]
            row[f"{role}_label"] = escape_formula(official_text(node.statement))
            other[f"{side}_id"] = node.statement["id"]
    row["other"] = "|".join(f"{key}={quote(value, safe=' :/')}" for key, value in other.items())
    if claim.similarity is not None:
        row |= {"similarity_score": f"{claim.similarity:.4f}", "similarity_measure": "cosine"}
    return row


def _line(cells: Iterable[str]) -> str:
    out = io.StringIO()
    csv.writer(out, delimiter="\t", lineterminator="\n").writerow(cells)
    return out.getvalue()

"""A crosswalk's statements as they stand, and where a judged one is to be found among them."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self

import pyarrow as pa

from standards_crosswalk.frameworks.standard import Standard
from standards_crosswalk.plan import Crosswalk
from standards_crosswalk.review.decisions import Key, text_hash
from standards_crosswalk.tables.schema import ANY
from standards_crosswalk.wording import word_diff

CellKey = tuple[str, str]  # Subject and grade.


class Statement(NamedTuple):
    """A standard as a panelist sees it: in its official wording. Packets store these."""

    id: str
    subject: str
    grade: str
    domain: str
    has_twin: bool
    hash: str
    text: str  # Empty where only the hash is known.
    context: str = ""

    @property
    def cell(self) -> CellKey:
        return self.subject, self.grade

    @property
    def key(self) -> str:
        return json.dumps(self[: len(Key._fields)])

    @property
    def likeness(self) -> tuple[str, str, str]:
        """What a renumbered statement is known by."""
        return self.hash, self.grade, self.domain

    @property
    def member(self) -> str:
        """What stands for a target in a pool: the same wording in another grade is another one."""
        return text_hash(f"{self.grade} {self.hash}")[1:9]


class Whereabouts(NamedTuple):
    """What has become of a judged statement."""

    id: str  # Today's, or the last known if it was removed.
    change: str = ""  # Empty if decisions on it still hold.
    removed: bool = False


@dataclass(frozen=True)
class Catalog:
    """Statements by id, in the order of the result tables, and pools by subject and grade."""

    sources: dict[str, Statement]
    targets: dict[str, Statement]
    pools: dict[str, dict[str, frozenset[str]]]

    @classmethod
    def from_tables(cls, tables: Mapping[str, pa.Table]) -> Self:
        rows = tables["statements"].to_pylist()
        sources, targets = (
            _statements(
                Standard._make(map(r.get, Standard._fields)) for r in rows if r["side"] == s
            )
            for s in ("source", "target")
        )
        pools = defaultdict(list)
        for row in tables["targets"].select(["subject", "grade", "target_id"]).to_pylist():
            pools[row["subject"], row["grade"]].append(row["target_id"])
        return cls(sources, targets, _nested(pools))

    @classmethod
    def from_crosswalk(cls, crosswalk: Crosswalk) -> Self:
        cells = crosswalk.cells
        return cls(
            _statements(source for cell in cells for source in cell.sources),
            _statements(crosswalk.targets),
            _nested({(c.subject or ANY, c.grade or ANY): [t.id for t in c.pool] for c in cells}),
        )

    def pool(self, source_id: str) -> frozenset[str]:
        source = self.sources[source_id]
        return self.pools.get(source.subject, {}).get(source.grade, frozenset())

    def pool_text(self, source_id: str) -> str:
        """Return what "nothing matches" is a judgment of: the list of the pool's members."""
        return self._pool_texts.get(self.pool(source_id), "pool:")

    @cached_property
    def _pool_texts(self) -> dict[frozenset[str], str]:
        members = {id: target.member for id, target in self.targets.items()}
        return {
            pool: " ".join(["pool:", *sorted({members[id] for id in pool})])
            for grades in self.pools.values()
            for pool in grades.values()
        }


def _statements(standards: Iterable[Standard]) -> dict[str, Statement]:
    statements = []
    for each in standards:
        place = each.subject or ANY, each.grade or ANY, each.domain
        text = each.official_text or each.text
        statements.append(Statement(each.id, *place, False, text_hash(text), text, each.context))
    alike = Counter(each.likeness for each in statements)
    return {each.id: each._replace(has_twin=alike[each.likeness] > 1) for each in statements}


def _nested(pools: Mapping[CellKey, Iterable[str]]) -> dict[str, dict[str, frozenset[str]]]:
    nested: dict[str, dict[str, frozenset[str]]] = {}
    for (subject, grade), ids in pools.items():
        nested.setdefault(subject, {})[grade] = frozenset(ids)
    return nested


def locate(
    judged: Iterable[Statement], today: Mapping[str, Statement]
) -> dict[Statement, Whereabouts]:
    """Find each judged statement by its text, grade and domain, or failing that by its id."""
    alike = defaultdict(list)
    for each in today.values():
        alike[each.likeness].append(each.id)
    found, rest = {}, []
    for old in set(judged):
        ids = alike[old.likeness]
        if old.id in ids:
            found[old] = Whereabouts(old.id)
        elif len(ids) == 1 and not old.has_twin:  # Or the one that is left may be the twin.
            found[old] = Whereabouts(ids[0])
        else:
            rest.append(old)
    # An id that a renumbered standard has moved into says nothing of its former holder.
    taken = {now.id for old, now in found.items() if now.id != old.id}
    for old in rest:
        if old.id in today and old.id not in taken:
            found[old] = Whereabouts(old.id, _change(old, today[old.id]))
        else:
            fate = "removed, or renumbered among twins" if alike[old.likeness] else "removed"
            found[old] = Whereabouts(old.id, f"{fate}: {old.text}".removesuffix(": "), removed=True)
    return found


def _change(old: Statement, now: Statement) -> str:
    changes = []
    if old.grade != now.grade and ANY not in (old.grade, now.grade):
        changes.append(f"grade {word_diff(old.grade, now.grade)}")
    if old.hash != now.hash:
        changes.append(word_diff(old.text, now.text) if old.text else f"now reads: {now.text}")
    return "; ".join(changes)

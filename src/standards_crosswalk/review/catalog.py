"""A crosswalk's statements as they stand, and where a judged one is to be found among them."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple, Self

from standards_crosswalk.review.decisions import text_hash
from standards_crosswalk.wording import word_diff

if TYPE_CHECKING:
    import pyarrow as pa

    from standards_crosswalk.frameworks.standard import Standard
    from standards_crosswalk.plan import Crosswalk

ANY = "any"  # As the result tables spell a missing subject or grade.
CellKey = tuple[str, str]  # Subject and grade.


class Statement(NamedTuple):
    """A standard as a panelist sees it: in its official wording."""

    id: str
    text: str
    subject: str
    grade: str
    domain: str
    context: str

    @property
    def cell(self) -> CellKey:
        return self.subject, self.grade

    @property
    def member_hash(self) -> str:
        """What stands for a target in a pool: the same wording in another grade is another one."""
        return text_hash(f"{self.grade} {self.text}")


class Judged(NamedTuple):
    """What a decision records of a statement."""

    id: str
    hash: str
    grade: str
    domain: str
    text: str  # Empty if texts.csv has lost it.


class Whereabouts(NamedTuple):
    """What has become of a judged statement."""

    id: str  # Today's, or the last known if it was removed.
    change: str = ""  # Empty if decisions on it still hold.
    removed: bool = False


@dataclass(frozen=True)
class Catalog:
    """Statements by id, in the order of the result tables, and each cell's pool."""

    sources: Mapping[str, Statement]
    targets: Mapping[str, Statement]
    pools: Mapping[CellKey, frozenset[str]]  # A cell with an empty pool has no entry.

    @classmethod
    def from_tables(cls, tables: Mapping[str, "pa.Table"]) -> Self:
        sides: dict[str, dict[str, Statement]] = {"source": {}, "target": {}}
        for row in tables["statements"].to_pylist():
            row["text"] = row["official_text"] or row["text"]
            sides[row["side"]][row["id"]] = Statement(*(row[name] for name in Statement._fields))
        pools = defaultdict(set)
        for row in tables["targets"].select(["subject", "grade", "target_id"]).to_pylist():
            pools[row["subject"], row["grade"]].add(row["target_id"])
        return cls(*sides.values(), {cell: frozenset(ids) for cell, ids in pools.items()})

    @classmethod
    def from_crosswalk(cls, crosswalk: "Crosswalk") -> Self:
        return cls(
            _statements(source for cell in crosswalk.cells for source in cell.sources),
            _statements(crosswalk.targets),
            {
                (cell.subject or ANY, cell.grade or ANY): frozenset(each.id for each in cell.pool)
                for cell in crosswalk.cells
                if cell.pool
            },
        )

    def pool(self, source_id: str) -> frozenset[str]:
        return self.pools.get(self.sources[source_id].cell, frozenset())

    def pool_text(self, source_id: str) -> str:
        """Return what "nothing matches" is a judgment of: the hashes of the pool's members."""
        return self._pool_texts.get(self.sources[source_id].cell, "")

    @cached_property
    def _pool_texts(self) -> dict[CellKey, str]:
        hashes = {target.id: target.member_hash for target in self.targets.values()}
        return {
            cell: " ".join(sorted({hashes[id] for id in pool})) for cell, pool in self.pools.items()
        }


def _statements(standards: Iterable["Standard"]) -> dict[str, Statement]:
    return {
        s.id: Statement(
            s.id, s.official_text or s.text, s.subject or ANY, s.grade or ANY, s.domain, s.context
        )
        for s in standards
    }


def locate(judged: Iterable[Judged], today: Mapping[str, Statement]) -> dict[Judged, Whereabouts]:
    """Find each judged statement by its text, grade and domain, or failing that by its id."""
    alike = defaultdict(list)
    for each in today.values():
        alike[text_hash(each.text), each.grade, each.domain].append(each.id)
    found, rest = {}, []
    for old in set(judged):
        ids = alike.get((old.hash, old.grade, old.domain), [])
        if old.id in ids or len(ids) == 1:
            found[old] = Whereabouts(old.id if old.id in ids else ids[0])
        else:
            rest.append(old)
    # An id that a renumbered standard has moved into says nothing of its former holder.
    taken = {now.id for old, now in found.items() if now.id != old.id}
    for old in rest:
        if old.id in today and old.id not in taken:
            found[old] = Whereabouts(old.id, _change(old, today[old.id]))
        else:
            twins = len(alike.get((old.hash, old.grade, old.domain), []))
            fate = f"renumbered, and {twins} standards read alike" if twins else "removed"
            found[old] = Whereabouts(old.id, f"{fate}: {old.text}".removesuffix(": "), removed=True)
    return found


def _change(old: Judged, now: Statement) -> str:
    changes = []
    if old.grade != now.grade and ANY not in (old.grade, now.grade):
        changes.append(f"grade {word_diff(old.grade, now.grade)}")
    if old.hash != text_hash(now.text):
        changes.append(word_diff(old.text, now.text) if old.text else f"now reads: {now.text}")
    return "; ".join(changes)

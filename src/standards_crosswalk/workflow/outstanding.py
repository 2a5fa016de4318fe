"""What a study's results are made of, and which of it is still missing from work/."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import standards_crosswalk
from standards_crosswalk.embedding.cache import generation
from standards_crosswalk.embedding.model import Embedding
from standards_crosswalk.embedding.texts import uncached
from standards_crosswalk.files import digest, file_digest
from standards_crosswalk.plan import Crosswalk, Study
from standards_crosswalk.plan.cells import Standards
from standards_crosswalk.review.decisions import by_crosswalk, read_decisions, unplaced_notices
from standards_crosswalk.review.store import missing_notices
from standards_crosswalk.tables.findings import texts_needed
from standards_crosswalk.tables.provenance import provenance, provenance_of
from standards_crosswalk.workflow.archive import intact_members
from standards_crosswalk.workflow.plan import WORK, output_of

# Small enough to share out between cores, large enough to be worth naming.
PART_SIZE = {"forest": 6, "stepwise": 256}


class Part(NamedTuple):
    """Some of a cell's sources, with their pool: the unit in which findings are stored."""

    key: str
    sources: Standards
    pool: Standards
    pool_key: str


@dataclass(frozen=True)
class CrosswalkFiles:
    crosswalk: Crosswalk
    parts: list[Part]
    merge_key: str
    report_key: str


class Outstanding:
    """Names every derived file by what it depends on, and looks for each. It writes no file."""

    def __init__(self, study: Study, embedding: Embedding) -> None:
        self.study, self.embedding = study, embedding
        self.decisions = by_crosswalk(read_decisions(study.folder))
        self.provenance = provenance(study, embedding, self.decisions)
        self.generation = generation(Path(embedding.cache))
        self._basis = digest(
            _code_digest(),
            self.generation,
            [self.provenance[name] for name in ("embedding", "selection", "versions")],
        )
        self._digests: dict[int, str] = {}
        self.crosswalks = [self._files(crosswalk) for crosswalk in study.crosswalks]
        self.collect_key = digest([each.merge_key for each in self.crosswalks], self.provenance)

        self.collect = self._missing("collect", self.collect_key)
        self.reports = [c for c in self.crosswalks if self._missing("report", c.report_key)]
        read = self.crosswalks if self.collect else self.reports
        self.merges = [c for c in read if self._missing("merge", c.merge_key)]

    @cached_property
    def stored_parts(self) -> dict[str, Path]:
        """For each part already computed, the archive that holds it."""
        return {
            key: path.relative_to(self.study.folder)
            for path in sorted((self.study.folder / WORK / "select").glob("*.zip"))
            for key in intact_members(path)
        }

    @cached_property
    def parts(self) -> list[Part]:
        """The parts to compute, with those of one pool together."""
        needed = {part.key: part for each in self.merges for part in each.parts}
        missing = (part for key, part in needed.items() if key not in self.stored_parts)
        return sorted(missing, key=lambda part: part.pool_key)

    @cached_property
    def texts(self) -> list[str]:
        """The texts whose vectors those parts read."""
        return sorted(texts_of(self.parts))

    @cached_property
    def to_embed(self) -> list[str]:
        return uncached(self.texts, self.embedding) if self.texts else []

    @property
    def notices(self) -> list[str]:
        """What users should know about their files, every time they run."""
        decisions = [each for group in self.decisions.values() for each in group]
        return [
            *(line for each in self.study.frameworks.values() for line in each.notices),
            *unplaced_notices(decisions, self.provenance["crosswalks"]),
            *missing_notices(self.study.folder, decisions),
        ]

    def _files(self, crosswalk: Crosswalk) -> CrosswalkFiles:
        parts = list(self._parts(crosswalk))
        merge_key = digest(
            self._basis,
            crosswalk.name,
            [part.key for part in parts],
            [cell.sources for cell in crosswalk.cells if not cell.pool],
            self._shared_digest(crosswalk.targets),
            self.provenance["decisions"].get(crosswalk.name),
        )
        alone = len(self.study.crosswalks) == 1
        report_key = digest(merge_key, provenance_of(crosswalk.name, self.provenance), alone)
        return CrosswalkFiles(crosswalk, parts, merge_key, report_key)

    def _parts(self, crosswalk: Crosswalk) -> Iterator[Part]:
        size = PART_SIZE[self.study.config.selection.method]
        for cell in crosswalk.cells:
            pool_key = self._shared_digest(cell.pool)
            for start in range(0, len(cell.sources) if cell.pool else 0, size):
                sources = cell.sources[start : start + size]
                yield Part(digest(self._basis, pool_key, sources), sources, cell.pool, pool_key)

    def _shared_digest(self, standards: Standards) -> str:
        """Digest a pool once, however many cells hold that same tuple."""
        if id(standards) not in self._digests:
            self._digests[id(standards)] = digest(standards)
        return self._digests[id(standards)]

    def _missing(self, rule: str, key: str) -> bool:
        return not intact_members(self.study.folder / output_of(rule, key))


def find_outstanding(study: Study, embedding: Embedding) -> Outstanding:
    """Look again if the cache turns out to have lost a vector, which outdates every name."""
    while True:
        work = Outstanding(study, embedding)
        if not work.to_embed or generation(Path(embedding.cache)) == work.generation:
            return work


def texts_of(parts: list[Part]) -> set[str]:
    pools = {part.pool_key: part.pool for part in parts}
    groups = [*pools.values(), *(part.sources for part in parts)]
    return texts_needed(standard for group in groups for standard in group)


def _code_digest() -> str:
    """Snakemake does not notice a change to the code that scripts import, so names must."""
    package = Path(standards_crosswalk.__file__).parent
    files = (path for path in package.rglob("*.*") if "__pycache__" not in path.parts)
    return digest(sorted(file_digest(path) for path in files if path.is_file()))

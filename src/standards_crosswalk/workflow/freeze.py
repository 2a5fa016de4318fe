"""Turning what is outstanding into a frozen plan. After this, no job reads a user's file."""

import json
import math
import os
import shutil
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from standards_crosswalk.embedding.model import resolve_embedding
from standards_crosswalk.errors import CrosswalkError
from standards_crosswalk.files import digest, write_whole
from standards_crosswalk.plan import Study
from standards_crosswalk.tables.provenance import provenance_of
from standards_crosswalk.workflow import costs
from standards_crosswalk.workflow.outstanding import (
    CrosswalkFiles,
    Outstanding,
    Part,
    find_outstanding,
    texts_of,
)
from standards_crosswalk.workflow.plan import JOB_LOGS, RUNS, WORK, Job, Plan, output_of

RULES = ("embed", "select", "merge", "report", "collect", "publish")
BATCH_SECONDS = (2, 60)  # Long enough to be worth starting, short enough to share out evenly.


@contextmanager
def study_lock(folder: Path) -> Iterator[None]:
    """Be the study's only run. The system releases the lock however this process ends."""
    (folder / WORK).mkdir(exist_ok=True)
    try:
        held = FileLock(folder / WORK / "lock").acquire(blocking=False)
    except Timeout:
        raise CrosswalkError(
            f"{folder.absolute()}: this study is already running; wait for that run, or stop it"
        ) from None
    with held:
        yield


def freeze(study: Study, slots: int) -> Plan:
    """Plan a run for this many parallel jobs. Call it in the study's folder, holding its lock."""
    work = find_outstanding(study, resolve_embedding(study.config.embedding, study.folder))
    _sweep(work)
    totals = {
        "texts_embedded": len(work.to_embed),
        "standards_matched": sum(len(part.sources) for part in work.parts),
        "files_made": len(work.merges) + len(work.reports) + work.collect,
    }
    plan = Plan((RUNS / os.urandom(8).hex()).as_posix(), {rule: {} for rule in RULES}, totals)
    planner = _Planner(work, plan)
    planner.embed()
    archives = planner.select(slots)
    for each in work.merges:
        planner.merge(each, archives)
    for each in work.reports:
        planner.report(each)
    if work.collect:
        planner.collect()
    planner.publish()
    plan.save()
    return plan


class _Planner:
    """Adds each rule's jobs to a plan, and writes the specs that they will read."""

    def __init__(self, work: Outstanding, plan: Plan) -> None:
        self._work, self._plan = work, plan
        self._model = work.embedding.model

    def embed(self) -> None:
        work = self._work
        if work.texts:
            seconds = costs.embedding_seconds(work.to_embed, self._model)
            job = Job([], seconds, 1500 + self._vector_megabytes(len(work.texts)))
            self._add("embed", "embed", job, texts=work.texts, embedding=work.embedding)

    def select(self, slots: int) -> dict[str, Path]:
        """Return the archive that holds, or will hold, each part."""
        archives = dict(self._work.stored_parts) if self._work.merges else {}
        row_of = {text: row for row, text in enumerate(self._work.texts)}
        for batch in self._batches(slots):
            key = digest([part.key for part in batch])
            rows = {text: row_of[text] for text in texts_of(batch)}
            job = Job([], sum(map(self._seconds, batch)), 4 * self._vector_megabytes(len(rows)))
            self._add(
                "select",
                key,
                job,
                parts=[(part.key, part.pool_key, part.sources) for part in batch],
                pools={part.pool_key: part.pool for part in batch},
                rows=rows,
                settings=self._work.study.config.selection.model_dump(),
            )
            archives |= {part.key: output_of("select", key) for part in batch}
        return archives

    def merge(self, files: CrosswalkFiles, archives: Mapping[str, Path]) -> None:
        crosswalk = files.crosswalk
        parts = defaultdict(list)
        for part in files.parts:
            parts[archives[part.key].as_posix()].append(part.key)
        self._add(
            "merge",
            files.merge_key,
            _reading(map(Path, parts), [files]),
            name=crosswalk.name,
            parts=parts,
            targets=crosswalk.targets,
            decisions=self._work.decisions.get(crosswalk.name, []),
            cells=[
                (cell.subject, cell.grade, cell.sources, [target.id for target in cell.pool])
                for cell in crosswalk.cells
            ],
        )

    def report(self, files: CrosswalkFiles) -> None:
        name = files.crosswalk.name
        self._add(
            "report",
            files.report_key,
            _reading([output_of("merge", files.merge_key)], [files]),
            provenance=provenance_of(name, self._work.provenance),
            alone=len(self._work.crosswalks) == 1,
        )

    def collect(self) -> None:
        work = self._work
        job = _reading((output_of("merge", c.merge_key) for c in work.crosswalks), work.crosswalks)
        self._add("collect", work.collect_key, job, provenance=work.provenance)

    def publish(self) -> None:
        work = self._work
        reports = [output_of("report", each.report_key) for each in work.crosswalks]
        job = _reading([output_of("collect", work.collect_key), *reports], [])
        self._add("publish", "publish", job, notices=work.notices)

    def _add(self, rule: str, key: str, job: Job, **spec: object) -> None:
        self._plan.jobs[rule][key] = job
        write_whole(Path(self._plan.spec(rule, key)), json.dumps(spec).encode())

    def _batches(self, slots: int) -> list[list[Part]]:
        """Share the parts out in order, so that a pool is prepared in as few jobs as may be."""
        shortest, longest = BATCH_SECONDS
        total = sum(map(self._seconds, self._work.parts))
        rounds = math.ceil(total / (longest * slots))
        count = max(1, min(rounds * slots, int(total / shortest)))
        batches = defaultdict(list)
        elapsed = 0.0
        for part in self._work.parts:
            seconds = self._seconds(part)
            batches[int((elapsed + seconds / 2) / total * count)].append(part)
            elapsed += seconds
        return list(batches.values())

    def _seconds(self, part: Part) -> float:
        method = self._work.study.config.selection.method
        each = costs.RANK_SECONDS + costs.selection_seconds(len(part.pool), method, self._model)
        return len(part.sources) * each

    def _vector_megabytes(self, count: int) -> float:
        return count * costs.dimensions(self._model) * 4 / 1e6


def _reading(inputs: Iterable[Path], crosswalks: list[CrosswalkFiles]) -> Job:
    """Return a job that reads these files, and holds these crosswalks' tables in memory."""
    cells = [cell for each in crosswalks for cell in each.crosswalk.cells]
    standards = sum(len(cell.sources) for cell in cells)
    pairs = sum(len(cell.sources) * len(cell.pool) for cell in cells)
    megabytes = 0.03 * standards + 5e-6 * pairs
    return Job([path.as_posix() for path in inputs], costs.REPORT_SECONDS * standards, megabytes)


def _sweep(work: Outstanding) -> None:
    """Delete what earlier runs left that this one cannot use. Memos stay: an edit may be undone."""
    for folder in (RUNS, JOB_LOGS):
        shutil.rmtree(folder, ignore_errors=True)
    if not (work.collect or work.reports):
        return
    stored = work.stored_parts
    keep = {stored[p.key] for each in work.crosswalks for p in each.parts if p.key in stored}
    keep |= {output_of("merge", each.merge_key) for each in work.crosswalks}
    keep -= {output_of("merge", each.merge_key) for each in work.merges}
    keep |= {output_of("report", each.report_key) for each in work.crosswalks}
    keep -= {output_of("report", each.report_key) for each in work.reports}
    if not work.collect:
        keep.add(output_of("collect", work.collect_key))
    for rule in RULES:
        for path in set((WORK / rule).glob("*")) - keep:
            path.unlink(missing_ok=True)

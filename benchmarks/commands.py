"""Each feature through each interface, on a small study and a large one."""

import json
import shutil
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import openpyxl
from reading import write_formats
from studies import Study, paper_frameworks, write_csv
from synthetic import loopback_study, reword, states
from timing import CROSSWALK, PYTHON, WORKFLOW, seconds, show

from standards_crosswalk.embedding.model import resolve_embedding
from standards_crosswalk.embedding.vectors import vectors_by_text
from standards_crosswalk.plan import load_study
from standards_crosswalk.ranking import Ranker
from standards_crosswalk.report import crosswalk_files
from standards_crosswalk.review.tables import review_tables
from standards_crosswalk.tables.findings import texts_needed
from standards_crosswalk.tables.matcher import Matcher
from standards_crosswalk.tables.merge import merge_tables
from standards_crosswalk.tables.provenance import provenance
from standards_crosswalk.tables.results import Results

Timings = Iterator[tuple[str, float]]

API = """
import json, sys, standards_crosswalk as sc
source, target, settings = sys.argv[1:]
sc.save_results(sc.crosswalk(source, target, **json.loads(settings)), "results")
"""


def one_large_crosswalk() -> dict[str, list[dict[str, str]]]:
    *sources, (_, national) = states(10).items()
    rows = [row | {"id": f"{name}.{row['id']}"} for name, its in sources for row in its]
    return {"states": rows, "national": national}


def runs(study: Study) -> Timings:
    settings = json.dumps({name: study.config[name] for name in ("embedding", "selection")})
    files = [each["file"] for each in study.config["frameworks"].values()]
    for interface, command in [
        ("Python API", (PYTHON, "-c", API, *files, settings)),
        ("`snakemake`", WORKFLOW),
        ("`crosswalk run`", (CROSSWALK, "run")),
    ]:
        for derived in ("cache", "work", "results"):
            shutil.rmtree(study.folder / derived, ignore_errors=True)
        yield f"{interface}, cold", seconds(*command, cwd=study.folder)
        yield f"{interface}, nothing changed", seconds(*command, cwd=study.folder)
        shutil.copytree(study.folder / "results", study.folder / "before", dirs_exist_ok=True)
        reword(study, next(iter(study.frameworks)))
        yield f"{interface}, one source edited", seconds(*command, cwd=study.folder)


def other_commands(study: Study) -> Timings:
    def timed(command: str) -> tuple[str, float]:
        return f"`crosswalk {command}`", seconds(CROSSWALK, *command.split(), cwd=study.folder)

    picks = study.table("matches")[::3]
    links = [{name: row[name] for name in ("source_id", "target_id")} for row in picks]
    write_csv(study.folder / "links.csv", links)
    yield timed("run --dry-run")
    yield timed("cache info")
    yield timed("diff before results")
    yield timed("evaluate --links links.csv")
    for kind, out in (("vectors", "vectors"), ("case", "x.json"), ("sssom", "x.tsv")):
        yield timed(f"export --format {kind} --out {out}")
    yield timed("review export --panelists a")
    fill_in(study.folder / "review/packets/a.xlsx", study.folder / "a.xlsx")
    yield timed("review import a.xlsx")
    yield "`crosswalk run`, after that import", timed("run")[1]


def fill_in(packet: Path, returned: Path) -> None:
    """Simulate a panelist who accepts each standard's first target."""
    book = openpyxl.load_workbook(packet)
    header, *rows = book["Review"].rows
    source, target, relation = map(
        [cell.value for cell in header].index, ("Source ID", "Target ID", "Relation")
    )
    for row in {row[source].value: row for row in rows[::-1] if row[target].value}.values():
        row[relation].value = "overlap"
    book.save(returned)


def stages(saved: Study) -> Timings:
    """Time what the jobs do, on one core, without their start-up."""
    times = {}

    def timed(name: str, work: Callable[[], object]) -> object:
        start = time.perf_counter()
        result = work()
        times[f"Stage: {name}"] = time.perf_counter() - start
        return result

    study = load_study(saved.folder)
    (crosswalk,), settings = study.crosswalks, study.config.selection
    cells, embedding = crosswalk.cells, resolve_embedding(study.config.embedding, study.folder)
    texts = texts_needed(each for cell in cells for each in (*cell.sources, *cell.pool))
    vectors = timed("vectors from the cache", lambda: vectors_by_text(texts, embedding))
    timed("ranking", lambda: [Ranker(cell.pool, vectors).rank(cell.sources) for cell in cells])
    found = (f for c in cells for f in Matcher(c.pool, vectors, settings).findings(c.sources))
    findings = timed("ranking and stepwise", lambda: {f["source_id"]: f for f in found})
    name, targets = crosswalk.name, crosswalk.targets
    tables = timed("merge", lambda: merge_tables(name, cells, targets, findings))
    results = Results(tables | review_tables(name, tables, []), provenance(study, embedding))
    reports = crosswalk_files(results, alone=True)
    timed("report.html", lambda: next(reports))
    timed("report.xlsx", lambda: next(reports))
    yield from times.items()


def measure(frameworks: dict[str, list[dict[str, str]]]) -> dict[str, float]:
    with loopback_study(frameworks) as study:
        return dict([*runs(study), *other_commands(study), *stages(study)])


def read_times(rows: int) -> dict[str, float]:
    with TemporaryDirectory() as scratch:
        files = write_formats(Path(scratch), rows)
        return {kind: seconds(CROSSWALK, "read", path) for kind, path in files.items()}


def side_by_side(small: dict[str, float], large: dict[str, float]) -> list[list[object]]:
    return [[name, small[name], large[name]] for name in small]


if __name__ == "__main__":
    timings = side_by_side(measure(paper_frameworks()), measure(one_large_crosswalk()))
    show("Commands", timings, ["Seconds", "34 onto 49", "10,920 onto 1,950"])
    timings = side_by_side(read_times(100), read_times(100_000))
    show("`crosswalk read`", timings, ["Seconds", "100 standards", "100,000 standards"])

"""The jobs that handle tables: merge, report and collect."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import pyarrow as pa

from standards_crosswalk.frameworks.standard import Standard
from standards_crosswalk.plan import Cell
from standards_crosswalk.review.decisions import Decision
from standards_crosswalk.review.tables import review_tables
from standards_crosswalk.short_lived import do_without_pandas
from standards_crosswalk.tables.merge import merge_tables
from standards_crosswalk.tables.results import Results, parquet_bytes, parquet_table
from standards_crosswalk.tables.schema import ALL
from standards_crosswalk.workflow.archive import read_archive, write_archive
from standards_crosswalk.workflow.publish import DIGEST
from standards_crosswalk.workflow.task import Task

do_without_pandas()  # Only scripts import this module.


def write_tables(task: Task, output: str) -> None:
    """Merge one crosswalk's findings into its tables."""
    spec = task.spec
    findings = {
        finding["source_id"]: finding
        for archive, keys in spec["parts"].items()
        for _, part in read_archive(Path(archive), keys)
        for finding in json.loads(part)
    }
    targets = {fields[0]: Standard(*fields) for fields in spec["targets"]}
    cells = [
        Cell(subject, grade, tuple(map(Standard._make, sources)), tuple(targets[id] for id in pool))
        for subject, grade, sources, pool in spec["cells"]
    ]
    tables = merge_tables(spec["name"], cells, list(targets.values()), findings)
    tables |= review_tables(spec["name"], tables, list(map(Decision._make, spec["decisions"])))
    write_archive(Path(output), ((name, parquet_bytes(table)) for name, table in tables.items()))
    task.count("files_made")


def write_report(task: Task, tables: Sequence[str], output: str) -> None:
    """Write one crosswalk's page and workbook, named as they will be in results/."""
    from standards_crosswalk.report import crosswalk_files

    results = _results(tables, task.spec["provenance"])
    write_archive(Path(output), crosswalk_files(results, alone=task.spec["alone"]))
    task.count("files_made")


def write_study(task: Task, tables: Sequence[str], output: str) -> None:
    """Join all crosswalks' tables into the files of results/."""
    write_archive(Path(output), _study_files(_results(tables, task.spec["provenance"])))
    task.count("files_made")


def _study_files(results: Results) -> Iterator[tuple[str, bytes]]:
    yield from results.files()
    if len(results.provenance["crosswalks"]) > 1:
        from standards_crosswalk.report import overview_files

        yield from overview_files(results)
    yield DIGEST, json.dumps(_digest(results)).encode()


def _results(archives: Sequence[str], provenance: Mapping[str, Any]) -> Results:
    pieces = defaultdict(list)
    for archive in archives:
        for name, content in read_archive(Path(archive)):
            pieces[name].append(parquet_table(content))
    return Results({name: pa.concat_tables(each) for name, each in pieces.items()}, provenance)


def _digest(results: Results) -> dict[str, object]:
    """Return what the closing summary says of the tables, so that publishing need not read them."""
    statuses: dict[str, Counter[str]] = defaultdict(Counter)
    for row in results["standards"].select(["crosswalk", "status"]).to_pylist():
        statuses[row["crosswalk"]][row["status"]] += 1
    domains = [row for row in results.rows("domains") if row["grade"] == ALL]
    return {"standards": len(results["standards"]), "statuses": statuses, "domains": domains}

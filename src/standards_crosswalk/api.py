"""The Python API: the workflow's own functions, called in this process."""

import datetime
import warnings
from collections.abc import Iterable, Mapping
from os import PathLike
from pathlib import Path
from typing import Any, TypeAlias

import pyarrow as pa
from tqdm import tqdm

from standards_crosswalk.diff import Changes, compare
from standards_crosswalk.embedding.model import Embedding, resolve_embedding
from standards_crosswalk.embedding.vectors import vectors_by_text
from standards_crosswalk.errors import CrosswalkError
from standards_crosswalk.export import export
from standards_crosswalk.export.options import ExportOptions
from standards_crosswalk.export.output import write_outputs
from standards_crosswalk.frameworks import Framework, read_framework, standards_from_rows
from standards_crosswalk.plan import Study, assemble_study
from standards_crosswalk.plan.config_file import check_config
from standards_crosswalk.review.decisions import by_crosswalk, read_decisions
from standards_crosswalk.review.tables import review_tables
from standards_crosswalk.selection.memo import Memos
from standards_crosswalk.tables.findings import Finding, texts_needed
from standards_crosswalk.tables.merge import merge_tables
from standards_crosswalk.tables.provenance import provenance
from standards_crosswalk.tables.results import PROVENANCE, Results, read_results
from standards_crosswalk.tables.schema import UNPUBLISHED
from standards_crosswalk.workflow.plan import MEMOS

Location: TypeAlias = str | PathLike[str]
Section: TypeAlias = Mapping[str, object]
Table: TypeAlias = Location | Section | Iterable[Mapping[str, object]] | pa.Table

_IN_MEMORY = "(a table in memory)"  # Stands for the file, in the provenance.
_AT_ONCE = 256  # Standards ranked together, each with a score for every target.


def crosswalk(
    source: Table,
    target: Table,
    *,
    names: tuple[str, str] = ("source", "target"),
    grades: str | Mapping[Any, object] = "same",
    subjects: Section | None = None,
    embedding: Section | None = None,
    selection: Section | None = None,
    report: Section | None = None,
    folder: Location = ".",
) -> Results:
    """Map the source's standards onto the target's, and return the tables of `crosswalk run`.

    A table is a file's path, a list of dictionaries, a pandas or Arrow table, or a framework's
    settings, such as `{"file": "ohio.xlsx", "sheet": "Benchmarks"}`. The other settings are the
    config file's. `folder` is the study's: paths are relative to it, and it keeps the vectors and
    picks, so that neither is computed twice.
    """
    if isinstance(names, str) or not len(names) == len(set(names)) == 2:
        raise CrosswalkError("names: give two different ones, as in ('ohio', 'ccss')")
    tables = dict(zip(names, (source, target), strict=True))
    scope = {"grades": grades, "subjects": subjects or {}}
    settings = {
        "frameworks": {name: _framework_settings(table, name) for name, table in tables.items()},
        "crosswalks": [{"source": names[0], "target": names[1]} | scope],
        "embedding": embedding,
        "selection": selection,
        "report": report,
    }
    config, folder = check_config(settings, ""), Path(folder).expanduser()
    frameworks: dict[str, Framework] = {}
    for name, table in tables.items():
        if isinstance(table, str | PathLike | Mapping):
            frameworks[name] = read_framework(
                config.frameworks[name], folder, config.embedding.cache
            )
        else:
            frameworks[name] = standards_from_rows(_rows(table, name), name)
        for notice in frameworks[name].notices:
            warnings.warn(notice, stacklevel=2)
    return _run(assemble_study(folder, config, frameworks))


def save_results(results: Results, folder: Location) -> Path:
    """Write what `crosswalk` returned as a results folder, and return the report's path."""
    from standards_crosswalk.report import crosswalk_files

    if not results.tables.keys() >= UNPUBLISHED:
        raise CrosswalkError("these results were read from a folder; copy that folder instead")
    folder = Path(folder).expanduser()
    files = dict([*results.files(), *crosswalk_files(results, alone=True)])
    # Outside a results folder, a file with a name such as standards.csv is the user's.
    if not (folder / PROVENANCE).is_file():
        for path in filter(Path.exists, map(folder.joinpath, files)):
            raise CrosswalkError(f"{path}: this file would be replaced; save to a new folder")
    write_outputs({folder / name: [content] for name, content in files.items()}, results)
    return folder / "report.html"


def diff_results(old: Results | Location, new: Results | Location) -> Changes:
    """Return the tables of `crosswalk diff`, for results or the folders that hold them."""
    return compare(*(r if isinstance(r, Results) else read_results(Path(r)) for r in (old, new)))


def export_results(
    results: Results,
    format: str,
    out: Location,
    *,
    confirmed_only: bool = False,
    base_uri: str = ExportOptions.base_uri,
    license: str = ExportOptions.license,
    date: datetime.date = ExportOptions.date,
    cache: Location = ExportOptions.cache,
) -> list[Path]:
    """Write "vectors", "case" or "sssom" as `crosswalk export` does, and return the files."""
    options = ExportOptions(confirmed_only, base_uri, license, date, Path(cache).expanduser())
    return export(results, format, Path(out).expanduser(), options)


def _framework_settings(table: Table, name: str) -> Section:
    if not isinstance(table, Mapping):
        return {"file": table if isinstance(table, str | PathLike) else _IN_MEMORY}
    if "file" not in table:
        raise CrosswalkError(
            f"{name}: a dictionary holds a framework's settings, and needs 'file'; "
            "if it holds columns, pass pyarrow.table(columns)"
        )
    return dict(table)


def _rows(table: Any, name: str) -> Iterable[Mapping[str, object]]:
    if hasattr(table, "reset_index"):  # pandas, whose columns may be too mixed for Arrow.
        named = [level for level in table.index.names if level not in (None, *table.columns)]
        return list((table.reset_index(named) if named else table).to_dict("records"))
    if hasattr(table, "__arrow_c_stream__"):
        return list(pa.table(table).to_pylist())
    if not isinstance(table, Iterable):
        raise CrosswalkError(
            f"{name}: {type(table).__name__} is not a table; give a file's path, a list of "
            "dictionaries, or a pandas or Arrow table"
        )
    return table


def _run(study: Study) -> Results:
    (only,) = study.crosswalks
    embedding = resolve_embedding(study.config.embedding, study.folder)
    decisions = by_crosswalk(read_decisions(study.folder))
    record = provenance(study, embedding, decisions)
    tables = merge_tables(only.name, only.cells, only.targets, _findings(study, embedding))
    tables |= review_tables(only.name, tables, decisions.get(only.name, []))
    return Results(tables, record)


def _findings(study: Study, embedding: Embedding) -> dict[str, Finding]:
    from standards_crosswalk.tables.matcher import Matcher

    cells = [cell for cell in study.crosswalks[0].cells if cell.pool]
    texts = texts_needed(standard for cell in cells for standard in (*cell.sources, *cell.pool))
    vectors, memos = vectors_by_text(sorted(texts), embedding), Memos(study.folder / MEMOS)
    findings = (
        finding
        for cell in cells
        for matcher in [Matcher(cell.pool, vectors, study.config.selection, memos)]
        for start in range(0, len(cell.sources), _AT_ONCE)
        for finding in matcher.findings(cell.sources[start : start + _AT_ONCE])
    )
    total = sum(len(cell.sources) for cell in cells)
    progress = tqdm(findings, total=total, unit=" standards", delay=2, leave=False)
    return {finding["source_id"]: finding for finding in progress}

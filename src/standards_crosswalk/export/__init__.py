"""Handing results to other tools: R, servers that speak CASE, and the SSSOM toolkit."""

from collections.abc import Iterable
from pathlib import Path

from standards_crosswalk.errors import CrosswalkError, suggest
from standards_crosswalk.export.case import case_lines
from standards_crosswalk.export.options import ExportOptions
from standards_crosswalk.export.output import write_outputs
from standards_crosswalk.export.sssom import sssom_lines
from standards_crosswalk.export.vectors import vector_files
from standards_crosswalk.tables.results import Results

_MAPPINGS = {"case": ("crosswalk.json", case_lines), "sssom": ("crosswalk.sssom.tsv", sssom_lines)}


def export(
    results: Results, format: str, out: Path, options: ExportOptions, inputs: Iterable[Path] = ()
) -> list[Path]:
    """Write results in another tool's format, never over `inputs`, and return the files."""
    if format == "vectors":
        path = out if out.suffix.lower() == ".csv" else out / "vectors.csv"
        files = vector_files(results, path, options.cache)
    elif format in _MAPPINGS:
        name, lines = _MAPPINGS[format]
        files = {out / name if out.is_dir() else out: lines(results, options)}
    else:
        remedy = suggest(format, ["vectors", *_MAPPINGS])
        raise CrosswalkError(f"unknown format '{format}'; {remedy}")
    kept = [*inputs, options.cache]
    write_outputs({path: map(str.encode, text) for path, text in files.items()}, results, kept)
    return list(files)

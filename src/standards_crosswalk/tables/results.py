"""A study's result tables, in memory and as files."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv
import pyarrow.parquet as pq

from standards_crosswalk.errors import CrosswalkError, suggest
from standards_crosswalk.spreadsheet import FORMULA_START
from standards_crosswalk.tables.provenance import provenance_of
from standards_crosswalk.tables.schema import SCHEMAS, UNPUBLISHED, Row

PROVENANCE = "provenance.json"


@dataclass(frozen=True)
class Results:
    """Arrow tables by name, and a record of what they were made from."""

    tables: Mapping[str, pa.Table]
    provenance: Mapping[str, Any]

    def __getitem__(self, name: str) -> pa.Table:
        return self.tables[name]

    def rows(self, name: str) -> list[Row]:
        """Return a table as a list of dictionaries."""
        return list(self.tables[name].to_pylist())

    def only(self, crosswalk: str) -> "Results":
        """Return one crosswalk's part of the results."""
        if crosswalk not in (known := self.provenance["crosswalks"]):
            raise CrosswalkError(
                f"no crosswalk is named '{crosswalk}'; {suggest(crosswalk, known)}"
            )
        tables = {
            name: table.filter(pc.equal(table["crosswalk"], crosswalk))
            for name, table in self.tables.items()
        }
        return Results(tables, provenance_of(crosswalk, self.provenance))

    def files(self) -> Iterator[tuple[str, bytes]]:
        """Yield the name and content of each table's two files, and of the provenance."""
        for name, table in self.tables.items():
            if name not in UNPUBLISHED:
                yield f"{name}.csv", csv_bytes(table)
                yield f"{name}.parquet", parquet_bytes(table)
        yield PROVENANCE, json.dumps(self.provenance, indent=2, ensure_ascii=False).encode()


def read_results(folder: Path | str) -> Results:
    """Read a results folder, or that of a study folder."""
    folder = Path(folder)
    if (folder / "results" / PROVENANCE).is_file():
        folder /= "results"
    if not (folder / PROVENANCE).is_file():
        raise CrosswalkError(f"{folder}: no results here; run 'crosswalk run' on the study first")
    names = {path.stem for path in folder.glob("*.parquet")} | SCHEMAS.keys() - UNPUBLISHED
    try:
        tables = {
            name: parquet_table((folder / f"{name}.parquet").read_bytes()) for name in sorted(names)
        }
        return Results(tables, json.loads((folder / PROVENANCE).read_bytes()))
    except (FileNotFoundError, ValueError):
        raise CrosswalkError(
            f"{folder}: a result file is missing or damaged; run 'crosswalk run' again"
        ) from None


def parquet_bytes(table: pa.Table) -> bytes:
    sink = pa.BufferOutputStream()
    pq.write_table(table.combine_chunks(), sink, compression="zstd")
    return bytes(sink.getvalue())


def parquet_table(content: bytes) -> pa.Table:
    return pq.ParquetFile(pa.BufferReader(content)).read(use_threads=False)


def csv_bytes(table: pa.Table) -> bytes:
    """Return a table as CSV, escaped as `spreadsheet.escape_formula` does it."""
    columns = [
        pc.replace_substring_regex(column, FORMULA_START, r"'\1")
        if pa.types.is_string(column.type)
        else column
        for column in table.columns
    ]
    sink = pa.BufferOutputStream()
    options = pyarrow.csv.WriteOptions(quoting_header="none")
    pyarrow.csv.write_csv(pa.table(columns, names=table.column_names), sink, options)
    return bytes(sink.getvalue())

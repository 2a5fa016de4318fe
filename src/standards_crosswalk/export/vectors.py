"""The paper's CSV for R, with the ids of its columns and the full correlation matrix."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from standards_crosswalk.embedding.model import Embedding, Model
from standards_crosswalk.embedding.texts import uncached
from standards_crosswalk.embedding.vectors import Vectors, vectors_by_text
from standards_crosswalk.errors import CrosswalkError
from standards_crosswalk.spreadsheet import csv_text
from standards_crosswalk.tables.findings import EMPTY_POOL
from standards_crosswalk.tables.results import Results
from standards_crosswalk.tables.schema import Row

MAX_PAIRS = 100_000_000  # In one crosswalk's correlation matrix: a file of about 1 GB.

_ID_COLUMNS = ("side", "id", "subject", "grade", "domain", "text")
_BLOCK = 256  # Rows of the correlation matrix in memory at once.


class _Columns:
    """The statements that one crosswalk compared, which are those that have vectors."""

    def __init__(self, results: Results) -> None:
        self.matches = results["matches"]
        compared = {("target", id) for id in results["targets"]["target_id"].to_pylist()} | {
            ("source", row["source_id"])
            for row in results.rows("standards")
            if row["status"] != EMPTY_POOL
        }
        self.all = [r for r in results.rows("statements") if (r["side"], r["id"]) in compared]
        self.sources = [row for row in self.all if row["side"] == "source"]
        self.targets = [row for row in self.all if row["side"] == "target"]


def vector_files(results: Results, path: Path, cache: Path) -> dict[Path, Iterator[str]]:
    """Return the lines of three files for each crosswalk, in a folder each if there are several."""
    crosswalks = {name: _Columns(results.only(name)) for name in results.provenance["crosswalks"]}
    for name, columns in crosswalks.items():
        if (pairs := len(columns.sources) * len(columns.targets)) > MAX_PAIRS:
            raise CrosswalkError(
                f"{name}: {pairs:,} correlations are over the limit of {MAX_PAIRS:,}; "
                "use `where` to make a crosswalk of fewer subjects or grades, and export that"
            )
    vectors = _vectors_of_the_run(results, list(crosswalks.values()), cache)
    files = {}
    for name, columns in crosswalks.items():
        main = path.parent / name / path.name if len(crosswalks) > 1 else path
        files[main] = _vector_lines(columns, vectors)
        files[main.with_stem(f"{main.stem}-ids")] = _id_lines(columns)
        files[main.with_stem(f"{main.stem}-correlations")] = _correlation_lines(columns, vectors)
    return files


def _vectors_of_the_run(results: Results, crosswalks: Sequence[_Columns], cache: Path) -> Vectors:
    """Read the cache, and never the model: a text embedded again gets another vector."""
    used = results.provenance["embedding"]
    fields = ("provider", "base_url", "model", "revision", "dimensions", "prompt")
    model = Model._make(used[field] for field in fields)
    embedding = Embedding(model, model.name, used["center"], str(cache))
    texts = [row["text"] for columns in crosswalks for row in columns.all]
    if cache.is_dir() and not uncached(texts, embedding):
        vectors = vectors_by_text(texts, embedding)
        if all(_give_the_similarities(vectors, columns) for columns in crosswalks):
            return vectors
    raise CrosswalkError(
        f"{cache}: this cache does not hold the vectors that the results were made from; "
        "run the crosswalk again first"
    )


def _give_the_similarities(vectors: Vectors, columns: _Columns) -> bool:
    texts = {(row["side"], row["id"]): row["text"] for row in columns.all}
    for pick in columns.matches.select(["source_id", "target_id", "similarity"]).to_pylist():
        source, target = (vectors[texts[s, pick[f"{s}_id"]]] for s in ("source", "target"))
        if abs(source.astype(np.float64) @ target - pick["similarity"]) > 1e-6:
            return False
    return True


def _vector_lines(columns: _Columns, vectors: Vectors) -> Iterator[str]:
    yield from _number_lines(_matrix(columns.all, vectors).T, "%.9g")  # Every bit of a float32.


def _id_lines(columns: _Columns) -> Iterator[str]:
    yield csv_text([["column", *_ID_COLUMNS]])
    for number, row in enumerate(columns.all, start=1):
        yield csv_text([[number, *(row[name] for name in _ID_COLUMNS)]])


def _correlation_lines(columns: _Columns, vectors: Vectors) -> Iterator[str]:
    yield csv_text([["source_id", *(row["id"] for row in columns.targets)]])
    targets = _standardized(_matrix(columns.targets, vectors))
    for start in range(0, len(columns.sources), _BLOCK):
        block = columns.sources[start : start + _BLOCK]
        correlations = _standardized(_matrix(block, vectors)) @ targets.T
        for row, line in zip(block, _number_lines(correlations, "%.6f"), strict=True):
            yield csv_text([[row["id"], ""]]).removesuffix("\n") + line


def _matrix(statements: Sequence[Row], vectors: Vectors) -> NDArray[np.float32]:
    return np.array([vectors[row["text"]] for row in statements])


def _standardized(rows: NDArray[np.float32]) -> NDArray[np.float64]:
    """Return rows whose dot products are Pearson's r."""
    deviations = rows - rows.mean(axis=1, keepdims=True, dtype=np.float64)
    return np.asarray(deviations / np.linalg.norm(deviations, axis=1, keepdims=True))


def _number_lines(matrix: NDArray[np.floating], number: str) -> Iterator[str]:
    line = ",".join([number] * matrix.shape[1]) + "\n"
    return (line % tuple(row.tolist()) for row in matrix)

"""The jobs that handle vectors: embed and select."""

import json
from collections.abc import Iterator
from functools import partial
from itertools import groupby
from pathlib import Path

import numpy as np
from numpy.lib import format as npy

from standards_crosswalk.config import SelectionSettings
from standards_crosswalk.embedding.model import Embedding, Model
from standards_crosswalk.embedding.vectors import embed
from standards_crosswalk.files import replacing
from standards_crosswalk.frameworks.standard import Standard
from standards_crosswalk.selection.memo import Memos
from standards_crosswalk.workflow.archive import write_archive
from standards_crosswalk.workflow.plan import MEMOS
from standards_crosswalk.workflow.task import Task


def write_vectors(task: Task, output: str) -> None:
    """Own the cache for a while, and write out the vectors that this run's jobs read."""
    model, *rest = task.spec["embedding"]
    embedding = Embedding(Model(*model), *rest)
    matrix = embed(task.spec["texts"], embedding, partial(task.count, "texts_embedded"))
    with replacing(Path(output)) as scratch, scratch.open("wb") as file:
        # This is `np.save`, but for a full disk's error, which that one leaves without a cause.
        npy.write_array_header_1_0(file, npy.header_data_from_array_1_0(matrix))
        file.write(matrix.data)


def write_findings(task: Task, vectors: str, output: str) -> None:
    """Select, regress and rank for a batch of parts."""
    write_archive(Path(output), _findings(task, vectors))


def _findings(task: Task, vectors_file: str) -> Iterator[tuple[str, bytes]]:
    from standards_crosswalk.tables.matcher import Matcher

    spec = task.spec
    matrix = np.asarray(np.load(vectors_file, mmap_mode="r"))
    vectors = {text: matrix[row] for text, row in spec["rows"].items()}
    settings = SelectionSettings(**spec["settings"])
    for pool_key, parts in groupby(spec["parts"], lambda part: part[1]):
        pool = [Standard(*fields) for fields in spec["pools"][pool_key]]
        matcher = Matcher(pool, vectors, settings, Memos(MEMOS))
        for key, _, rows in parts:
            sources = [Standard(*fields) for fields in rows]
            findings = list(matcher.findings(sources, partial(task.count, "standards_selected")))
            task.count("standards_matched", len(sources))
            yield key, json.dumps(findings).encode()

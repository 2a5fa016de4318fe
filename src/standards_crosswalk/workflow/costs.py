"""Rough costs on one core, which size the jobs and tell users what they are about to start."""

import math
from collections.abc import Sequence

from standards_crosswalk.config import DEFAULT_MODEL
from standards_crosswalk.embedding.model import Model
from standards_crosswalk.selection import SHORTLIST

WORKFLOW_SECONDS = 3.0
MODEL_LOAD_SECONDS = 7.0
JOB_START_SECONDS = 0.8
RANK_SECONDS = 0.0005  # A standard.
REPORT_SECONDS = 0.002  # A standard, merged and reported.
FOREST_SECONDS_PER_DIMENSION = 0.00045  # A standard with a full shortlist.
LOCAL_TOKENS_PER_SECOND = 2500
REMOTE_TOKENS_PER_SECOND = 50_000


def tokens(texts: Sequence[str], model: Model) -> int:
    """Estimate tokens at four bytes each, as is usual for English."""
    return sum(math.ceil(len((model.prompt + text).encode()) / 4) for text in texts)


def embedding_seconds(texts: Sequence[str], model: Model, threads: int = 1) -> float:
    if model.server or not texts:
        return tokens(texts, model) / REMOTE_TOKENS_PER_SECOND
    rate = LOCAL_TOKENS_PER_SECOND * min(threads, 4)  # More threads add little.
    return MODEL_LOAD_SECONDS + tokens(texts, model) / rate


def dimensions(model: Model) -> int:
    """Return the width of the model's vectors, or a guess that errs high."""
    known = {DEFAULT_MODEL: 384, "text-embedding-3-large": 3072}
    return model.dimensions or known.get(model.name, 1536 if model.server else 768)


def selection_seconds(pool_size: int, method: str, model: Model) -> float:
    """Estimate the time to select for one standard."""
    if method == "stepwise":
        return RANK_SECONDS / 2
    return FOREST_SECONDS_PER_DIMENSION * dimensions(model) * min(1, 0.5 + pool_size / SHORTLIST)

"""What is found for one source standard, before anything is summed."""

from collections.abc import Iterable
from typing import TypedDict

from standards_crosswalk.frameworks.standard import Standard
from standards_crosswalk.ranking import texts_to_embed

EMPTY_POOL = "empty pool"


class Match(TypedDict):
    target_id: str
    twin_ids: list[str]  # The pool's other targets of the same wording.
    importance: float
    similarity: float
    r2: float


class Finding(TypedDict):
    source_id: str
    matches: list[Match]
    candidates: list[tuple[str, float, float]]  # Target id, score and similarity, best first.
    match_strength: float
    status: str
    similarities: str  # Hex: a signed byte of percent for each target, in the pool's order.
    memo: str


def texts_needed(standards: Iterable[Standard]) -> set[str]:
    """Return every text whose vector goes into the findings for these sources or targets."""
    return {text for s in standards for text in (s.text, s.domain, *texts_to_embed(s)) if text}

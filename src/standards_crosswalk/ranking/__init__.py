"""Rank a pool of targets for each source standard, and say whether it holds a match."""

from typing import TYPE_CHECKING

from standards_crosswalk.ranking.texts import texts_to_embed

if TYPE_CHECKING:
    from standards_crosswalk.ranking.ranker import Ranker, Ranking

__all__ = ["Ranker", "Ranking", "texts_to_embed"]


def __getattr__(name: str) -> object:
    """Load numpy only for callers that rank, as planning does not."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from standards_crosswalk.ranking import ranker

    return getattr(ranker, name)

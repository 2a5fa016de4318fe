"""Rank a pool of targets for each source standard, and say whether it holds a match."""

from typing import TYPE_CHECKING

from standards_crosswalk.frameworks.standard import Standard

if TYPE_CHECKING:
    from standards_crosswalk.ranking.ranker import Ranker, Ranking

__all__ = ["Ranker", "Ranking", "texts_to_embed"]


def texts_to_embed(standard: Standard) -> tuple[str, ...]:
    """Return the strings whose vectors the ranking needs: each field alone, so edits stay cheap."""
    return tuple(dict.fromkeys(filter(None, (standard.text, standard.context, standard.domain))))


def __getattr__(name: str) -> object:
    """Load numpy only for callers that rank, as planning does not."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from standards_crosswalk.ranking import ranker

    return getattr(ranker, name)

"""What changed between two wordings."""

from collections.abc import Iterator
from difflib import SequenceMatcher

# Patterns for the marks in what `word_diff` returns.
DELETED, ADDED = r"\[-.*?-\]", r"\{\+.*?\+\}"

# Past this many comparisons, common words stop anchoring a match, which keeps long texts quick.
_EXACT_UP_TO = 250_000


def word_diff(old: str, new: str) -> str:
    """Return the text with its changes marked, as in `within [-20-] {+100+}`."""
    return " ".join(_marked(old.split(), new.split()))


def _marked(old: list[str], new: list[str]) -> Iterator[str]:
    matcher = SequenceMatcher(None, old, new, autojunk=len(old) * len(new) > _EXACT_UP_TO)
    for change, old_start, old_end, new_start, new_end in matcher.get_opcodes():
        before, after = " ".join(old[old_start:old_end]), " ".join(new[new_start:new_end])
        if change == "equal":
            yield after
            continue
        if before:
            yield f"[-{before}-]"
        if after:
            yield f"{{+{after}+}}"

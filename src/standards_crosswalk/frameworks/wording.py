"""Counts and lists, short enough for a one-line message."""

from collections.abc import Iterable


def count(number: int, noun: str) -> str:
    """Return "1 row" or "1,200 rows"."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listing(items: Iterable[str], most: int = 3) -> str:
    """Join the first few distinct items, and say how many more there are."""
    distinct = [item for item in dict.fromkeys(items) if item]
    more = f" and {len(distinct) - most:,} more" if len(distinct) > most else ""
    return ", ".join(map(excerpt, distinct[:most])) + more


def excerpt(text: str, length: int = 60) -> str:
    """Return the start of a text, on one line and without control characters."""
    start = text[:length]
    if not start.isprintable():
        start = "".join(character if character.isprintable() else " " for character in start)
    return " ".join(start.split()) + ("…" if len(text) > length else "")

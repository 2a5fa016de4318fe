"""The one exception that users are meant to see."""

from collections.abc import Iterable


class CrosswalkError(Exception):
    """Bad input or surroundings, told in one line: where, what is wrong, and what to do."""


def suggest(name: str, known: Iterable[str]) -> str:
    """Return the remedy for a mistyped name: the nearest known one, or else all of them."""
    from difflib import get_close_matches

    names = list(known)
    if nearest := get_close_matches(name, names, n=1):
        return f"did you mean '{nearest[0]}'?"
    return f"choose from {', '.join(names)}"


def explain(error: CrosswalkError | OSError) -> str:
    """Return the single line that tells a user about an expected failure."""
    message = str(error)
    if isinstance(error, OSError) and error.strerror:
        place = error.filename2 or error.filename
        message = f"{place}: {error.strerror}" if place else error.strerror
        message += "; put that right and try again"
    return " ".join(message.splitlines())

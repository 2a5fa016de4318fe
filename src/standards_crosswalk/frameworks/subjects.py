"""Subjects, in the spellings that published frameworks use."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from standards_crosswalk.frameworks.standard import UNSTATED, normalize

# Each pattern is matched against a label's letters alone, in lower case.
SUBJECTS = {
    "Mathematics": r"math(s|ematics)?",
    "English Language Arts": (
        r"(reading(and)?)?(english|ela|(english)?languagearts?(ela)?)((and)?(literacy|reading))?"
        r"|elar|rla|readingwritingandcommunicating"
    ),
    "Science": r"sciences?",
    "Social Studies": r"(history(and)?)?socialstudies|history(and)?socialsciences?",
}
_EDITION = re.compile(
    r"\([^()]{0,20}\d{4}[^()]{0,20}\)|\((\w\.)+\)|\b\d{4}\b"
)  # (2021), (B.E.S.T.)
_MENTIONS = {
    "Mathematics": r"\bmath(s|ematics)?\b",
    "English Language Arts": r"\b(english language arts|ela)\b",
    "Science": r"(^|\b(for|generation|and) |[^a-z ] ?)science\b",  # Not computer science.
    "Social Studies": r"\bsocial studies\b",
}


@lru_cache(maxsize=4096)
def canonical_subject(label: str) -> str:
    """Give the four core subjects one name each. Any other label is kept as it is."""
    folded = unicodedata.normalize("NFKC", label).casefold().strip()
    if folded in UNSTATED:
        return ""
    letters = re.sub(r"[\W_]", "", _EDITION.sub("", folded))
    known = (name for name, spellings in SUBJECTS.items() if re.fullmatch(spellings, letters))
    return next(known, normalize(label))


def subject_named_in(title: str) -> str:
    """Return the one core subject that a title mentions, or ""."""
    named = [name for name, words in _MENTIONS.items() if re.search(words, title.casefold())]
    return named[0] if len(named) == 1 else ""


def subject_of_package(stated: Iterable[str], title: str = "") -> str:
    """Return a package's one subject, without its edition: "Mathematics (2021)" is Mathematics."""
    subjects = {subject_named_in(label) or canonical_subject(label) for label in stated}
    if not subjects:
        return subject_named_in(title)
    return subjects.pop() if len(subjects) == 1 else ""

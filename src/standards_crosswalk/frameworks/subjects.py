"""Subjects, in the spellings that published frameworks use."""

import re
from functools import lru_cache

from standards_crosswalk.frameworks.standard import normalize

# Each pattern is matched against a label's letters alone, in lower case.
SUBJECTS = {
    "Mathematics": r"math(s|ematics)?",
    "English Language Arts": (
        r"(reading(and)?)?(english|ela|(english)?languagearts?(ela)?)((and)?(literacy|reading))?"
        r"|elar"
    ),
    "Science": r"sciences?",
    "Social Studies": r"(history(and)?)?socialstudies|history(and)?socialsciences?",
}


@lru_cache(maxsize=4096)
def canonical_subject(label: str) -> str:
    """Give the four core subjects one name each. Any other label is kept as it is."""
    letters = re.sub(r"[\W_]", "", label.casefold())
    known = (name for name, spellings in SUBJECTS.items() if re.fullmatch(spellings, letters))
    return next(known, normalize(label))

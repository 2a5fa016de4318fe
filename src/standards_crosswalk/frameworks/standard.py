"""What every reader ends in."""

import unicodedata
from dataclasses import dataclass
from typing import NamedTuple

MAX_TEXT_LENGTH = 100_000
CONTEXT_SEPARATOR = " > "
# What people type for a grade or subject that is open.
UNSTATED = {"", "-", "all", "any", "all grades", "all subjects", "n/a", "na", "nan", "null", "none"}


class Standard(NamedTuple):
    """One statement. An empty field is unknown; an empty grade or subject means any."""

    id: str
    text: str
    domain: str = ""
    grade: str = ""  # As `grades.canonical_grade` spells it.
    subject: str = ""  # As `subjects.canonical_subject` spells it.
    context: str = ""  # The headings and stem above the statement.
    guid: str = ""
    uri: str = ""
    official_text: str = ""  # The published wording, when `text` is the study's rewording.


@dataclass(frozen=True)
class Framework:
    """A document's standards, in its own order and with distinct ids."""

    standards: tuple[Standard, ...]
    title: str = ""
    guid: str = ""
    uri: str = ""
    reading: tuple[str, ...] = ()  # How the file was understood: sheet, columns, counts.
    notices: tuple[str, ...] = ()  # What its user should check: rows skipped, ids repeated.


def normalize(text: str) -> str:
    """Return text in composed Unicode, with single spaces between words."""
    return " ".join(unicodedata.normalize("NFC", text).split())

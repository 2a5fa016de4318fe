"""What a reader hands on: a file's statements, before they are checked and given ids."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from standards_crosswalk.config import FrameworkSettings
from standards_crosswalk.frameworks.standard import Standard
from standards_crosswalk.frameworks.where import Where
from standards_crosswalk.frameworks.wording import count, listing

# The kinds of entry that have a meaning here, as `name_key` spells them.
DOMAIN_KINDS = {"domain", "strand"}
GRADE_KINDS = {"grade", "gradelevel", "gradeband", "course"}
HEADING_KINDS = (
    DOMAIN_KINDS | GRADE_KINDS | {"cluster", "substrand", "topic", "group", "heading", "header"}
)
PART_KINDS = {"component", "substandard", "part"}
ASIDE_KINDS = {"example", "note", "clarification", "elaboration", "footnote", "comment"}


class Entry(NamedTuple):
    """A standard, a part of one, or a heading."""

    standard: Standard
    place: str
    wanted: bool = True  # If not, it can still be others' context.
    kind: str = ""
    label: str = ""  # Its mark in a list: "a."
    key: str = ""  # What `parents` refer to.
    parents: tuple[str, ...] = ()
    sequence: float = 0

    def having(self, **fields: str) -> "Entry":
        """Return a copy whose standard has these fields changed."""
        return Entry(self.standard._replace(**fields), *self[1:])


@dataclass
class Draft:
    """One file's entries, and what was noticed while reading them."""

    settings: FrameworkSettings
    name: str
    entries: list[Entry] = field(default_factory=list)
    is_package: bool = False
    id_column: str = ""  # Empty if the file has none.
    title: str = ""
    guid: str = ""
    uri: str = ""
    subject: str = ""
    reading: list[str] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)
    headings: dict[str, str] = field(default_factory=dict)  # The words of such rows, by place.
    skipped: dict[str, str] = field(default_factory=dict)
    unused: dict[str, Sequence[str]] = field(default_factory=dict)  # Each spare column's cells.

    def __post_init__(self) -> None:
        self.where = Where(self.settings.where)

    def without(self, kinds: set[str], entries: list[Entry]) -> list[Entry]:
        """Return the entries with those of these kinds unwanted, unless that is all of them."""
        found = [entry.kind for entry in entries if entry.kind in kinds]
        if len(found) in (0, len(entries)):
            return entries
        self.notice(
            f"not comparing {count(len(found), 'statement')} of type {listing(found, 6)}; "
            "to choose the types yourself, list them under `where`"
        )
        return [entry._replace(wanted=False) if entry.kind in kinds else entry for entry in entries]

    def notice(self, message: str) -> None:
        """Note something that the file's user should check."""
        self.notices.append(f"{self.name}: {message}")

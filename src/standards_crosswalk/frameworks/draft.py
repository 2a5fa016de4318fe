"""What a reader hands on: a file's statements, before they are checked and given ids."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from standards_crosswalk.config import FrameworkSettings
from standards_crosswalk.frameworks.grades import canonical_grade
from standards_crosswalk.frameworks.standard import Standard, normalize
from standards_crosswalk.frameworks.subjects import canonical_subject

ANY_VALUE = "*"

# The fields that a statement may inherit, and how each is spelled.
LABELS: dict[str, Callable[[str], str]] = {
    "grade": canonical_grade,
    "subject": canonical_subject,
    "domain": normalize,
}


class Entry(NamedTuple):
    """A standard, a part of one, or a heading."""

    standard: Standard
    place: str
    key: str = ""  # What `parents` refer to.
    parents: tuple[str, ...] = ()
    kind: str = ""  # As `name_key` spells it: "cluster", "component".
    label: str = ""  # Its mark in a list: "a."
    sequence: float = 0
    wanted: bool = True  # If not, it can still be others' context.

    def having(self, **fields: str) -> "Entry":
        """Return a copy whose standard has these fields changed."""
        return self._replace(standard=self.standard._replace(**fields))


@dataclass
class Draft:
    """One file's entries, and what was noticed while reading them."""

    settings: FrameworkSettings
    name: str
    entries: list[Entry] = field(default_factory=list)
    is_package: bool = False
    id_column: str = ""  # Empty when ids are to be made from the texts.
    title: str = ""
    guid: str = ""
    uri: str = ""
    subject: str = ""
    reading: list[str] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)
    unused: dict[str, set[str]] = field(default_factory=dict)  # Each spare column's values.
    # Keys of `where` that name one of LABELS, and so must wait for inheritance.
    label_filters: dict[str, str] = field(default_factory=dict)
    # For each key of `where`, the values met so far, by how they are compared.
    values_met: defaultdict[str, dict[str, str]] = field(default_factory=lambda: defaultdict(dict))

    def keeps(self, key: str, value: str) -> bool:
        """Tell whether `where` lets through a row that has this value."""
        compared = self._compared(key, value)
        self.values_met[key].setdefault(compared, value)
        return any(
            bool(compared) if wanted == ANY_VALUE else self._compared(key, wanted) == compared
            for wanted in self.settings.where[key]
        )

    def unmet(self, key: str) -> list[str]:
        """Return the values that `where` asks of a column and no row has."""
        wanted = (value for value in self.settings.where[key] if value != ANY_VALUE)
        return [value for value in wanted if self._compared(key, value) not in self.values_met[key]]

    def notice(self, message: str) -> None:
        """Note something that the file's user should check."""
        self.notices.append(f"{self.name}: {message}")

    def _compared(self, key: str, value: str) -> str:
        return LABELS.get(self.label_filters.get(key, ""), normalize)(value).casefold()

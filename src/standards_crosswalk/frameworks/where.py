"""The `where` setting: which rows to keep."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence

from standards_crosswalk.frameworks.grades import canonical_grade
from standards_crosswalk.frameworks.standard import normalize
from standards_crosswalk.frameworks.subjects import canonical_subject

ANY_VALUE = "*"

# The fields that a statement may inherit, and how each is spelled.
LABELS: dict[str, Callable[[str], str]] = {
    "grade": canonical_grade,
    "subject": canonical_subject,
    "domain": normalize,
}


class Where:
    """Tests values against the setting, and remembers them for a message about a mistyped one."""

    def __init__(self, wanted: Mapping[str, Sequence[str]]) -> None:
        self.wanted = wanted
        self.labels: dict[str, str] = {}  # Keys that name one of LABELS wait for inheritance.
        self.met: defaultdict[str, dict[str, str]] = defaultdict(dict)

    def keeps(self, key: str, value: str) -> bool:
        """Tell whether a row that has this value is kept."""
        compared = self._compared(key, value)
        self.met[key].setdefault(compared, value)
        return any(
            bool(compared) if wanted == ANY_VALUE else self._compared(key, wanted) == compared
            for wanted in self.wanted[key]
        )

    def keeps_rows(self, columns: Mapping[str, Sequence[str]], size: int) -> list[bool]:
        """Tell which of `size` rows are kept, given the column for each key."""
        kept = [True] * size
        for key, cells in columns.items():
            passes = {cell: self.keeps(key, cell) for cell in dict.fromkeys(cells)}
            kept = [so_far and passes[cell] for so_far, cell in zip(kept, cells, strict=True)]
        return kept

    def unmet(self, key: str) -> list[str]:
        """Return the values that are asked of a column and that no row has."""
        wanted = (value for value in self.wanted[key] if value != ANY_VALUE)
        return [value for value in wanted if self._compared(key, value) not in self.met[key]]

    def _compared(self, key: str, value: str) -> str:
        return LABELS.get(self.labels.get(key, ""), normalize)(value).casefold()

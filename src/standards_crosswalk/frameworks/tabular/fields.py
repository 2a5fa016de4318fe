"""A table's cells by field: columns joined, and labels carried down their runs of rows."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

from standards_crosswalk.frameworks.cells import name_key
from standards_crosswalk.frameworks.draft import Draft
from standards_crosswalk.frameworks.grades import school_grades
from standards_crosswalk.frameworks.standard import CONTEXT_SEPARATOR
from standards_crosswalk.frameworks.tabular.table import Table

_JOINTS = {"id": ".", "text": " "}
_GROUPINGS = ("grade", "subject", "domain", "context")


class Fields:
    """A table, seen through the columns that were chosen for each field."""

    def __init__(self, table: Table, columns: Mapping[str, list[str]], draft: Draft) -> None:
        self.table, self.columns, self.draft = table, columns, draft
        self.groupings = [header for field in _GROUPINGS for header in columns.get(field, ())]
        self.carried: set[str] = set()
        # Under the header that `crosswalk read` writes, rows and blanks mean what they say.
        self.is_plain = all(
            list(map(name_key, columns.get(field, ()))) == [field] for field in ("id", "text")
        )
        self.is_linked = bool(columns.keys() & {"parent", "outline"})
        self.cells = {field: self._joined(field) for field in columns}

    def column(self, header: str) -> Sequence[str]:
        """Return a column, filled downwards if it groups the rows."""
        cells = self.table.column(header)
        return self._carried(header, cells) if header in self.groupings else cells

    def _joined(self, field: str) -> Sequence[str]:
        headers = self.columns[field]
        if len(headers) == 1:
            return self.column(headers[0])
        if field == "grade":  # A course can stand in for a blank grade, so they join first.
            return self._carried(
                headers[0], list(map(_one_grade, *map(self.table.column, headers)))
            )
        joint = _JOINTS.get(field, CONTEXT_SEPARATOR)
        return [
            joint.join(filter(None, row)) for row in zip(*map(self.column, headers), strict=True)
        ]

    def _carried(self, header: str, cells: Sequence[str]) -> Sequence[str]:
        """Fill the blanks of a column that has each label once, where its run of rows starts."""
        if all(cells) or self.is_linked or any(a == b != "" for a, b in pairwise(cells)):
            return cells
        standards = list(self._rows_of_standards())
        gaps = sum(not cells[row] for row in standards)
        if not (gaps and any(cells[: standards[0] + 1])):
            return cells
        if self.is_plain:
            if 2 * gaps >= len(standards) and header not in self.columns.get("context", ()):
                self.draft.notice(
                    f"most rows have no {header}; if they share the one above, fill it down"
                )
            return cells

        self.carried.add(header)
        self.draft.notice(f"filled the blanks under '{header}' from the row above")
        ends = self._new_domains() if header in self.columns.get("context", ()) else set()
        filled, label = [], ""
        for row, cell in enumerate(cells):
            label = cell if cell or row in ends else label
            filled.append(label)
        return filled

    def _rows_of_standards(self) -> Iterator[int]:
        texts = zip(*map(self.table.column, self.columns["text"]), strict=True)
        codes = self.table.column(self.columns["id"][-1]) if "id" in self.columns else None
        return (row for row, text in enumerate(texts) if any(text) and (not codes or codes[row]))

    def _new_domains(self) -> set[int]:
        domains = self.table.column(self.columns.get("domain", [""])[0])
        pairs = enumerate(pairwise(domains), start=1)
        return {row for row, (above, domain) in pairs if domain and domain != above}


def _one_grade(*cells: str) -> str:
    """Join a lowest and a highest grade. Of a grade and a course, take the first that is given."""
    span = "-".join(cells)
    return span if school_grades(span) else next(filter(None, cells), "")

"""Which of a table's columns holds each field. Where that is in doubt, the user is asked."""

import re
from collections.abc import Callable, Sequence
from functools import cache

from standards_crosswalk.errors import CrosswalkError, suggest
from standards_crosswalk.frameworks.cells import is_damaged, looks_like_code, mostly, name_key
from standards_crosswalk.frameworks.draft import Draft
from standards_crosswalk.frameworks.grades import grade_named_in, grade_of_heading, school_grades
from standards_crosswalk.frameworks.subjects import SUBJECTS, canonical_subject
from standards_crosswalk.frameworks.tabular.headers import CODE_MEANINGS, TEXT_MEANINGS, meaning
from standards_crosswalk.frameworks.tabular.table import Table
from standards_crosswalk.frameworks.where import LABELS
from standards_crosswalk.frameworks.wording import listing

_GUID = re.compile(r"[0-9a-f]{8}(-?[0-9a-f]{4}){3}-?[0-9a-f]{12}", re.IGNORECASE)
# A column with fewer distinct values than this share of another's holds headings above it.
_HEADING_SHARE = 0.8
_LONGEST_DOMAIN = 60


class Columns:
    """Gives each field its columns: those that the settings name, else by header and content."""

    def __init__(self, tables: Sequence[Table], draft: Draft) -> None:
        self.file = draft.name
        self.headers = tables[0].headers
        self.cells = cache(lambda header: [cell for t in tables for cell in t.column(header)])
        self.chosen: dict[str, list[str]] = {
            field: self._named_by_setting(field, name) if name else []
            for field, name in draft.settings.columns.items()
        }
        if not self.chosen.get("text", tables[0].names_text):
            self._refuse_grid()
            raise self._no_text()
        choices: dict[str, Callable[[], list[str]]] = {
            "text": self._text,
            "guid": self._guid,
            "grade": self._grade,
            "id": self._id,
            "subject": self._subject,
            "domain": self._domain,
            "context": lambda: self._free("context")[:1] or self._headings(),
        }
        for field in [*choices, "uri", "parent", "outline", "kind", "label"]:
            if field not in self.chosen:
                self.chosen[field] = choices[field]() if field in choices else self._free(field)[:1]
        self.chosen = {field: headers for field, headers in self.chosen.items() if headers}
        self.filters = self._filters(draft)
        self._describe(draft)

    def _filters(self, draft: Draft) -> dict[str, str]:
        """Return the header for each key of `where` that is no grade, subject or domain."""
        labels = {field: field for field in LABELS if not self._find(field)}
        labels |= {
            name_key(self.chosen[field][0]): field for field in LABELS if field in self.chosen
        }
        keys = draft.settings.where
        draft.where.labels |= {
            key: labels[name_key(key)] for key in keys if name_key(key) in labels
        }
        return {key: self._named(key, "where") for key in keys if name_key(key) not in labels}

    def _describe(self, draft: Draft) -> None:
        unused = self._unused()
        draft.id_column = " + ".join(self.chosen.get("id", ()))
        draft.unused |= {header: self.cells(header) for header in unused}
        choices = [f"{field} = {' + '.join(headers)}" for field, headers in self.chosen.items()]
        spare = f"; not used: {listing(unused, 12)}" if unused else ""
        draft.reading.append(f"columns: {', '.join(choices)}{spare}")
        graded = [h for h in unused if "grade" in h.casefold() or school_grades(h)]
        if graded and not (
            draft.settings.grade or "grade" in {*draft.settings.columns, *self.chosen}
        ):
            draft.notice(
                f"no grade was read from {listing(graded)}; if there is one, put it in a single "
                "column and name that with `columns: {grade: NAME}`"
            )

    def _named(self, name: str, setting: str) -> str:
        """Return the header that a setting names, however it is capitalized."""
        if header := self._find(name):
            return header
        remedy = suggest(name, self.headers)
        raise CrosswalkError(f"{self.file}: {setting}: no '{name}' column; {remedy}")

    def _find(self, name: str) -> str:
        """Return the header of this name, or ""."""
        return next((header for header in self.headers if name_key(header) == name_key(name)), "")

    def _unused(self) -> list[str]:
        """Return the filled columns that no field takes."""
        used = {header for headers in self.chosen.values() for header in headers}
        return [header for header in self.headers if header not in used and any(self.cells(header))]

    def _named_by_setting(self, field: str, name: str) -> list[str]:
        """Split "Grade + Code". In an id, Grade needs no column: a sheet's name may give it."""
        parts = [name] if self._find(name) else [part.strip() for part in name.split("+")]
        spare = ["grade"] if field == "id" and len(parts) > 1 else []
        return [
            self._find(part) or part if name_key(part) in spare else self._named(part, "columns")
            for part in parts
        ]

    def _free(self, *meanings: str) -> list[str]:
        """Return the unused columns of these meanings, whatever their order in the file."""
        parts = self.chosen.get("id", [])  # A part of the id can still be the grade or domain.
        shared = [header for header in parts if len(parts) > 1 and any(self.cells(header))]
        headers = sorted(self._unused() + shared, key=name_key)
        return [header for wanted in meanings for header in headers if meaning(header) == wanted]

    def _holding(self, test: Callable[[str], object], *meanings: str) -> list[str]:
        return [header for header in self._free(*meanings) if mostly(test, self.cells(header))]

    def _distinct(self, header: str) -> int:
        return len(set(self.cells(header)) - {""})

    def _text(self) -> list[str]:
        ours = [header for header in self.headers if meaning(header) == "text"]
        if len(ours) == 1:
            return ours
        self._refuse_grid()
        candidates = (
            ours
            or self._holding(_is_wordy, "prose", "unit")
            or self._free("prose") + self._holding(lambda cell: not looks_like_code(cell), "unit")
        )
        if not candidates:  # An empty column is refused later, with its rows.
            empty = [
                h for h in self.headers if meaning(h) in TEXT_MEANINGS and not any(self.cells(h))
            ]
            if not empty:
                raise self._no_text()
            return empty[:1]
        best = max(candidates, key=self._distinct)
        rivals = [
            header
            for header in candidates + self._holding(_is_wordy, "")
            if self._divides(header, best)
            or (
                header in candidates
                and self._distinct(header) >= _HEADING_SHARE * self._distinct(best)
            )
        ]
        if len(rivals) > 1:
            rivals.sort(key=self.headers.index)
            raise CrosswalkError(
                f"{self.file}: more than one column could be the text ({listing(rivals, 6)}); "
                f"choose with `columns: {{text: '{rivals[-1]}'}}`, or join them with "
                f"`columns: {{text: '{' + '.join(rivals[:6])}'}}`"
            )
        return [best]

    def _divides(self, header: str, other: str) -> bool:
        """Tell whether a column, where filled, is finer than another, as sub-standards are."""
        pairs = list(zip(self.cells(header), self.cells(other), strict=True))
        stands_above = not next(pair for pair in pairs if any(pair))[1]
        beside = {cell for own, cell in pairs if own}
        return not stands_above and _HEADING_SHARE * self._distinct(header) > len(beside)

    def _refuse_grid(self) -> None:
        wordy = self._holding(_is_wordy, "", "unit")
        grades = [header for header in self.headers if header in wordy and grade_named_in(header)]
        if len(set(map(grade_named_in, grades))) > 1:
            raise CrosswalkError(
                f"{self.file}: this is a grid with one column per grade; read each column as "
                f"its grade's standards with `columns: {{text: '{' + '.join(grades)}'}}`"
            )

    def _no_text(self) -> CrosswalkError:
        wordy = (header for header in self.headers if mostly(_is_wordy, self.cells(header)))
        likeliest = max(wordy, key=self._distinct, default="NAME")
        remedy = f"add one with each standard's wording, or set `columns: {{text: '{likeliest}'}}`"
        if likeliest.endswith("."):
            remedy = "add a first row that names the columns, such as id and text"
        return CrosswalkError(
            f"{self.file}: no 'text' column (found: {listing(self.headers, 12)}); {remedy}"
        )

    def _guid(self) -> list[str]:
        def holds_guids(header: str) -> bool:
            return all(map(_GUID.fullmatch, filter(None, self.cells(header))))

        return [*self._free("guid"), *filter(holds_guids, self._free(*CODE_MEANINGS))][:1]

    def _id(self) -> list[str]:
        if (ours := self._find("id")) and any(self.cells(ours)):
            return [ours]
        named = self._free(*CODE_MEANINGS) + [
            header
            for header in self._holding(lambda cell: not _is_wordy(cell), "unit")
            if self._tells_apart(header) or mostly(looks_like_code, self.cells(header))
        ]
        unnamed = filter(self._tells_apart, self._holding(_is_plainly_code, ""))
        if not (candidates := named or list(unnamed)):
            return self.chosen["guid"]
        best = max(map(self._merit_as_id, candidates))
        rivals = [header for header in candidates if self._merit_as_id(header) == best]
        if len({tuple(self.cells(header)) for header in rivals}) > 1:
            raise CrosswalkError(
                f"{self.file}: more than one column could be the id ({listing(rivals, 6)}); "
                f"choose with `columns: {{id: '{rivals[-1]}'}}`"
            )
        return rivals[:1]

    def _tells_apart(self, header: str) -> bool:
        return 2 * self._distinct(header) > sum(map(bool, self.cells(self.chosen["text"][0])))

    def _merit_as_id(self, header: str) -> tuple[bool, bool, bool, bool, int]:
        """Prefer codes to a count of the rows, and Code or Benchmark Code to another's code."""
        is_item = name_key(header).startswith(("item", "question"))
        is_count = mostly(str.isdecimal, self.cells(header)) and not is_item
        is_texts_own = name_key(header).startswith(name_key(self.chosen["text"][0].split()[0]))
        is_code_alone = meaning(header) == "code"
        distinct = self._distinct(header)
        return self._tells_apart(header), not is_count, is_code_alone, is_texts_own, distinct

    def _grade(self) -> list[str]:
        if len(ends := self._free("first_grade", "last_grade")) == 2:
            return ends
        grades = (
            self._free("grade")
            or self._holding(school_grades, "year")
            or self._holding(grade_of_heading, "")
        )
        return grades[:1] + self._free("course")[:1]

    def _subject(self) -> list[str]:
        areas = self._holding(lambda cell: canonical_subject(cell) in SUBJECTS, "area")
        return (self._free("subject") + areas)[:1]

    def _domain(self) -> list[str]:
        return self._free("domain", "strand", "area")[:1] or [
            header
            for header in self._headings()[:1]
            if mostly(lambda cell: len(cell) <= _LONGEST_DOMAIN, self.cells(header))
        ]

    def _headings(self) -> list[str]:
        """Return the columns that group the statements, broadest first."""
        most = _HEADING_SHARE * max(map(self._distinct, self.chosen["text"]))
        coarser = [
            header
            for header in self._holding(_is_wordy, "prose", "unit")
            if self._distinct(header) < most and any(self.cells(header)[:3])
        ]
        return sorted(self._free("domain", "strand", "heading") + coarser, key=self._distinct)


def _is_wordy(cell: str) -> bool:
    return " " in cell and not looks_like_code(cell)


def _is_plainly_code(cell: str) -> bool:
    """Tell a code from the counts, links and dates that a column of unknown name may hold."""
    return looks_like_code(cell) and not (
        cell.isdecimal() or "/" in cell or is_damaged(cell, is_code=True)
    )

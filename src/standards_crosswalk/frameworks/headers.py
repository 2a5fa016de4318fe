"""Finding a sheet's header, and what each of its columns holds."""

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache

from standards_crosswalk.errors import CrosswalkError, suggest
from standards_crosswalk.frameworks.cells import LONGEST_HEADER, column_letters, name_key
from standards_crosswalk.frameworks.draft import Draft
from standards_crosswalk.frameworks.grades import grade_named_in, school_grades
from standards_crosswalk.frameworks.subjects import SUBJECTS, canonical_subject
from standards_crosswalk.frameworks.wording import listing

_UNIT = (
    "(standard|benchmark|indicator|objective|expectation|outcome|competency|specification"
    "|descriptor|skill|element|target|goal|item|question|task)s?"
)
_HEADING = (
    "(sub)?(domain|strand|cluster|topic|category|theme)|bigidea|anchorstandard|heading|stem|unit"
)
_CODE = "(id|code|identifier|notation|number|num|no|#|ref|reference|key)"
_PROSE = "(text|description|statement|wording|language)"
_NAME = "(name|title|text|description|heading)?"

# What a header may say, as `name_key` spells it. The first pattern that fits decides.
_MEANINGS = {
    "our id": "id",
    "our text": "text|fullstatement",
    "parent": f"parent{_CODE}?|parentguid|ischildof",
    "outline": "smartlevel",
    "kind": "(cfitem|item|statement|row|standard)?type|statementlabel",
    "label": "listenumeration|listid",
    "guid": "(case)?(guid|uuid)",
    "uri": "(case)?uri",
    "grade": "grades?(levels?|bands?|spans?|range)?|education(al)?levels?|yearlevel",
    "course": "course(name|title)?|grade(level)?(or)?course|course(or)?grade(level)?",
    "year": "years?|band",
    "subject": "subjects?(area|name)?",
    "area": "contentarea|discipline|learningarea",
    "our context": "context",
    "domain": f"(content)?domain{_NAME}",
    "strand": f"(content)?strand{_NAME}|(reporting|conceptual|content)?category{_NAME}",
    "heading": f"({_HEADING}){_NAME}",
    "aside": (
        f"({_HEADING}|grade|subject|course|document|framework|parent).*{_CODE}|abbreviated.*"
        "|.*(note|comment|example|clarification|remark|boundary|limit|keyword)(statement)?s?"
    ),
    "code": f"humancodingscheme|.{{0,30}}(code|identifier|notation)|(.{{0,30}}{_UNIT})?{_CODE}",
    "prose": f"(?!language$)(.{{0,30}}{_UNIT}|content|full|official)?{_PROSE}s?",
    "unit": f".{{0,30}}{_UNIT}",  # Holds codes in some files, and wording in others.
}
_MEANING = re.compile("|".join(f"(?P<{m.replace(' ', '_')}>{p})" for m, p in _MEANINGS.items()))
TEXT_MEANINGS = ("our text", "prose", "unit")
_GUID = re.compile(r"[0-9a-f]{8}(-?[0-9a-f]{4}){3}-?[0-9a-f]{12}", re.IGNORECASE)
# A column with fewer distinct values than this share of another's holds headings above it.
_HEADING_SHARE = 0.8
_LONGEST_DOMAIN = 60


def meaning(header: str) -> str:
    """Return what a header says of its column: a key of `_MEANINGS`, or ""."""
    return _meaning(header) if len(header) <= LONGEST_HEADER else ""


@lru_cache(maxsize=4096)
def _meaning(header: str) -> str:
    bare = re.sub(r" #\d+$|(?<=\w) *\([^()]*\)$", "", header)
    if match := _MEANING.fullmatch(name_key(bare)):
        return (match.lastgroup or "").replace("_", " ")
    return "code" if re.search(r"(?i)[\s_](id|#)$", bare) else ""


def is_code(cell: str) -> bool:
    """Tell whether a cell looks like 4.NF.1 or MA 4.1, and not like words."""
    return bool(re.search(r"\d", cell)) and not (" " in cell and re.search("[a-z]{3}", cell))


def mostly(test: Callable[[str], object], cells: Sequence[str]) -> bool:
    """Tell whether most of the cells that are filled pass a test."""
    filled = list(filter(None, cells))
    return 2 * sum(1 for cell in filled if test(cell)) > len(filled)


def refuse_grid(cells: Sequence[str], name: str) -> None:
    """Stop at a row of headers that name several grades."""
    grades = {grade: cell for cell in reversed(cells) if (grade := grade_named_in(cell))}
    if len(grades) > 1:
        grade, cell = list(grades.items())[-1]
        raise CrosswalkError(
            f"{name}: this is a grid with one column per grade "
            f"({listing(reversed(grades.values()))}); give each standard its own row, or read one "
            f"column as a framework with `columns: {{text: '{cell}'}}` and `grade: '{grade}'`"
        )


class ColumnChooser:
    """Gives each field its columns: those that the settings name, else by header and content."""

    def __init__(
        self, headers: Sequence[str], cells: Callable[[str], Sequence[str]], draft: Draft
    ) -> None:
        self.headers = list(headers)
        self.cells = cells
        self.name = draft.name
        self.chosen: dict[str, list[str]] = {
            field: self.named(name, "columns") if name else []
            for field, name in draft.settings.columns.items()
        }

    def named(self, name: str, setting: str) -> list[str]:
        """Return the header that a setting names, or the several in "Grade + Code"."""
        by_key = {name_key(header): header for header in self.headers}
        if name_key(name) in by_key:
            return [by_key[name_key(name)]]
        if "+" in name and setting == "columns":
            return [
                found for part in name.split("+") for found in self.named(part.strip(), setting)
            ]
        remedy = suggest(name, self.headers)
        raise CrosswalkError(f"{self.name}: {setting}: no '{name}' column; {remedy}")

    def choose(self) -> Mapping[str, list[str]]:
        """Return the headers for each field that the table has."""
        steps: dict[str, Callable[[], list[str]]] = {
            "text": self._text,
            "guid": self._guid,
            "id": self._id,
            "grade": self._grade,
            "subject": self._subject,
            "domain": self._domain,
            "context": lambda: self._free("our context")[:1] or self._headings(),
        }
        for field in [*steps, "uri", "parent", "outline", "kind", "label"]:
            if field not in self.chosen:
                self.chosen[field] = steps[field]() if field in steps else self._free(field)[:1]
        return {field: headers for field, headers in self.chosen.items() if headers}

    def _free(self, *meanings: str) -> list[str]:
        """Return the unused, filled columns of these meanings, whatever their order in the file."""
        used = {header for headers in self.chosen.values() for header in headers}
        return [
            header
            for wanted in meanings
            for header in sorted(self.headers, key=name_key)
            if meaning(header) == wanted and header not in used and any(self.cells(header))
        ]

    def _distinct(self, header: str) -> int:
        return len(set(self.cells(header)) - {""})

    def _wordy(self, *meanings: str) -> list[str]:
        return [h for h in self._free(*meanings) if mostly(lambda c: " " in c, self.cells(h))]

    def _text(self) -> list[str]:
        ours = [header for header in self.headers if meaning(header) == "our text"]
        if len(ours) == 1:
            return ours
        for_grades = [header for header in self._wordy("") if grade_named_in(header)]
        refuse_grid([header for header in self.headers if header in for_grades], self.name)
        units = [header for header in self._free("unit") if not mostly(is_code, self.cells(header))]
        candidates = ours or self._free("prose") + units
        if not candidates:
            raise missing_text(self.headers, self.name)
        most = max(map(self._distinct, candidates))
        rivals = [h for h in candidates if self._distinct(h) >= _HEADING_SHARE * most]
        # A column of an unknown name is a rival only if it is more finely divided.
        rivals += [h for h in self._wordy("") if _HEADING_SHARE * self._distinct(h) > most]
        if len(rivals) > 1:
            raise CrosswalkError(
                f"{self.name}: more than one column could be the text ({listing(rivals, 6)}); "
                f"choose with `columns: {{text: '{rivals[-1]}'}}`"
            )
        return rivals

    def _guid(self) -> list[str]:
        codes = self._free("our id", "code")
        holding_guids = [h for h in codes if _GUID.fullmatch(max(self.cells(h)))]
        holding_guids = [
            h for h in holding_guids if all(map(_GUID.fullmatch, filter(None, self.cells(h))))
        ]
        return (self._free("guid") + holding_guids)[:1]

    def _id(self) -> list[str]:
        if ours := self._free("our id"):
            return ours[:1]
        units = [header for header in self._free("unit") if mostly(is_code, self.cells(header))]
        if candidates := self._free("code") + units:
            return [max(candidates, key=self._merit_as_id)]
        if self.chosen["guid"]:
            return self.chosen["guid"]
        for header in self._free(""):
            cells = [cell for cell in self.cells(header) if cell]
            if len(set(cells)) > _HEADING_SHARE * len(cells) and mostly(is_code, cells):
                raise CrosswalkError(
                    f"{self.name}: no 'id' column (found: {listing(self.headers, 12)}); name it "
                    f"with `columns: {{id: '{header}'}}`, or make ids with `columns: {{id: null}}`"
                )
        return []

    def _merit_as_id(self, header: str) -> tuple[bool, bool, int]:
        """Prefer a column that tells rows apart, and then codes to a count of the rows."""
        cells = self.cells(header)
        distinct = self._distinct(header)
        return 2 * distinct > len(cells), not mostly(str.isdecimal, cells), distinct

    def _grade(self) -> list[str]:
        years = [
            header for header in self._free("year") if mostly(school_grades, self.cells(header))
        ]
        return (self._free("grade") + years + self._free("course"))[:1]

    def _subject(self) -> list[str]:
        def is_subject(cell: str) -> bool:
            return canonical_subject(cell) in SUBJECTS

        areas = [header for header in self._free("area") if mostly(is_subject, self.cells(header))]
        return (self._free("subject") + areas)[:1]

    def _domain(self) -> list[str]:
        if named := self._free("domain", "strand", "area"):
            return named[:1]
        return [
            header
            for header in self._headings()[:1]
            if mostly(lambda cell: len(cell) <= _LONGEST_DOMAIN, self.cells(header))
        ]

    def _headings(self) -> list[str]:
        """Return the columns that group the statements, broadest first."""
        named = self._free("domain", "strand", "heading")
        if wordy := self._wordy("prose", "unit"):
            statements = max(map(self._distinct, self.chosen["text"]))
            named += [h for h in wordy if self._distinct(h) < _HEADING_SHARE * statements]
        return sorted(named, key=self._distinct)


def missing_text(headers: Sequence[str], name: str) -> CrosswalkError:
    """Return the error for a table in which no column is known to hold the wording."""
    return CrosswalkError(
        f"{name}: no 'text' column (found: {listing(headers, 12) or 'nothing'}); add one with each "
        "standard's wording, or name it with `columns: {text: NAME}`"
    )


def distinct_headers(row: Sequence[str]) -> list[str]:
    """Name every column: a second Description is "Description #2", a blank one "column C"."""
    seen: Counter[str] = Counter()
    headers = []
    for column, cell in enumerate(row):
        header = " ".join(cell.split()) if name_key(cell) else f"column {column_letters(column)}"
        seen[name_key(header)] += 1
        repeat = seen[name_key(header)]
        headers.append(header if repeat == 1 else f"{header} #{repeat}")
    return headers

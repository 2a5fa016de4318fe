"""The reports' names for things, and their way with numbers."""

from collections.abc import Sequence
from urllib.parse import quote

from standards_crosswalk.frameworks.grades import school_grades
from standards_crosswalk.frameworks.wording import count
from standards_crosswalk.ranking.status import LIKELY, NO_MATCH, UNCERTAIN
from standards_crosswalk.tables.findings import EMPTY_POOL
from standards_crosswalk.tables.schema import ALL, ANY

STATUSES = {
    LIKELY: "Likely match",
    UNCERTAIN: "Uncertain",
    NO_MATCH: "No match found",
    EMPTY_POOL: "Not compared",
}

OVERUSED, UNREACHED, REACHED, NOT_COMPARED = REACHES = (
    "Overused",
    "Unreached",
    "Reached",
    "Not compared",
)
REACH = {  # By status in the `coverage` table.
    "picked": REACHED,
    "twin picked": REACHED,
    "not picked": UNREACHED,
    "not compared": NOT_COMPARED,
}

CAVEAT = (
    "The computer’s matches measure similarity of wording. They are suggestions for subject "
    "experts to confirm, and do not show that content or rigor aligns."
)


def out_of(number: int, total: int, noun: str) -> str:
    """Return "3 of 4 standards (75%)"."""
    return f"{number:,} of {count(total, noun)} ({percent(number / total)})"


def have(number: int) -> str:
    return "has" if number == 1 else "have"


def are(number: int) -> str:
    return "is" if number == 1 else "are"


def percent(share: float | None) -> str:
    """Round to a whole percent, but never to none or all of something that is neither."""
    if share is None:
        return "–"
    if 0 < share < 0.005 or 0.995 <= share < 1 - 1e-9:
        return "<1%" if share < 0.5 else ">99%"
    return f"{int(100 * share + 0.5 + 1e-9)}%"  # Halves go up, as in a spreadsheet.


def decimal(value: float | None) -> str:
    return "–" if value is None else f"{value:z.2f}".replace("-", "−")


def series(items: Sequence[str]) -> str:
    """Join as "a, b and c"."""
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def domain_name(domain: str) -> str:
    return domain or "(no domain)"


def subject_name(subject: str) -> str:
    return {ALL: "All subjects", ANY: "Any subject"}.get(subject, subject[:1].upper() + subject[1:])


def grade_name(grade: str) -> str:
    """Return "Grade 4", "Grades 9-12", or a course's own name."""
    if years := school_grades(grade):
        return f"Grade {grade}" if len(years) == 1 else f"Grades {grade}"
    return {ALL: "All grades", ANY: "Any grade"}.get(grade, grade)


def cell_name(subject: str, grade: str) -> str:
    """Return "Math · Grade 4", leaving out a subject that is not known."""
    return grade_name(grade) if subject == ANY else f"{subject_name(subject)} · {grade_name(grade)}"


def anchor(subject: str, grade: str) -> str:
    """Return the part of a page's address, after the #, that opens a subject and grade."""
    return f"{quote(subject, safe='')}/{quote(grade, safe='')}"

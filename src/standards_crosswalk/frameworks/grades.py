"""Grades as sets, in the spellings that published frameworks use."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import groupby, pairwise

from standards_crosswalk.frameworks.standard import UNSTATED, normalize

PRE_KINDERGARTEN, KINDERGARTEN, LAST_GRADE = -1, 0, 13

_NAMES = {PRE_KINDERGARTEN: "PK", KINDERGARTEN: "K"}
_NUMBERS = {"pk": PRE_KINDERGARTEN, "k": KINDERGARTEN}
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth"
_CARDINALS = "one two three four five six seven eight nine ten eleven twelve"
_WORDS = {
    word: str(number)
    for words in (_ORDINALS, _CARDINALS)
    for number, word in enumerate(words.split(), start=1)
}
_LONGEST_LIST = 400
_LONGEST_HEADING = 60
_FILLER = re.compile(
    r"\b(math(s|ematics)?|ela|english|language|arts|reading|literacy|science|social|studies"
    r"|academic|content|learning|standards|benchmarks|expectations|for)\b",
    re.IGNORECASE,
)
_GRADE_WORD = re.compile(r"grade|year|kinder|school|\b(gr?|p?k|pre-?k|hs)(\b|\d)", re.IGNORECASE)
_MENTION = re.compile(
    r"\bgrades? ?(pk|k|\d\d?)( ?[-–] ?\d\d?)?\b|\b\d\d?(st|nd|rd|th) grade\b"
    r"|\b(pre-?)?kindergarten\b|\b(high|middle) school\b",
    re.IGNORECASE,
)

# Applied in order, these leave only numbers, "pk", "k", dashes and commas of a known spelling.
_REWRITES = [
    (r"\b(pre[- ]?(k|kg|kindergarten|school)|v?p-?k)( ?[34])?\b|^-1$", "pk"),
    (r"\b(pr|tk|transitional kindergarten)\b", "pk"),
    (r"\b(kindergarten|kinder|kg|foundation)\b|^f(?=-)", "k"),
    (r"^(k|6|9)(12)$|^(6)(8)$", r"\1\3-\2\4"),  # As Florida writes its bands.
    (r"^(high|middle|elementary)( school)? *[(:,](?=.*\d)", ""),  # Its own numbers say more.
    (r"\b(high ?school|hs)\b", "9-12"),
    (r"\b(middle ?school|ms)\b", "6-8"),
    (r"\belementary( school)?\b", "k-5"),
    (r"\b(grade (levels?|bands?)|grades?|gr|g|years?|yr)(?![a-z])[.:]?", " "),
    (r"(?<=\d)(st|nd|rd|th|\.0+(e\+?0+)?)\b|\.$", ""),
    (r"\b(0\d|1[01])\.(?=0\d\b|1[0-2]\b)", r"\1,"),  # CASE exports write 09,10 as 09.10.
    (r"\b(to|through|thru)\b|--", "-"),
    (r"\band\b|[;/&|()\[\]'\"]", ","),
    (r" *- *", "-"),
]


@lru_cache(maxsize=4096)
def canonical_grade(label: str) -> str:
    """Spell a grade as "PK", "K", "4", "9-12" or "5-6,8". Any other label is kept as it is."""
    label = normalize(label)
    if label.casefold() in UNSTATED:
        return ""
    grades = school_grades(label)
    runs = groupby(enumerate(sorted(grades)), key=lambda pair: pair[1] - pair[0])
    return ",".join(_span([grade for _, grade in run]) for _, run in runs) or label


@lru_cache(maxsize=4096)
def grade_set(canonical: str) -> frozenset[int | str]:
    """Return the grades meant, with PK as -1 and K as 0. A course name is a set of itself."""
    return school_grades(canonical) or frozenset([canonical] if canonical else [])


def grade_order(canonical: str) -> tuple[int, list[int], str]:
    """Sort grades from the youngest, then course names, then the missing grade."""
    grades = sorted(school_grades(canonical))
    return (0 if grades else 1 if canonical else 2), grades, canonical


@lru_cache(maxsize=4096)
def school_grades(label: str) -> frozenset[int]:
    """Return the grades that a label spells, or none if any part of it is something else."""
    if len(label) > _LONGEST_LIST:
        return frozenset()
    text = re.sub("[\u2010-\u2015\u2212]", "-", unicodedata.normalize("NFKC", label).casefold())
    text = re.sub("[a-z]+", lambda word: _WORDS.get(word[0], word[0]), text)
    for pattern, replacement in _REWRITES:
        text = re.sub(pattern, replacement, text)
    grades: set[int] = set()
    for part in text.replace(",", " ").split():
        if not re.fullmatch(r"(pk|k|[0-9]{1,2})(-(pk|k|[0-9]{1,2}))*", part):
            return frozenset()
        ends = [_NUMBERS[end] if end in _NUMBERS else int(end) for end in part.split("-")]
        if ends != sorted(ends) or ends[-1] > LAST_GRADE:
            return frozenset()
        grades.update(range(ends[0], ends[-1] + 1))
    return frozenset(grades)


def merge_grades(labels: Iterable[str]) -> str:
    """Return the union of several labels' grades or, if they spell none, the first course name."""
    canonical = sorted({canonical_grade(label) for label in labels} - {""})
    if grades := [label for label in canonical if school_grades(label)]:
        return canonical_grade(",".join(grades))
    return canonical[0] if canonical else ""


def grade_of_heading(text: str) -> str:
    """Return the grade of a heading that says no more, such as "Grade 4 Mathematics", or ""."""
    if len(text) > _LONGEST_HEADING or not _GRADE_WORD.search(text):
        return ""
    rest = _FILLER.sub(" ", text).strip(" :–—-")
    return canonical_grade(rest) if school_grades(rest) else ""


def grade_named_in(title: str) -> str:
    """Return the grade in a sheet's or column's name, such as "4" or "End of Grade 2", or ""."""
    if len(title) > _LONGEST_HEADING:
        return ""
    title = title.replace("_", " ")
    labels = [title, grade_of_heading(title), *(match[0] for match in _MENTION.finditer(title))]
    return canonical_grade(next(filter(school_grades, labels), ""))


def grades_of_grid(headers: Sequence[str]) -> list[str]:
    """Return the grade of each column, or nothing unless each of several names its own."""
    grades = [grade_named_in(header) for header in headers]
    if len(set(grades)) < 2 or not all(grades):
        return []
    if not all("end of" in header.casefold() for header in headers):
        return grades
    # "By the end of grade 5" covers the grades since the column before.
    ends = [PRE_KINDERGARTEN, *(max(school_grades(grade)) for grade in grades)]
    return [_span([min(before + 1, end), end]) for before, end in pairwise(ends)]


def _span(run: list[int]) -> str:
    return "-".join(_NAMES.get(end, str(end)) for end in sorted({run[0], run[-1]}))

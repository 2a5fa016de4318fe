"""What a column's header says that it holds."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from standards_crosswalk.frameworks.cells import LONGEST_HEADER, column_letters, name_key

_UNIT = (
    "(standard|benchmark|indicator|objective|expectation|outcome|competency|specification"
    "|descriptor|skill|element|target|goal|item|question|task)s?"
)
_HEADING = (
    "(sub)?(domain|strand|cluster|topic|category|theme)|bigidea|anchorstandard|heading|stem|unit"
)
_CODE = "(id|code|identifier|notation|number|num|no|#|ref|reference)"
_PROSE = "(text|description|statement|wording|language)"
_NAME = "(name|title|text|description|heading)?"

# What a header may say, as `name_key` spells it. The first pattern that fits decides.
_MEANINGS = {
    "id": "id",
    "text": "text|fullstatement",
    "context": "context",
    "parent": f"parent({_CODE}|guid)?|ischildof",
    "outline": "smartlevel",
    "kind": "(cfitem|item|statement|row|standard|object)?type|statementlabel",
    "label": "listenumeration|listid",
    "guid": "(case)?(guid|uuid)",
    "uri": "(case)?uri",
    "grade": "grades?(levels?|bands?|spans?|range)?|education(al)?levels?|yearlevel",
    "first_grade": "(low|lower|lowest|min|start|from)grade(level)?|grade(low|min|start|from)",
    "last_grade": "(high|upper|highest|max|end|to)grade(level)?|grade(high|max|end|to)",
    "course": "course(name|title)?|grade(level|band)?(or)?course|course(or)?grade(level|band)?",
    "year": "years?|band",
    "subject": "subjects?(area|name)?",
    "area": "contentarea|discipline|learningarea",
    "domain": f"(content)?domain{_NAME}",
    "strand": f"(content)?strand{_NAME}|(reporting|conceptual|content)?category{_NAME}",
    "heading": f"({_HEADING}){_NAME}|.{{1,30}}(domain|strand)",
    "aside": (
        f"({_HEADING}|grade|subject|course|document|framework|parent).*{_CODE}|abbreviated.*"
        "|.*(note|comment|example|clarif(ication|ying)|remark|boundary|limit|keyword"
        "|essentialquestion)(statement)?s?"
    ),
    "code": "code|identifier|humancodingscheme",
    "some_code": f".{{0,30}}(code|identifier|notation)|(.{{0,30}}{_UNIT})?{_CODE}",
    "prose": f"(?!language$)(.{{0,30}}{_UNIT}|content|full|official)?{_PROSE}s?",
    "unit": f".{{0,30}}{_UNIT}",  # Holds codes in some files, and wording in others.
}
_MEANING = re.compile("|".join(f"(?P<{name}>{words})" for name, words in _MEANINGS.items()))
_MOST_WORDS = 4  # Any more, and "Ask and answer simple questions" would be a header.
TEXT_MEANINGS = ("text", "prose", "unit")
CODE_MEANINGS = ("id", "code", "some_code")


def meaning(header: str) -> str:
    """Return what a header says of its column: a key of `_MEANINGS`, or ""."""
    return _meaning(header) if len(header) <= LONGEST_HEADER else ""


@lru_cache(maxsize=4096)
def _meaning(header: str) -> str:
    bare = re.sub(r" #\d+$|(?<=\w) *\([^()]*\)$", "", header)
    if len(bare.split()) > _MOST_WORDS:
        return ""
    if match := _MEANING.fullmatch(name_key(bare)):
        return match.lastgroup or ""
    return "some_code" if re.search(r"(?i)[\s_](id|#)$", bare) else ""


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

"""The panel's decisions, as review/ stores them. Every run reads these, so imports stay light."""

import hashlib
import re
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from standards_crosswalk.errors import CrosswalkError, suggest
from standards_crosswalk.frameworks.sheets import read_records
from standards_crosswalk.frameworks.wording import count, excerpt
from standards_crosswalk.review.relations import NOTHING_MATCHES, RELATIONS

FORMAT = "1"
REVIEW = Path("review")
DECISIONS = REVIEW / "decisions.csv"
TEXTS = REVIEW / "texts.csv"
RENAMES = REVIEW / "renames.csv"

PANELIST, ADJUDICATOR = ROLES = ("panelist", "adjudicator")

_HASH = re.compile(r"h[0-9a-f]{16}")
_TIME = re.compile(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z")


class Decision(NamedTuple):
    """One answer, with the ids, grades and texts as they stood when it was asked for."""

    time: str  # Of the import. Times are UTC, and sort as text.
    panelist: str
    role: str
    crosswalk: str
    source_id: str
    target_id: str = ""  # Empty for an answer about the whole pool.
    relation: str = ""  # Empty for a comment that judges nothing.
    comment: str = ""
    basis: str = ""  # "chosen", "rest" (a blank row of a finished standard) or "links".
    finished: str = ""  # "yes" if the panelist was done with the standard.
    subject: str = ""
    source_grade: str = ""
    source_domain: str = ""
    target_grade: str = ""
    target_domain: str = ""
    file: str = ""
    file_hash: str = ""
    issued: str = ""  # When the packet was made, which also tells packets apart.
    saved: str = ""  # When the panelist last saved it.
    source_hash: str = ""
    target_hash: str = ""
    # These two are kept in texts.csv. A pool's text lists its members' hashes.
    source_text: str = ""
    target_text: str = ""


class Rename(NamedTuple):
    time: str
    old: str
    new: str


DECISION_COLUMNS = ("format", *Decision._fields[:-2])
TEXT_COLUMNS = ("hash", "text")
_FREE_TEXT = ("comment", "file", "text")


def text_hash(text: str) -> str:
    """Return 64 bits of SHA-256, after a letter so that no spreadsheet sees a number."""
    return "h" + hashlib.sha256(text.encode()).hexdigest()[:16]


def read_decisions(study: Path) -> list[Decision]:
    """Return a study's decisions, oldest first, under the names that its crosswalks have now."""
    rows = read_log(study / DECISIONS, DECISION_COLUMNS)
    if not rows:
        return []
    texts, renames = read_texts(study), read_renames(study)
    decisions = []
    for place, row in rows:
        _check(row, place)
        del row["format"]
        row["crosswalk"] = renamed(row["crosswalk"], row["issued"], renames)
        row["source_text"] = texts.get(row["source_hash"], "")
        row["target_text"] = texts.get(row["target_hash"], "")
        decisions.append(Decision(**row))
    return sorted(decisions, key=lambda decision: decision.time)


def read_texts(study: Path) -> dict[str, str]:
    """Return the judged texts by hash, leaving out any that has been altered since."""
    rows = (row for _, row in read_log(study / TEXTS, TEXT_COLUMNS))
    return {row["hash"]: row["text"] for row in rows if text_hash(row["text"]) == row["hash"]}


def read_renames(study: Path) -> list[Rename]:
    return sorted(Rename(**row) for _, row in read_log(study / RENAMES, Rename._fields))


def renamed(crosswalk: str, issued: str, renames: Iterable[Rename]) -> str:
    """Return today's name for the crosswalk that had this one when a packet was issued."""
    for rename in renames:
        if rename.old == crosswalk and rename.time >= issued:
            crosswalk = rename.new
    return crosswalk


def unplaced_notices(decisions: Iterable[Decision], crosswalks: Collection[str]) -> list[str]:
    """Return a line for each crosswalk that has decisions but is not in the study."""
    unplaced = Counter(each.crosswalk for each in decisions if each.crosswalk not in crosswalks)
    return [
        f"{DECISIONS.as_posix()} keeps {count(number, 'decision')} on {name}, which this study "
        f'does not have; if it was renamed, run: crosswalk review rename "{name}" NEW-NAME'
        for name, number in sorted(unplaced.items())
    ]


def read_log(path: Path, columns: Sequence[str]) -> list[tuple[str, dict[str, str]]]:
    """Return the rows of one of review/'s files, each with its place."""
    if not path.exists():
        return []
    required: dict[str, list[str]] = {name: [] for name in columns if name not in _FREE_TEXT}
    return read_records(path, required, {name: [] for name in columns if name in _FREE_TEXT})


def _check(row: Mapping[str, str], place: str) -> None:
    if row["format"] != FORMAT:
        raise CrosswalkError(
            f"{place}: format '{excerpt(row['format'])}' is not one that this release reads; "
            "upgrade standards-crosswalk, or restore the line if it was edited"
        )
    if row["relation"] and row["relation"] not in RELATIONS:
        remedy = suggest(row["relation"], RELATIONS)
        raise CrosswalkError(f"{place}: unknown relation '{excerpt(row['relation'])}'; {remedy}")
    sound = {
        "time": _TIME.fullmatch(row["time"]),
        "panelist": row["panelist"],
        "role": row["role"] in ROLES,
        "crosswalk": row["crosswalk"],
        "source_id": row["source_id"],
        "target_id": not row["relation"]
        or bool(row["target_id"]) != (row["relation"] == NOTHING_MATCHES),
        "issued": _TIME.fullmatch(row["issued"]),
        "source_hash": _HASH.fullmatch(row["source_hash"]),
        "target_hash": _HASH.fullmatch(row["target_hash"]),
    }
    for column, is_sound in sound.items():
        if not is_sound:
            raise CrosswalkError(
                f"{place}: {column} cannot be '{excerpt(row[column])}', so the line was edited or "
                "cut short; restore the file, or move it away and import review/returned/ again"
            )

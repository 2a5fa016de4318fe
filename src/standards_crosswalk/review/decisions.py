"""The panel's decisions, as review/decisions.csv stores them. Every run reads this file."""

import hashlib
import json
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from functools import cache
from pathlib import Path
from typing import NamedTuple

from standards_crosswalk.errors import CrosswalkError, suggest
from standards_crosswalk.frameworks.sheets import read_records
from standards_crosswalk.frameworks.standard import normalize
from standards_crosswalk.frameworks.wording import count, excerpt
from standards_crosswalk.review.relations import LINKED, MARKS, NOTHING_MATCHES, PAIR_RELATIONS

FORMAT = "1"
REVIEW = Path("review")
DECISIONS = REVIEW / "decisions.csv"

PANELIST, ADJUDICATOR = ROLES = ("panelist", "adjudicator")
CHOSEN, REST, FROM_LINKS = "chosen", "rest", "links"  # How an answer was given.

_RELATIONS = (*PAIR_RELATIONS, LINKED, *MARKS)
_HASH = re.compile(r"h[0-9a-f]{16}")
_TIME = re.compile(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z")
_RESTORE = "'crosswalk review restore' rebuilds the file from its backups"


class Decision(NamedTuple):
    """One answer, about statements as they stood when it was asked for."""

    time: str  # Of the import, which it also identifies. Times are UTC, and sort as text.
    panelist: str
    role: str
    crosswalk: str
    source_id: str
    target_id: str  # Empty for an answer about the whole pool.
    relation: str  # Empty for a comment that judges nothing.
    comment: str
    basis: str
    file: str
    file_hash: str
    issued: str  # When the packet was made, which tells packets apart. Empty for links.
    saved: str  # When the panelist last saved it.
    source_hash: str
    target_hash: str
    source_key: str
    target_key: str
    source_text: str  # Empty if it is not known.
    target_text: str  # For "nothing matches", a list of the pool's members.


COLUMNS = ("format", *Decision._fields)
# A spreadsheet may have made numbers or dates of these, and nothing rests on them.
_FOR_PEOPLE = ("source_id", "target_id", "comment", "file", "source_text", "target_text")


class Key(NamedTuple):
    """Where a statement stood. It is stored as JSON, in which no spreadsheet sees a date."""

    id: str
    subject: str
    grade: str
    domain: str
    has_twin: bool  # Another statement had the same text, grade and domain.


@cache
def parse_key(text: str) -> Key | None:
    try:
        key = Key(*json.loads(text))
    except (ValueError, TypeError, RecursionError):
        return None
    return key if list(map(type, key)) == [str, str, str, str, bool] else None


def short_hash(content: bytes) -> str:
    """Return 64 bits of SHA-256, after a letter so that no spreadsheet sees a number."""
    return "h" + hashlib.sha256(content).hexdigest()[:16]


def text_hash(text: str) -> str:
    return short_hash(normalize(text).encode())


def read_decisions(study: Path) -> list[Decision]:
    """Return a study's decisions, oldest first."""
    return read_decision_file(study / DECISIONS) if (study / DECISIONS).exists() else []


def by_crosswalk(decisions: Iterable[Decision]) -> dict[str, list[Decision]]:
    groups = defaultdict(list)
    for decision in decisions:
        groups[decision.crosswalk].append(decision)
    return dict(groups)


def read_decision_file(path: Path) -> list[Decision]:
    """Read decisions.csv or a backup. Each text is written once, and found by its hash."""
    required: dict[str, list[str]] = {name: [] for name in COLUMNS if name not in _FOR_PEOPLE}
    records = read_records(path, required, {name: [] for name in _FOR_PEOPLE})
    written = (row[column] for _, row in records for column in ("source_text", "target_text"))
    texts = {text_hash(text): text for text in written if text}
    decisions = (_decision(row, place, texts) for place, row in records)
    return sorted(decisions, key=lambda decision: decision.time)


def unplaced_notices(decisions: Iterable[Decision], crosswalks: Collection[str]) -> list[str]:
    """Return a line for each crosswalk that has decisions but is not in the study."""
    unplaced = Counter(each.crosswalk for each in decisions if each.crosswalk not in crosswalks)
    return [
        f"{DECISIONS.as_posix()} keeps {count(number, 'decision')} on {name}, which this study "
        "does not have; if it was renamed, replace that name in the file's crosswalk column"
        for name, number in sorted(unplaced.items())
    ]


class NewerFormatError(CrosswalkError):
    """The file is sound, so it must not be set aside as a damaged one would be."""


def _decision(row: dict[str, str], place: str, texts: dict[str, str]) -> Decision:
    version, relation = row["format"], row["relation"]
    if version.isdecimal() and version != FORMAT:
        raise NewerFormatError(
            f"{place}: this release does not read format {excerpt(version)}; "
            "upgrade standards-crosswalk"
        )
    if relation and relation not in _RELATIONS:
        remedy = suggest(relation, _RELATIONS)
        raise CrosswalkError(f"{place}: unknown relation '{excerpt(relation)}'; {remedy}")
    source, target = parse_key(row["source_key"]), parse_key(row["target_key"])
    of_pool = relation in MARKS or not (relation or row["target_key"])
    sound = {
        "format": version == FORMAT,
        "time": _TIME.fullmatch(row["time"]),
        "panelist": row["panelist"],
        "role": row["role"] in ROLES,
        "crosswalk": row["crosswalk"],
        "source_hash": _HASH.fullmatch(row["source_hash"]),
        "target_hash": _HASH.fullmatch(row["target_hash"])
        or (of_pool and relation != NOTHING_MATCHES),
        "source_key": source,
        "target_key": not row["target_key"] if of_pool else target,
    }
    if not (source and all(sound.values())):
        column = next(name for name in sound if not sound[name])
        raise CrosswalkError(
            f"{place}: {column} cannot be '{excerpt(row[column])}', so the line was edited or cut "
            f"short; {_RESTORE}"
        )
    row["source_id"], row["target_id"] = source.id, target.id if target else ""
    row["source_text"] = texts.get(row["source_hash"], "")
    row["target_text"] = texts.get(row["target_hash"], "")
    return Decision._make(map(row.__getitem__, Decision._fields))

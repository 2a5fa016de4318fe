"""A study's rewordings, each tied to the official text that it rewords.

That text is remembered, beside the vectors, from the first run that uses the rewording. An
`official` column in the edits file states it instead.
"""

from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from standards_crosswalk.config import FrameworkSettings
from standards_crosswalk.errors import CrosswalkError, suggest
from standards_crosswalk.files import digest, write_whole
from standards_crosswalk.frameworks.assembly import stripped
from standards_crosswalk.frameworks.markup import plain_text
from standards_crosswalk.frameworks.sheets import read_records
from standards_crosswalk.frameworks.standard import MAX_TEXT_LENGTH, Framework
from standards_crosswalk.frameworks.wording import count, excerpt, listing

_REQUIRED = {"id": ["id", "code"], "text": ["text", "rewording", "new text", "edit"]}
_OPTIONAL = {"official": ["official", "official text", "original", "original text"]}


class Rewording(NamedTuple):
    text: str
    official: str  # Empty unless the edits file states it.
    place: str


def apply_edits(
    framework: Framework, settings: FrameworkSettings, path: Path, memory: Path | None
) -> Framework:
    """Reword standards, except those whose official text has changed since they were reworded."""
    name = str(settings.edits)
    standards = {standard.id: standard for standard in framework.standards}
    rewordings = _read_edits(path, name)
    revised, withdrawn = [], []
    for code, (text, stated, place) in rewordings.items():
        memo = memory and memory / f"{digest(code, text)}.txt"
        remembered = memo.read_text("utf-8", "replace") if memo and memo.exists() else None
        if code not in standards:
            if remembered is None and not stated:
                raise CrosswalkError(f"{place}: {_unknown(code, list(standards))}")
            withdrawn.append(code)
            continue
        official = standards[code].text
        reworded = stated or (official if remembered is None else remembered)
        if memo and reworded != remembered:
            write_whole(memo, reworded.encode())
        if official not in (reworded, stripped(reworded, settings.strip)):
            revised.append(code)
        elif text != official:
            standards[code] = standards[code]._replace(text=text, official_text=official)

    troubles = {
        "the official text has changed under {}, so the new official text is used; reword it "
        "again, or put the new text in an 'official' column": revised,
        "the framework no longer has the standard for {}; remove the row": withdrawn,
    }
    notices = [
        f"{name}: " + message.format(f"{count(len(codes), 'rewording')} ({listing(codes, 10)})")
        for message, codes in troubles.items()
        if codes
    ]
    applied = len(rewordings) - len(revised) - len(withdrawn)
    return replace(
        framework,
        standards=tuple(standards.values()),
        reading=(*framework.reading, f"{count(applied, 'rewording')} from {name}"),
        notices=(*framework.notices, *notices),
    )


def _read_edits(path: Path, name: str) -> dict[str, Rewording]:
    rewordings: dict[str, Rewording] = {}
    for place, record in read_records(path, _REQUIRED, _OPTIONAL, name=name):
        code = record["id"]
        edit = Rewording(plain_text(record["text"]), plain_text(record["official"]), place)
        if not (code and edit.text):
            missing = "text" if code else "id"
            raise CrosswalkError(f"{place}: no {missing}; fill it in or remove the row")
        if len(edit.text) > MAX_TEXT_LENGTH:
            raise CrosswalkError(
                f"{place}: over the limit of {MAX_TEXT_LENGTH:,} characters; shorten the text"
            )
        if rewordings.setdefault(code, edit)[:2] != edit[:2]:
            raise CrosswalkError(f"{place}: '{excerpt(code)}' is reworded twice; keep one row")
    return rewordings


def _unknown(code: str, known: list[str]) -> str:
    remedy = suggest(code, known)
    if len(known) > 10 and not remedy.endswith("?"):
        remedy = "`crosswalk read` lists the ids"
    return f"no standard has the id '{excerpt(code)}'; {remedy}"

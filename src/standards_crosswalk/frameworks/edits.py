"""A study's rewordings, each tied to the official text that it rewords."""

import json
from dataclasses import replace
from pathlib import Path

from standards_crosswalk.errors import CrosswalkError, suggest
from standards_crosswalk.files import digest, write_whole
from standards_crosswalk.frameworks.assembly import stripped
from standards_crosswalk.frameworks.markup import plain_text
from standards_crosswalk.frameworks.sheets import read_records
from standards_crosswalk.frameworks.standard import MAX_TEXT_LENGTH, Framework
from standards_crosswalk.frameworks.wording import count, excerpt, listing

MEMORY = Path("cache", "edits")
_REQUIRED = {"id": ["id", "code"], "text": ["text", "rewording", "new text", "edit"]}
_OPTIONAL = {"official": ["official", "official text", "original", "original text"]}


def apply_edits(framework: Framework, edits: Path, folder: Path, strip: str | None) -> Framework:
    """Reword standards, except those whose official text has changed since they were reworded."""
    standards = {standard.id: standard for standard in framework.standards}
    rewordings = _read_edits(edits, folder)
    revised, withdrawn, forgotten = [], [], []
    for code, (place, text, stated) in rewordings.items():
        memo = folder / MEMORY / f"{digest(edits.as_posix(), code, text)}.json"
        remembered = _recall(memo)
        if code not in standards:
            if not memo.exists():
                raise CrosswalkError(f"{place}: {_unknown(code, list(standards))}")
            withdrawn.append(code)
            continue
        official = standards[code].text
        if remembered is None:
            forgotten += [code] if memo.exists() and not stated else []
            write_whole(memo, json.dumps(stated or official).encode())
        reworded = stated or remembered or official
        if official not in (reworded, stripped(reworded, strip)):
            revised.append(code)
        elif text != official:
            standards[code] = standards[code]._replace(text=text, official_text=official)

    troubles = {
        "the official text has changed under {}, so the new official text is used; reword it "
        "again, or put the new text in an 'official' column": revised,
        "the framework no longer has the standard for {}; remove the row": withdrawn,
        "the record of the official text was damaged for {}; check that it still fits": forgotten,
    }
    notices = [
        f"{edits}: " + message.format(f"{count(len(codes), 'rewording')} ({listing(codes, 10)})")
        for message, codes in troubles.items()
        if codes
    ]
    applied = len(rewordings) - len(revised) - len(withdrawn)
    return replace(
        framework,
        standards=tuple(standards.values()),
        reading=(*framework.reading, f"{count(applied, 'rewording')} from {edits}"),
        notices=(*framework.notices, *notices),
    )


def _read_edits(edits: Path, folder: Path) -> dict[str, tuple[str, str, str]]:
    """Return each id's place, rewording, and official text if the file states it."""
    rewordings: dict[str, tuple[str, str, str]] = {}
    for place, record in read_records(folder / edits, _REQUIRED, _OPTIONAL, name=str(edits)):
        code, text = record["id"], plain_text(record["text"])
        wording = text, plain_text(record["official"])
        if not (code and text):
            missing = "text" if code else "id"
            raise CrosswalkError(
                f"{place}: the edit has no {missing}; fill it in or remove the row"
            )
        if len(text) > MAX_TEXT_LENGTH:
            raise CrosswalkError(
                f"{place}: over the limit of {MAX_TEXT_LENGTH:,} characters; shorten the text"
            )
        if rewordings.setdefault(code, (place, *wording))[1:] != wording:
            raise CrosswalkError(f"{place}: '{excerpt(code)}' is reworded twice; keep one row")
    return rewordings


def _recall(memo: Path) -> str | None:
    try:
        official = json.loads(memo.read_bytes())
    except (FileNotFoundError, ValueError):
        return None
    return official if isinstance(official, str) else None


def _unknown(code: str, known: list[str]) -> str:
    remedy = suggest(code, known)
    if len(known) > 10 and not remedy.endswith("?"):
        remedy = "`crosswalk read` lists the ids"
    return f"no standard has the id '{excerpt(code)}'; {remedy}"

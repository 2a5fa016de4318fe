"""Adding to review/decisions.csv so that no crash, rival or slip of the hand loses a decision."""

import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from itertools import groupby
from pathlib import Path

from filelock import FileLock

from standards_crosswalk.errors import CrosswalkError
from standards_crosswalk.files import replacing
from standards_crosswalk.frameworks.contents import MAX_BYTES, check_limit
from standards_crosswalk.frameworks.wording import count
from standards_crosswalk.review.decisions import (
    COLUMNS,
    DECISIONS,
    FORMAT,
    REVIEW,
    Decision,
    NewerFormatError,
    read_decision_file,
    read_decisions,
    short_hash,
)
from standards_crosswalk.spreadsheet import csv_text

BACKUP = REVIEW / "backup"
REPLACED = REVIEW / "replaced"
LONGEST_CELL = 32_000  # Excel breaks up a CSV row that has a cell of over 32,767 characters.

_BOM = "\ufeff".encode()  # Without it, Excel does not take the file for UTF-8.
_HEADER = csv_text([COLUMNS]).encode()
_BACKUP_NAME = re.compile(r"(\d{8}T\d{9}Z)-(\d+)\.csv")  # An import's time, and its rows.


class Store:
    """A study's decisions. Open it with `open_store`."""

    def __init__(self, study: Path) -> None:
        self.study = study
        self.decisions = read_decisions(study)

    def spelling(self, name: str) -> str:
        """Return a person's name in the case that it already has here."""
        known = (d.panelist for d in self.decisions if d.panelist.casefold() == name.casefold())
        return next(known, name)

    def next_time(self) -> str:
        """Return the time now, or just after the last import if a clock has gone back."""
        last = [datetime.fromisoformat(each.time) for each in self.decisions[-1:]]
        return timestamp(max([datetime.now(UTC), *(t + timedelta(milliseconds=1) for t in last)]))

    def append(self, new: Sequence[Decision]) -> None:
        """Add all of these or none of them, then back up every import that has no backup yet."""
        if new:
            path = self.study / DECISIONS
            old = path.read_bytes() if path.exists() else b""
            resaved = not re.match(re.escape(_HEADER[:-1]) + b"[\r\n]", old.removeprefix(_BOM))
            start = _file(self.decisions) if resaved else old
            start += b"" if start.endswith(b"\n") else b"\n"
            content = start + _lines(new, after=self.decisions)
            check_limit(len(content), MAX_BYTES, "bytes", str(path))
            if old and resaved:  # With other separators or columns, which new lines would not fit.
                _write_durably(_aside(self.study, path), old)
            _write_durably(path, content)
            self.decisions = sorted([*self.decisions, *new], key=lambda each: each.time)
        backed_up = _backups(self.study)
        for time, group in groupby(self.decisions, lambda each: _compact(each.time)):
            if time not in backed_up:
                rows = list(group)
                _write_durably(self.study / BACKUP / f"{time}-{len(rows)}.csv", _file(rows))


@contextmanager
def open_store(study: Path) -> Iterator[Store]:
    """Read the decisions, and be the only one to change review/ until the block ends."""
    with _lock(study):
        yield Store(study)


def restore(study: Path) -> Iterator[str]:
    """Put back whatever the backups have and decisions.csv lacks, and say what was done."""
    if not _backups(study):
        raise CrosswalkError(f"{study / BACKUP}: no backups here; import the packets again")
    with _lock(study):
        kept = [d for path, _ in _backups(study).values() for d in read_decision_file(path)]
        try:
            store = Store(study)
        except NewerFormatError:
            raise
        except CrosswalkError:
            yield f"{DECISIONS.as_posix()} was damaged, and is now {set_aside(study, DECISIONS)}"
            store = Store(study)
        present = Counter(map(_identity, store.decisions))
        missing = []
        for each in kept:
            present[_identity(each)] -= 1
            if present[_identity(each)] < 0:
                missing.append(each)
        store.append(missing)
    yield f"{count(len(missing), 'decision')} restored"


def missing_notices(study: Path, decisions: Iterable[Decision]) -> list[str]:
    """Return a line if decisions.csv has lost rows, as when an older copy is saved over it."""
    present = Counter(_compact(each.time) for each in decisions)
    missing = sum(max(0, rows - present[time]) for time, (_, rows) in _backups(study).items())
    notice = (
        f"{DECISIONS.as_posix()} lacks {count(missing, 'decision')} that {BACKUP.as_posix()}/ "
        "has; to put them back, run: crosswalk review restore"
    )
    return [notice] if missing else []


def set_aside(study: Path, file: Path) -> Path:
    """Move one of the study's files to review/replaced/, and return where it is."""
    (study / REPLACED).mkdir(exist_ok=True)
    return (study / file).replace(_aside(study, study / file))


def timestamp(moment: datetime) -> str:
    return moment.astimezone(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")


def _lock(study: Path) -> FileLock:
    (study / REVIEW).mkdir(exist_ok=True)
    return FileLock(study / REVIEW / ".lock")


def _aside(study: Path, path: Path) -> Path:
    return study / REPLACED / f"{path.stem}-{short_hash(path.read_bytes())}{path.suffix}"


def _backups(study: Path) -> dict[str, tuple[Path, int]]:
    """Return each backup, and how many decisions it holds, by the time of its import."""
    named = ((path, _BACKUP_NAME.fullmatch(path.name)) for path in (study / BACKUP).glob("*.csv"))
    return dict(sorted((name[1], (path, int(name[2]))) for path, name in named if name))


def _compact(time: str) -> str:
    return time.replace("-", "").replace(":", "").replace(".", "")


def _identity(decision: Decision) -> tuple[str, str, str]:
    """Leave out the crosswalk, whose name its user may have replaced."""
    return decision.time, decision.source_key, decision.target_key


def _file(decisions: Iterable[Decision]) -> bytes:
    return _BOM + _HEADER + _lines(decisions)


def _lines(decisions: Iterable[Decision], after: Iterable[Decision] = ()) -> bytes:
    written = {text for each in after for text in (each.source_text, each.target_text)}

    def once(text: str) -> str:
        if text in written or len(text) > LONGEST_CELL:
            return ""
        written.add(text)
        return text

    rows = (
        d._replace(source_text=once(d.source_text), target_text=once(d.target_text))
        for d in decisions
    )
    return csv_text((FORMAT, *row) for row in rows).encode()


def _write_durably(path: Path, content: bytes) -> None:
    """Have the content on the disk before it takes the name, in case the power fails."""
    with replacing(path) as scratch, scratch.open("wb") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())

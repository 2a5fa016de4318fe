"""Each standard's picks, remembered under the digest of everything that decides them."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from standards_crosswalk.files import digest, write_whole


class Pick(NamedTuple):
    place: int  # In the standard's shortlist.
    importance: float
    r2: float  # Once this pick and those before it have entered.


class Memos:
    """A folder of immutable files, which any number of jobs may share."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def get(self, key: str) -> list[Pick] | None:
        """Return the picks, or None if they are unknown or their file is damaged."""
        try:
            picks, checksum = json.loads(self._path(key).read_bytes())
            return [Pick(*pick) for pick in picks] if checksum == digest(key, picks) else None
        except (FileNotFoundError, ValueError, TypeError):
            return None

    def put(self, key: str, picks: Sequence[Pick]) -> None:
        write_whole(self._path(key), json.dumps([picks, digest(key, picks)]).encode())

    def _path(self, key: str) -> Path:
        return self._folder / key[:2] / f"{key}.json"

"""The vector cache: diskcache, holding raw bytes only, with one owner at a time."""

import json
import os
import sqlite3
import sys
import zlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

import diskcache
from filelock import FileLock, Timeout

from standards_crosswalk.errors import CrosswalkError
from standards_crosswalk.files import write_whole

FORMAT = 1


class _BytesOnly(diskcache.Disk):  # type: ignore[misc]
    """Never unpickle, and never follow a file name: the cache may come from a colleague."""

    def get(self, key: object, raw: bool) -> object:
        return key

    def fetch(self, mode: int, filename: str | None, value: object, read: bool) -> bytes:
        return value if mode == diskcache.core.MODE_RAW and isinstance(value, bytes) else b""

    def remove(self, file_path: str) -> None:
        """Do nothing: every value lives in the database."""


class VectorCache:
    """Little-endian float32 vectors by key, each stored behind a checksum."""

    def __init__(self, folder: Path, store: diskcache.Cache) -> None:
        self._folder = folder
        self._store = store

    def get(self, key: str) -> bytes | None:
        """Return a vector's bytes. A damaged entry is dropped, and counts as missing."""
        entry: bytes | None = self._store.get(key)
        if entry is None:
            return None
        if len(entry) > 4 and entry[:4] == _checksum(key, entry[4:]):
            return entry[4:]
        self.discard([key])
        return None

    def put(self, vectors: Mapping[str, bytes]) -> None:
        """Commit vectors together."""
        with self._store.transact():
            for key, vector in vectors.items():
                self._store.set(key, _checksum(key, vector) + vector)

    def discard(self, keys: Iterable[str]) -> None:
        _start_generation(self._folder)
        with self._store.transact():
            for key in keys:
                self._store.delete(key)

    def keys(self) -> set[str]:
        return set(self._store)


@contextmanager
def open_cache(folder: Path) -> Iterator[VectorCache]:
    """Own the cache, waiting for any other owner: SQLite alone is unsafe on shared disks."""
    folder.mkdir(parents=True, exist_ok=True)
    lock = FileLock(folder / "lock")
    try:
        lock.acquire(timeout=1)
    except Timeout:
        print(f"waiting for another study to finish with {folder}", file=sys.stderr, flush=True)
        lock.acquire()
    try:
        if _stored_generation(folder) is None:
            _start_generation(folder)
        with diskcache.Cache(
            folder / "vectors",
            disk=_BytesOnly,
            eviction_policy="none",
            cull_limit=0,
            disk_min_file_size=2**30,
        ) as store:
            yield VectorCache(folder, store)
    except sqlite3.OperationalError as error:
        raise CrosswalkError(
            f"{folder}: cannot use the cache ({error}); make sure that its disk has room "
            "and that you may write to it"
        ) from None
    except sqlite3.DatabaseError as error:
        raise CrosswalkError(
            f"{folder / 'vectors'}: the database is damaged ({error}); restore this folder "
            "from a backup, or move it away to embed every text again"
        ) from None
    finally:
        lock.release()


def generation(folder: Path) -> str:
    """Return a token that changes whenever the cache loses a vector.

    A text embedded again gets a slightly different vector, so derived files are named by this too.
    """
    while (token := _stored_generation(folder)) is None:
        with open_cache(folder):
            pass
    return token


def _stored_generation(folder: Path) -> str | None:
    with suppress(FileNotFoundError, ValueError, KeyError, TypeError):
        header = json.loads((folder / "format.json").read_bytes())
        if header["format"] > FORMAT:
            raise CrosswalkError(
                f"{folder}: this cache has format {header['format']}, and this release reads "
                f"up to {FORMAT}; upgrade standards-crosswalk"
            )
        if (folder / "vectors" / diskcache.core.DBNAME).is_file():
            return str(header["generation"])
    return None


def _start_generation(folder: Path) -> None:
    header = {"format": FORMAT, "generation": os.urandom(8).hex()}
    write_whole(folder / "format.json", json.dumps(header).encode())


def _checksum(key: str, vector: bytes) -> bytes:
    return zlib.crc32(key.encode() + vector).to_bytes(4, "little")

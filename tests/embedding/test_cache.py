import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import diskcache
import numpy as np
import pytest

from standards_crosswalk.config import EmbeddingSettings
from standards_crosswalk.embedding.cache import generation, open_cache
from standards_crosswalk.embedding.model import resolve_embedding
from standards_crosswalk.embedding.vectors import embed
from standards_crosswalk.errors import CrosswalkError


class Touches:
    """Creates a file if it is ever unpickled."""

    def __init__(self, path):
        self.path = path

    def __reduce__(self):
        return Path.touch, (self.path,)


def test_a_stored_cache_of_format_1_opens_whole(tmp_path, monkeypatch):
    """The sample must never be regenerated: it stands for the caches that users have."""
    monkeypatch.delenv("OPENAI_API_KEY")  # So that a miss is an error.
    shutil.copytree(Path(__file__).with_name("cache-format-1"), tmp_path / "cache")
    settings = EmbeddingSettings(provider="openai", dimensions=8, center=False)
    vectors = embed(["Add ½ and ¼.", "Read a poem."], resolve_embedding(settings, tmp_path))
    np.testing.assert_allclose(vectors, [[0.6, 0.8, 0, 0, 0, 0, 0, 0], [0] * 7 + [-1]], atol=1e-7)


def test_a_cache_from_a_later_release_is_left_alone(tmp_path):
    (tmp_path / "format.json").write_text(json.dumps({"format": 2}))
    with pytest.raises(CrosswalkError, match="has format 2"), open_cache(tmp_path):
        pass
    assert not (tmp_path / "vectors").exists()


def test_a_pickled_entry_is_never_unpickled(tmp_path):
    with diskcache.Cache(tmp_path / "vectors") as store:
        store["key"] = store[Touches(tmp_path / "ran")] = Touches(tmp_path / "ran")
    with open_cache(tmp_path) as cache:
        assert cache.get("key") is None
        assert "key" not in cache.keys()  # noqa: SIM118
    assert not (tmp_path / "ran").exists()


def test_a_damaged_entry_is_missing_and_outdates_derived_files(tmp_path):
    with open_cache(tmp_path) as cache:
        cache.put({"one": b"1111", "two": b"2222"})
    before = generation(tmp_path)
    with closing(sqlite3.connect(tmp_path / "vectors/cache.db")) as database, database:
        database.execute("UPDATE Cache SET value = zeroblob(8) WHERE key = 'one'")
    with open_cache(tmp_path) as cache:
        assert (cache.get("one"), cache.get("two")) == (None, b"2222")
    assert generation(tmp_path) != before


def test_nothing_is_evicted_past_the_size_limit(tmp_path):
    diskcache.Cache(tmp_path / "vectors", size_limit=1).close()
    with open_cache(tmp_path) as cache:
        cache.put({str(number): bytes(40_000) for number in range(30)})
        assert len(cache.keys()) == 30


def test_a_ruined_database_is_reported_and_not_replaced(tmp_path):
    generation(tmp_path)
    (tmp_path / "vectors/cache.db").write_bytes(b"not a database" * 100)
    with pytest.raises(CrosswalkError, match="database is damaged"), open_cache(tmp_path):
        pass
    assert (tmp_path / "vectors/cache.db").read_bytes() == b"not a database" * 100

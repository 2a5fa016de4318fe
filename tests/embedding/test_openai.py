"""The real client, against a loopback server."""

import numpy as np
import pytest
from embedding_server import KEY, EmbeddingServer, text_vector

from standards_crosswalk.config import EmbeddingSettings
from standards_crosswalk.embedding.model import resolve_embedding
from standards_crosswalk.embedding.vectors import embed
from standards_crosswalk.errors import CrosswalkError

MANY = [f"count to {number}" for number in range(2100)]


@pytest.fixture
def vectors(server, tmp_path):
    def _vectors(texts, **changes):
        settings = {"provider": "openai", "base_url": server.url, "center": False} | changes
        return embed(texts, resolve_embedding(EmbeddingSettings(**settings), tmp_path))

    return _vectors


def test_each_text_gets_its_own_vector_though_the_reply_is_shuffled(vectors):
    expected = [text_vector(text, 64) for text in MANY[:50]]
    np.testing.assert_allclose(vectors(MANY[:50]), expected, atol=1e-3)


@pytest.mark.parametrize(
    ("texts", "sizes"),
    [(MANY, [2048, 52]), ([f"{n:02} " + "é" * 3998 for n in range(40)], [37, 3])],
)
def test_requests_are_as_full_as_the_limits_allow(vectors, server, texts, sizes):
    vectors(texts)
    assert [len(request) for request in server.requests] == sizes


def test_a_text_past_the_window_is_sent_whole_in_pieces(vectors, server):
    text = " ".join(f"Sentence {number} ends here." for number in range(2000))
    vectors([text])
    pieces = server.take_texts()
    assert len(pieces) > 1
    assert " ".join(sorted(pieces, key=text.index)) == text


def test_a_rate_limit_and_a_server_error_are_retried(vectors, server):
    server.script = [(429, "rate_limit_exceeded"), (500, "server_error")]
    assert vectors(["add"]).shape == (1, 64)
    assert server.script == []


def test_a_wrong_key_is_named_but_not_shown(vectors, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-mistyped")
    with pytest.raises(CrosswalkError, match="the key was refused") as refusal:
        vectors(["add"])
    assert "mistyped" not in str(refusal.value)


def test_a_key_that_the_server_repeats_is_hidden(vectors, server):
    server.script = [(400, "model_not_found")]
    with pytest.raises(CrosswalkError, match="model_not_found") as refusal:
        vectors(["add"])
    assert KEY not in str(refusal.value)


def test_what_was_paid_for_before_the_quota_ran_out_is_kept(vectors, server):
    server.script = [None] + [(429, "insufficient_quota")] * 10
    with pytest.raises(CrosswalkError, match="quota is used up"):
        vectors(MANY)
    server.script = []
    vectors(MANY)
    assert sorted(server.take_texts()) == sorted(MANY)


def test_cached_texts_need_no_key_or_server(vectors, monkeypatch):
    with EmbeddingServer() as other:
        first = vectors(["add"], base_url=other.url)
    monkeypatch.delenv("OPENAI_API_KEY")
    assert np.array_equal(vectors(["add"], base_url=other.url), first)


def test_without_a_key_nothing_is_sent_to_openai(vectors, monkeypatch):
    monkeypatch.delenv("OPENAI_API_KEY")
    with pytest.raises(CrosswalkError, match="OPENAI_API_KEY is not set"):
        vectors(["add"], base_url=None)


@pytest.mark.parametrize(
    "change", [{"model": "other"}, {"revision": "2"}, {"dimensions": 32}, {"prompt": "query: "}]
)
def test_whatever_changes_a_vector_is_part_of_its_key(vectors, server, change):
    for settings in ({}, change, {}, change):
        vectors(["add"], **settings)
    assert server.take_texts() == ["add", change.get("prompt", "") + "add"]


def test_another_server_does_not_reuse_this_ones_vectors(vectors):
    vectors(["add"])
    with EmbeddingServer() as other:
        vectors(["add"], base_url=other.url)
        assert other.take_texts() == ["add"]


def test_a_model_that_changed_behind_its_name_is_noticed(vectors, server):
    vectors(["add"])
    server.dimensions = 32
    with pytest.raises(CrosswalkError, match="vectors of 64 and of 32 dimensions"):
        vectors(["add", "subtract"])

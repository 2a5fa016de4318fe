"""The real default model."""

import numpy as np
import pytest

from standards_crosswalk.config import DEFAULT_MODEL, DEFAULT_REVISION, EmbeddingSettings
from standards_crosswalk.embedding.model import resolve_embedding
from standards_crosswalk.embedding.vectors import embed
from standards_crosswalk.errors import CrosswalkError

TEXTS = ["Add two fractions.", "Find the sum of fractions with like denominators.", "Read a poem."]


@pytest.fixture(scope="module")
def network():
    from sentence_transformers import SentenceTransformer

    return SentenceTransformer(
        DEFAULT_MODEL, revision=DEFAULT_REVISION, model_kwargs={"dtype": "float32"}
    )


@pytest.fixture
def vectors(tmp_path):
    return lambda texts, **settings: embed(
        texts, resolve_embedding(EmbeddingSettings(**settings), tmp_path)
    )


def test_uncentered_vectors_are_the_librarys_own(vectors, network):
    expected = network.encode(TEXTS, prompt="query: ", normalize_embeddings=True)
    np.testing.assert_allclose(vectors(TEXTS, center=False, prompt="query: "), expected, atol=1e-5)


def test_centering_puts_unrelated_texts_near_zero(vectors):
    adding, summing, reading = vectors(TEXTS)
    assert adding @ summing > 0.4
    assert abs(adding @ reading) < 0.2


def test_the_last_sentence_of_a_text_past_the_window_counts(vectors, network, tmp_path):
    from sentence_transformers import SentenceTransformer

    network.save(str(tmp_path / "a model"))
    short = SentenceTransformer(str(tmp_path / "a model"))
    short.max_seq_length = 64
    short.save(str(tmp_path / "a short model"))
    texts = [" ".join([TEXTS[1]] * 20 + [last]) for last in (TEXTS[0], TEXTS[2])]
    assert np.allclose(*short.encode(texts), atol=1e-5)  # The library cuts both to the same.
    one, other = vectors(texts, model="a short model", center=False)
    assert 0.9 < one @ other < 0.9999


def test_a_folder_that_holds_no_model_is_refused(vectors, tmp_path):
    (tmp_path / "empty").mkdir()
    with pytest.raises(CrosswalkError, match="cannot load 'empty'"):
        vectors(TEXTS, model="empty")

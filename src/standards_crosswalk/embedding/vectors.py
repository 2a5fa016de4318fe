"""Vectors for texts: from the cache, and from the model for what the cache lacks."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Protocol, TypeAlias

import numpy as np
from numpy.typing import NDArray

from standards_crosswalk.embedding.cache import VectorCache, open_cache
from standards_crosswalk.embedding.model import Embedding, Model
from standards_crosswalk.embedding.texts import anchors, batches, split_to_fit
from standards_crosswalk.errors import CrosswalkError

Vectors: TypeAlias = Mapping[str, NDArray[np.float32]]
Report = Callable[[int], object]


class Encoder(Protocol):
    """A model, with its limits on one text (`window`) and on one batch."""

    window: int
    max_size: int
    max_texts: int

    def size(self, text: str) -> int: ...

    def encode(self, texts: list[str]) -> NDArray[np.float32]: ...


def embed(
    texts: Sequence[str], embedding: Embedding, on_embedded: Report = lambda count: None
) -> NDArray[np.float32]:
    """Return a unit vector for each normalized text, centered if the study says so.

    The model is loaded only if some text is not in the cache.
    """
    model, fixed = embedding.model, anchors(embedding)
    with open_cache(Path(embedding.cache)) as cache:
        missing = {text for text in [*fixed, *texts] if cache.get(model.key(text)) is None}
        if missing:
            _fill(cache, model, _encoder(embedding), missing, on_embedded)
        width = len(_load(cache, model, (fixed or texts)[0]))
        centre = np.mean([_load(cache, model, t, width) for t in fixed], axis=0) if fixed else 0.0
        matrix = np.empty((len(texts), width), dtype=np.float32)
        for row, text in enumerate(texts):
            matrix[row] = _unit(_load(cache, model, text, width) - centre)
    return matrix


def vectors_by_text(texts: Iterable[str], embedding: Embedding) -> Vectors:
    """Return `embed`'s vectors as a mapping."""
    distinct = list(dict.fromkeys(texts))
    return dict(zip(distinct, embed(distinct, embedding), strict=True)) if distinct else {}


def _encoder(embedding: Embedding) -> Encoder:
    if embedding.model.provider == "openai":
        from standards_crosswalk.embedding.remote import RemoteEncoder

        return RemoteEncoder(embedding.model)
    from standards_crosswalk.embedding.local import LocalEncoder

    return LocalEncoder(embedding)


def _fill(
    cache: VectorCache, model: Model, encoder: Encoder, texts: set[str], on_embedded: Report
) -> None:
    """Embed texts, committing after each batch. A long text's pieces are cached as texts too."""
    if encoder.size("") > encoder.window // 2:
        raise CrosswalkError("embedding.prompt: it fills most of the model's window; shorten it")
    sizes = {text: encoder.size(text) for text in texts}
    long_texts = {
        text: split_to_fit(text, lambda piece: encoder.size(piece) <= encoder.window)
        for text in texts
        if sizes[text] > encoder.window
    }
    for text, pieces in long_texts.items():
        del sizes[text]
        sizes |= {p: encoder.size(p) for p in pieces if cache.get(model.key(p)) is None}
    for batch in batches(sizes, max_size=encoder.max_size, max_texts=encoder.max_texts):
        _store(cache, model, batch, encoder.encode(batch))
        on_embedded(len(texts.intersection(batch)))
    for text, pieces in long_texts.items():
        vectors = [_load(cache, model, piece) for piece in pieces]
        mean = np.average(vectors, axis=0, weights=[len(piece) for piece in pieces])
        _store(cache, model, [text], mean[np.newaxis])
        on_embedded(1)


def _store(
    cache: VectorCache, model: Model, texts: list[str], vectors: NDArray[np.floating]
) -> None:
    if not (np.isfinite(vectors).all() and vectors.any(axis=1).all()):
        raise CrosswalkError(f"{model.name} gave an empty or non-finite vector; try another model")
    rows = zip(texts, vectors.astype("<f4"), strict=True)
    cache.put({model.key(text): vector.tobytes() for text, vector in rows})


def _load(
    cache: VectorCache, model: Model, text: str, width: int | None = None
) -> NDArray[np.float64]:
    vector = np.frombuffer(cache.get(model.key(text)) or b"", dtype="<f4")
    if width not in (None, len(vector)):
        raise CrosswalkError(
            f"{model.name} has given vectors of {width} and of {len(vector)} dimensions, so the "
            "model behind that name has changed; set embedding.revision to a new label"
        )
    return _unit(vector.astype(np.float64))


def _unit(vector: NDArray[np.float64]) -> NDArray[np.float64]:
    return vector / (float(np.sqrt(np.square(vector).sum())) or 1.0)

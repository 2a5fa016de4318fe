"""Embedding through OpenAI's API, or any server that speaks its protocol."""

import os

import numpy as np
import openai
from numpy.typing import NDArray

from standards_crosswalk.embedding.model import OPENAI_SERVER, Model
from standards_crosswalk.errors import CrosswalkError


class RemoteEncoder:
    """Sizes are in UTF-8 bytes, which are never fewer than tokens."""

    window = 8191
    max_size = 300_000
    max_texts = 2048

    def __init__(self, model: Model) -> None:
        self._model = model
        self._key = os.environ.get("OPENAI_API_KEY", "").strip()
        if not self._key and model.server == OPENAI_SERVER:
            raise CrosswalkError(
                "OPENAI_API_KEY is not set, and some texts are not in the cache; "
                "set it, or use the provider sentence-transformers"
            )
        if not (self._key.isascii() and self._key.isprintable()):
            raise CrosswalkError("OPENAI_API_KEY holds characters that no key has; copy it again")
        # The client insists on a key, though a local server may not.
        self._client = openai.OpenAI(
            api_key=self._key or "none", base_url=model.server, max_retries=5
        )

    def size(self, text: str) -> int:
        return len((self._model.prompt + text).encode())

    def encode(self, texts: list[str]) -> NDArray[np.float32]:
        model = self._model
        try:
            reply = self._client.embeddings.create(
                model=model.name,
                input=[model.prompt + text for text in texts],
                dimensions=model.dimensions or openai.omit,
            )
            by_index = {item.index: item.embedding for item in reply.data}
            vectors = np.array([by_index[i] for i in range(len(texts))], dtype=np.float32, ndmin=2)
        except openai.APIError as error:
            raise self._error(_cause(error)) from None
        except (AttributeError, KeyError, TypeError, ValueError):
            raise self._error("the reply is not one vector a text; check base_url") from None
        if model.dimensions not in (None, vectors.shape[1]):
            raise self._error(
                f"asked for {model.dimensions} dimensions and got {vectors.shape[1]}; "
                "remove embedding.dimensions"
            )
        return vectors

    def _error(self, cause: str) -> CrosswalkError:
        cause = cause.replace(self._key, "[key]") if len(self._key) > 5 else cause
        return CrosswalkError(f"{self._model.server}: {cause} (vectors received so far are kept)")


def _cause(error: openai.APIError) -> str:
    if isinstance(error, openai.AuthenticationError):
        return "the key was refused; check OPENAI_API_KEY"
    if error.code == "insufficient_quota":
        return "the account's quota is used up; add credit and run again"
    if isinstance(error, openai.APIConnectionError):
        return "no answer; check the network and embedding.base_url"
    if isinstance(error, openai.RateLimitError | openai.InternalServerError):
        return f"the server kept failing with status {error.status_code}; run again later"
    return f"{error.message}; check the settings under 'embedding'"

"""Embedding on this computer with sentence-transformers, on a GPU when there is one."""

import numpy as np
import torch
from numpy.typing import NDArray
from sentence_transformers import SentenceTransformer

from standards_crosswalk.embedding.model import Embedding, unavailable
from standards_crosswalk.errors import CrosswalkError


class LocalEncoder:
    """Sizes are in tokens."""

    max_texts = 1024

    def __init__(self, embedding: Embedding) -> None:
        model = embedding.model
        try:
            self._network = SentenceTransformer(
                embedding.location,
                revision=model.revision,
                # Half precision is slow on most CPUs, and lets batch mates move a vector.
                model_kwargs={"dtype": torch.float32},
            )
        except (OSError, ValueError) as error:
            raise unavailable(model.name, error) from None
        width = self._network.get_embedding_dimension()
        if model.dimensions and width and model.dimensions > width:
            raise CrosswalkError(
                f"embedding.dimensions: {model.name} has only {width}; lower it or remove it"
            )
        self._model = model
        self.window = int(self._network.max_seq_length or 512)
        on_cpu = self._network.device.type == "cpu"
        # On a CPU, small batches stay in its caches and waste little on padding.
        self.max_size = 512 * min(4, torch.get_num_threads()) if on_cpu else 32_768
        if on_cpu and torch.backends.cpu.get_cpu_capability() == "AVX512":
            for layer in self._network.modules():
                if type(layer) is torch.nn.Linear:
                    _multiply_with_onednn(layer)

    def size(self, text: str) -> int:
        return len(self._network.tokenizer(self._model.prompt + text, verbose=False)["input_ids"])

    def encode(self, texts: list[str]) -> NDArray[np.float32]:
        vectors = self._network.encode(
            texts, prompt=self._model.prompt, batch_size=len(texts), show_progress_bar=False
        )
        return np.asarray(vectors, dtype=np.float32)[:, : self._model.dimensions]


def _multiply_with_onednn(layer: torch.nn.Linear) -> None:
    """Use the kernel that `torch.compile` would: the default one halves the speed of AMD's CPUs."""
    onednn = torch.ops.mkldnn
    weight = onednn._reorder_linear_weight(layer.weight.detach(), 512)
    layer.forward = lambda input: onednn._linear_pointwise(  # type: ignore[method-assign]
        input, weight, layer.bias, "none", [], ""
    )

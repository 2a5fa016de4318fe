"""Which texts go to a model, and in what pieces."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from importlib.resources import files
from pathlib import Path

from standards_crosswalk.embedding.cache import open_cache
from standards_crosswalk.embedding.model import Embedding


def anchors(embedding: Embedding) -> list[str]:
    """Return the fixed sentences whose mean vector is the centre, if the study centers."""
    sentences = files(__package__).joinpath("anchors.txt").read_text(encoding="utf-8")
    return sentences.splitlines() if embedding.center else []


def uncached(texts: Iterable[str], embedding: Embedding) -> list[str]:
    """Return what the model would have to embed, for these texts to have vectors."""
    with open_cache(Path(embedding.cache)) as cache:
        needed = dict.fromkeys([*anchors(embedding), *texts])
        return [text for text in needed if cache.get(embedding.model.key(text)) is None]


def split_to_fit(text: str, fits: Callable[[str], bool]) -> list[str]:
    """Halve a text until every piece fits, between sentences or else words where it can."""
    if len(text) < 2 or fits(text):
        return [text]
    cut = middle = len(text) // 2
    for gap in (r"(?<=[.!?;]) ", " "):
        found = re.compile(gap).finditer(text, middle // 2 + 1, middle + middle // 2)
        if places := [match.start() for match in found]:
            cut = min(places, key=lambda place: abs(place - middle))
            break
    return split_to_fit(text[:cut].rstrip(), fits) + split_to_fit(text[cut:].lstrip(), fits)


def batches(sizes: Mapping[str, int], *, max_size: int, max_texts: int) -> Iterator[list[str]]:
    """Pack texts, largest first, so that each batch holds texts of like size within both limits."""
    batch: list[str] = []
    total = 0
    for text in sorted(sizes, key=lambda text: (-sizes[text], text)):
        if batch and (total + sizes[text] > max_size or len(batch) == max_texts):
            yield batch
            batch, total = [], 0
        batch.append(text)
        total += sizes[text]
    if batch:
        yield batch

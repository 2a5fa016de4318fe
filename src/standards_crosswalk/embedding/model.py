"""Exactly which model turns texts into vectors."""

import re
from pathlib import Path
from typing import NamedTuple

from standards_crosswalk.config import (
    DEFAULT_MODEL,
    DEFAULT_OPENAI_MODEL,
    DEFAULT_REVISION,
    EmbeddingSettings,
)
from standards_crosswalk.errors import CrosswalkError
from standards_crosswalk.files import digest, file_digest, write_whole

OPENAI_SERVER = "https://api.openai.com/v1"


class Model(NamedTuple):
    """Everything but the text that changes a vector. These fields are the cache's key."""

    provider: str
    server: str | None
    name: str
    revision: str | None
    dimensions: int | None
    prompt: str

    def key(self, text: str) -> str:
        """Return the cache key of a normalized text."""
        return digest(*self, text)


class Embedding(NamedTuple):
    """A study's embedding settings, with nothing left to look up."""

    model: Model
    location: str  # What to load: a name on the hub, or a folder.
    center: bool
    cache: str


def cache_folder(settings: EmbeddingSettings, study: Path) -> Path:
    return (study / settings.cache.expanduser()).absolute()


def resolve_embedding(settings: EmbeddingSettings, study: Path) -> Embedding:
    """Fill in the defaults and pin the revision. Only a model new to the cache needs a network."""
    cache = cache_folder(settings, study)
    server, revision = None, settings.revision
    if settings.provider == "openai":
        name = location = settings.model or DEFAULT_OPENAI_MODEL
        server = (settings.base_url or OPENAI_SERVER).rstrip("/")
    elif settings.model and (folder := study / Path(settings.model).expanduser()).is_dir():
        name, location = folder.resolve().name, str(folder.absolute())
        revision = _folder_revision(folder)
    else:
        name = location = settings.model or DEFAULT_MODEL
        revision = _hub_revision(name, revision, cache)
    model = Model(
        settings.provider, server, name, revision, settings.dimensions, settings.prompt or ""
    )
    return Embedding(model, location, settings.center, str(cache))


def unavailable(name: str, error: Exception) -> CrosswalkError:
    """Return the error for a model that cannot be downloaded or loaded."""
    cause = str(error).strip().partition("\n")[0].rstrip(".") or type(error).__name__
    return CrosswalkError(
        f"embedding.model: cannot load '{name}' ({cause}); check its name and revision, "
        "and that huggingface.co can be reached, or give the folder of a downloaded model"
    )


def _folder_revision(folder: Path) -> str:
    files = {path.relative_to(folder).as_posix(): path for path in folder.rglob("*")}
    visible = (name for name in files if not re.search(r"(^|/)\.", name))
    return digest({name: file_digest(files[name]) for name in visible if files[name].is_file()})


def _hub_revision(name: str, revision: str | None, cache: Path) -> str:
    if revision is None and name == DEFAULT_MODEL:
        return DEFAULT_REVISION
    if revision and _is_commit(revision):
        return revision
    note = cache / "revisions" / f"{digest(name, revision)}.txt"
    if note.is_file() and _is_commit(commit := note.read_text(errors="replace")):
        return commit
    commit = _ask_hub(name, revision)
    write_whole(note, commit.encode())
    return commit


def _ask_hub(name: str, revision: str | None) -> str:
    from huggingface_hub import hf_hub_download

    # As in sentence-transformers, a bare name is one of its own models.
    repository = name if "/" in name else f"sentence-transformers/{name}"
    try:
        return Path(hf_hub_download(repository, "config.json", revision=revision)).parent.name
    except (OSError, ValueError) as error:
        raise unavailable(name, error) from None


def _is_commit(revision: str) -> bool:
    return re.fullmatch(r"[0-9a-f]{40}", revision) is not None

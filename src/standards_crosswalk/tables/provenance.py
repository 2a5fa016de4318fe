"""The record of what results were made from. It holds no time, so equal inputs give equal bytes."""

import platform
from collections.abc import Mapping, Sequence
from importlib.metadata import version
from typing import Any

from standards_crosswalk.embedding.model import Embedding
from standards_crosswalk.files import digest, file_digest
from standards_crosswalk.plan import Study
from standards_crosswalk.selection import METHOD_VERSION

_PACKAGES = ("standards-crosswalk", "snakemake", "numpy", "numba", "scikit-learn", "pyarrow")


def provenance(
    study: Study, embedding: Embedding, decisions: Mapping[str, Sequence[object]] = {}
) -> dict[str, Any]:
    """Describe a study, given the panel's decisions on each of its crosswalks."""
    model = embedding.model
    return {
        "frameworks": {name: _framework(study, name) for name in sorted(study.frameworks)},
        "crosswalks": {
            each.name: each.settings.model_dump() | {"source": each.source, "target": each.target}
            for each in study.crosswalks
        },
        "decisions": {
            name: {"count": len(decisions[name]), "digest": digest(decisions[name])}
            for name in (each.name for each in study.crosswalks)
            if name in decisions
        },
        "embedding": {
            "provider": model.provider,
            "base_url": model.server,
            "model": model.name,
            "revision": model.revision,
            "dimensions": model.dimensions,
            "prompt": model.prompt,
            "center": embedding.center,
        },
        "selection": study.config.selection.model_dump(),
        "report": study.config.report.model_dump(),
        "versions": {"method": METHOD_VERSION, "python": platform.python_version()}
        | {name: version(name) for name in (*_PACKAGES, model.provider)},
    }


def provenance_of(crosswalk: str, whole: Mapping[str, Any]) -> dict[str, Any]:
    """Return the part of a study's provenance that bears on one crosswalk."""
    settings = whole["crosswalks"][crosswalk]
    names = (settings["source"], settings["target"])
    frameworks = {name: whole["frameworks"][name] for name in names}
    decisions = {name: each for name, each in whole["decisions"].items() if name == crosswalk}
    return {
        **whole,
        "frameworks": frameworks,
        "crosswalks": {crosswalk: settings},
        "decisions": decisions,
    }


def _framework(study: Study, name: str) -> dict[str, Any]:
    framework, settings = study.frameworks[name], study.config.frameworks[name]
    path = study.folder / settings.file.expanduser()
    edits = study.folder / settings.edits.expanduser() if settings.edits else None
    return {
        # Only the names of files: a report is sent to people who should not see their folders.
        "file": settings.file.name,
        "sha256": file_digest(path) if path.is_file() else None,
        "edits_sha256": file_digest(edits) if edits else None,
        "settings": settings.model_dump(exclude={"file", "edits"}, exclude_defaults=True),
        "title": framework.title,
        "guid": framework.guid,
        "uri": framework.uri,
        "standards": len(framework.standards),
    }

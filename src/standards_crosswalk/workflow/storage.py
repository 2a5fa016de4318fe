"""`crosswalk cache`: seeing and trimming what a study keeps."""

import json
import shutil
from collections.abc import Iterable
from pathlib import Path

from standards_crosswalk.embedding.cache import FORMAT, open_cache
from standards_crosswalk.embedding.model import Embedding, resolve_embedding
from standards_crosswalk.embedding.texts import anchors
from standards_crosswalk.errors import CrosswalkError
from standards_crosswalk.plan import Study
from standards_crosswalk.tables.findings import texts_needed
from standards_crosswalk.workflow.archive import read_archive
from standards_crosswalk.workflow.freeze import study_lock
from standards_crosswalk.workflow.outstanding import Outstanding
from standards_crosswalk.workflow.plan import MEMOS, RUNS, WORK


def info(study: Study) -> str:
    embedding = resolve_embedding(study.config.embedding, study.folder)
    folder, used = Path(embedding.cache), _used_keys(study, embedding)
    with open_cache(folder) as cache:
        stored = cache.keys()
    memos = sum(1 for _ in (study.folder / MEMOS).glob("*/*.json"))
    return (
        f"Cache:  {folder} (format {FORMAT}, {_size(folder.rglob('*'))})\n"
        f"        {len(stored):,} vectors: {len(stored & used):,} of this study's "
        f"{len(used):,} texts, and {len(stored - used):,} others\n"
        f"Work:   {study.folder / WORK} ({_size((study.folder / WORK).rglob('*'))})\n"
        f"        picks remembered for {memos:,} standards and their earlier wordings"
    )


def prune(study: Study, *, vectors: bool) -> str:
    """Delete the memos, and if asked the vectors, that the study as it stands does not use."""
    embedding = resolve_embedding(study.config.embedding, study.folder)
    with study_lock(study.folder):
        used = _used_memos(Outstanding(study, embedding))
        unused = [path for path in (study.folder / MEMOS).glob("*/*") if path.stem not in used]
        for path in unused:
            path.unlink()
        shutil.rmtree(study.folder / RUNS, ignore_errors=True)
        with open_cache(Path(embedding.cache)) as cache:
            others = cache.keys() - _used_keys(study, embedding)
            if vectors and others:
                cache.discard(others)
    fate = "Deleted {:,} vectors" if vectors else "Kept {:,} vectors"
    hint = "." if vectors or not others else "; --vectors deletes them."
    return (
        f"Deleted {len(unused):,} remembered picks that this study no longer uses.\n"
        f"{fate.format(len(others))} of other studies, models or earlier wordings{hint}"
    )


def _used_keys(study: Study, embedding: Embedding) -> set[str]:
    cells = [cell for each in study.crosswalks for cell in each.cells if cell.pool]
    standards = {standard for cell in cells for standard in (*cell.sources, *cell.pool)}
    return {embedding.model.key(text) for text in [*anchors(embedding), *texts_needed(standards)]}


def _used_memos(work: Outstanding) -> set[str]:
    keys = {part.key for each in work.crosswalks for part in each.parts}
    if not keys <= work.stored_parts.keys():
        raise CrosswalkError(
            "the study has changed since it last ran, so what it uses is not known; "
            "run 'crosswalk run' first"
        )
    return {
        finding["memo"]
        for archive in set(work.stored_parts.values())
        for key, part in read_archive(work.study.folder / archive)
        if key in keys
        for finding in json.loads(part)
    }


def _size(paths: Iterable[Path]) -> str:
    return f"{sum(path.stat().st_size for path in paths if path.is_file()) / 1e6:,.1f} MB"

"""`crosswalk run --dry-run`: what a run would compute, send and cost."""

from collections.abc import Iterator
from itertools import groupby

from standards_crosswalk.embedding.model import resolve_embedding
from standards_crosswalk.embedding.texts import anchors
from standards_crosswalk.embedding.vectors import vectors_by_text
from standards_crosswalk.plan import Study
from standards_crosswalk.selection.memo import Memos
from standards_crosswalk.tables.matcher import Matcher
from standards_crosswalk.workflow import costs
from standards_crosswalk.workflow.outstanding import Outstanding, find_outstanding
from standards_crosswalk.workflow.plan import MEMOS


def forecast(study: Study, cores: int) -> str:
    work = find_outstanding(study, resolve_embedding(study.config.embedding, study.folder))
    model, method = work.embedding.model, study.config.selection.method
    pool_sizes = list(_selections(work))
    matched = sum(len(part.sources) for part in work.parts)
    reported = sum(len(part.sources) for each in work.reports for part in each.parts)
    jobs = len(work.merges) + len(work.reports) + work.collect
    seconds = (
        sum(costs.selection_seconds(size, method, model) for size in pool_sizes)
        + costs.RANK_SECONDS * matched
        + costs.REPORT_SECONDS * reported
        + costs.JOB_START_SECONDS * jobs
    )
    serial = costs.WORKFLOW_SECONDS * bool(jobs)
    serial += costs.embedding_seconds(work.to_embed, model, cores)
    place = f"sent to {model.server}" if model.server else "on this computer"
    lines = [
        f"Texts to embed:       {len(work.to_embed):,} "
        f"(about {costs.tokens(work.to_embed, model):,} tokens, {place}, with {model.name})",
        f"Standards to select:  {'at most ' * bool(work.to_embed)}{len(pool_sizes):,} ({method})",
        f"Reports to rebuild:   {len(work.reports):,} of {len(work.crosswalks):,}",
        f"Estimated time:       {_duration(serial + seconds / cores)} on {cores} "
        f"core{'s' * (cores > 1)}, {_duration(serial + seconds / 100)} on 100",
    ]
    return "\n".join([*lines, *(f"notice: {line}" for line in work.notices)])


def _selections(work: Outstanding) -> Iterator[int]:
    """Yield the pool size of each standard that no memo answers, or whose vectors are unknown."""
    unknown = set(work.to_embed)
    if unknown.intersection(anchors(work.embedding)):
        unknown.update(work.texts)
    memos = Memos(work.study.folder / MEMOS)
    seen: set[str] = set()
    for _, group in groupby(work.parts, lambda part: part.pool_key):
        parts = list(group)
        pool = parts[0].pool
        sources = [source for part in parts for source in part.sources]
        pool_known = unknown.isdisjoint(target.text for target in pool)
        known = [source for source in sources if pool_known and source.text not in unknown]
        yield from [len(pool)] * (len(sources) - len(known))
        if known:
            vectors = vectors_by_text((each.text for each in (*pool, *known)), work.embedding)
            matcher = Matcher(pool, vectors, work.study.config.selection)
            keys = {matcher.shortlist(source).key for source in known} - seen
            seen |= keys
            yield from (len(pool) for key in keys if memos.get(key) is None)


def _duration(seconds: float) -> str:
    if seconds < 90:
        return f"about {max(2, round(seconds))} seconds"
    if seconds < 5400:
        return f"about {round(seconds / 60)} minutes"
    return f"about {seconds / 3600:.1f} hours"

"""What each method answers for each standard that people judged."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from math import inf
from typing import NamedTuple

import numpy as np

from standards_crosswalk.embedding.model import resolve_embedding
from standards_crosswalk.embedding.vectors import Vectors, vectors_by_text
from standards_crosswalk.evaluation.baselines import cosine, lexical
from standards_crosswalk.evaluation.links import Links
from standards_crosswalk.frameworks.standard import Standard
from standards_crosswalk.plan import Cell, Crosswalk, Study
from standards_crosswalk.plan.cells import id_order
from standards_crosswalk.ranking.status import NO_MATCH
from standards_crosswalk.tables.results import Results
from standards_crosswalk.tables.schema import Row

METHODS = CANDIDATES, PICKS, COSINE, LEXICAL = ("candidates", "picks", "cosine", "lexical")
DEPTH = 10  # The results hold ten candidates, so no method is read further.
_SOURCES_AT_ONCE = 500


class Answer(NamedTuple):
    targets: list[str]  # Ids, best first.
    confidence: float  # The method's own sign that the pool holds a match.


class Trial(NamedTuple):
    """One source standard: what people linked it to, and what each method answered."""

    source: Standard
    linked: set[str]
    in_pool: bool  # Whether any linked target is in its pool.
    answers: Mapping[str, Answer]

    def rank(self, method: str) -> float:
        """Return the place of the first linked target, or infinity if none is listed."""
        places = enumerate(self.answers[method].targets[:DEPTH], start=1)
        return next((place for place, target in places if target in self.linked), inf)


class Gap(NamedTuple):
    """A source with no match, or a target that nothing reaches."""

    side: str
    standard: Standard
    status: str
    linked: list[str]  # What people linked it to all the same.


class Evaluation(NamedTuple):
    crosswalk: Crosswalk
    trials: list[Trial]
    gaps: list[Gap]

    @property
    def linked(self) -> list[Trial]:
        """The trials in which there is a link to find."""
        return [trial for trial in self.trials if trial.linked]

    @property
    def misses(self) -> list[Trial]:
        """The trials whose first candidate is not linked, the worst first."""
        missed = (trial for trial in self.linked if trial.rank(CANDIDATES) > 1)
        return sorted(missed, key=lambda trial: -trial.rank(CANDIDATES))


def evaluate(study: Study, results: Results, links: Mapping[str, Links]) -> list[Evaluation]:
    """Evaluate each crosswalk that has links. The results must be those of this study."""
    uncentered = resolve_embedding(study.config.embedding, study.folder)._replace(center=False)
    evaluations = []
    for crosswalk in (each for each in study.crosswalks if each.name in links):
        its_results, its_links = results.only(crosswalk.name), links[crosswalk.name]
        cells = [cell for cell in crosswalk.cells if cell.pool]
        texts = (each.text for cell in cells for each in cell.sources + cell.pool)
        trials = _trials(crosswalk, its_results, its_links, vectors_by_text(texts, uncentered))
        gaps = _gaps(crosswalk, its_results, its_links)
        evaluations.append(Evaluation(crosswalk, list(trials), list(gaps)))
    return evaluations


def _trials(
    crosswalk: Crosswalk, results: Results, links: Links, vectors: Vectors
) -> Iterator[Trial]:
    outcomes = {row["source_id"]: row for row in results.rows("standards")}
    candidates, picks = (_targets_by_source(results.rows(n)) for n in ("candidates", "matches"))
    for cell in crosswalk.cells:
        judged = [source for source in cell.sources if source.id in links]
        pool = {target.id for target in cell.pool}
        for source, baselines in zip(judged, _baselines(judged, cell, vectors), strict=True):
            outcome, linked = outcomes[source.id], links[source.id]
            answers = {
                CANDIDATES: Answer(candidates[source.id], outcome["match_strength"] or 0.0),
                PICKS: Answer(picks[source.id], outcome["r2"] or 0.0),
            }
            yield Trial(source, linked, not linked.isdisjoint(pool), answers | baselines)


def _targets_by_source(rows: Iterable[Row]) -> Mapping[str, list[str]]:
    targets = defaultdict(list)
    for row in rows:
        targets[row["source_id"]].append(row["target_id"])
    return targets


def _baselines(
    sources: Sequence[Standard], cell: Cell, vectors: Vectors
) -> Iterator[dict[str, Answer]]:
    if not cell.pool:
        yield from (dict.fromkeys((COSINE, LEXICAL), Answer([], 0.0)) for _ in sources)
        return
    pool = sorted(cell.pool, key=lambda target: id_order(target.id))
    wordings = [target.text for target in pool]
    for start in range(0, len(sources), _SOURCES_AT_ONCE):
        texts = [source.text for source in sources[start : start + _SOURCES_AT_ONCE]]
        for rows in zip(cosine(texts, wordings, vectors), lexical(texts, wordings), strict=True):
            yield {
                method: Answer(
                    [pool[index].id for index in np.argsort(-scores, kind="stable")[:DEPTH]],
                    float(scores.max()),
                )
                for method, scores in zip((COSINE, LEXICAL), rows, strict=True)
            }


def _gaps(crosswalk: Crosswalk, results: Results, links: Links) -> Iterator[Gap]:
    sources = {source.id: source for cell in crosswalk.cells for source in cell.sources}
    for row in results.rows("standards"):
        if row["status"] == NO_MATCH or row["match_strength"] is None:
            linked = sorted(links.get(row["source_id"], ()), key=id_order)
            yield Gap("source", sources[row["source_id"]], row["status"], linked)
    linked_from = defaultdict(list)
    for source_id in sorted(links, key=id_order):
        for target_id in links[source_id]:
            linked_from[target_id].append(source_id)
    targets = {target.id: target for target in crosswalk.targets}
    for row in results.rows("coverage"):
        if not row["source_grades"]:
            target = targets[row["target_id"]]
            yield Gap("target", target, row["status"], linked_from[target.id])

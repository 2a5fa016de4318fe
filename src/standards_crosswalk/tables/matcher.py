"""Joining selection and ranking to the standards that they are about."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from standards_crosswalk.config import SelectionSettings
from standards_crosswalk.embedding.vectors import Vectors
from standards_crosswalk.frameworks.standard import Standard
from standards_crosswalk.plan.cells import id_order
from standards_crosswalk.plan.scopes import grade_distance
from standards_crosswalk.ranking import Ranker
from standards_crosswalk.selection.memo import Memos, Pick
from standards_crosswalk.selection.selector import Selector, Shortlist
from standards_crosswalk.tables.findings import Finding, Match

CANDIDATES = 10


class Matcher:
    """Finds picks and candidates in one pool. Targets of one wording, twins, are one predictor."""

    def __init__(
        self,
        pool: Sequence[Standard],
        vectors: Vectors,
        settings: SelectionSettings,
        memos: Memos | None = None,
    ) -> None:
        self._pool, self._vectors, self._memos = pool, vectors, memos
        twins = defaultdict(list)
        for target in pool:
            twins[target.text].append(target)
        self._twins = list(twins.values())
        place = {text: index for index, text in enumerate(twins)}
        self._wording = np.array([place[target.text] for target in pool])
        self._selector = Selector([vectors[text] for text in twins], settings)

    @cached_property
    def _ranker(self) -> Ranker:
        return Ranker(self._pool, self._vectors)

    def shortlist(self, source: Standard) -> Shortlist:
        return self._selector.shortlist(self._vectors[source.text])

    def findings(
        self, sources: Sequence[Standard], on_selected: Callable[[], object] = lambda: None
    ) -> Iterator[Finding]:
        """Yield each source's finding, calling `on_selected` for those that no memo answers."""
        ranking = self._ranker.rank(sources)
        for row, source in enumerate(sources):
            shortlist = self.shortlist(source)
            picks = self._memos.get(shortlist.key) if self._memos else None
            if picks is None:
                picks = self._selector.select(shortlist)
                if self._memos:
                    self._memos.put(shortlist.key, picks)
                on_selected()
            similarity = shortlist.similarity[self._wording]
            yield Finding(
                source_id=source.id,
                matches=[self._match(source, shortlist, pick) for pick in picks],
                candidates=self._candidates(source, ranking.scores[row], similarity),
                match_strength=float(ranking.match_strength[row]),
                status=str(ranking.status[row]),
                similarities=np.rint(100 * similarity).astype(np.int8).tobytes().hex(),
                memo=shortlist.key,
            )

    def _match(self, source: Standard, shortlist: Shortlist, pick: Pick) -> Match:
        wording = shortlist.members[pick.place]
        nearest, *others = self._nearest_first(source, self._twins[wording])
        return Match(
            target_id=nearest.id,
            twin_ids=[twin.id for twin in others],
            importance=pick.importance,
            similarity=float(shortlist.similarity[wording]),
            r2=pick.r2,
        )

    def _candidates(
        self, source: Standard, scores: NDArray[np.float64], similarity: NDArray[np.float64]
    ) -> list[tuple[str, float, float]]:
        tied = defaultdict(list)
        lowest = np.sort(scores)[-CANDIDATES:][0]
        for index in np.flatnonzero(scores >= lowest).tolist():
            tied[float(scores[index])].append(index)
        ranked = []
        for score in sorted(tied, reverse=True):
            likeness = {self._pool[index]: float(similarity[index]) for index in tied[score]}
            for target in self._nearest_first(source, list(likeness)):
                ranked.append((target.id, score, likeness[target]))
        return ranked[:CANDIDATES]

    def _nearest_first(self, source: Standard, targets: list[Standard]) -> list[Standard]:
        """Order equally good targets by grade, then domain, then id."""

        def distance(target: Standard) -> tuple[float, float, tuple[str, str]]:
            domains = [self._vectors[name] for name in (source.domain, target.domain) if name]
            closeness = float(np.einsum("i,i", *domains)) if len(domains) == 2 else -1.0
            return grade_distance(source.grade, target.grade), -closeness, id_order(target.id)

        return sorted(targets, key=distance) if len(targets) > 1 else targets

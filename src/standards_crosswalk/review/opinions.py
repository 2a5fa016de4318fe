"""Each panelist's last word on each standard, read against the frameworks as they stand."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

from standards_crosswalk.frameworks.wording import listing
from standards_crosswalk.review.catalog import Catalog, Judged, Whereabouts, locate
from standards_crosswalk.review.decisions import ADJUDICATOR, Decision, text_hash
from standards_crosswalk.review.relations import LINKS, NOT_A_MATCH

WHOLE_POOL = ""  # The target id of "nothing matches".


class Vote(NamedTuple):
    """A decision, with what has become of its two sides."""

    decision: Decision
    source: Whereabouts
    target: Whereabouts
    unseen: frozenset[str] = frozenset()  # For "nothing matches": targets that are new since.

    @property
    def relation(self) -> str:
        return self.decision.relation

    @property
    def stale(self) -> bool:
        return bool(self.source.change or self.target.change)

    @property
    def removed(self) -> bool:
        return self.source.removed or self.target.removed


@dataclass
class Opinion:
    """One person's votes on one standard, by today's target id."""

    current: dict[str, Vote] = field(default_factory=dict)
    stale: dict[str, Vote] = field(default_factory=dict)  # Only those not judged again.
    comments: dict[str, str] = field(default_factory=dict)
    finished: bool = False
    lost_link: bool = False  # A target that this person had linked has been removed.

    @property
    def links(self) -> dict[str, str]:
        return {id: vote.relation for id, vote in self.current.items() if vote.relation in LINKS}

    @property
    def nothing_matches(self) -> Vote | None:
        """Return that vote if it is about today's standard, even if the pool has grown since."""
        vote = self.current.get(WHOLE_POOL) or self.stale.get(WHOLE_POOL)
        return vote if vote and not vote.source.change else None

    @property
    def needs_new_match(self) -> bool:
        """Tell whether a revision has removed every target that this person had linked."""
        return self.lost_link and not self.links and WHOLE_POOL not in self.current

    @property
    def settled(self) -> bool:
        return self.finished and not self.stale and not self.needs_new_match

    def relation_to(self, target_id: str, pool: frozenset[str]) -> str:
        """Return what this person says of a target, if anything. A blank is no judgment."""
        if target_id in self.current:
            return self.current[target_id].relation
        nothing = self.nothing_matches
        return (
            NOT_A_MATCH if nothing and target_id in pool and target_id not in nothing.unseen else ""
        )

    def add(self, vote: Vote) -> None:
        """Take in a vote that is later than all before it."""
        target_id, decision = vote.target.id, vote.decision
        if not vote.source.change:
            self.finished |= bool(decision.finished)
        if vote.removed:
            self.lost_link |= vote.relation in LINKS
            return
        if decision.comment or vote.relation:
            self.comments[target_id] = decision.comment
        if not vote.relation:
            return
        if vote.stale:
            if target_id not in self.current:
                self.stale[target_id] = vote
            return
        if vote.relation in LINKS:  # A link takes back "nothing matches".
            self.current.pop(WHOLE_POOL, None)
            self.stale.pop(WHOLE_POOL, None)
        self.current[target_id] = vote
        self.stale.pop(target_id, None)


class Panel:
    """All opinions on one crosswalk."""

    def __init__(self, catalog: Catalog, decisions: Sequence[Decision]) -> None:
        self.catalog = catalog
        self._opinions: dict[str, dict[str, Opinion]] = defaultdict(lambda: defaultdict(Opinion))
        self._rulings: dict[str, Opinion] = defaultdict(Opinion)
        self.on_removed: list[Vote] = []  # Oldest first.
        for vote in sorted(votes(catalog, decisions), key=_precedence):
            if vote.removed and vote.relation:
                self.on_removed.append(vote)
            if vote.source.removed:
                continue
            if vote.decision.role == ADJUDICATOR:
                self._rulings[vote.source.id].add(vote)
            else:
                self._opinions[vote.source.id][vote.decision.panelist].add(vote)

    def opinions(self, source_id: str) -> dict[str, Opinion]:
        """Return the panelists' opinions on a standard, by name."""
        return dict(sorted(self._opinions.get(source_id, {}).items()))

    def ruling(self, source_id: str) -> Opinion:
        """Return the adjudicators' last word on a standard."""
        return self._rulings.get(source_id) or Opinion()


def votes(catalog: Catalog, decisions: Sequence[Decision]) -> Iterator[Vote]:
    """Find the two sides of each decision in today's frameworks."""
    sources = locate(map(_source, decisions), catalog.sources)
    targets = locate((_target(each) for each in decisions if each.target_id), catalog.targets)
    unseen_in = _pool_comparison(catalog)
    for decision in decisions:
        source = sources[_source(decision)]
        if decision.target_id:
            yield Vote(decision, source, targets[_target(decision)])
        elif source.removed:
            yield Vote(decision, source, Whereabouts(WHOLE_POOL))
        else:
            judged = decision.target_text
            if not judged and decision.target_hash == text_hash(catalog.pool_text(source.id)):
                judged = catalog.pool_text(source.id)
            unseen = unseen_in(catalog.pool(source.id), judged)
            change = f"new or reworded in the pool: {listing(sorted(unseen), 10)}" if unseen else ""
            yield Vote(decision, source, Whereabouts(WHOLE_POOL, change), unseen)


def _pool_comparison(catalog: Catalog) -> Callable[[Iterable[str], str], frozenset[str]]:
    @cache
    def unseen(pool: Iterable[str], judged: str) -> frozenset[str]:
        seen = set(judged.split())
        return frozenset(id for id in pool if catalog.targets[id].member_hash not in seen)

    return unseen


def _precedence(vote: Vote) -> tuple[str, bool]:
    """Later wins. Within one file, a statement's own vote beats one from a twin that is gone."""
    decision = vote.decision
    own = (decision.source_id, decision.target_id) == (vote.source.id, vote.target.id)
    return decision.time, own


def _source(d: Decision) -> Judged:
    return Judged(d.source_id, d.source_hash, d.source_grade, d.source_domain, d.source_text)


def _target(d: Decision) -> Judged:
    return Judged(d.target_id, d.target_hash, d.target_grade, d.target_domain, d.target_text)

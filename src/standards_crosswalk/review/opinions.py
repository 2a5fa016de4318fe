"""Each panelist's last word on each standard, read against the frameworks as they stand."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from standards_crosswalk.frameworks.wording import listing
from standards_crosswalk.plan.cells import id_order
from standards_crosswalk.review.catalog import Catalog, Statement, Whereabouts, locate
from standards_crosswalk.review.decisions import ADJUDICATOR, Decision, parse_key, text_hash
from standards_crosswalk.review.relations import (
    DONE,
    MARKS,
    NOT_A_MATCH,
    NOTHING_MATCHES,
    WHOLE_POOL,
    is_link,
)


class Vote(NamedTuple):
    """A decision, with what has become of its two sides."""

    decision: Decision
    cell: tuple[str, str]  # The source's subject and grade: today's, unless it was removed.
    source: Whereabouts
    target: Whereabouts
    unseen: frozenset[str] = frozenset()  # For "nothing matches": targets that are new since.

    @property
    def relation(self) -> str:
        return self.decision.relation

    @property
    def stale(self) -> bool:
        return bool(self.source.change or self.target.change)


class Opinion:
    """One person's votes on one standard, by today's target id. Later votes replace earlier."""

    def __init__(self, votes: Sequence[Vote] = ()) -> None:
        self.current: dict[str, Vote] = {}
        self.stale: dict[str, Vote] = {}  # Only those that were not judged again.
        self.comments: dict[str, str] = {}
        self._unseen: frozenset[str] | None = None  # None unless "nothing matches" was said.
        on_removed: dict[str, Vote] = {}
        marks: dict[tuple[str, str], Vote] = {}  # A packet's second mark takes back its first.
        for vote in votes:
            decision = vote.decision
            if vote.target.removed:
                on_removed[vote.target.id] = vote
                continue
            if not vote.stale:
                self.comments[vote.target.id] = decision.comment
            if vote.relation in MARKS:
                marks[decision.issued, decision.source_hash] = vote
            elif vote.relation:
                (self.stale if vote.stale else self.current)[vote.target.id] = vote
        self.stale = {id: vote for id, vote in self.stale.items() if id not in self.current}
        self.links = {id: v.relation for id, v in self.current.items() if is_link(v.relation)}
        held = [vote for vote in marks.values() if not vote.source.change]
        marked = max((vote.decision.time for vote in held), default="")
        # A revision has removed every target that this person had linked.
        self.lost = [
            id
            for id, vote in on_removed.items()
            if is_link(vote.relation) and not self.links and vote.decision.time >= marked
        ]
        linked = any(is_link(v.relation) and not v.source.change for v in self.stale.values())
        self.answered = bool(self.links or linked or held) and not self.lost
        if not self.links:
            self._weigh_nothing_matches(held or list(marks.values()))

    @property
    def unseen(self) -> frozenset[str]:
        """The targets that have reopened "nothing matches"."""
        return self._unseen or frozenset()

    @property
    def finished(self) -> bool:
        return self.answered and not self.stale

    def relation_to(self, target_id: str, pool: frozenset[str]) -> str:
        """Return what this person says of a target, if anything. A blank is no judgment."""
        if target_id in self.current:
            return self.current[target_id].relation
        ruled_out = self._unseen is not None and target_id in pool and target_id not in self._unseen
        return NOT_A_MATCH if ruled_out else ""

    def _weigh_nothing_matches(self, marks: Sequence[Vote]) -> None:
        """It holds once each of today's targets has been turned down, with the pool or singly."""
        if not (said := [vote for vote in marks if vote.relation == NOTHING_MATCHES]):
            return
        vote = said[-1]
        if not vote.source.change:
            self._unseen = frozenset.intersection(*(v.unseen for v in said)) - self.current.keys()
        if self._unseen:
            names = listing(sorted(self._unseen, key=id_order), 10)
            change = f"new or reworded in the pool: {names}"
            vote = vote._replace(target=Whereabouts(WHOLE_POOL, change))
        (self.stale if vote.stale else self.current)[WHOLE_POOL] = vote


class Panel:
    """All opinions on one crosswalk."""

    def __init__(self, catalog: Catalog, decisions: Sequence[Decision]) -> None:
        self.catalog = catalog
        self.on_removed: list[Vote] = []  # Oldest first.
        opinions: dict[str, dict[str, list[Vote]]] = defaultdict(lambda: defaultdict(list))
        rulings = defaultdict(list)
        for vote in votes(catalog, decisions):
            if (vote.source.removed or vote.target.removed) and vote.relation not in ("", DONE):
                self.on_removed.append(vote)
            if vote.source.removed:
                continue
            if vote.decision.role == ADJUDICATOR:
                rulings[vote.source.id].append(vote)
            else:
                opinions[vote.source.id][vote.decision.panelist].append(vote)
        self._rulings = {id: Opinion(its_votes) for id, its_votes in rulings.items()}
        self._opinions = {
            id: {name: Opinion(by_name[name]) for name in sorted(by_name)}
            for id, by_name in opinions.items()
        }

    def opinions(self, source_id: str) -> dict[str, Opinion]:
        """Return the panelists' opinions on a standard, by name."""
        return self._opinions.get(source_id, {})

    def ruling(self, source_id: str) -> Opinion:
        """Return the adjudicators' last word on a standard."""
        return self._rulings.get(source_id) or Opinion()


def votes(catalog: Catalog, decisions: Sequence[Decision]) -> Iterator[Vote]:
    """Find the two sides of each decision in today's frameworks."""
    judged = cache(_judged)
    sides = [
        (
            judged(d.source_key, d.source_hash, d.source_text),
            judged(d.target_key, d.target_hash, d.target_text),
        )
        for d in decisions
    ]
    sources = locate((source for source, _ in sides if source), catalog.sources)
    targets = locate((target for _, target in sides if target), catalog.targets)

    @cache
    def unseen(pool: frozenset[str], today: str, then_hash: str, then: str) -> frozenset[str]:
        if text_hash(today) == then_hash:
            return frozenset()
        seen = set(then.split())
        return frozenset(id for id in pool if catalog.targets[id].member not in seen)

    for decision, (old_source, old_target) in zip(decisions, sides, strict=True):
        assert old_source, "a decision without a source is refused when it is read"
        source = sources[old_source]
        cell = (old_source if source.removed else catalog.sources[source.id]).cell
        target = targets[old_target] if old_target else Whereabouts(WHOLE_POOL)
        vote = Vote(decision, cell, source, target)
        if decision.relation == NOTHING_MATCHES and not source.removed:
            today = catalog.pool(source.id), catalog.pool_text(source.id)
            vote = vote._replace(unseen=unseen(*today, decision.target_hash, decision.target_text))
        yield vote


def _judged(key: str, hash: str, text: str) -> Statement | None:
    parsed = parse_key(key)
    return Statement(*parsed, hash, text) if parsed else None

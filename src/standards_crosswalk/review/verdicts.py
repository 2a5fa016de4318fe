"""The rule that turns a panel's votes into one relation and status for each pair."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from standards_crosswalk.plan.cells import id_order
from standards_crosswalk.review.catalog import CellKey
from standards_crosswalk.review.decisions import ADJUDICATOR
from standards_crosswalk.review.opinions import Panel, Vote
from standards_crosswalk.review.relations import (
    ADJUDICATED,
    AGREED,
    DISPUTED,
    LINKED,
    OVERLAP,
    STALE,
    WHOLE_POOL,
    is_confirmed_link,
    is_link,
)


class Verdict(NamedTuple):
    """Where a pair stands."""

    cell: CellKey
    source_id: str
    target_id: str
    relation: str
    status: str
    votes: Mapping[str, str]  # Each panelist's relation: the outdated ones if the pair is stale.
    adjudicator: str = ""
    comments: Mapping[str, str] = {}
    source_change: str = ""
    target_change: str = ""
    removed: str = ""


def verdicts_on(panel: Panel, source_id: str) -> list[Verdict]:
    """Return a verdict for each target that anyone has judged, then one for "nothing matches"."""
    everyone = [*panel.opinions(source_id).values(), panel.ruling(source_id)]
    judged = {id for opinion in everyone for id in (*opinion.current, *opinion.stale)}
    pairs = [_verdict(panel, source_id, id) for id in sorted(judged - {WHOLE_POOL}, key=id_order)]
    if WHOLE_POOL not in judged or any(is_confirmed_link(v.relation, v.status) for v in pairs):
        return pairs
    nothing = _verdict(panel, source_id, WHOLE_POOL)
    dissent = [p for p in pairs if p.status != STALE and any(map(is_link, p.votes.values()))]
    if nothing.status == AGREED and dissent:
        if all(pair.status == ADJUDICATED for pair in dissent):
            nothing = nothing._replace(status=ADJUDICATED, adjudicator=dissent[0].adjudicator)
        else:
            nothing = nothing._replace(relation="", status=DISPUTED)
    return [*pairs, nothing]


def verdicts_on_removed(panel: Panel) -> Iterator[Verdict]:
    """Yield a stale verdict for each judged pair of which a side is no longer there."""
    pairs: dict[tuple[str, str], dict[tuple[str, str], Vote]] = defaultdict(dict)
    for vote in panel.on_removed:
        pairs[vote.source.id, vote.target.id][vote.decision.role, vote.decision.panelist] = vote
    for ids in sorted(pairs, key=lambda ids: tuple(map(id_order, ids))):
        yield _stale(pairs[ids].values())


def by_name(said: Mapping[str, str]) -> str:
    """Return "a: equivalent; b: overlap"."""
    return "; ".join(f"{name}: {words}" for name, words in sorted(said.items()) if words)


def _verdict(panel: Panel, source_id: str, target_id: str) -> Verdict:
    opinions, ruling = panel.opinions(source_id), panel.ruling(source_id)
    cell, pool = panel.catalog.sources[source_id].cell, panel.catalog.pool(source_id)
    said = {name: opinion.relation_to(target_id, pool) for name, opinion in opinions.items()}
    votes = {name: relation for name, relation in said.items() if relation}
    comments = {name: opinion.comments.get(target_id, "") for name, opinion in opinions.items()}
    verdict = Verdict(cell, source_id, target_id, "", DISPUTED, votes, comments=comments)
    if final := ruling.current.get(target_id):
        name = final.decision.panelist
        comments[name] = ruling.comments[target_id] or comments.get(name, "")
        relation = _unanimous([final.relation])
        return verdict._replace(relation=relation, status=ADJUDICATED, adjudicator=name)
    if not votes:
        everyone = [*opinions.values(), ruling]
        return _stale(each.stale[target_id] for each in everyone if target_id in each.stale)
    if relation := _unanimous(list(votes.values())):
        return verdict._replace(relation=relation, status=AGREED)
    return verdict


def _stale(outdated: Iterable[Vote]) -> Verdict:
    votes = sorted(outdated, key=lambda vote: vote.decision.time)
    ruling = next((vote for vote in reversed(votes) if vote.decision.role == ADJUDICATOR), None)
    said = {v.decision.panelist: v.relation for v in votes if v.decision.role != ADJUDICATOR}
    last = votes[-1]
    removed = {"source": last.source.removed, "target": last.target.removed}
    return Verdict(
        last.cell,
        last.source.id,
        last.target.id,
        _unanimous([ruling.relation] if ruling else list(said.values())),
        STALE,
        said,
        ruling.decision.panelist if ruling else "",
        {vote.decision.panelist: vote.decision.comment for vote in votes},
        last.source.change,
        last.target.change,
        " and ".join(filter(removed.get, removed)),
    )


def _unanimous(relations: Sequence[str]) -> str:
    """A link without a relation agrees with any link, and alone claims no more than overlap."""
    distinct = set(relations)
    if all(map(is_link, distinct)):
        distinct = distinct - {LINKED} or {OVERLAP}
    return distinct.pop() if len(distinct) == 1 else ""

"""What each person still has to look at, and how a panel shares the standards out."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import permutations
from typing import NamedTuple

from standards_crosswalk.frameworks.wording import listing
from standards_crosswalk.plan.cells import id_order
from standards_crosswalk.review.decisions import REST
from standards_crosswalk.review.opinions import Opinion, Panel, Vote
from standards_crosswalk.review.relations import DISPUTED, STALE, WHOLE_POOL, is_confirmed_link
from standards_crosswalk.review.verdicts import by_name, verdicts_on

MOST_UNSEEN = 20  # New targets that are listed for one standard; the rest are only counted.
_OPEN = (DISPUTED, STALE)


class Question(NamedTuple):
    """A standard, and the targets to hold it against, each with a note that may be empty."""

    source_id: str
    targets: dict[str, str]
    note: str = ""


def for_panelist(
    panel: Panel, name: str, source_id: str, suggested: Sequence[str]
) -> Question | None:
    """Ask about the suggestions until the standard is answered, and then only about changes."""
    opinion, pool = panel.opinions(source_id).get(name) or Opinion(), panel.catalog.pool(source_id)
    fresh = [] if opinion.answered else suggested
    targets = {id: "" for id in fresh if not opinion.relation_to(id, pool)}
    changed, notes = _changes(opinion, suggested)
    targets |= changed
    if opinion.lost:
        notes.append(f"You had linked {listing(opinion.lost, 10)}, which a revision removed.")
    if not (targets or notes):
        return None
    if opinion.links:
        notes.append(f"Your other links stand: {by_name(opinion.links)}.")
    return Question(source_id, _in_order(targets, suggested), "\n".join(notes))


def for_adjudicator(panel: Panel, source_id: str, suggested: Sequence[str]) -> Question | None:
    """Ask about disputed pairs, and about stale rulings that the panel has not settled since."""
    verdicts, opinions = verdicts_on(panel, source_id), panel.opinions(source_id)
    status = {verdict.target_id: verdict.status for verdict in verdicts}
    changed, notes = _changes(panel.ruling(source_id), suggested)
    targets = {id: note for id, note in changed.items() if status.get(id, STALE) in _OPEN}
    for verdict in verdicts:
        if verdict.status == DISPUTED and verdict.target_id != WHOLE_POOL:
            said = [
                f"{name}: {relation}" + (f" ({why})" if (why := verdict.comments[name]) else "")
                for name, relation in verdict.votes.items()
            ]
            targets[verdict.target_id] = _lines([*said, targets.get(verdict.target_id, "")])
    if not (targets or (notes and status.get(WHOLE_POOL) in _OPEN)):
        return None
    remarks = {
        name: ", ".join(filter(None, [_nothing(each), each.comments.get(WHOLE_POOL)]))
        for name, each in opinions.items()
    }
    links = {v.target_id: v.relation for v in verdicts if is_confirmed_link(v.relation, v.status)}
    notes += [by_name(remarks), f"Already confirmed: {by_name(links)}." if links else ""]
    return Question(source_id, _in_order(targets, suggested), _lines(notes))


def shares(names: Sequence[str], raters: int) -> Iterator[list[str]]:
    """Deal out standard after standard, evening out first the loads and then who meets whom."""
    loads: Counter[str] = Counter()
    meetings: Counter[tuple[str, ...]] = Counter()
    while True:
        team: list[str] = []
        for _ in range(raters):
            free = (name for name in sorted(names) if name not in team)
            team.append(min(free, key=lambda n: (loads[n], sum(meetings[n, m] for m in team))))
        loads.update(team)
        meetings.update(permutations(team, 2))
        yield team


def raters_of(panel: Panel, source_id: str, names: Sequence[str], dealt: list[str]) -> list[str]:
    """A standard stays with those who began it, however the deal has shifted since."""
    begun = [name for name in panel.opinions(source_id) if name in names]
    return list(dict.fromkeys([*begun, *dealt]))[: max(len(begun), len(dealt))]


def _changes(opinion: Opinion, suggested: Sequence[str]) -> tuple[dict[str, str], list[str]]:
    """Return a note for each target that needs another look, and those on the standard."""
    unseen = list(_in_order(dict.fromkeys(opinion.unseen, ""), suggested))
    targets = dict.fromkeys(unseen[:MOST_UNSEEN], "New or reworded target.")
    targets |= {id: _what_changed(vote) for id, vote in opinion.stale.items() if id != WHOLE_POOL}
    rewordings = dict.fromkeys(vote.source.change for vote in opinion.stale.values())
    notes = [f"Source changed: {change}" for change in rewordings if change]
    if WHOLE_POOL in opinion.stale:
        notes.append("You had said that nothing matches.")
    if len(unseen) > MOST_UNSEEN:
        notes.append(f"{len(unseen):,} targets are new or reworded: see the sheet Targets.")
    return targets, notes


def _what_changed(vote: Vote) -> str:
    how = " (left blank)" if vote.decision.basis == REST else ""
    change = f"Target changed: {vote.target.change}" if vote.target.change else ""
    return _lines([change, f"You had said: {vote.relation}{how}."])


def _nothing(opinion: Opinion) -> str:
    return opinion.current[WHOLE_POOL].relation if WHOLE_POOL in opinion.current else ""


def _in_order(targets: dict[str, str], suggested: Sequence[str]) -> dict[str, str]:
    order = [*(id for id in suggested if id in targets), *sorted(targets, key=id_order)]
    return {id: targets[id] for id in order}


def _lines(lines: Iterable[str]) -> str:
    return "\n".join(filter(None, lines))

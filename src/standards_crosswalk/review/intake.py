"""`crosswalk review import`: from files of answers to new decisions."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from standards_crosswalk.errors import CrosswalkError
from standards_crosswalk.frameworks.standard import normalize
from standards_crosswalk.frameworks.wording import count, listing
from standards_crosswalk.plan import Study
from standards_crosswalk.review.answers import Answer, Pair, Submission, read_links, read_packet
from standards_crosswalk.review.catalog import Catalog
from standards_crosswalk.review.decisions import REST, Decision, parse_key, text_hash
from standards_crosswalk.review.packet import Packet, Person
from standards_crosswalk.review.relations import MARKS, NOT_A_MATCH, NOTHING_MATCHES, WHOLE_POOL
from standards_crosswalk.review.scope import chosen_crosswalks
from standards_crosswalk.review.store import Store, missing_notices, open_store


class Changes(NamedTuple):
    """How a file differs from what is known of its packet."""

    new: list[Decision]
    replaced: list[Pair]  # Earlier answers that it corrects, or renews on a new wording.
    outdated: list[Pair]  # Its answers that a later copy, or a revision, has overtaken.
    cleared: list[Pair]  # Earlier answers that it leaves blank.


def import_packets(study: Study, paths: Sequence[Path], person: Person | None) -> Iterator[str]:
    """Take each readable packet whole, oldest first, and then refuse the others."""
    names = [crosswalk.name for crosswalk in study.crosswalks]
    submissions, refusals = [], []
    for path in _workbooks(paths):
        try:
            submissions.append(_of_study(read_packet(path), names))
        except CrosswalkError as error:
            refusals.append(str(error))
    if person:
        submissions = [s._replace(packet=replace(s.packet, person=person)) for s in submissions]
    if submissions:
        yield from _take(study.folder, sorted(submissions, key=lambda each: each.saved))
    if refusals:
        raise CrosswalkError(". ".join(refusals))


def import_links(
    study: Study, path: Path, person: Person, crosswalks: Sequence[str] = ()
) -> Iterator[str]:
    """Take a crosswalk made elsewhere as this person's answers on today's statements."""
    catalogs = {c.name: Catalog.from_crosswalk(c) for c in chosen_crosswalks(study, crosswalks)}
    packet = Packet(person, "", catalogs, {name: {} for name in catalogs})
    yield from _take(study.folder, [read_links(path, packet)])


def changes(store: Store, submission: Submission) -> Changes:
    """Compare a file with the earlier copies of its packet. A blank takes nothing back."""
    packet = submission.packet
    name, time = store.spelling(packet.person.name), store.next_time()
    known = [
        each
        for each in store.decisions
        if (each.panelist, each.role, each.issued) == (name, packet.person.role, packet.issued)
    ]
    earlier = {(each.crosswalk, each.source_id, each.target_id): each for each in known}
    seen_before = any(each.file_hash == submission.file_hash for each in known)
    answers = _with_the_rest(submission, earlier if packet.issued else {})
    found = Changes([], [], [], [])
    for pair, answer in answers.items():
        if old := earlier.get(pair):
            answer = answer._replace(
                relation=answer.relation or old.relation, comment=answer.comment or old.comment
            )
        decision = _decision(submission, pair, answer, name, time)
        if old:
            reworded = _wording(old) != _wording(decision)
            if not reworded and (old.relation, old.comment) == (answer.relation, answer.comment):
                continue
            # Links carry no wording, so a list seen before must not confirm what changed since.
            is_repeat = seen_before and (reworded or bool(packet.issued))
            if is_repeat or "" < submission.saved < old.saved:
                found.outdated.append(pair)
                continue
            if reworded or old.relation not in ("", answer.relation):
                found.replaced.append(pair)
        found.new.append(decision)
    if packet.issued and not seen_before:
        found.cleared.extend(
            p for p, old in earlier.items() if p not in answers and old.basis != REST
        )
    return found


def _take(study: Path, submissions: Iterable[Submission]) -> Iterator[str]:
    with open_store(study) as store:
        before = len(store.decisions)
        for submission in submissions:
            found = changes(store, submission)
            store.append(found.new)
            yield from _account(submission, found)
        yield from missing_notices(study, store.decisions)
    if len(store.decisions) > before:
        yield "Run 'crosswalk run' to bring the tables and reports up to date."


def _account(submission: Submission, found: Changes) -> Iterator[str]:
    start = f"{submission.file}: {submission.packet.person.name}"
    if found.new:
        bases = Counter(each.basis for each in found.new)
        details = {
            "from blank rows marked done": bases[REST],
            "in place of earlier ones": len(found.replaced),
        }
        detail = ", ".join(f"{number:,} {words}" for words, number in details.items() if number)
        yield f"{start}, {count(len(found.new), 'decision')} added{f' ({detail})' * bool(detail)}"
    else:
        yield f"{start}, {'nothing new' if submission.answers else 'no answers in it'}"
    if found.outdated and not submission.packet.issued:
        yield (
            f"  {_pairs(found.outdated)} changed after this list was first imported, so it does "
            "not confirm them; export a packet for another look."
        )
    elif found.outdated:
        yield (
            f"  A later copy changed {_pairs(found.outdated)}, and that stands; "
            "to go back, save this file again and import it."
        )
    if found.cleared:
        yield (
            f"  It leaves {_pairs(found.cleared)} blank, so the earlier answer stands; "
            f"to take one back, choose '{NOT_A_MATCH}'."
        )


def _pairs(pairs: Iterable[Pair]) -> str:
    return listing(f"{source} to {target}" if target else source for _, source, target in pairs)


def _workbooks(paths: Iterable[Path]) -> Iterator[Path]:
    """Open folders, and pass over the lock files that Excel leaves beside open workbooks."""
    for path in paths:
        files = sorted(path.glob("[!.]*.[xX][lL][sS][xX]")) if path.is_dir() else [path]
        if not files:
            raise CrosswalkError(f"{path}: no .xlsx file in this folder; name the packets")
        yield from (file for file in files if not file.name.startswith("~$"))


def _of_study(submission: Submission, crosswalks: Collection[str]) -> Submission:
    if foreign := {pair[0] for pair in submission.answers}.difference(crosswalks):
        raise CrosswalkError(
            f"{submission.file}: it is about {listing(sorted(foreign))}, which this study does not "
            "have; check --study, or give the frameworks their former names"
        )
    return submission


def _with_the_rest(submission: Submission, earlier: Iterable[Pair]) -> dict[Pair, Answer]:
    """Where a standard is marked, turn down what was offered or written in and is now blank."""
    offered = submission.packet.offered
    answers = dict(submission.answers)
    marked = {pair[:2]: None for pair, answer in answers.items() if answer.relation in MARKS}
    rest = [
        (*standard, id) for standard in marked for id in offered[standard[0]].get(standard[1], [])
    ]
    for pair in [*rest, *(pair for pair in earlier if pair[:2] in marked)]:
        answer = answers.get(pair, Answer(""))
        if not answer.relation:
            answers[pair] = answer._replace(relation=NOT_A_MATCH, basis=REST)
    return answers


def _decision(submission: Submission, pair: Pair, answer: Answer, name: str, time: str) -> Decision:
    crosswalk, source_id, target_id = pair
    catalog = submission.packet.catalogs[crosswalk]
    source = catalog.sources[source_id]
    target_hash = target_key = target_text = ""
    if target_id != WHOLE_POOL:
        target = catalog.targets[target_id]
        target_hash, target_key, target_text = target.hash, target.key, target.text
    elif answer.relation == NOTHING_MATCHES:
        target_text = catalog.pool_text(source_id)
        target_hash = text_hash(target_text)
    return Decision(
        time=time,
        panelist=name,
        role=submission.packet.person.role,
        crosswalk=crosswalk,
        source_id=source_id,
        target_id=target_id,
        relation=answer.relation,
        comment=answer.comment,
        basis=answer.basis,
        file=normalize(submission.file.name.encode(errors="replace").decode()),
        file_hash=submission.file_hash,
        issued=submission.packet.issued,
        saved=submission.saved,
        source_hash=source.hash,
        target_hash=target_hash,
        source_key=source.key,
        target_key=target_key,
        source_text=source.text,
        target_text=target_text,
    )


def _wording(decision: Decision) -> tuple[str, ...]:
    """Return what a revision must change to make a decision stale."""
    keys = filter(None, map(parse_key, [decision.source_key, decision.target_key]))
    return decision.source_hash, decision.target_hash, *(key.grade for key in keys)

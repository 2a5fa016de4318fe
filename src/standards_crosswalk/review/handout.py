"""`crosswalk review export`: a packet for each person, with what they still have to judge."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from standards_crosswalk.errors import CrosswalkError
from standards_crosswalk.files import digest, replacing
from standards_crosswalk.frameworks.wording import count
from standards_crosswalk.plan import Study
from standards_crosswalk.review.answers import read_packet
from standards_crosswalk.review.catalog import Catalog, Statement
from standards_crosswalk.review.decisions import ADJUDICATOR, REVIEW, by_crosswalk
from standards_crosswalk.review.intake import changes
from standards_crosswalk.review.opinions import Panel
from standards_crosswalk.review.packet import Packet, Person
from standards_crosswalk.review.questions import (
    Question,
    for_adjudicator,
    for_panelist,
    raters_of,
    shares,
)
from standards_crosswalk.review.scope import Scope, chosen_sources
from standards_crosswalk.review.store import (
    Store,
    missing_notices,
    open_store,
    set_aside,
    timestamp,
)
from standards_crosswalk.review.workbook import Hint, Hints, packet_workbook
from standards_crosswalk.tables.results import Results

PACKETS = REVIEW / "packets"
MAX_ROWS = 200_000  # A longer packet could pass the limits under which it is read back.

Questions = dict[str, list[Question]]  # By crosswalk.


class Round(NamedTuple):
    """Who is asked, and how."""

    people: Sequence[Person]
    scope: Scope = Scope()
    top: int = 10
    raters: int | None = None  # For each standard; everyone by default.
    blind: bool = False


def export_packets(study: Study, results: Results, round: Round) -> Iterator[str]:
    """Write the round's packets, and say what each holds. No file is ever deleted."""
    if (round.raters or 0) > len(round.people):
        raise CrosswalkError(
            f"--raters-per-standard: {round.raters} is more than the "
            f"{count(len(round.people), 'panelist')}; lower it, or name more"
        )
    sources = chosen_sources(study, round.scope)
    hints = _hints(results, round.top)
    with open_store(study.folder) as store:
        people = [each._replace(name=store.spelling(each.name)) for each in round.people]
        decisions = by_crosswalk(store.decisions)
        panels = {
            crosswalk.name: Panel(
                Catalog.from_crosswalk(crosswalk), decisions.get(crosswalk.name, [])
            )
            for crosswalk, ids in sources
            if ids
        }
        standards = [(crosswalk.name, id) for crosswalk, ids in sources for id in ids]
        asked = _questions(panels, standards, hints, round._replace(people=people))
        issued = timestamp(datetime.now(UTC))
        for person, questions in asked.items():
            if _may_hold_answers(store, path := study.folder / _file(person)):
                yield (
                    f"{path}: kept as it is, as it may hold answers that were not imported; for a "
                    "new packet, import it or move it away, and export again"
                )
                continue
            packet = _packet(person, issued, panels, questions)
            yield _write(study.folder, packet, questions, None if round.blind else hints)
        yield from missing_notices(study.folder, store.decisions)


def _hints(results: Results, top: int) -> Hints:
    """Return each standard's best candidates, followed by its picks that are not among them."""
    hints: Hints = defaultdict(dict)
    picks = {_pair(row): row["step"] for row in results.rows("matches")}
    for row in results.rows("candidates"):
        if row["rank"] <= top or _pair(row) in picks:
            crosswalk, source_id, target_id = _pair(row)
            hint = Hint(row["rank"], row["score"], picks.pop(_pair(row), None))
            hints[crosswalk, source_id][target_id] = hint
    for (crosswalk, source_id, target_id), step in picks.items():
        hints[crosswalk, source_id][target_id] = Hint(pick=step)
    return hints


def _pair(row: Mapping[str, str]) -> tuple[str, str, str]:
    return row["crosswalk"], row["source_id"], row["target_id"]


def _questions(
    panels: Mapping[str, Panel], standards: Sequence[tuple[str, str]], hints: Hints, round: Round
) -> dict[Person, Questions]:
    asked: dict[Person, Questions] = {person: defaultdict(list) for person in round.people}
    names = [person.name for person in round.people]
    deal = shares(names, round.raters or len(names))
    for (crosswalk, id), dealt in zip(standards, deal, strict=False):
        panel, suggested = panels[crosswalk], list(hints[crosswalk, id])
        raters = raters_of(panel, id, names, dealt)
        for person in (person for person in round.people if person.name in raters):
            if person.role == ADJUDICATOR:
                question = for_adjudicator(panel, id, suggested)
            else:
                question = for_panelist(panel, person.name, id, suggested)
            if question:
                asked[person][crosswalk].append(
                    _shuffled(question, person) if round.blind else question
                )
    for person, questions in asked.items():
        rows = sum(len(question.targets) + 1 for each in questions.values() for question in each)
        if rows > MAX_ROWS:
            raise CrosswalkError(
                f"{person.name}'s packet would have {rows:,} rows, over the limit of {MAX_ROWS:,}; "
                "choose some --crosswalks, --subjects or --grades, or a lower --top"
            )
    return asked


def _shuffled(question: Question, person: Person) -> Question:
    """Order the targets by a hash, which differs between people and owes nothing to rank."""
    order = sorted(question.targets, key=lambda id: digest(person.name, question.source_id, id))
    return question._replace(targets={id: question.targets[id] for id in order})


def _packet(
    person: Person, issued: str, panels: Mapping[str, Panel], questions: Questions
) -> Packet:
    catalogs, offered = {}, {}
    for name, its_questions in questions.items():
        catalog = panels[name].catalog
        offered[name] = {each.source_id: list(each.targets) for each in its_questions}
        pools = {catalog.pool(source_id) for source_id in offered[name]}
        catalogs[name] = replace(
            catalog,
            sources=_revealing(catalog.sources, offered[name]),
            targets=_revealing(catalog.targets, set().union(*pools, *offered[name].values())),
        )
    return Packet(person, issued, catalogs, offered)


def _revealing(statements: Mapping[str, Statement], shown: Collection[str]) -> dict[str, Statement]:
    """Keep only the hash of what a packet does not show, as an item bank may be secret."""
    return {
        id: each if id in shown else each._replace(text="", context="")
        for id, each in statements.items()
    }


def _file(person: Person) -> Path:
    suffix = "-adjudication" if person.role == ADJUDICATOR else ""
    return PACKETS / f"{person.name}{suffix}.xlsx"


def _may_hold_answers(store: Store, path: Path) -> bool:
    try:
        submission = read_packet(path)
    except CrosswalkError:
        return path.exists()
    imported = any(each.file_hash == submission.file_hash for each in store.decisions)
    return not imported and bool(changes(store, submission).new)


def _write(study: Path, packet: Packet, questions: Questions, hints: Hints | None) -> str:
    file = _file(packet.person)
    if not questions:
        if (study / file).exists():
            set_aside(study, file)
        return f"{packet.person.name} has nothing to review, and gets no packet"
    with replacing(study / file) as scratch:
        scratch.write_bytes(packet_workbook(packet, questions, hints))
        if (study / file).exists():
            set_aside(study, file)
    offered = [ids for each in packet.offered.values() for ids in each.values()]
    pairs = count(sum(map(len, offered)), "pair")
    return f"{study / file}: {count(len(offered), 'standard')}, {pairs}"

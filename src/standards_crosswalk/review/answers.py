"""What the rows of a returned packet, or of a list of links, say."""

import io
import re
import zipfile
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from standards_crosswalk.errors import CrosswalkError, suggest
from standards_crosswalk.frameworks.cells import (
    HEADER_SEARCH_ROWS,
    Sheet,
    cell_at,
    is_damaged,
    name_key,
)
from standards_crosswalk.frameworks.contents import read_bytes
from standards_crosswalk.frameworks.sheets import read_records
from standards_crosswalk.frameworks.standard import normalize
from standards_crosswalk.frameworks.wording import excerpt, listing
from standards_crosswalk.frameworks.workbook import read_workbook
from standards_crosswalk.review.decisions import CHOSEN, FROM_LINKS, short_hash
from standards_crosswalk.review.ids import Ids
from standards_crosswalk.review.packet import DONE_LABEL, HEADERS, ROW_HEADER, Packet, read_record
from standards_crosswalk.review.relations import (
    DONE,
    LINKED,
    MARKS,
    NOT_A_MATCH,
    NOTHING_MATCHES,
    OVERLAP,
    PAIR_RELATIONS,
    WHOLE_POOL,
    is_link,
)

Pair = tuple[str, str, str]  # Crosswalk, source id and target id.

_NEEDED = ("source_id", "target_id", "relation")
_WORDS = {name_key(word): word for word in (*PAIR_RELATIONS, *MARKS)} | {
    name_key(DONE_LABEL): DONE,
    "nomatch": NOT_A_MATCH,
    "overlaps": OVERLAP,
}
_TICKS = {"yes", "y", "x", "true", "1", "✓", "✔"}
_NO_TICKS = {"", "no", "n", "false", "0"}
_SAVED = re.compile(rb":modified[^>]*>(\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d)")


class Answer(NamedTuple):
    relation: str
    comment: str = ""
    basis: str = CHOSEN
    place: str = ""


class Submission(NamedTuple):
    """One file's answers, and what they are answers to."""

    packet: Packet
    answers: dict[Pair, Answer]
    file: Path
    file_hash: str
    saved: str  # By its author's clock, or empty.


def read_packet(path: Path) -> Submission:
    """Read a packet whole, or name the cells that cannot be read."""
    content = read_bytes(path, str(path))
    sheets = read_workbook(content, str(path))
    packet = read_record((sheet.rows for sheet in sheets), str(path))
    tables = [rows for sheet in sheets if (rows := _packet_rows(sheet)) is not None]
    if not tables:
        raise CrosswalkError(
            f"{path}: no sheet has the headers {', '.join(map(HEADERS.__getitem__, _NEEDED))}; "
            "put them back in the first row of the sheet 'Review'"
        )
    answers = _PacketReader(packet).read(row for rows in tables for row in rows)
    return Submission(packet, answers, path, short_hash(content), _saved(content))


def read_links(path: Path, packet: Packet) -> Submission:
    """Read a list of links, as answers to a packet that offers nothing."""
    records = read_records(
        path,
        {"source_id": ["source_id", "source"], "target_id": ["target_id", "target"]},
        {"relation": [], "comment": [], "crosswalk": [], "row": [ROW_HEADER]},
    )
    if any(record["row"] for _, record in records):
        raise CrosswalkError(
            f"{path}: this is a packet, whose blank rows are not links; import it without --links"
        )
    rows = (_Row(record, dict.fromkeys(HEADERS, place).__getitem__) for place, record in records)
    if not (answers := _LinksReader(packet).read(rows)):
        raise CrosswalkError(f"{path}: no links; add a row for each source and target that match")
    return Submission(packet, answers, path, short_hash(read_bytes(path, str(path))), "")


class _Row(NamedTuple):
    cells: Mapping[str, str]  # By the keys of HEADERS.
    place: Callable[[str], str]


class _UnreadableError(Exception):
    def __init__(self, place: str, problem: str) -> None:
        self.place, self.problem = place, problem


class _Reader:
    """Finds each row's statements, and gathers answers that do not contradict each other."""

    def __init__(self, packet: Packet) -> None:
        self.packet = packet
        self.answers: dict[Pair, Answer] = {}
        self._crosswalks = Ids(packet.catalogs)
        self._sources = {name: Ids(each.sources) for name, each in packet.catalogs.items()}
        self._targets = {name: Ids(each.targets) for name, each in packet.catalogs.items()}

    def read(self, rows: Iterable[_Row]) -> dict[Pair, Answer]:
        problems = []
        for row in rows:
            try:
                self.read_row(row)
            except _UnreadableError as problem:
                problems.append(problem)
        if problems := [*problems, *self._links_despite_nothing()]:
            first, *others = problems
            places = listing((_short(each.place) for each in others), 20)
            also = f" (also mend {places})" if places else ""
            raise CrosswalkError(
                f"{first.place}: {first.problem}{also}; nothing was taken from this file"
            )
        return self.answers

    def read_row(self, row: _Row) -> None:
        raise NotImplementedError

    def add(self, pair: Pair, answer: Answer) -> None:
        if other := self.answers.get(pair):
            relations = {answer.relation, other.relation} - {""}
            if relations == set(MARKS):
                relations = {NOTHING_MATCHES}
            if len(relations) > 1:
                raise _UnreadableError(
                    answer.place,
                    f"{pair[1]} to {pair[2]} is '{answer.relation}' here, but "
                    f"'{other.relation}' in {_short(other.place)}; keep one",
                )
            comments = "; ".join(dict.fromkeys(filter(None, [other.comment, answer.comment])))
            answer = other if other.relation else answer
            answer = answer._replace(relation="".join(relations), comment=comments)
        self.answers[pair] = answer

    def relation(self, row: _Row) -> str:
        typed = row.cells["relation"]
        if typed and name_key(typed) not in _WORDS:
            remedy = suggest(typed[:100].casefold(), [*PAIR_RELATIONS, NOTHING_MATCHES])
            problem = f"unknown relation '{excerpt(typed)}'; {remedy}"
            raise _UnreadableError(row.place("relation"), problem)
        return _WORDS.get(name_key(typed), "")

    def statements(self, row: _Row) -> tuple[str, str, list[str]]:
        """Return the row's crosswalk, its source's id, and the ids of its targets."""
        names = list(self.packet.catalogs)
        if typed := row.cells["crosswalk"]:
            if not (name := self._crosswalks.one(typed)):
                problem = f"unknown crosswalk '{excerpt(typed)}'; {suggest(typed[:200], names)}"
                raise _UnreadableError(row.place("crosswalk"), problem)
            names = [name]
        sources = {n: id for n in names if (id := self._sources[n].one(row.cells["source_id"]))}
        if not sources:
            swapped = any(self._targets[name].one(row.cells["source_id"]) for name in names)
            remedy = "it is a target's; swap the two" if swapped else "correct it"
            raise _unknown(row, "source_id", f"a source of {listing(names)}", remedy)
        targets = {name: self._targets[name].find(row.cells["target_id"]) for name in sources}
        if not (fitting := [name for name in sources if all(targets[name])]):
            raise _unknown(row, "target_id", f"a target of {listing(sources)}", "correct it")
        if len(fitting) > 1:
            problem = f"this row fits {listing(fitting)}; name one in a column 'Crosswalk'"
            raise _UnreadableError(row.place("source_id"), problem)
        return fitting[0], sources[fitting[0]], list(filter(None, targets[fitting[0]]))

    def _links_despite_nothing(self) -> Iterator[_UnreadableError]:
        for (crosswalk, source_id, _), answer in self.answers.items():
            mark = self.answers.get((crosswalk, source_id, WHOLE_POOL))
            if mark and mark.relation == NOTHING_MATCHES and is_link(answer.relation):
                yield _UnreadableError(
                    mark.place,
                    f"{source_id} is marked '{NOTHING_MATCHES}', but is '{answer.relation}' in "
                    f"{_short(answer.place)}; keep one",
                )


class _PacketReader(_Reader):
    def read_row(self, row: _Row) -> None:
        cells = row.cells
        if not (cells["relation"] or cells["done"] or cells["comment"] or self._written_in(row)):
            return
        relation, mark = self.relation(row), self._mark(row)
        crosswalk, source_id, target_ids = self.statements(row)
        self._check_targets(row, crosswalk, source_id, target_ids)
        whole = crosswalk, source_id, WHOLE_POOL
        if mark:
            self.add(whole, Answer(mark, place=row.place("done")))
        if relation in MARKS:
            self.add(whole, Answer(relation, cells["comment"], place=row.place("relation")))
            return
        if is_link(relation) and not target_ids:
            problem = f"'{relation}' has no target; type its id, or clear the relation"
            raise _UnreadableError(row.place("target_id"), problem)
        # "Not a match" on the row for another target says that there is no other.
        answer = Answer(relation if target_ids else "", cells["comment"])
        if answer.relation or answer.comment:
            answer = answer._replace(place=row.place("relation"))
            for target_id in target_ids or [WHOLE_POOL]:
                self.add((crosswalk, source_id, target_id), answer)

    def _written_in(self, row: _Row) -> bool:
        source, target = row.cells["source_id"], row.cells["target_id"]
        return bool(target) and not any(
            target in offered.get(source, ()) for offered in self.packet.offered.values()
        )

    def _mark(self, row: _Row) -> str:
        typed = row.cells["done"]
        if typed.casefold() in _NO_TICKS:
            return ""
        mark = DONE if typed.casefold() in _TICKS else _WORDS.get(name_key(typed))
        if mark not in MARKS:
            problem = f"unknown mark '{excerpt(typed)}'; choose '{DONE}' or '{NOTHING_MATCHES}'"
            raise _UnreadableError(row.place("done"), problem)
        return mark

    def _check_targets(self, row: _Row, crosswalk: str, source_id: str, ids: Sequence[str]) -> None:
        offered = self.packet.offered[crosswalk].get(source_id, [])
        for id in (id for id in ids if id not in offered):
            if id not in self.packet.catalogs[crosswalk].pool(source_id):
                problem = f"{id} is not in the pool of {source_id}; choose from the sheet 'Targets'"
                raise _UnreadableError(row.place("target_id"), problem)
            if not row.cells["relation"]:
                problem = f"{id} was written in without a relation; choose one, or clear the id"
                raise _UnreadableError(row.place("relation"), problem)


class _LinksReader(_Reader):
    def read_row(self, row: _Row) -> None:
        relation = self.relation(row)
        crosswalk, source_id, target_ids = self.statements(row)
        if not target_ids and relation == NOT_A_MATCH:
            relation = NOTHING_MATCHES
        if relation and bool(target_ids) == (relation in MARKS):
            remedy = "takes no target; clear it" if target_ids else "has no target; type its id"
            raise _UnreadableError(row.place("target_id"), f"'{relation}' {remedy}")
        if relation or target_ids:
            answer = Answer(relation or LINKED, row.cells["comment"], FROM_LINKS)
            for target_id in target_ids or [WHOLE_POOL]:
                self.add(
                    (crosswalk, source_id, target_id), answer._replace(place=row.place("relation"))
                )


def _packet_rows(sheet: Sheet) -> list[_Row] | None:
    """Return the rows under a packet's headers, or None if the sheet has none."""
    fields = {name_key(header): field for field, header in HEADERS.items()}
    for header, row in enumerate(sheet.rows[:HEADER_SEARCH_ROWS]):
        named = [fields.get(name_key(cell)) for cell in row]
        if not set(_NEEDED) <= set(named):
            continue
        columns = {field: named.index(field) for field in named if field}
        for column, field in enumerate(named):
            if field and column != columns[field]:
                raise CrosswalkError(
                    f"{sheet.place(header, column)}: a second column '{HEADERS[field]}'; "
                    "keep the one with the answers, and rename the other"
                )
        return [
            _packet_row(sheet, number, columns) for number in range(header + 1, len(sheet.rows))
        ]
    return None


def _packet_row(sheet: Sheet, number: int, columns: Mapping[str, int]) -> _Row:
    cells = {field: normalize(cell_at(sheet.rows[number], at)) for field, at in columns.items()}
    return _Row(
        dict.fromkeys(HEADERS, "") | cells, lambda field: sheet.place(number, columns.get(field))
    )


def _unknown(row: _Row, field: str, what: str, remedy: str) -> _UnreadableError:
    typed = row.cells[field]
    if not typed:
        return _UnreadableError(row.place(field), f"no id; type that of {what}")
    if is_damaged(typed, is_code=True):
        remedy = "the spreadsheet changed it: format the cell as Text, and type it again"
    return _UnreadableError(row.place(field), f"'{excerpt(typed)}' is not {what}; {remedy}")


def _short(place: str) -> str:
    return place.rpartition(", ")[2]


def _saved(workbook: bytes) -> str:
    with zipfile.ZipFile(io.BytesIO(workbook)) as archive:
        part = "docProps/core.xml"
        found = _SAVED.search(archive.read(part)) if part in archive.namelist() else None
    return f"{found[1].decode()}Z" if found else ""

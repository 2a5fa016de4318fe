"""The workbook that a panelist fills in."""

import io
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from textwrap import wrap
from typing import Any, NamedTuple

import xlsxwriter

from standards_crosswalk.review.catalog import Statement
from standards_crosswalk.review.decisions import ADJUDICATOR
from standards_crosswalk.review.packet import (
    DONE_LABEL,
    HEADERS,
    RECORD_SHEET,
    ROW_HEADER,
    Packet,
    record_rows,
)
from standards_crosswalk.review.questions import Question
from standards_crosswalk.review.relations import (
    BROADER,
    EQUIVALENT,
    NARROWER,
    NOT_A_MATCH,
    NOTHING_MATCHES,
    OVERLAP,
    PAIR_RELATIONS,
)
from standards_crosswalk.review.store import LONGEST_CELL
from standards_crosswalk.wording import ADDED, DELETED


class Hint(NamedTuple):
    """Why a target is suggested. A blind packet has none."""

    rank: int | None = None
    score: float | None = None
    pick: int | None = None


Hints = dict[tuple[str, str], dict[str, Hint]]  # By crosswalk and source id, then by target id.
_Runs = list[tuple[str, str]]  # Pieces of one cell's text, each with the name of its font.
_Line = Mapping[str, _Runs | str | float | None]  # A row's cells, by header.

_SOURCE, _TARGET, _RELATION, _DONE, _COMMENT, _CROSSWALK = HEADERS.values()
_WIDTHS = {
    _SOURCE: 12,
    "Source text": 48,
    _TARGET: 12,
    "Target text": 48,
    "Note": 40,
    _RELATION: 13,
    _DONE: 18,
    _COMMENT: 26,
    "Rank": 8,
    "Score": 8,
    "Pick": 8,
    "Source grade": 10,
    "Source domain": 40,
    "Target grade": 10,
    "Target domain": 40,
    "Subject": 10,
    _CROSSWALK: 16,
    ROW_HEADER: 10,
}
_TARGET_WIDTHS = {_TARGET: 14, "Text": 90, "Grade": 10, "Domain": 30, "Subject": 10, _CROSSWALK: 18}
_INSTRUCTION_WIDTHS = (18, 95)
_LINE_HEIGHT, _TALLEST_ROW = 15, 409  # In points.
_CHOICES = {_RELATION: list(PAIR_RELATIONS), _DONE: [DONE_LABEL, NOTHING_MATCHES]}
_FONTS: dict[str, dict[str, object]] = {
    "plain": {},
    "grey": {"font_color": "#666666"},
    "bold": {"bold": True},
    "title": {"bold": True, "font_size": 14},
    "header": {"bold": True, "font_color": "#FFFFFF"},
    "deleted": {"font_color": "#B3261E", "font_strikeout": True},
    "added": {"font_color": "#1B6E2D", "bold": True},
}
_HEADER_FILL, _BAND_FILL, _ANSWER_FILL = "#27445C", "#EEF3F7", "#FFF8DC"

_MEANINGS = {
    EQUIVALENT: "The source and the target ask for the same knowledge and skill.",
    NARROWER: "The source asks for less: all of it lies within the target. “Add within 20” "
    "(source) is narrower than “Add and subtract within 100” (target).",
    BROADER: "The source asks for more: all of the target lies within it.",
    OVERLAP: "They share some content, and each has some that the other lacks.",
    NOT_A_MATCH: "They share no content that matters.",
}
_STEPS = {
    "1. Judge": "On the sheet Review, each row sets a source standard beside a target. Where they "
    "match, choose a Relation. Only the yellow cells need an answer.",
    "2. Finish": f"Under Done, on any one row of the standard, choose “{DONE_LABEL}”. Without "
    "that, a blank row counts as not looked at.",
    "Another target": "Find it on the sheet Targets, type its ID in the standard's last row, and "
    "choose a Relation. For several, add rows or put semicolons between the IDs.",
    "No target at all": f"If none on the sheet Targets matches, choose “{NOTHING_MATCHES}” under "
    "Done.",
    "3. Send it back": "You may sort, filter, rename the file and send it half done. To correct an "
    f"answer, change it and send the file again; to take one back, choose “{NOT_A_MATCH}”.",
}
_ADJUDICATION = "The Note gives each panelist's answer. Your ruling on a pair is final."
_SCORES = (
    "Rank and Score order the targets by likeness of wording; Pick marks the few that together "
    "best account for the standard. They are a computer's suggestions, and may be wrong."
)


def packet_workbook(
    packet: Packet, questions: Mapping[str, Sequence[Question]], hints: Hints | None
) -> bytes:
    content = io.BytesIO()
    with xlsxwriter.Workbook(content, {"in_memory": True}) as book:
        writer = _Writer(book)
        writer.instructions(packet, blind=hints is None)
        writer.review(list(_standards(packet, questions, hints or {})))
        writer.targets(list(_targets(packet)))
        record = book.add_worksheet(RECORD_SHEET)
        for number, row in enumerate(record_rows(packet)):
            for column, text in enumerate(row):
                record.write_string(number, column, text)
        record.hide()
    return content.getvalue()


def _standards(
    packet: Packet, questions: Mapping[str, Sequence[Question]], hints: Hints
) -> Iterator[list[_Line]]:
    """Yield each standard's rows: one for each target, and one for writing in another."""
    for crosswalk, its_questions in questions.items():
        catalog = packet.catalogs[crosswalk]
        for question in its_questions:
            source = catalog.sources[question.source_id]
            lines: list[dict[str, Any]] = []
            for id, note in question.targets.items():
                hint = hints.get((crosswalk, source.id), {}).get(id, Hint())
                shown = dict(zip(["Rank", "Score", "Pick"], hint, strict=True))
                target = _side("Target", catalog.targets[id])
                lines.append(_side("Source", source, again=True) | target | shown | {"Note": note})
            write_in = [("grey", "← Another target's ID, from the sheet Targets")]
            lines.append(_side("Source", source) | {"Source text": "", "Target text": write_in})
            note = "\n".join(filter(None, [question.note, lines[0].get("Note")]))
            lines[0] |= _side("Source", source) | {"Note": note}
            place = {"Subject": source.subject, _CROSSWALK: crosswalk}
            yield [line | place | {"Note": _marked(line.get("Note", ""))} for line in lines]


def _targets(packet: Packet) -> Iterator[_Line]:
    for crosswalk, catalog in packet.catalogs.items():
        for each in (each for each in catalog.targets.values() if each.text):
            cells = each.id, _wording(each), each.grade, each.domain, each.subject, crosswalk
            yield dict(zip(_TARGET_WIDTHS, cells, strict=True))


def _side(side: str, statement: Statement, *, again: bool = False) -> dict[str, Any]:
    return {
        f"{side} ID": statement.id,
        f"{side} text": [("grey", statement.text)] if again else _wording(statement),
        f"{side} grade": statement.grade,
        f"{side} domain": statement.domain,
    }


def _wording(statement: Statement) -> _Runs:
    """A text may only finish the sentence that its heading begins."""
    heading = [("grey", f"{statement.context}\n")] if statement.context else []
    return [*heading, ("plain", statement.text)]


def _marked(note: str) -> _Runs:
    """Colour the changed words, keeping their brackets for those who cannot tell the colours."""
    pieces = re.split(f"({DELETED})|({ADDED})", note)
    return [(("plain", "deleted", "added")[at % 3], text) for at, text in enumerate(pieces) if text]


class _Cell(NamedTuple):
    content: _Runs | str | float | None
    width: int
    fill: str = ""


class _Writer:
    def __init__(self, book: Any) -> None:
        self._book = book
        self._format = cache(self._new_format)
        self._line_count = cache(_line_count)

    def instructions(self, packet: Packet, *, blind: bool) -> None:
        sheet = self._sheet("Instructions", _INSTRUCTION_WIDTHS)
        sheet.hide_gridlines(2)
        name, role = packet.person
        title = f"{'Adjudication' if role == ADJUDICATOR else 'Review'} packet for {name}"
        sheet.write_string(0, 0, title, self._book.add_format(_FONTS["title"]))
        sheet.set_row(0, 24)
        about = {"Crosswalk": ", ".join(packet.catalogs)}
        if role == ADJUDICATOR:
            about["Disputes"] = _ADJUDICATION
        if not blind:
            about["Suggestions"] = _SCORES
        number, (narrow, wide) = 2, _INSTRUCTION_WIDTHS
        for part in (_STEPS, _MEANINGS, about):
            fill = _ANSWER_FILL if part is _MEANINGS else ""
            for label, text in part.items():
                self._row(
                    sheet, number, [_Cell([("bold", label)], narrow, fill), _Cell(text, wide)]
                )
                number += 1
            number += 1

    def review(self, standards: Sequence[Sequence[_Line]]) -> None:
        lines = [line for standard in standards for line in standard]
        used = {header for line in lines for header, cell in line.items() if cell}
        kept = used | {*HEADERS.values(), ROW_HEADER}
        widths = {header: width for header, width in _WIDTHS.items() if header in kept}
        sheet = self._table("Review", widths, len(lines))
        number = 1
        for index, standard in enumerate(standards):
            band = _BAND_FILL if index % 2 else ""
            for line in standard:
                to_fill = {_RELATION, _DONE, _COMMENT} | ({_TARGET} - line.keys())
                contents = {**line, ROW_HEADER: number + 1}
                cells = [
                    _Cell(contents.get(header), width, _ANSWER_FILL if header in to_fill else band)
                    for header, width in widths.items()
                ]
                # Two lines leave room for the longest choice under Done.
                self._row(sheet, number, cells, rule=line is standard[0], fewest_lines=2)
                number += 1
        for header, choices in _CHOICES.items():
            column = list(widths).index(header)
            choice = {"validate": "list", "source": choices, "error_type": "warning"}
            sheet.data_validation(1, column, len(lines), column, choice)
        sheet.print_area(0, 0, len(lines), list(widths).index(_COMMENT))

    def targets(self, lines: Sequence[_Line]) -> None:
        sheet = self._table("Targets", _TARGET_WIDTHS, len(lines))
        for number, line in enumerate(lines, start=1):
            self._row(sheet, number, list(map(_Cell, line.values(), _TARGET_WIDTHS.values())))

    def _sheet(self, name: str, widths: Iterable[int]) -> Any:
        sheet = self._book.add_worksheet(name)
        for column, width in enumerate(widths):
            sheet.set_column(column, column, width)
        sheet.set_landscape()
        sheet.fit_to_pages(1, 0)
        return sheet

    def _table(self, name: str, widths: Mapping[str, int], rows: int) -> Any:
        sheet = self._sheet(name, widths.values())
        headers = [_Cell([("header", text)], width, _HEADER_FILL) for text, width in widths.items()]
        self._row(sheet, 0, headers)
        sheet.freeze_panes(1, 1)
        sheet.repeat_rows(0)
        sheet.autofilter(0, 0, rows, len(widths) - 1)
        sheet.ignore_errors({"number_stored_as_text": "A:Z", "two_digit_text_year": "A:Z"})
        return sheet

    def _row(
        self,
        sheet: Any,
        number: int,
        cells: Sequence[_Cell],
        *,
        rule: bool = False,
        fewest_lines: int = 1,
    ) -> None:
        """Write a row and set its height, which LibreOffice does not fit by itself."""
        lines = fewest_lines
        for column, (content, width, fill) in enumerate(cells):
            if isinstance(content, int | float):
                digits = "0" if isinstance(content, int) else "0.00"
                sheet.write_number(
                    number, column, content, self._format("grey", fill, rule, digits)
                )
                continue
            runs = _fitted([("plain", content)] if isinstance(content, str) else content or [])
            # In the format Text, a typed 4.10 or 3-5 stays what it is.
            style = self._format(runs[0][0] if len(runs) == 1 else "plain", fill, rule, "@")
            if len(runs) > 1:
                pieces = [each for font, text in runs for each in (self._format(font), text)]
                sheet.write_rich_string(number, column, *pieces, style)
            elif runs:
                sheet.write_string(number, column, runs[0][1], style)
            else:
                sheet.write_blank(number, column, None, style)
            lines = max(lines, self._line_count("".join(text for _, text in runs), width))
        sheet.set_row(number, min(_LINE_HEIGHT * lines + 4, _TALLEST_ROW))

    def _new_format(self, font: str, fill: str = "", rule: bool = False, digits: str = "@") -> Any:
        layout = {"text_wrap": True, "valign": "top", "align": "left", "indent": 1}
        border = {"border": 1, "border_color": "#D5DBE0"}
        border |= {"top": 2, "top_color": _HEADER_FILL} if rule else {}
        background = {"bg_color": fill} if fill else {}
        return self._book.add_format(
            {"num_format": digits} | _FONTS[font] | layout | border | background
        )


def _line_count(text: str, width: int) -> int:
    return sum(len(wrap(paragraph, width)) for paragraph in text.splitlines())


def _fitted(runs: _Runs) -> _Runs:
    """Return runs that a cell can hold."""
    fitted, room = [], LONGEST_CELL
    for font, text in runs:
        if len(text) > room:
            fitted += [(font, text[:room]), ("bold", " [cut short: a cell holds no more]")]
            break
        fitted.append((font, text))
        room -= len(text)
    return [run for run in fitted if run[1]]

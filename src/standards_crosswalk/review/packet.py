"""The packet's format: what a workbook asks, and the record of that which travels inside it.

The record makes a packet independent of its file name, its rows' order and later revisions.
"""

import base64
import re
import zlib
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from pydantic import TypeAdapter

from standards_crosswalk.errors import CrosswalkError
from standards_crosswalk.frameworks.cells import is_damaged
from standards_crosswalk.frameworks.contents import MAX_BYTES
from standards_crosswalk.frameworks.standard import normalize
from standards_crosswalk.frameworks.wording import excerpt
from standards_crosswalk.review.catalog import Catalog
from standards_crosswalk.review.decisions import ADJUDICATOR, PANELIST

FORMAT = "1"
RECORD_SHEET = "Packet"
RECORD_TITLE = "standards-crosswalk packet, format"
DONE_LABEL = "done: the rest are not matches"
ROW_HEADER = "Packet row"
# The columns that are read back. The first three must be there.
HEADERS = {
    "source_id": "Source ID",
    "target_id": "Target ID",
    "relation": "Relation",
    "done": "Done",
    "comment": "Comment",
    "crosswalk": "Crosswalk",
}

_NAME = re.compile(r"[^\W\d_][\w.'’@ -]{0,59}|[1-9][0-9]{0,5}")
_PIECE = 8000  # Characters to a cell.


class Person(NamedTuple):
    name: str
    role: str


@dataclass(frozen=True)
class Packet:
    """Who was asked what."""

    person: Person
    issued: str
    catalogs: dict[str, Catalog]  # By crosswalk.
    offered: dict[str, dict[str, list[str]]]  # Target ids, by crosswalk and source id.


def people(panelists: Iterable[str], adjudicator: str | None) -> list[Person]:
    """Check names, which become file names and cells, and drop those that are repeated."""
    named = [Person(normalize(name), PANELIST) for name in panelists]
    if adjudicator is not None:
        named.append(Person(normalize(adjudicator), ADJUDICATOR))
    for name, _ in named:
        if not _NAME.fullmatch(name) or is_damaged(name, is_code=True):
            raise CrosswalkError(
                f"'{excerpt(name)}' cannot name a panelist; start with a letter, and use up to 60 "
                "letters, digits, spaces, dots, dashes and apostrophes that do not read as a date"
            )
    return list({person.name.casefold(): person for person in named}.values())


def record_rows(packet: Packet) -> list[list[str]]:
    """Return the hidden sheet's rows. Packing keeps it from Find and Replace, and shows damage."""
    packed = base64.b64encode(zlib.compress(TypeAdapter(Packet).dump_json(packet))).decode()
    pieces = ([packed[start : start + _PIECE]] for start in range(0, len(packed), _PIECE))
    return [[RECORD_TITLE, FORMAT], *pieces]


def read_record(sheets: Iterable[list[list[str]]], file: str) -> Packet:
    """Find the record among a workbook's sheets."""
    rows = next((rows for rows in sheets if rows and rows[0][:1] == [RECORD_TITLE]), None)
    if not rows:
        raise CrosswalkError(
            f"{file}: not a packet, as it lacks the hidden sheet '{RECORD_SHEET}'; paste its "
            "answers into the packet that was sent, or import a list of links with --links"
        )
    if (version := "".join(rows[0][1:2])) != FORMAT:
        raise CrosswalkError(
            f"{file}: this release does not read packets of format '{excerpt(version)}'; "
            "upgrade standards-crosswalk"
        )
    try:
        packed = base64.b64decode("".join(row[0] for row in rows[1:] if row))
        unpacked = zlib.decompressobj().decompress(packed, MAX_BYTES)
        return TypeAdapter(Packet).validate_json(unpacked)
    except (ValueError, zlib.error):
        raise CrosswalkError(
            f"{file}: its hidden sheet '{RECORD_SHEET}' was altered; paste its answers into the "
            "packet that was sent"
        ) from None

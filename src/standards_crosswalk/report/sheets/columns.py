"""Columns that several sheets share, and their cells."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from standards_crosswalk.ranking.status import LIKELY
from standards_crosswalk.report import words
from standards_crosswalk.report.sheets.writer import (
    CODE,
    PERCENT,
    TEXT,
    WHOLE,
    Column,
)
from standards_crosswalk.tables.schema import Row

Cells = Sequence[Any]

PLACE = [Column("Subject", TEXT, 14), Column("Grade", CODE, 9)]
SOURCE = [Column("Source ID", CODE, 18), Column("Standard", TEXT, 60)]
TARGET = [Column("Target ID", CODE, 18), Column("Target", TEXT, 60)]
DOMAIN = Column("Domain", TEXT, 36)
MATCHES = [
    Column("Standards", WHOLE),
    *(Column(name, WHOLE) for name in words.STATUSES.values()),
    Column("Share with a likely match", PERCENT, 14),
]
GAPS = [Column("Targets compared", WHOLE), Column("Targets unreached", WHOLE)]


def match_cells(statuses: Counter[str]) -> Cells:
    total = statuses.total()
    return [total, *(statuses[status] for status in words.STATUSES), statuses[LIKELY] / total]


def place_of(row: Row) -> Cells:
    return row["subject"], row["grade"]


def quoted(statement: Row) -> Cells:
    return statement["id"], statement["text"]

"""Excel workbooks, with each cell as the text that Excel shows."""

import io
import re
import warnings
import zipfile
from typing import Any

from openpyxl import load_workbook
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.utils.cell import range_boundaries
from openpyxl.utils.escape import unescape

from standards_crosswalk.errors import CrosswalkError
from standards_crosswalk.frameworks.cells import Sheet, cell_at, cell_text
from standards_crosswalk.frameworks.contents import MAX_BYTES, MAX_CELLS, MAX_ROWS, check_limit
from standards_crosswalk.frameworks.markup import spell_scripts

_MERGED = re.compile(rb"mergeCell\s+ref=[\"']([A-Z]+\d+:[A-Z]+\d+)")
_SCRIPT_TAGS = {"superscript": "sup", "subscript": "sub"}


def read_workbook(content: bytes, name: str) -> list[Sheet]:
    """Return every worksheet. A cell merged downwards fills each of its rows."""
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            unpacked = sum(member.file_size for member in archive.infolist())
        check_limit(unpacked, MAX_BYTES, "bytes when unpacked", name)
        with warnings.catch_warnings(action="ignore"):  # About styles and other unread parts.
            book = load_workbook(
                io.BytesIO(content), read_only=True, data_only=True, rich_text=True
            )
            reader = _SheetReader(name)
            return [reader.read(worksheet) for worksheet in book.worksheets]
    except CrosswalkError:
        raise
    except Exception as error:  # openpyxl lets through whatever a damaged part happens to raise.
        raise CrosswalkError(
            f"{name}: not a readable workbook, perhaps damaged or protected by a password; "
            "open it in Excel and save it as .xlsx"
        ) from error


class _SheetReader:
    """Counts rows and cells over all sheets, as a tiny file can describe billions."""

    def __init__(self, file: str) -> None:
        self.file = file
        self.rows = self.cells = 0

    def read(self, worksheet: Any) -> Sheet:
        worksheet.reset_dimensions()  # Some programs state a size that leaves rows out.
        rows = []
        for cells in worksheet.rows:
            self._count(rows=1, cells=len(cells))
            rows.append(["" if cell.value is None else _shown(cell) for cell in cells])
        while rows and not any(rows[-1]):
            rows.pop()
        self._fill_merged(worksheet, rows)
        prefix = f"{self.file}, sheet '{worksheet.title}', row"
        hidden = worksheet.sheet_state != "visible"
        return Sheet(worksheet.title, rows, range(1, len(rows) + 1), prefix, hidden)

    def _fill_merged(self, worksheet: Any, rows: list[list[str]]) -> None:
        # openpyxl lists merged cells only outside read-only mode, where it builds every cell.
        with worksheet._get_source() as source:
            ranges = _MERGED.findall(source.read())
        for merged in ranges:
            left, top, _, bottom = (edge or 0 for edge in range_boundaries(merged.decode()))
            if top <= len(rows) and (value := cell_at(rows[top - 1], left - 1)):
                for row in rows[top:bottom]:
                    self._count(cells=max(1, left - len(row)))
                    row.extend([""] * (left - len(row)))
                    row[left - 1] = value

    def _count(self, *, cells: int, rows: int = 0) -> None:
        self.rows += rows
        self.cells += cells
        check_limit(self.rows, MAX_ROWS, "rows", self.file)
        check_limit(self.cells, MAX_CELLS, "cells", self.file)


def _shown(cell: Any) -> str:
    value = cell.value
    if isinstance(value, CellRichText):
        value = spell_scripts("".join(map(_tagged, value)))
    if isinstance(value, str):
        return (unescape(value) if "_x" in value else value).strip()
    # The number 4.1 under the format 0.00 is the code 4.10, and 7 under 000 is 007.
    if type(value) in (int, float) and re.fullmatch(r"0+(\.0+)?", cell.number_format):
        decimals = len(cell.number_format.partition(".")[2])
        return f"{value:0{len(cell.number_format)}.{decimals}f}"
    return cell_text(value)


def _tagged(run: str | TextBlock) -> str:
    tag = _SCRIPT_TAGS.get(run.font.vertAlign or "") if isinstance(run, TextBlock) else None
    return f"<{tag}>{run}</{tag}>" if tag else str(run)

import csv
import subprocess

import openpyxl
import pytest

from standards_crosswalk.report.sheets import writer

TEXTS = ["=SUM(A1)", "+1", "@here", "x < 3 & y", "<r>a & b</r>", "http://example.invalid", "{=1}"]
CODES = ["1.10", "007", "3-4", "1E5", "=A1", "TRUE", "4.1"]


@pytest.fixture(scope="module")
def awkward(results_of, saved):
    rows = [{"id": id, "text": t, "domain": t} for id, t in zip(CODES, TEXTS, strict=True)]
    picks = {id: {id: 1.0} for id in CODES}
    return saved(results_of(rows, rows, picks, title="=1+1")) / "report.xlsx"


def test_codes_and_texts_stay_text(awkward, sheets):
    matches = {row["Source ID"]: row["Target"] for row in sheets(awkward)["Matches"]}
    assert matches == dict(zip(CODES, TEXTS, strict=True))
    cells = [cell for sheet in openpyxl.load_workbook(awkward) for row in sheet for cell in row]
    assert {cell.data_type for cell in cells} == {"s", "n"}
    assert not any(cell.hyperlink for cell in cells)


def test_libreoffice_reads_the_same_texts(awkward, program, tmp_path):
    every_sheet = "csv:Text - txt - csv (StarCalc):44,34,76,1,,0,false,true,false,false,false,-1"
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    command = [program("soffice"), profile, "--headless", "--convert-to", every_sheet, awkward]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    with (tmp_path / "report-Standards.csv").open(encoding="utf-8", newline="") as file:
        read = {row["Source ID"]: row["Standard"] for row in csv.DictReader(file)}
    assert read == dict(zip(CODES, TEXTS, strict=True))


def test_tables_have_frozen_headers_filters_and_room_for_their_texts(printed_table, saved):
    book = openpyxl.load_workbook(saved(printed_table) / "report.xlsx")
    for sheet in book.worksheets[1:]:
        assert (sheet.freeze_panes, sheet.auto_filter.ref) == ("A2", sheet.dimensions)
    standards = book["Standards"]
    longest = max(standards["D"], key=lambda cell: len(cell.value))
    assert longest.alignment.wrap_text
    assert standards.row_dimensions[longest.row].height >= 15 * len(longest.value) / 60
    assert standards["C2"].number_format == "@"


@pytest.mark.parametrize("letter", ["a", "𝑥"])  # noqa: RUF001
def test_a_text_too_long_for_a_cell_says_that_it_was_cut(results_of, saved, sheets, letter):
    rows = [{"id": "s", "text": letter * 40_000}]
    (row,) = sheets(saved(results_of(rows, rows, {})) / "report.xlsx")["Standards"]
    assert row["Standard"].endswith("the page has the whole text]")
    assert 32_760 < len(row["Standard"].encode("utf-16-le")) / 2 <= 32_767


def test_control_characters_leave_the_workbook_readable(results_of, saved, sheets):
    rows = [{"id": "s", "text": "a\x01b"}]
    (row,) = sheets(saved(results_of(rows, rows, {})) / "report.xlsx")["Standards"]
    assert openpyxl.utils.escape.unescape(row["Standard"]) == "a\x01b"


def test_rows_past_a_sheets_end_go_on_in_the_next(printed_table, saved, sheets, monkeypatch):
    whole = sheets(saved(printed_table) / "report.xlsx")["Candidates"]
    monkeypatch.setattr(writer, "MOST_ROWS", 170)
    parts = sheets(saved(printed_table) / "report.xlsx")
    assert (parts["Candidates"], parts["Candidates 2"]) == (whole[:170], whole[170:])
    assert "Candidates 3" not in parts

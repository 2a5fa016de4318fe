import datetime
import subprocess

import openpyxl
import pytest
import xlsxwriter

INTRODUCTION = ["About these standards", "Column|Description", "Code|The code of the standard"]


def workbook(sheets):
    """Build a workbook from rows that are lists, or text with bars between the cells."""
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row.split("|") if isinstance(row, str) else row)
    return book


def test_merged_cells_carry_a_grade_and_strand_down(read):
    rows = ["Mathematics", "", "id|text|domain|grade", "A|Add.|Number|3", "B|Check.", "C|Go.||4"]
    book = workbook({"Start": INTRODUCTION, "Data": rows})
    for cells in ("A1:D1", "C4:C6", "D4:D5"):
        book["Data"].merge_cells(cells)
    assert read.fields(book, "id domain grade") == ["A|Number|3", "B|Number|3", "C|Number|4"]
    assert read(book).reading[:2] == ("sheets read: Data", "sheets not read: Start")


def test_a_sheet_for_each_grade_or_course_gives_its_name_to_its_rows(read):
    book = workbook(
        {
            "K": ["Code|Standard", "K.1|Count."],
            "Gr 1": ["Standard|Code|Notes", "Add.|1.1|New"],
            "Algebra I": ["Code|Standard", "A.1|Solve."],
            "Change Log": ["Code|Description", "K.1|Mended a typo."],
        }
    )
    assert read.fields(book, "id grade") == ["K.1|K", "1.1|1", "A.1|Algebra I"]
    assert "read sheet 'Algebra I' too" in read(book).notices[0]
    assert read.fields(book, "id grade", sheet="gr 1") == ["1.1|1"]


def test_a_sheets_grade_can_be_part_of_the_id(read):
    book = workbook({f"Grade {n}": ["No.|Standard", [1, f"Add {n}."]] for n in (1, 2)})
    assert read.fields(book, "id", columns={"id": "Grade + No."}) == ["1.1", "2.1"]


def test_a_sheet_for_each_subject_gives_its_name_to_its_rows(read):
    book = workbook({"Math": ["Code|Standard", "M1|Add."], "ELA": ["Code|Standard", "E1|Read."]})
    assert read.fields(book, "subject") == ["Mathematics", "English Language Arts"]


def test_sheets_that_may_be_two_editions_are_not_mixed_unless_named(read):
    book = workbook({"2010": ["Code|Standard", "A1|Add."], "2023": ["Code|Standard", "B1|Sum."]})
    assert "`sheet: '2010'`, or read them together with `sheet: ['2010', '2023']`" in read.refusal(
        book
    )
    assert read.fields(book, "id grade", sheet=["2010", "2023"]) == ["A1|", "B1|"]
    assert "did you mean '2023'?" in read.refusal(book, sheet="2032")
    book["2010"].sheet_state = "hidden"
    book.active = 1
    assert read.fields(book, "id") == ["B1"]


def test_a_sheet_of_standards_without_a_header_is_noticed(read):
    book = workbook({"A": ["Code|Standard", "A1|Add."], "B": ["A2|Check the sum with blocks."]})
    assert read(book).notices == (
        "s.xlsx: left out sheet B; if it holds standards, check its header",
    )


def test_numbers_are_read_as_the_sheet_shows_them(read):
    book = workbook({"S": ["Code|Standard|Grade", *([n, f"Add {n}.", 4.0] for n in (4.1, 7, 0.3))]})
    book["S"]["A2"].number_format, book["S"]["A3"].number_format = "0.00", "000"
    assert read.fields(book, "id grade") == ["4.10|4", "007|4", "0.3|4"]


@pytest.mark.parametrize("cell", ["A2", "C2"])
def test_a_date_in_place_of_a_code_or_grade_is_reported_with_its_cell(read, cell):
    book = workbook({"S": ["Code|Standard|Grade", "A1|Add.|4"]})
    book["S"][cell] = datetime.datetime(2024, 9, 12)
    assert read.refusal(book) == (
        f"s.xlsx, sheet 'S', row 2, cell {cell}: a spreadsheet has turned this value into a date "
        "(2024-09-12); format the column as Text and type the value again"
    )


def test_a_raised_digit_stays_an_exponent(read, tmp_path):
    with xlsxwriter.Workbook(tmp_path / "rich.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write("A1", "Standard")
        sheet.write_rich_string("A2", "Write 10", book.add_format({"font_script": 1}), "3", " out.")
    assert read.fields(tmp_path / "rich.xlsx", "text") == ["Write 10^3 out."]


def test_a_workbook_that_libreoffice_saved_gives_its_formulas_values(read, program, tmp_path):
    rows = ["Grade|Code|Standard", [4, '=A2&".NF.1"', "Add."], [None, "4.10", "Check."]]
    book = workbook({"S": rows})
    book["S"].merge_cells("A2:A3")
    book.save(tmp_path / "typed.xlsx")
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    convert = ["--headless", "--convert-to", "xlsx", "--outdir", "saved", "typed.xlsx"]
    subprocess.run([program("soffice"), profile, *convert], cwd=tmp_path, check=True)
    assert read.fields(tmp_path / "saved/typed.xlsx", "id grade") == ["4.NF.1|4", "4.10|4"]


def test_a_truncated_workbook_is_refused(read, tmp_path):
    path = tmp_path / "cut.xlsx"
    workbook({"S": ["Code|Standard", "A1|Add."]}).save(path)
    path.write_bytes(path.read_bytes()[:-200])
    assert "not a readable workbook" in read.refusal(path)

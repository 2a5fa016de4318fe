"""CSV files as people save them."""

import pytest

from standards_crosswalk.frameworks import Standard, standards_from_rows

CLEAN = """id,text,domain,grade
4.10,"Add, then check.",Number,4
007,Name the café’s shapes.,Geometry,4
NA,Graph it.,Geometry,5
"""
STANDARDS = (
    Standard("4.10", "Add, then check.", "Number", "4"),
    Standard("007", "Name the café’s shapes.", "Geometry", "4"),
    Standard("NA", "Graph it.", "Geometry", "5"),
)
HEADER, *ROWS = CLEAN.splitlines(keepends=True)
BODY = "".join(ROWS)


def separated(separator):
    return (
        CLEAN.replace('"Add, then check."', "@")
        .replace(",", separator)
        .replace("@", "Add, then check.")
    )


VARIANTS = {
    "clean": CLEAN,
    "byte-order mark": "\ufeff" + CLEAN,
    "Windows line ends": CLEAN.replace("\n", "\r\n"),
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "semicolons": separated(";"),
    "tabs": separated("\t"),
    "bars": separated("|"),
    "Excel's separator line": "sep=;\n" + separated(";"),
    "spaces after commas": CLEAN.replace(",", ", "),
    "trailing commas": HEADER + BODY.replace("\n", ",,\n"),
    "titles": "State Standards,,,\nSubject,Mathematics\n\n" + CLEAN,
    "blank rows": CLEAN.replace("\n", "\n,,,\n\n"),
    "header on each page": HEADER + ROWS[0] + HEADER.upper() + ROWS[1] + ROWS[2],
    "footnote": CLEAN + "\nSource: the state board,,,\n",
    "total": CLEAN + "Total,3,,\n",
    "state's names": "Code,Benchmark,Strand,Grade Level\n" + BODY,
    "CASE's names": "humanCodingScheme,fullStatement,DOMAIN,educationLevel\n" + BODY,
    "codes under Standard": "Standard,Description,Reporting Category,Grade\n" + BODY,
    "header of two rows": "Standard,,Strand,Grade\nCode,Description,,\n" + BODY,
    "row numbers": "No.,Code,Standard,Strand,Grade\n"
    + "".join(f"{n},{r}" for n, r in enumerate(ROWS)),
    "domain in other letters": CLEAN.replace("Geometry,5", "geometry.,5"),
    "decomposed accents": CLEAN.replace("é", "e\u0301"),
}


@pytest.mark.parametrize("variant", VARIANTS)
def test_an_ordinary_variant_reads_as_the_clean_file(read, variant):
    assert read(VARIANTS[variant].encode()).standards == STANDARDS


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_another_encoding_is_refused_until_it_is_named(read, encoding):
    content = CLEAN.encode(encoding)
    assert "not UTF-8 text; save the file as UTF-8" in read.refusal(content)
    assert read(content, encoding=encoding).standards == STANDARDS


def test_tabs_need_no_quoting(read):
    assert read.fields('id\ttext\n1\t"Half" of a 5" nail', "text") == ['"Half" of a 5" nail']


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("id,grade\n1,4", "s.csv: no 'text' column (found: id, grade); add one"),
        ("Code,Content\n1,Add it up.", "set `columns: {text: 'Content'}`"),
        ("4.1,Add it up.\n4.2,Check it.", "add a first row that names the columns"),
        ("Code,Standard", "s.csv: no standards"),
        (b"", "s.csv: the file is empty"),
        ('id,text\n1,"a\nb"\n4.NF.1,', "s.csv, line 4: standard '4.NF.1' has no text"),
        ("id,text\n1,Add it.\n,Check it", "s.csv, line 3: 'Check it' has no id"),
        ("id,text\n1,Add, then check.", "line 2: 3 cells under a header of 2"),
        ("id,text,domain\n1,Add, check.,\n2,Graph.,", "line 2: 4 cells under a header of 3"),
        ('id,text\n1,"Add it.\n2,Check it.', "line 2: a quoted text does not end"),
        ("id,text,grade\n1,Add.,12-Sep", "line 2, column C: a spreadsheet has turned"),
        ("id,text,grade\n1,Add.,45547", "into a date (45547)"),
        ("id,text\n4/1/2024,Add.", "into a date (4/1/2024)"),
        ("id,text\n1,#NAME?", "#NAME? is a spreadsheet error"),
        ("Code,Standard,Grade\n1,Add.,3\nGrade,Code,Standard\n4,2,Go.", "line 3: a second header"),
    ],
)
def test_a_faulty_file_is_refused_with_its_place_and_cause(read, content, message):
    assert message in read.refusal(content)


def test_rows_in_memory_read_as_a_file_would():
    rows = [
        {"Code": 7, "Standard": "<i>Add</i> it.", "Grade": 4.0},
        {"Code": "B", "Standard": "Check it.", "Grade": ["09", "10"], "Subject": float("nan")},
    ]
    assert standards_from_rows(rows, "frame").standards == (
        Standard("7", "Add it.", grade="4"),
        Standard("B", "Check it.", grade="9-10"),
    )

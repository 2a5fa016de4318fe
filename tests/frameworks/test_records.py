"""Users' small tables, such as links and decisions."""

import openpyxl
import pytest

from standards_crosswalk.errors import CrosswalkError
from standards_crosswalk.frameworks.sheets import read_records

REQUIRED = {"source": ["source id", "from"], "target": ["target id", "to"]}


def records(path):
    return read_records(path, REQUIRED, {"note": ["comment"]}, name="links")


def test_columns_are_found_by_any_of_their_names_below_a_title(tmp_path):
    path = tmp_path / "links.csv"
    path.write_text("\ufeffOur links\nTO;Source_ID;Other\n007; 4.10 ;x\n;;\n", encoding="utf-8")
    assert records(path) == [("links, line 3", {"source": "4.10", "target": "007", "note": ""})]


def test_every_sheet_that_has_the_columns_is_read(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Read this first"])
    for name in "ab":
        sheet = book.create_sheet(name)
        sheet.append(["From", "To", "Comment"])
        sheet.append([name, 1, "Close"])
    book.save(tmp_path / "links.xlsx")
    assert records(tmp_path / "links.xlsx") == [
        (f"links, sheet '{name}', row 2", {"source": name, "target": "1", "note": "Close"})
        for name in "ab"
    ]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("from,other\n1,2", r"no 'target' column \(found: from, other\)"),
        ("from,to\n1,2,3", "line 2: 3 cells under a header of 2"),
        ("from,to\n1,4-Mar", "line 2, column B: a spreadsheet has turned this value into a date"),
    ],
)
def test_a_faulty_table_is_refused(tmp_path, content, message):
    (tmp_path / "links.csv").write_text(content, encoding="utf-8")
    with pytest.raises(CrosswalkError, match=message):
        records(tmp_path / "links.csv")

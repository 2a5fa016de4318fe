import zipfile

import openpyxl
import pytest

from standards_crosswalk.frameworks.contents import MAX_BYTES, MAX_CELLS, MAX_ROWS
from standards_crosswalk.frameworks.standard import MAX_TEXT_LENGTH


def test_a_file_past_the_size_limit_is_refused(read, tmp_path):
    with (tmp_path / "big.csv").open("wb") as file:
        file.truncate(MAX_BYTES + 1)
    assert "over the limit of 256,000,000 bytes" in read.refusal(tmp_path / "big.csv")


def test_a_small_workbook_that_unpacks_past_the_limit_is_refused(read, tmp_path):
    path = tmp_path / "big.xlsx"
    with (
        zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open("xl/sharedStrings.xml", "w") as part,
    ):
        for _ in range(101):
            part.write(bytes(MAX_BYTES // 100))
    assert "bytes when unpacked" in read.refusal(path)


def test_a_small_workbook_that_describes_too_many_cells_is_refused(read):
    book = openpyxl.Workbook()
    for row in range(1, MAX_CELLS // 16_384 + 2):
        book.active.cell(row, 16_384, "x")
    assert "over the limit of 20,000,000 cells" in read.refusal(book)


@pytest.mark.parametrize(
    ("filler", "count", "unit"), [(b",", MAX_CELLS, "cells"), (b"\n", MAX_ROWS, "lines")]
)
def test_too_many_cells_or_lines_are_refused(read, filler, count, unit):
    assert f"limit of {count:,} {unit}" in read.refusal(b"id,text\n" + filler * count)


def test_deeply_nested_json_is_refused(read):
    assert "nested past the limit of 200 levels" in read.refusal('{"children": [' * 5000)


def test_a_text_is_read_whole_up_to_its_limit_and_refused_beyond(read):
    text = "x" * MAX_TEXT_LENGTH
    assert read.fields(f"id,text\nA,{text}", "text") == [text]
    assert "line 2: standard 'A' is over the limit" in read.refusal(f"id,text\nA,{text}x")


@pytest.mark.parametrize(
    ("name", "remedy"),
    [("s.xls", "save it as .xlsx"), ("s.pdf", "copy its table"), ("s.rdf", "the JSON version")],
)
def test_another_format_is_refused_with_a_way_on(read, tmp_path, name, remedy):
    (tmp_path / name).write_bytes(b"x")
    assert remedy in read.refusal(tmp_path / name)

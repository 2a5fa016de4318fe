"""What is written in any format is what is read."""

import runpy

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from studies import ROOT

from standards_crosswalk.cli import main

WRITERS = runpy.run_path(ROOT / "benchmarks/reading.py")
WORDS = ["Add", "x < 3", "y > 2", "3 * 4", "a,b", 'a 5" nail', "it’s", "é;", "=1", "-2", "|", "数"]

codes = st.sampled_from(["4.1", "4.10", "007", "NA", "1e3", "TRUE", "=A1", "3-5"]) | st.from_regex(
    r"[A-Z]{1,3}\.[0-9]{1,2}[a-c]?", fullmatch=True
)
texts = st.lists(st.sampled_from(WORDS), min_size=1, max_size=6).map(" ".join)
strands = st.sampled_from(["Number", "Shape, space", "Data & chance"])
grades = st.sampled_from(["PK", "K", "4", "9-12", "5-6,8", "Algebra I"])
reusing_files = settings(
    max_examples=40, suppress_health_check=[HealthCheck.function_scoped_fixture]
)


def frameworks(strands, grades):
    rows = st.builds(WRITERS["Row"], codes, texts, strands, grades)
    return st.lists(rows, min_size=1, max_size=8, unique_by=lambda row: row.code)


@pytest.mark.parametrize(
    ("format_", "suffix"), [("csv", "csv"), ("xlsx", "xlsx"), ("case", "json"), ("asn", "json")]
)
@reusing_files
@given(rows=frameworks(strands, grades))
def test_each_format_gives_back_what_was_written(read, tmp_path, format_, suffix, rows):
    path = WRITERS[f"write_{format_}"](tmp_path / f"written.{suffix}", rows)
    assert sorted(standard[:4] for standard in read(path).standards) == sorted(rows)


@reusing_files
@given(rows=frameworks(strands | st.just(""), grades | st.just("")))
def test_the_output_of_read_gives_the_same_framework(read, tmp_path, capsys, rows):
    path = WRITERS["write_case"](tmp_path / "written.json", rows)
    assert main(["read", str(path)]) == 0
    again = read(capsys.readouterr().out.encode()).standards
    assert [each[:6] for each in again] == [each[:6] for each in read(path).standards]

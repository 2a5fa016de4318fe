"""Which column is which, and the settings that say so."""

import pytest

NESTED = """Standard Code,Standard,Benchmark Code,Benchmark,Strand,Notes
    1,Know fractions.,1.1,Order them.,Number,See the glossary
    1,Know fractions.,1.2,Add them.,Number,No calculators here
    2,Know angles.,2.1,Measure them.,Geometry,
    2,Know angles.,2.2,Draw them.,Geometry,"""
TYPED = """Type,Code,Text,Grade
    Strand,N,Number,
    Benchmark,N1,Add. (MP1) *,3
    Example,N1x,Add 2 and 2.,3
    Component,N2,Check. (MP2),04"""


def test_the_finest_column_is_the_text_and_coarser_ones_its_context(read):
    assert (
        read.fields(NESTED, "id text domain context")[1] == "1.2|Add them.|Number|Know fractions."
    )


def test_the_reading_names_the_columns_and_counts_the_grades(read):
    assert read("Code,Standard,Grade,DOK\nA1,Add.,K,2\nA2,Check.,HS,3").reading == (
        "columns: text = Standard, grade = Grade, id = Code; not used: DOK",
        "2 standards in any subject",
        "by grade: K (1), 9-12 (1)",
    )


@pytest.mark.parametrize(
    ("header", "rows"),
    [
        ("Description", ["Add it.,Find the sum.", "Check it.,Test the sum."]),
        ("Performance Criteria", ["Know sums.,Find the sum.", "Know sums.,Test the sum."]),
        ("Sub-standard", ["A b.,", "C d.,", "E f.,", "Know sums:,Find it.", "Know sums:,Test it."]),
    ],
)
def test_two_columns_that_could_be_the_text_are_settled_by_a_setting(read, header, rows):
    content = "\n".join([f"Code,Standard,{header}", *(f"A{n},{r}" for n, r in enumerate(rows))])
    assert f"could be the text (Standard, {header})" in read.refusal(content)
    joined = read.fields(content, "text", columns={"text": f"Standard + {header}"})
    assert joined == [row.replace(",", " ").strip() for row in rows]


def test_two_columns_that_could_be_the_id_are_settled_by_a_setting(read):
    content = "Old Code,New Code,Standard\nA1,B1,Add.\nA2,B2,Check."
    assert "could be the id (New Code, Old Code)" in read.refusal(content)
    assert read.fields(content, "id", columns={"id": "new code"}) == ["B1", "B2"]


def test_a_mistyped_column_gets_a_suggestion(read):
    assert "no 'Benchmrk' column; did you mean 'Benchmark'?" in read.refusal(
        NESTED, columns={"text": "Benchmrk"}
    )


def test_a_column_can_be_switched_off(read):
    assert set(read.fields(NESTED, "context", columns={"context": None})) == {""}


@pytest.mark.parametrize(
    ("header", "cells", "grades"),
    [
        ("Low Grade,High Grade", ["KG,2", "3,3"], ["K-2", "3"]),
        ("Grade,Course", ["8,", ",Algebra I"], ["8", "Algebra I"]),
        ("Level", ["Year 1", "Year 2"], ["1", "2"]),
        ("Level", ["1", "2"], ["", ""]),
        ("Year", ["2021", "2021"], ["", ""]),
    ],
)
def test_grades_are_found_by_header_and_content(read, header, cells, grades):
    content = f"Code,Standard,{header}\nA1,Add.,{cells[0]}\nA2,Check.,{cells[1]}"
    assert read.fields(content, "grade") == grades


def test_grades_that_were_not_understood_are_noticed(read):
    (notice,) = read("Code,Standard,K,1\nA1,Add.,x,\nA2,Check.,,x").notices
    assert "no grade was read from K, 1" in notice


def test_a_grid_is_read_by_the_setting_that_its_refusal_names(read):
    grid = """Code,Strand,Grade 3,Grade 4
        R.1,Reading,Ask simple questions,Ask harder questions
        R.2,Reading,,Retell the story"""
    assert "`columns: {text: 'Grade 3 + Grade 4'}`" in read.refusal(grid)
    assert read.fields(grid, "id text grade domain", columns={"text": "Grade 3 + Grade 4"}) == [
        "3.R.1|Ask simple questions|3|Reading",
        "4.R.1|Ask harder questions|4|Reading",
        "4.R.2|Retell the story|4|Reading",
    ]


def test_a_grid_copied_from_a_pdf_has_codes_and_run_on_lines_in_its_cells(read):
    grid = """By the end of grade 2,By the end of grade 5
        Maps,
        G.1.K-2. Draw a map.,G.1.3-5. Draw maps of
        ,distant places.
        Begins in grade 3,G.2.3-5. Use a scale.
        G.3.K-2. Name places.,
        G.4.K-2. Use a globe.,"""
    columns = {"text": "By the end of grade 2 + By the end of grade 5"}
    assert read.fields(grid, "id text grade domain", columns=columns) == [
        "G.1.K-2|Draw a map.|K-2|Maps",
        "G.3.K-2|Name places.|K-2|Maps",
        "G.4.K-2|Use a globe.|K-2|Maps",
        "G.1.3-5|Draw maps of distant places.|3-5|Maps",
        "G.2.3-5|Use a scale.|3-5|Maps",
    ]


def test_headings_and_examples_are_not_compared_unless_where_asks(read):
    assert read.fields(TYPED, "id domain") == ["N1|Number", "N2|Number"]
    assert "not comparing 2 statements of type strand, example" in read(TYPED).notices[0]
    assert read.fields(TYPED, "id", where={"type": ["EXAMPLE", "Component"]}) == ["N1x", "N2"]


def test_where_compares_grades_in_any_spelling(read):
    assert read.fields(TYPED, "id", where={"Grade": "4th Grade"}) == ["N2"]


def test_a_value_that_no_row_has_is_refused_or_among_others_noticed(read):
    message = "no row has Benchmarks under 'Type' (found: Strand, Benchmark, Example, Component)"
    assert message in read.refusal(TYPED, where={"Type": "Benchmarks"})
    assert message in read(TYPED, where={"Type": ["Benchmarks", "Component"]}).notices[0]


def test_strip_and_constants_apply_to_every_standard(read):
    settings = {"strip": r"\(MP\d.*$", "grade": "Third Grade", "subject": "math"}
    assert read.fields(TYPED, "text grade subject", **settings) == [
        "Add.|3|Mathematics",
        "Check.|3|Mathematics",
    ]
    assert "replaces the file's own (3, 4)" in read(TYPED, **settings).notices[-1]


def test_strip_may_not_empty_a_standard(read):
    assert "'N1' has no text; narrow `strip`" in read.refusal(TYPED, strip="Add.*")

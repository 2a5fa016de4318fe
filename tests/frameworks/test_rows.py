"""Headings, runs of labels and lettered parts in tables."""

import pytest

PARTS = """id,text,context
    4.NF.3b,Split it.,Fractions
    4.NF.3,Know sums:,Fractions
    4.NF.3a,Join them.,Fractions
    4.NF.4,Multiply.,Fractions"""


def test_a_label_written_once_is_carried_down_with_a_notice(read):
    content = """Grade,Strand,Sub-strand,Code,Standard
        3,Number,Sums,A1,Add.
        ,,,A2,Check.
        ,Shape,,A3,Draw.
        4,Number,Products,A4,Multiply."""
    assert read.fields(content, "grade domain context") == [
        "3|Number|Sums",
        "3|Number|Sums",
        "3|Shape|",
        "4|Number|Products",
    ]
    assert "s.csv: filled the blanks under 'Grade' from the row above" in read(content).notices


@pytest.mark.parametrize(
    ("header", "grades"),
    [
        ("id,text", ["3", "", "4"]),
        ("Code,Standard", ["3", "3", ""]),
        ("Code,Standard", ["", "3", ""]),
    ],
)
def test_a_blank_grade_stays_open_where_labels_do_not_come_in_runs(read, header, grades):
    rows = (f"A{number},Add {number}.,{grade}" for number, grade in enumerate(grades))
    assert read.fields("\n".join([f"{header},Grade", *rows]), "grade") == grades


def test_runs_of_blanks_under_the_plain_header_are_noticed(read):
    (notice,) = read("id,text,domain\nA,Add.,Number\nB,Check.,\nC,Divide.,").notices
    assert "most rows have no domain" in notice


def test_labels_may_stand_in_rows_of_their_own(read):
    content = """Strand,Standard,Code,Benchmark
        Number,,,
        ,Know sums.,,
        ,,3.1,Add them.
        ,,3.2,Check them."""
    assert read.fields(content, "id domain context") == [
        "3.1|Number|Know sums.",
        "3.2|Number|Know sums.",
    ]


def test_section_rows_become_domains_and_context(read):
    content = """Code,Standard
        Operations,
        Solve problems.,
        4.OA.1,Multiply.
        Find patterns.,
        4.OA.5,Extend one.
        ,Fractions
        Compare.,
        4.NF.1,Order them.
        ,* Denominators up to 12."""
    assert read.fields(content, "id domain context") == [
        "4.OA.1|Operations|Operations > Solve problems.",
        "4.OA.5|Operations|Operations > Find patterns.",
        "4.NF.1|Fractions|Fractions > Compare.",
    ]
    headings, notes = read(content).notices
    assert "read 5 rows as headings" in headings
    assert notes == "s.csv: skipped 1 row with no standard: * Denominators up to 12."


def test_a_sentence_without_a_code_is_a_heading_only_if_the_user_says_so(read):
    content = "Code,Standard\n,Solve problems.\n4.OA.1,Multiply."
    assert "`where: {'Code': '*'}`" in read.refusal(content)
    assert read.fields(content, "id context", where={"Code": "*"}) == ["4.OA.1|Solve problems."]


def test_tables_stacked_by_grade_take_it_from_their_titles(read):
    content = "Grade 3\nCode,Standard\nA1,Add.\n\nGrade 4\nCode,Standard\nB1,Check."
    assert read.fields(content, "id grade context") == ["A1|3|", "B1|4|"]


def test_codes_that_form_an_outline_leave_the_leaves(read):
    rows = "4.OA,Operations\n4.OA.A,Solve problems.\n4.OA.A.1,Multiply.\n4.OA.A.2,Divide."
    assert read.fields("Code,Description\n" + rows, "id context") == [
        "4.OA.A.1|Operations > Solve problems.",
        "4.OA.A.2|Operations > Solve problems.",
    ]
    assert len(read("id,text\n" + rows).standards) == 4


def test_one_code_that_extends_another_makes_no_outline(read):
    assert read.fields("Code,Standard\n4,Add.\n4.1,Check.\n5,Draw.", "id") == ["4", "4.1", "5"]


def test_a_parent_column_makes_an_outline(read):
    content = "id,text,grade,parent\nN1,Add.,,N\nN,Number,3,"
    assert read.fields(content, "id grade domain") == ["N1|3|Number"]


def test_rows_that_state_their_context_are_all_standards_and_independent(read):
    content = "id,text,parent_id,context\nx,Know sums:,,Fractions\ny,Join them.,x,Fractions"
    assert read.fields(content, "id context") == ["x|Fractions", "y|Fractions"]
    assert read.fields(content, "id text", level="standard") == ["x|Know sums: Join them."]


def test_level_standard_joins_lettered_parts_in_their_order(read):
    assert len(read(PARTS).standards) == 4
    assert read.fields(PARTS, "id text context", level="standard") == [
        "4.NF.3|Know sums: Join them. Split it.|Fractions",
        "4.NF.4|Multiply.|Fractions",
    ]


@pytest.mark.parametrize("part", [",a. Join them.", "4.NF.3,a. Join them.", "(a),Join them."])
def test_a_part_marked_only_by_its_letter_gets_its_standards_code(read, part):
    assert read.fields(f"Code,Standard\n4.NF.3,Know sums:\n{part}", "id context") == [
        "4.NF.3|",
        "4.NF.3a|Know sums:",
    ]

import pytest
from hypothesis import given
from hypothesis import strategies as st

from standards_crosswalk.frameworks import standards_from_rows

OUTCOMES = """Code,Kind of row,Statement
    1,Outcome,Add it.
    1,Outcome,Check it.
    1,Hint,Use blocks.
    2,Outcome,Draw it.
    2,Hint,Use a ruler."""


def test_a_repeat_of_the_same_text_is_one_standard_of_both_grades(read):
    content = "id,text,grade\nA,Add.,3\nB,Check.,3\nA,Add.,4"
    assert read.fields(content, "id grade") == ["A|3-4", "B|3"]
    assert "merged 1 exact repeat" in read(content).reading


@given(st.permutations([("A", "Add."), ("A", "Check."), ("B", "Draw."), ("C", "Add.")]))
def test_different_texts_under_one_id_get_ids_that_survive_reordering(pairs):
    def framework(pairs):
        return standards_from_rows([{"id": code, "text": text} for code, text in pairs], "rows")

    standards = framework(pairs).standards
    assert set(standards) == set(framework(sorted(pairs)).standards)
    assert sorted(each.id.partition("~")[0] for each in standards) == ["A", "A", "B", "C"]
    assert len({each.id for each in standards}) == 4
    assert "repeat 1 id (A); each is kept" in framework(pairs).notices[0]


def test_codes_that_a_spreadsheet_may_have_cut_are_pointed_out(read):
    (notice,) = read("id,text\n4.1,Add.\n4.9,Check.\n4.1,Draw.").notices
    assert "has cut 4.10 to 4.1" in notice


@pytest.mark.parametrize(
    ("remedy", "settings", "count"),
    [
        ("`where: {'Kind of row': ['Hint', 'Outcome']}`", {"where": {"Kind of row": "Outcome"}}, 3),
        ("`columns: {id: null}`", {"columns": {"id": None}}, 5),
    ],
)
def test_when_most_ids_repeat_each_remedy_that_is_named_works(read, remedy, settings, count):
    message = read.refusal(OUTCOMES)
    assert "most ids repeat ('Code' has 2 values in 5 rows)" in message
    assert remedy in message
    assert len(set(read.fields(OUTCOMES, "id", **settings))) == count


def test_numbers_that_restart_in_each_grade_are_joined_with_it(read):
    content = "Grade,No.,Standard\n3,1,Add.\n3,2,Check.\n4,1,Draw.\n4,2,Fold."
    assert "`columns: {id: 'Grade + No.'}`" in read.refusal(content)
    fields = read.fields(content, "id grade", columns={"id": "Grade + No."})
    assert fields == ["3.1|3", "3.2|3", "4.1|4", "4.2|4"]


def test_codes_are_found_under_an_unknown_header_but_links_and_counts_are_not(read):
    content = "Page,TEKS,Link,Expectation\n1,4.2A,http://x/1,add it\n2,4.2B,http://x/2,check it"
    assert read.fields(content, "id") == ["4.2A", "4.2B"]


def test_codes_at_the_start_of_the_texts_are_the_ids(read):
    content = "Standard\n4.NF.1 Explain, with models.\n4.NF.2: Compare."
    assert read.fields(content, "id text") == ["4.NF.1|Explain, with models.", "4.NF.2|Compare."]


def test_without_codes_an_id_depends_on_its_own_row_alone(read):
    assert read.fields("text\nAdd.\nCheck.", "id")[1:] == read.fields("text\nCheck.", "id")

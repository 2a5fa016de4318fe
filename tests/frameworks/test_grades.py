import pytest
from hypothesis import given
from hypothesis import strategies as st

from standards_crosswalk.frameworks.grades import (
    canonical_grade,
    grade_named_in,
    grade_of_heading,
    grade_order,
    grade_set,
)
from standards_crosswalk.frameworks.subjects import canonical_subject

SPELLINGS = {
    "PK": ["Pre-K", "PreK", "Preschool", "Pre-Kindergarten", "PK4", "Pre-K 4", "-1"],
    "K": ["KG", "k", "Kindergarten", "Grade K", "Foundation Year", "0"],
    "4": ["04", "4.0", "4th Grade", "Year 4", "Fourth Grade", "Gr. 4", "G4", " Grade: 4 "],
    "K-2": ["K–2", "KG,01,02", "K to 2", "Kindergarten–Grade 2", "F-2"],
    "6-8": ["6,7,8", "Middle School", "MS", "Grades 6 through 8", "68", "['06', '07', '08']"],
    "9-10": ["09.10", "9/10", "Years 9 and 10"],
    "9-11": ["9–11", "High School (9-11)"],
    "9-12": ["HS", "High School", "9th-12th", "912", "Grades 9-12 (HS)"],
    "5-6,8": ["8, 5, 6"],
    "": ["", "All", "N/A", "any"],
}


@pytest.mark.parametrize(
    ("label", "grade"), [(label, grade) for grade in SPELLINGS for label in SPELLINGS[grade]]
)
def test_each_spelling_of_a_grade_has_one_name(label, grade):
    assert canonical_grade(label) == grade


@pytest.mark.parametrize(
    "label", ["Algebra 1", "Math 8", "Level 3", "4.5", "8-6", "14", "Year 10A"]
)
def test_any_other_label_is_kept_and_meets_only_itself(label):
    assert canonical_grade(label) == label
    assert grade_set(label) == {label}


@given(
    st.lists(st.integers(-1, 12), min_size=1),
    st.sampled_from([",", ", ", ";", " / ", " and "]),
    st.sampled_from(["{}", "{:02}", "Grade {}", "Year {}"]),
)
def test_a_list_of_grades_in_any_order_and_style_is_their_set(grades, separator, style):
    names = [{-1: "Pre-K", 0: "KG"}.get(grade, style.format(grade)) for grade in grades]
    assert grade_set(canonical_grade(separator.join(names))) == set(grades)


@given(st.integers(0, 12), st.integers(0, 12), st.sampled_from(["-", "–", " - ", " to "]))
def test_a_band_holds_its_ends_and_all_between(one, other, dash):
    first, last = sorted([one, other])
    label = f"{first or 'K'}{dash}{last or 'K'}"
    assert grade_set(canonical_grade(label)) == set(range(first, last + 1))


@given(st.text() | st.text("0123456789kKpPgrade -–,."))
def test_a_canonical_grade_is_its_own_spelling(label):
    assert canonical_grade(canonical_grade(label)) == canonical_grade(label)


def test_grades_sort_from_the_youngest_then_courses_then_none():
    grades = ["PK", "K", "K-2", "2", "9-12", "10", "Algebra I", ""]
    assert sorted(sorted(grades), key=grade_order) == grades


def test_a_heading_gives_a_grade_only_if_it_says_no_more():
    headings = ["Grade 4 Mathematics", "Kindergarten", "One.", "Foundation", "Read grade 4 texts"]
    assert list(map(grade_of_heading, headings)) == ["4", "K", "", "", ""]


def test_a_sheet_name_may_say_more_than_its_grade():
    names = ["4", "Grade_5", "2021 ELA Grade 3", "Sheet1", "2021"]
    assert list(map(grade_named_in, names)) == ["4", "5", "3", "", ""]


@pytest.mark.parametrize(
    ("label", "subject"),
    [
        ("math", "Mathematics"),
        ("Mathematics (B.E.S.T.)", "Mathematics"),
        ("Maths 2021", "Mathematics"),
        ("english", "English Language Arts"),
        ("ELA/Literacy", "English Language Arts"),
        ("socialStudies", "Social Studies"),
        ("SCIENCE", "Science"),
        ("Computer Science", "Computer Science"),
        ("Science (Physics)", "Science (Physics)"),
        ("All", ""),
    ],
)
def test_the_core_subjects_have_one_name_each(label, subject):
    assert canonical_subject(label) == subject

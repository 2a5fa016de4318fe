"""Published files, untouched, against counts and texts that were taken from them independently."""

import pytest
from studies import crosswalk, read_csv

from standards_crosswalk.frameworks.grades import school_grades

OUTCOMES = [
    "Students Can:",
    "By the end of the preschool experience (approximately 60 months/5 years old), students may:",
]
GRID = " + ".join(f"By the end of grade {grade}" for grade in (2, 5, 8, 12))
ANSWERS = [
    ("asn_dc_math.json", {}, 511, "6.NSO-N.6.", "6", "Apply number theory concepts — including"),
    ("asn_manifest_ccss_math.json", {}, 474, "CCSS.Math.Content.K.CC.A.1", "K", "Count to 100 by"),
    ("case_alabama_ela_2021.json", {}, 826, "ELA21.K.12", "K", "order from a to z, with"),
    ("case_florida_best_ela.json", {}, 335, "ELA.1.C.1.3", "1", "Write opinions about a topic"),
    ("minnesota_math_2022.xlsx", {}, 373, "0.1.1.01", "K", "data-rich situations. (MP1, MP7)"),
    ("opensalt_ccss_ela.xlsx", {}, 488 + 413, "L.2.1", "2", "Demonstrate command of the"),
    ("opensalt_ccss_ela.xlsx", {"level": "standard"}, 488, "L.2.1", "2", "Use collective nouns"),
    ("c3_framework_grid.csv", {"columns": {"text": GRID}}, 280, "D1.1.K-2", "K-2", "Explain why"),
    (
        "colorado_science_2020.csv",
        {"where": {"Subheading": OUTCOMES}},
        245,
        "SC.P.1.1",
        "PK",
        "Use senses",
    ),
]


@pytest.mark.parametrize(("file", "settings", "count", "code", "grade", "words"), ANSWERS)
def test_a_published_file_gives_its_standards(
    read, shared, file, settings, count, code, grade, words
):
    standards = read(shared / "files" / file, **settings).standards
    assert len({each.id for each in standards}) == len(standards) == count
    example = next(each for each in standards if each.id.partition("~")[0] == code)
    assert example.grade == grade
    assert words in example.text


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        ("c3_framework_grid.csv", "a grid with one column per grade"),
        ("colorado_science_2020.csv", "most ids repeat ('GLE Code' has 123 values in 1,031 rows)"),
        ("case-v1p1-cfpackage.json", "this JSON is no CASE package"),
    ],
)
def test_an_ambiguous_file_is_refused_with_its_cause(read, shared, file, cause):
    assert cause in read.refusal(shared / "files" / file)


@pytest.mark.parametrize("name", ["alabama_ela_2021", "florida_best_ela"])
def test_a_package_agrees_in_every_field_with_its_table_of_leaves(read, shared, name):
    fields = "id text domain grade subject context"
    from_package = read.fields(shared / f"files/case_{name}.json", fields)
    assert sorted(from_package) == sorted(read.fields(shared / f"frameworks/{name}.csv", fields))


def test_clean_frameworks_keep_every_row_and_have_every_grade_understood(read, shared):
    whole = sorted(shared.glob("frameworks/*.csv"))
    assert len(whole) == 19
    for path in [*whole, *shared.glob("gold/*/source.csv"), *shared.glob("gold/*/target.csv")]:
        framework, rows = read(path), read_csv(path)
        assert [each.id for each in framework.standards] == [row["id"].strip() for row in rows]
        assert all(school_grades(each.grade) for each in framework.standards if each.grade)
        assert framework.notices == ()


@pytest.mark.parametrize("file", [answer[0] for answer in ANSWERS if not answer[1]])
def test_the_printed_table_reads_back_the_same(read, shared, file):
    path = shared / "files" / file
    again = read(crosswalk("read", path).stdout.encode()).standards
    assert [each[:6] for each in again] == [each[:6] for each in read(path).standards]

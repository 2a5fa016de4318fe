from pathlib import Path

import pytest

from standards_crosswalk.errors import CrosswalkError
from standards_crosswalk.frameworks import standards_from_rows
from standards_crosswalk.plan import assemble_study, load_study
from standards_crosswalk.plan.config_file import check_config

GRADES = ["K", "3", "4", "5", "8", "9-12"]


def framework(grades, subject="math"):
    """One standard a grade, with the grade for its id."""
    rows = [
        {"id": f"g{grade}", "text": f"Count in {grade}.", "grade": grade, "subject": subject}
        for grade in grades
    ]
    return standards_from_rows(rows, "rows")


def plan(frameworks, *crosswalks):
    files = {name: {"file": name} for name in frameworks}
    config = check_config({"frameworks": files, "crosswalks": list(crosswalks)}, "config")
    return assemble_study(Path(), config, frameworks).crosswalks


def pool_of(source, target, **settings):
    (crosswalk,) = plan({"s": source, "t": target}, {"source": "s", "target": "t", **settings})
    return sorted(target.id[1:] for target in crosswalk.cells[0].pool)


@pytest.mark.parametrize(
    ("grade", "scope", "pool"),
    [
        ("Fourth Grade", "same", ["4"]),
        ("3-5", "same", ["3", "4", "5"]),
        ("10", "same", ["9-12"]),
        ("04", "at-or-below", ["3", "4", "K"]),
        ("4", "within-1", ["3", "4", "5"]),
        ("HS", "within-1", ["8", "9-12"]),
        ("4", "any", sorted(GRADES)),
        ("", "same", sorted(GRADES)),
        ("3", {"3-4": "4", "5-8": "8"}, ["4"]),
        ("4-5", {"3-4": "4", "5-8": "8"}, ["4", "8"]),
        ("KG", {"3-4": "4"}, ["K"]),
        ("Algebra I", {"Algebra I": ["8", "12"]}, ["8", "9-12"]),
    ],
)
def test_the_scope_decides_the_pool(grade, scope, pool):
    assert pool_of(framework([grade]), framework(GRADES), grades=scope) == pool


def test_a_target_without_a_grade_or_subject_is_in_every_pool():
    assert pool_of(framework(["4"]), framework([""], subject="")) == [""]


def test_subjects_meet_by_any_of_their_names_or_by_a_map():
    target = framework(["4"], "Mathematics")
    assert pool_of(framework(["4"], "math"), target) == ["4"]
    assert pool_of(framework(["4"], "Chess"), target, subjects={"chess": "math"}) == ["4"]


def test_a_band_is_one_cell_and_cells_come_in_grade_order():
    frameworks = {"s": framework(["9–12", "10", "2", "KG"]), "t": framework(GRADES)}
    (crosswalk,) = plan(frameworks, {"source": "s", "target": "t"})
    assert [cell.grade for cell in crosswalk.cells] == ["K", "2", "9-12", "10"]


def test_lists_fan_out_without_pairing_a_framework_with_itself():
    frameworks = dict.fromkeys("abc", framework(["4"]))
    crosswalks = plan(frameworks, {"source": ["a", "b"], "target": ["b", "c"]})
    assert [each.name for each in crosswalks] == ["a-to-b", "a-to-c", "b-to-c"]


def test_a_crosswalk_listed_twice_is_refused():
    entry = {"source": "a", "target": "b"}
    with pytest.raises(CrosswalkError, match="a-to-b is listed 2 times"):
        plan(dict.fromkeys("ab", framework(["4"])), entry, entry | {"grades": "any"})


def test_when_every_pool_is_empty_both_sides_labels_are_shown():
    labels = r"s has Mathematics \(grades Algebra I\), and t has Mathematics \(grades 4, 8\)"
    with pytest.raises(CrosswalkError, match=labels):
        pool_of(framework(["Algebra I"]), framework(["4", "8"]))


def test_every_published_standard_lands_in_exactly_one_cell(shared, tmp_path):
    files = {path.stem: {"file": str(path)} for path in (shared / "frameworks").glob("*.csv")}
    crosswalks = [{"source": name, "target": name} for name in files]
    (tmp_path / "c.yaml").write_text(str({"frameworks": files, "crosswalks": crosswalks}))
    study = load_study(tmp_path, Path("c.yaml"))
    cells = [cell for crosswalk in study.crosswalks for cell in crosswalk.cells]
    assert sum(len(cell.sources) for cell in cells) == 11_319
    assert all(set(cell.sources) <= set(cell.pool) for cell in cells)

import csv
import shutil

import pytest
from hypothesis import given
from hypothesis import strategies as st
from studies import crosswalk, paper_frameworks, refusal

import standards_crosswalk as sc
from standards_crosswalk.diff import describe
from standards_crosswalk.diff.pairing import pair_statements


def edition(*statements):
    """Make statements of an id, a text and, if given, a grade and a GUID."""
    fields = ("id", "text", "grade", "guid")
    blank = dict.fromkeys(["subject", "grade", "domain", "context", "guid"], "")
    return {each[0]: blank | dict(zip(fields, each, strict=False)) for each in statements}


ADD = "Add and subtract whole numbers within 100 using place value."
SHAPES = "Name flat shapes by their sides and corners."
TIME = "Tell time to the nearest minute."


@pytest.mark.parametrize(
    ("old", "new", "pairs"),
    [
        pytest.param(
            [("1", ADD), ("2", SHAPES)],
            [("1", TIME), ("2", ADD), ("3", SHAPES)],
            {"1": "2", "2": "3"},
            id="an insertion hands the ids on",
        ),
        pytest.param(
            [("1", ADD)],
            [("1", TIME), ("2", ADD.replace("100", "1000"))],
            {"1": "2"},
            id="renumbered and reworded at once",
        ),
        pytest.param([("1", ADD)], [("1", TIME)], {"1": "1"}, id="rewritten under its id"),
        pytest.param([("1", ADD)], [("2", TIME)], {}, id="nothing in common"),
        pytest.param(
            [("3.1", ADD, "3"), ("4.1", ADD, "4")],
            [("4.7", ADD, "4")],
            {"4.1": "4.7"},
            id="a twin of another grade is another standard",
        ),
        pytest.param(
            [("1", ADD), ("2", ADD)], [("2", ADD)], {"2": "2"}, id="a twin that keeps its id"
        ),
        pytest.param([("3.1", ADD, "3")], [("4.7", ADD, "4")], {"3.1": "4.7"}, id="a grade later"),
        pytest.param(
            [("1", ADD, "", "x")],
            [("1", SHAPES, "", "y"), ("2", TIME, "", "x")],
            {"1": "2"},
            id="a GUID outweighs an id",
        ),
    ],
)
def test_statements_are_followed_through_a_revision(old, new, pairs):
    assert pair_statements(edition(*old), edition(*new)) == pairs


editions = st.dictionaries(
    st.sampled_from("12345"), st.sampled_from([ADD, ADD + " Explain.", SHAPES, TIME, "+"])
).map(lambda texts: edition(*texts.items()))


@given(editions, editions)
def test_pairs_are_one_to_one_and_unchanged_statements_pair_with_themselves(old, new):
    pairs = pair_statements(old, new)
    assert len(set(pairs.values())) == len(pairs)
    assert all(pairs[id] == id for id in old if old[id] == new.get(id))


@pytest.fixture
def run(tmp_path, server):
    embedding = {"provider": "openai", "model": "words", "base_url": server.url}
    settings = {"embedding": embedding, "selection": {"method": "stepwise"}, "folder": tmp_path}
    return lambda source, target, **others: sc.crosswalk(source, target, **settings | others)


def test_renumbering_everything_changes_no_pick(run):
    tables = paper_frameworks().values()
    renumbered = [[row | {"id": f"new {row['id']}"} for row in rows] for rows in tables]
    changes = sc.diff_results(run(*tables), run(*renumbered, names=("new", "newer")))
    assert changes.standards["change"].to_pylist() == ["renumbered"] * (34 + 49)
    assert len(changes.picks) == len(changes.domains) == 0
    assert changes.settings.to_pylist() == [
        {"setting": "crosswalk", "old": "source-to-target", "new": "new-to-newer"}
    ]


def test_removing_a_target_changes_the_picks_of_those_who_picked_it(run):
    ccss, naep = paper_frameworks().values()
    old, new = run(ccss, naep), run(ccss, [row for row in naep if row["id"] != "12"])
    pickers = {row["source_id"] for row in old.rows("matches") if row["target_id"] == "12"}
    changes = sc.diff_results(old, new)
    changed = [row for row in changes.picks.to_pylist() if row["old_picks"] != row["new_picks"]]
    assert {row["source_id"] for row in changed} == pickers != set()

    percents = [
        {(row["grade"], row["side"], row["domain"]): row["percent"] for row in each.rows("domains")}
        for each in (old, new)
    ]
    assert len(changes.domains)
    for row in changes.domains.to_pylist():
        key = row["grade"], row["side"], row["domain"]
        assert row["shift"] == percents[1][key] - percents[0][key]


def test_a_changed_setting_is_named(run):
    tables = paper_frameworks().values()
    new = run(*tables, selection={"method": "stepwise", "picks": 2}, grades="any")
    assert describe(sc.diff_results(run(*tables), new)).splitlines()[:3] == [
        "Settings:",
        "  selection.picks: 3 -> 2",
        '  source-to-target.grades: "same" -> "any"',
    ]


def test_a_standard_that_leaves_its_pool_is_moved_and_loses_its_picks(run):
    target = [{"id": "T", "text": ADD, "grade": "3", "domain": "Number"}]
    stays = {"id": "B", "text": TIME, "grade": "3", "domain": "Time"}
    old = run([stays, target[0] | {"id": "A"}], target)
    new = run([stays, target[0] | {"id": "A", "grade": "4"}], target)
    lines = describe(sc.diff_results(old, new)).splitlines()
    assert "  moved       A: grade: [-3-] {+4+}" in lines
    assert "  A: T (R² 1.00, likely) -> none (empty pool)" in lines


def test_the_command_tells_a_revision_of_several_crosswalks(graded_study, tmp_path):
    graded_study.run()
    old = shutil.copytree(graded_study.folder / "results", tmp_path / "old")
    assert crosswalk("diff", old, graded_study.folder).stdout == "No changes.\n"

    east, _, naep = graded_study.frameworks.values()
    removed = east.pop()
    east[0]["id"] = "NEW.1"
    east.append(east[0] | {"id": "NEW.2", "text": "=SUM(A1) in a spreadsheet"})
    naep[28]["text"] = naep[28]["text"].replace("Identify or draw", "Draw")
    graded_study.run()

    told = crosswalk("diff", old, graded_study.folder).stdout
    assert told.splitlines()[:7] == [
        "Standards of east: 1 added, 1 removed, 1 renumbered",
        f"  removed     {removed['id']}: {removed['text']}",
        "  renumbered  4.OA.A.1 -> NEW.1",
        "  added       NEW.2: =SUM(A1) in a spreadsheet",
        "",
        "Standards of naep: 1 reworded",
        "  reworded    29: [-Identify or draw-] {+Draw+} angles and other geometric figures in "
        "the plane.",
    ]
    assert "Domains in east-to-naep, Mathematics:" in told

    table = crosswalk("diff", old, graded_study.folder, "--csv", "standards").stdout
    assert list(csv.DictReader(table.splitlines()))[2]["detail"] == "'=SUM(A1) in a spreadsheet"
    west = crosswalk("diff", old, graded_study.folder, "--crosswalk", "west-to-naep").stdout
    assert west.startswith("Standards of naep")
    renamed = crosswalk("diff", old, old, "--crosswalk", "east-to-naep=west-to-naep").stdout
    assert "crosswalk: east-to-naep -> west-to-naep" in renamed

    both = sc.read_results(old)
    east_alone = both.only("east-to-naep")
    assert describe(sc.diff_results(both, east_alone)).endswith("crosswalk removed: west-to-naep")
    assert describe(sc.diff_results(east_alone, both)).endswith("crosswalk added: west-to-naep")


def test_a_folder_without_results_is_refused(tmp_path):
    assert "no results here" in refusal("diff", tmp_path, tmp_path)

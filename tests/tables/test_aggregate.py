"""Table 2, recomputed from the paper's printed Table 1."""

from pathlib import Path

import pytest
from studies import ROOT, read_csv

from standards_crosswalk.plan import load_study
from standards_crosswalk.tables.merge import merge_tables


@pytest.fixture(scope="module")
def tables():
    (crosswalk,) = load_study(Path(ROOT)).crosswalks
    unused = {"twin_ids": [], "importance": 0, "similarity": 0}
    findings = {
        row["source_id"]: {
            "matches": [
                {"target_id": row[f"pick_{step}"], "r2": float(row[f"r2_{step}"])} | unused
                for step in (1, 2, 3)
            ],
            "candidates": [],
            "match_strength": 0,
            "status": "",
            "similarities": "00" * 49,
        }
        for row in read_csv(ROOT / "resources/paper-table1.csv")
    }
    merged = merge_tables("paper", crosswalk.cells, crosswalk.targets, findings)
    return {name: table.to_pylist() for name, table in merged.items()}


@pytest.mark.parametrize("grade", ["4", "all"])
@pytest.mark.parametrize(
    ("side", "percents"),
    [
        ("source", [9.84, 20.25, 19.05, 35.24, 15.62]),  # G, MD, NBT, NF, OA
        (
            "target",
            [6.98, 0.83, 16.19, 8.51, 67.49],
        ),  # Algebra, Data, Geometry, Measurement, Number
    ],
)
def test_weights_by_domain(tables, grade, side, percents):
    rows = [row for row in tables["domains"] if (row["grade"], row["side"]) == (grade, side)]
    assert [row["percent"] for row in rows] == pytest.approx(percents, abs=0.005)
    assert sum(row["weight"] for row in rows) == pytest.approx(15.75)


def test_thirteen_specifications_are_never_picked(tables):
    gaps = [int(row["target_id"]) for row in tables["coverage"] if row["status"] == "not picked"]
    assert gaps == [4, 9, 10, 16, 18, 19, 20, 30, 33, 39, 40, 45, 49]


def test_four_specifications_take_39_picks(tables):
    picked = {row["target_id"]: row["times_picked"] for row in tables["targets"]}
    assert sum(picked[each] for each in ("6", "11", "12", "15")) == 39

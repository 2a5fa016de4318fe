"""The panel here is simulated."""

import csv
import json
import shutil

import pytest
from embedding_server import EmbeddingServer
from studies import Study, crosswalk, paper_frameworks, refusal, write_csv

# Each source has its target's very wording, so the machine's first pick is the same number.
VOTES = [
    ("S1", "1", "equivalent", "equivalent"),
    ("S2", "2", "narrower", "narrower"),
    ("S3", "3", "broader", "broader"),
    ("S4", "4", "overlap", "overlap"),
    ("S5", "5", "not a match", "not a match"),
    ("S6", "", "nothing matches", "nothing matches"),
    ("S7", "7", "equivalent", "not a match"),  # Left in dispute.
    ("S8", "8", "equivalent", "overlap"),  # Ruled narrower.
    ("S9", "9", "equivalent", "equivalent"),  # Reworded afterwards.
    ("S0", "1", "overlap", "overlap"),  # Where the machine finds nothing.
]


@pytest.fixture(scope="module")
def study(tmp_path_factory):
    naep = paper_frameworks()["naep"]
    state = [row | {"id": f"S{row['id']}"} for row in naep[:9]]
    state.append(naep[0] | {"id": "S0", "text": "Sing songs together"})
    with EmbeddingServer() as server:
        study = Study(tmp_path_factory.mktemp("study"), server, {"state": state, "naep": naep})
        study.run()
        said = {
            ("--panelist", "panelist-a"): [(s, t, a) for s, t, a, _ in VOTES],
            ("--panelist", "panelist-b"): [(s, t, b) for s, t, _, b in VOTES],
            ("--adjudicator", "panelist-c"): [("S8", "8", "narrower")],
        }
        for who, votes in said.items():
            file = study.folder / f"{who[1]}.csv"
            columns = ("source_id", "target_id", "relation")
            write_csv(file, [dict(zip(columns, vote, strict=True)) for vote in votes])
            crosswalk("review", "import", "--links", file, *who, "--study", study.folder)
        state[8]["text"] += " Explain."
        study.run()
    return study


def exported(study, format, *options):
    out = study.folder / f"out.{format}"
    crosswalk("export", study.folder, "--format", format, "--out", out, *options)
    text = out.read_text("utf-8")
    assert "panelist-" not in text
    if format == "case":
        return [
            a for a in json.loads(text)["CFAssociations"] if a["associationType"] != "isChildOf"
        ]
    return list(csv.DictReader((s for s in text.splitlines() if s[0] != "#"), delimiter="\t"))


def test_case_types_say_which_statement_is_part_of_which(study):
    associations = exported(study, "case", "--confirmed-only")
    assert [
        (a["originNodeURI"]["title"], a["associationType"], a["destinationNodeURI"]["title"])
        for a in associations
    ] == [
        ("S0", "isRelatedTo", "1"),
        ("S1", "exactMatchOf", "1"),
        ("S2", "isPartOf", "2"),
        ("3", "isPartOf", "S3"),
        ("S4", "isRelatedTo", "4"),
        ("S8", "isPartOf", "8"),
    ]
    groups = {each["CFAssociationGroupingURI"]["title"] for each in associations}
    assert groups == {"Confirmed by the panel"}


def test_skos_predicates_describe_the_target(study):
    rows = exported(study, "sssom", "--confirmed-only")
    assert [(row["subject_id"], row["predicate_id"], row["object_id"]) for row in rows] == [
        ("state:S0", "skos:relatedMatch", "naep:1"),
        ("state:S1", "skos:exactMatch", "naep:1"),
        ("state:S2", "skos:broadMatch", "naep:2"),
        ("state:S3", "skos:narrowMatch", "naep:3"),
        ("state:S4", "skos:relatedMatch", "naep:4"),
        ("state:S6", "skos:relatedMatch", "sssom:NoTermFound"),
        ("state:S8", "skos:broadMatch", "naep:8"),
    ]
    assert {row["mapping_justification"] for row in rows} == {"semapv:ManualMappingCuration"}


def test_the_machine_is_silent_where_the_panel_has_spoken(study):
    picks = {(row["source_id"], row["target_id"]) for row in study.table("matches")}
    assert {(f"S{number}", str(number)) for number in range(1, 10)} <= picks
    assert study.table("standards")[0]["status"] == "no match"
    suggested = {
        (row["subject_id"], row["object_id"]): row
        for row in exported(study, "sssom")
        if row["mapping_justification"] != "semapv:ManualMappingCuration"
    }
    assert not {"state:S0", "state:S6"} & {source for source, _ in suggested}
    still_open = [n for n in range(1, 10) if (f"state:S{n}", f"naep:{n}") in suggested]
    assert still_open == [7, 9]
    assert "The panel is divided" in suggested["state:S7", "naep:7"]["comment"]
    assert "before a revision" in suggested["state:S9", "naep:9"]["comment"]
    assert {row["predicate_id"] for row in suggested.values()} == {"skos:relatedMatch"}


def test_results_that_lack_a_decision_are_not_exported(study, tmp_path):
    copy = shutil.copytree(study.folder, tmp_path / "copy")
    (copy / "late.csv").write_text("source_id,target_id,relation\nS1,1,not a match\n")
    crosswalk("review", "import", "--links", copy / "late.csv", "--panelist", "d", "--study", copy)
    shutil.copytree(study.folder / "results", copy / "results", dirs_exist_ok=True)
    line = refusal("export", copy, "--format", "case", "--out", tmp_path / "out.json")
    assert "the panel's decisions" in line

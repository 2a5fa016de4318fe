"""`crosswalk evaluate`, on a study small enough to score by hand."""

import pytest
from embedding_server import EmbeddingServer
from studies import Study, crosswalk, read_csv, refusal

AREA, TIME = "Find the area of a rectangle.", "Tell time to the nearest minute."
SOURCES = [
    ("area", AREA, "3"),
    ("time", TIME, "3"),
    ("early", "Tell time to the nearest hour.", "3"),
    ("poem", "=Recite poems aloud", "3"),
    ("lone", "Prove theorems.", "9"),
    ("unjudged", AREA, "3"),
]
TARGETS = [("AREA", AREA, "3"), ("TIME", TIME, "3"), ("HOUR", "Tell time in hours.", "1")]
# Found first; found second; outside the pool; no match; an empty pool; a typing slip.
LINKS = "source_id,target_id\narea,AREA\ntime,AREA\nearly,HOUR\npoem,\nlone,AREA\narea,AERA\n"


def frameworks():
    return {
        name: [dict(zip(("id", "text", "grade"), row, strict=True)) for row in rows]
        for name, rows in (("ours", SOURCES), ("theirs", TARGETS))
    }


@pytest.fixture(scope="module")
def study(tmp_path_factory):
    """The server has gone by the time of the evaluation, which must need only the cache."""
    with EmbeddingServer(dimensions=256) as server:
        study = Study(tmp_path_factory.mktemp("a study"), server, frameworks())
        study.run()
    (study.folder / "links.csv").write_text(LINKS)
    study.done = crosswalk("evaluate", "--links", "links.csv", "--out", "out", cwd=study.folder)
    return study


def columns(study, table, *names):
    rows = read_csv(study.folder / f"out/{table}.csv")
    return [tuple(row[name] for name in names) for row in rows]


def test_links_beyond_the_pool_count_against_every_method(study):
    rows = columns(study, "scores", "group", "method", "measure", "standards", "value")
    scores = {row[:3]: row[3:] for row in rows}
    for method in ("candidates", "cosine", "lexical"):
        assert scores["all", method, "first"] == ("4", "0.25")
        assert scores["all", method, "MRR"] == ("4", "0.375")
        assert scores["3", method, "top 3"] == ("3", "0.6667")
        assert scores["all", method, "no-match AUC"] == ("5", "1.0")
    assert scores["all", "picks", "first"] == ("4", "0.25")


def test_the_misses_come_worst_first(study):
    assert columns(study, "misses", "source_id", "link_rank", "link_in_pool", "first_id") == [
        ("early", "", "False", "TIME"),
        ("lone", "", "False", ""),
        ("time", "2", "True", "TIME"),
    ]


def test_gaps_are_listed_both_ways_and_their_text_stays_text(study):
    assert columns(study, "gaps", "side", "id", "status", "linked_ids", "text") == [
        ("source", "poem", "no match", "", "'=Recite poems aloud"),
        ("source", "lone", "empty pool", "AREA", "Prove theorems."),
        ("target", "HOUR", "not compared", "early", "Tell time in hours."),
    ]


def test_the_summary_says_what_was_scored_and_what_was_not(study):
    lines = [" ".join(line.split()) for line in study.done.stdout.splitlines()]
    assert lines[0] == "ours-to-theirs: 4 standards with 4 links"
    assert (
        "candidates 25.0 (5-70) 50.0 (15-85) 50.0 (15-85) 50.0 (15-85) 0.375 (0.09-0.78)" in lines
    )
    assert "early not in pool TIME HOUR Tell time to the nearest hour." in lines
    assert "For 2 standards, every link lies outside the pool" in study.done.stdout
    assert "1 row with an id that is not in ours-to-theirs (area to AERA)" in study.done.stderr


def test_missing_or_outdated_results_are_refused(study, tmp_path, server):
    other = Study(tmp_path, server, frameworks())
    arguments = ("evaluate", other.save(), "--links", study.folder / "links.csv")
    assert "run 'crosswalk run'" in refusal(*arguments)
    other.run()
    other.config["embedding"]["model"] = "another"
    other.save()
    assert "run 'crosswalk run'" in refusal(*arguments)

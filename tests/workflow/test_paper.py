"""The paper's study, with default settings: the real model and the forest."""

import statistics

import pytest
from studies import ROOT, crosswalk, read_csv

PRINTED = {row["source_id"]: row for row in read_csv(ROOT / "resources/paper-table1.csv")}


@pytest.fixture(scope="module")
def study(tmp_path_factory):
    folder = tmp_path_factory.mktemp("paper") / "the paper"
    crosswalk("init", folder)
    crosswalk("run", folder)
    return folder


def test_the_picks_and_weights_are_close_to_the_papers(study):
    matches = read_csv(study / "results/matches.csv")
    first = [row for row in matches if row["step"] == "1"]
    assert sum(row["target_id"] == PRINTED[row["source_id"]]["pick_1"] for row in first) >= 20
    theirs = {(id, row[f"pick_{step}"]) for id, row in PRINTED.items() for step in (1, 2, 3)}
    assert len(theirs & {(row["source_id"], row["target_id"]) for row in matches}) >= 55

    standards = read_csv(study / "results/standards.csv")
    assert 0.35 <= statistics.mean(float(row["r2"]) for row in standards) <= 0.6
    domains = {row["domain"]: row for row in read_csv(study / "results/domains.csv")}
    assert 60 <= float(domains["Number Sense, Properties, and Operations"]["percent"]) <= 75


def test_with_every_text_cached_no_model_is_needed(study, tmp_path, monkeypatch):
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path / "no models"))
    crosswalk("init", tmp_path)
    config = tmp_path / "config/config.yaml"
    config.write_text(config.read_text().replace("cache: cache", f"cache: '{study / 'cache'}'"))
    assert "Embedded 0 texts" in crosswalk("run", tmp_path, "--cores", 1).stdout
    for table in (study / "results").glob("*.csv"):
        assert (tmp_path / "results" / table.name).read_bytes() == table.read_bytes()


def test_the_papers_exact_settings_ask_for_3000_uncentered_dimensions(
    tmp_path, server, monkeypatch
):
    monkeypatch.setenv("OPENAI_BASE_URL", server.url)
    crosswalk("init", tmp_path)
    source = tmp_path / "resources/ccss-math-4.csv"
    source.write_bytes(b"".join(source.read_bytes().splitlines(keepends=True)[:2]))
    crosswalk("run", tmp_path, "--config", "config/paper.yaml")
    assert server.settings == {("text-embedding-3-large", 3000)}
    assert '"center": false' in (tmp_path / "results/provenance.json").read_text(encoding="utf-8")

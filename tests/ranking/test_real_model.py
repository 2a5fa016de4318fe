"""The default model, on the paper's texts and on crosswalks made by people."""

import pytest
import yaml
from studies import ROOT, crosswalk, read_csv

from standards_crosswalk.config import EmbeddingSettings, FrameworkSettings
from standards_crosswalk.embedding.model import resolve_embedding
from standards_crosswalk.embedding.vectors import vectors_by_text
from standards_crosswalk.frameworks import read_framework
from standards_crosswalk.frameworks.standard import Standard
from standards_crosswalk.ranking import Ranker
from standards_crosswalk.tables.findings import texts_needed

CCSS, NAEP = (
    read_framework(FrameworkSettings(file=f"resources/{name}-math-4.csv"), ROOT).standards
    for name in ("ccss", "naep")
)


@pytest.fixture(scope="module")
def cache(tmp_path_factory):
    return tmp_path_factory.mktemp("cache")


@pytest.fixture(params=[True, False], ids=["centered", "uncentered"])
def rank(request, cache):
    embedding = resolve_embedding(EmbeddingSettings(center=request.param), cache)
    return lambda sources, pool: Ranker(
        pool, vectors_by_text(texts_needed([*sources, *pool]), embedding)
    ).rank(sources)


def test_the_papers_first_pick_is_nearly_always_among_five_candidates(rank):
    table1 = read_csv(ROOT / "resources/paper-table1.csv")
    picks = {row["source_id"]: row["pick_1"] for row in table1}
    found = [
        picks[source.id] in [NAEP[index].id for index in scores.argsort()[-5:]]
        for source, scores in zip(CCSS, rank(CCSS, NAEP).scores, strict=True)
    ]
    assert sum(found) >= 31


@pytest.mark.parametrize("size", [1, 2, len(NAEP)])
def test_a_pool_of_another_subject_holds_no_match(rank, size):
    texts = [
        "Determine the theme of a story from details in the text.",
        "Use commas and quotation marks in dialogue.",
        "Explain the causes of the American Revolution.",
        "Describe how plants take in water and sunlight.",
    ]
    assert set(rank([Standard("s", text) for text in texts], NAEP[:size]).status) == {"no match"}


def test_a_standard_is_weaker_once_its_topic_leaves_the_pool(rank):
    source = Standard("s", "Order fractions from least to greatest.")
    rest = [target for target in NAEP if "fraction" not in target.text.lower()]
    whole, thinned = rank([source], NAEP), rank([source], rest)
    assert NAEP[whole.scores.argmax()] not in rest
    assert whole.match_strength[0] > thinned.match_strength[0]


def test_the_commands_give_the_published_baseline_and_beat_it(shared, tmp_path):
    gold = shared / "gold/math_khan_to_assistments_skills"
    config = {
        "frameworks": {name: {"file": str(gold / f"{name}.csv")} for name in ("source", "target")},
        "crosswalks": [{"source": "source", "target": "target"}],
        "selection": {"method": "stepwise"},
    }
    (tmp_path / "config").mkdir()
    (tmp_path / "config/config.yaml").write_text(yaml.safe_dump(config), encoding="utf-8")
    crosswalk("run", tmp_path)
    crosswalk("evaluate", tmp_path, "--links", gold / "links.csv", "--out", tmp_path)
    scores = {
        (row["method"], row["measure"]): float(row["value"])
        for row in read_csv(tmp_path / "scores.csv")
        if row["by"] == "all"
    }
    assert scores["cosine", "first"] == pytest.approx(0.731, abs=0.001)
    assert scores["cosine", "top 5"] == pytest.approx(0.900, abs=0.001)
    assert scores["candidates", "MRR"] > scores["cosine", "MRR"] > scores["lexical", "MRR"]

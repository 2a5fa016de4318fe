"""What holds for any model. A text's vector here is the sum of a random one for each word."""

import os
import subprocess
import sys
from math import log, sqrt

import numpy as np
import pytest
from embedding_server import text_vector
from hypothesis import given
from hypothesis import strategies as st
from studies import ROOT, many_grades

from standards_crosswalk.frameworks.grades import canonical_grade
from standards_crosswalk.frameworks.standard import MAX_TEXT_LENGTH, Standard
from standards_crosswalk.ranking import Ranker, texts_to_embed
from standards_crosswalk.ranking.status import status_of
from standards_crosswalk.ranking.wording import Wording

AREA = "Find the area of a rectangle."
OTHERS = [
    Standard("clock", "Tell time to the nearest minute."),
    Standard("coins", "Count coins and bills."),
    Standard("graph", "Draw scaled picture graphs."),
]


def rank(sources, pool, shared_part=0.0):
    """`shared_part` is added to every dimension, as by a model that finds all texts alike."""
    texts = {text for each in [*sources, *pool] for text in texts_to_embed(each)}
    vectors = {text: text_vector(text, 256) + shared_part for text in texts}
    units = {text: np.float32(v / np.linalg.norm(v)) for text, v in vectors.items()}
    return Ranker(pool, units).rank(sources)


def first(source, pool):
    return pool[rank([source], pool).scores[0].argmax()].id


def paper_texts(name):
    return [
        Standard(row["id"], row["text"], row["domain"], canonical_grade(row["grade"]))
        for row in many_grades()[name]
    ]


def paper_bits():
    ranking = rank(paper_texts("east"), paper_texts("naep"))
    return (ranking.scores.tobytes() + ranking.match_strength.tobytes()).hex()


def test_a_result_has_the_same_bits_whichever_sources_are_ranked_with_it():
    sources, pool = paper_texts("east"), paper_texts("naep")
    together = rank(sources[::-1], pool)
    for row, source in enumerate(sources[::-1]):
        alone = rank([source], pool)
        assert alone.scores[0].tobytes() == together.scores[row].tobytes()
        assert alone.match_strength[0] == together.match_strength[row]


@pytest.mark.parametrize("threads", ["1", "4"])
def test_a_result_has_the_same_bits_whatever_the_threads_and_hash_seed(threads):
    names = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "PYTHONHASHSEED")
    done = subprocess.run(
        [sys.executable, "-c", "from ranking.test_ranker import *; print(paper_bits())"],
        cwd=ROOT / "tests",
        env=os.environ | dict.fromkeys(names, threads),
        capture_output=True,
        text=True,
    )
    assert done.stdout.strip() == paper_bits(), done.stderr


def test_ranking_imports_no_slow_library():
    code = "import sys, standards_crosswalk.ranking.ranker; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert {"sklearn", "scipy", "statsmodels", "torch"}.isdisjoint(modules)


def test_ids_are_no_evidence():
    sources, pool = paper_texts("east"), paper_texts("naep")
    renamed = [source._replace(id=target.id) for source, target in zip(sources, pool, strict=False)]
    assert np.array_equal(rank(renamed, pool).scores, rank(sources, pool).scores)


def test_an_edit_needs_one_new_vector():
    before = Standard("a", "Add. Then subtract.", domain="Number", context="Compute fluently.")
    after = before._replace(text="Add. Then divide.")
    assert set(texts_to_embed(after)) - set(texts_to_embed(before)) == {after.text}


@pytest.mark.parametrize("others", [0, 1, 3])
def test_a_target_of_the_very_same_text_is_first_and_likely(others):
    source = Standard("s", AREA, domain="Geometry", grade="3")
    same = Standard("same", AREA, domain="Measurement", grade="11")
    rival = Standard("rival", f"{AREA} Explain.", domain="Geometry", grade="3", context=AREA)
    pool = [*[rival, *OTHERS][:others], same]
    assert first(source, pool) == "same"
    assert rank([source], pool).status == ["likely"]


@pytest.mark.parametrize("shared_part", [0.0, 0.2])
@pytest.mark.parametrize("size", [1, 2, 3])
def test_a_small_pool_is_told_from_a_match_however_alike_the_model_finds_texts(size, shared_part):
    source = Standard("s", "Find the area of any rectangle.")
    assert rank([source], OTHERS[:size], shared_part).status == ["no match"]
    pool = [Standard("area", AREA), *OTHERS][:size]
    assert rank([source], pool, shared_part).status == ["likely"]


@pytest.mark.parametrize(
    ("field", "near", "far"),
    [
        ("domain", "Plane Geometry", "Money"),
        ("context", "Relate the area of a rectangle to multiplication.", "Work with money."),
        ("grade", "4", "K-12"),
        ("grade", "5", "8"),
    ],
)
def test_another_field_decides_between_targets_of_one_wording(field, near, far):
    source = Standard("s", AREA, domain="Geometry", grade="4")
    target = Standard("", "Measure by tiling an area.")
    twins = [target._replace(id=value, **{field: value}) for value in (far, near)]
    assert first(source, twins + OTHERS) == near


def test_a_missing_field_counts_as_the_pools_average():
    pool = [Standard(grade, "Measure area.", grade=grade) for grade in ("4", "", "8")]
    [[near, unknown, far]] = rank([Standard("s", AREA, grade="4")], pool).scores
    assert near > far
    assert unknown == pytest.approx((near + far) / 2)


def test_the_last_sentence_of_the_longest_text_counts():
    filler = ("Lorem ipsum dolor sit amet. " * 4000)[: MAX_TEXT_LENGTH - 50]
    sources = [Standard("s", f"{filler} {target.text}") for target in OTHERS]
    favourite_sources = rank(sources, OTHERS).scores.argmax(axis=0)
    assert favourite_sources.tolist() == [0, 1, 2]


def test_wording_weighs_shared_terms_by_their_rarity_in_the_pool():
    # The terms are " a ", " b " and "a|b" for one target, and " a " for the other.
    rare = 1 + log(3 / 2)
    overlap = Wording(["A b", "a"]).overlap("a!")
    assert overlap.coverage == pytest.approx([1 / (1 + 2 * rare), 1])
    norms = np.array([sqrt(1 + 2 * rare**2), 1])
    assert overlap.likeness == pytest.approx(1 / np.sqrt(norms * norms.mean()))


def test_a_word_meets_its_other_forms():
    multiplication, division = Wording(["multiplication", "division"]).overlap("multiply").likeness
    assert multiplication > division == 0


words = st.text("ab 1+×é面积.", min_size=1, max_size=12).filter(str.strip)
standards = st.builds(
    Standard,
    id=st.just("x"),
    text=words,
    domain=st.just("") | words,
    context=st.just("") | words,
    grade=st.sampled_from(["", "K", "4", "9-12", "Algebra I"]),
)


@given(standards, st.lists(standards, min_size=1, max_size=4))
def test_any_texts_give_finite_scores_and_a_probability(source, pool):
    ranking = rank([source], pool)
    assert np.isfinite(ranking.scores).all()
    assert 0 <= ranking.match_strength[0] <= 1


def test_the_statuses_change_at_the_documented_strengths():
    statuses = [status_of(strength) for strength in (0.399, 0.4, 0.749, 0.75)]
    assert statuses == ["no match", "uncertain", "uncertain", "likely"]

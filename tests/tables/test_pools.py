"""Awkward pools, by both methods, on vectors that count shared words."""

import numpy as np
import pytest
from embedding_server import text_vector

from standards_crosswalk.config import SelectionSettings
from standards_crosswalk.frameworks.standard import Standard
from standards_crosswalk.tables.findings import texts_needed
from standards_crosswalk.tables.matcher import Matcher

SOURCE = Standard("s", "add and subtract fractions", "Fractions", "4")


@pytest.fixture(params=["forest", "stepwise"])
def find(request):
    def _find(pool, opposite=(), **settings):
        texts = texts_needed([SOURCE, *pool])
        vectors = {text: text_vector(text, 256).astype(np.float32) for text in texts}
        vectors |= {text: -vectors[text] for text in opposite}
        matcher = Matcher(pool, vectors, SelectionSettings(method=request.param, **settings))
        (finding,) = matcher.findings([SOURCE])
        return finding

    return _find


def pool_of(*texts):
    return [Standard(str(number), text) for number, text in enumerate(texts, start=1)]


def picks(finding):
    return [match["target_id"] for match in finding["matches"]]


def test_a_single_target_explains_its_squared_similarity(find):
    (match,) = find(pool_of("add fractions"))["matches"]
    assert match["r2"] == pytest.approx(match["similarity"] ** 2, abs=1e-6)


def test_more_picks_than_targets_gives_the_targets(find):
    assert picks(find(pool_of("fractions", "add and subtract"), picks=5)) == ["2", "1"]


def test_a_source_identical_to_a_target_is_wholly_explained_by_it(find):
    finding = find(pool_of("add fractions", SOURCE.text, "subtract"))
    assert picks(finding)[0] == finding["candidates"][0][0] == "2"
    assert [m["r2"] for m in finding["matches"]] == pytest.approx([1] * len(picks(finding)))


def test_a_target_that_points_the_opposite_way_is_never_a_pick(find):
    pool = pool_of("add and subtract", "fractions")
    assert picks(find(pool, opposite=["add and subtract"])) == ["2"]
    assert picks(find(pool, opposite=["add and subtract", "fractions"])) == []


@pytest.mark.parametrize(
    ("twins", "pick"),
    [
        ([("1", "Fractions", "2"), ("2", "Shapes", "5")], "2"),
        ([("1", "Shapes", "4"), ("2", "Fractions and decimals", "4")], "2"),
        ([("10", "Shapes", "4"), ("9", "Shapes", "4")], "9"),
    ],
)
def test_of_twins_only_the_nearest_by_grade_then_domain_then_id_is_picked(find, twins, pick):
    (match,) = find([Standard(id, "add fractions", *fields) for id, *fields in twins])["matches"]
    assert match["target_id"] == pick
    assert match["twin_ids"] == [id for id, *_ in twins if id != pick]

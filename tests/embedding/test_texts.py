from hypothesis import given
from hypothesis import strategies as st

from standards_crosswalk.embedding.texts import batches, split_to_fit
from standards_crosswalk.frameworks.standard import normalize


def test_a_long_text_is_split_between_sentences():
    pieces = split_to_fit("Add two numbers. Then halve the sum.", lambda text: len(text) <= 20)
    assert pieces == ["Add two numbers.", "Then halve the sum."]


@given(st.text("ab. ").map(normalize).filter(bool), st.integers(1, 12))
def test_pieces_fit_and_nothing_is_cut(text, window):
    pieces = split_to_fit(text, lambda piece: len(piece) <= window)
    assert all(0 < len(piece) <= window for piece in pieces)
    assert "".join(pieces).replace(" ", "") == text.replace(" ", "")


@given(st.dictionaries(st.text(), st.integers(1, 10)))
def test_batches_hold_each_text_once_within_both_limits(sizes):
    packed = list(batches(sizes, max_size=10, max_texts=3))
    assert sorted(text for batch in packed for text in batch) == sorted(sizes)
    assert all(len(batch) <= 3 and sum(map(sizes.get, batch)) <= 10 for batch in packed)

import re

from hypothesis import given
from hypothesis import strategies as st

from standards_crosswalk.wording import ADDED, DELETED, word_diff

texts = st.lists(st.sampled_from(["add", "within", "20", "100", "and"])).map(" ".join)


def test_changed_words_are_marked():
    assert word_diff("Add within 20", "Fluently add within 20") == (
        "[-Add-] {+Fluently add+} within 20"
    )


@given(texts, texts)
def test_both_wordings_can_be_read_from_the_marks(old, new):
    marked = word_diff(old, new)
    assert re.sub(rf"{ADDED}|\[-|-\]", "", marked).split() == old.split()
    assert re.sub(rf"{DELETED}|\{{\+|\+\}}", "", marked).split() == new.split()

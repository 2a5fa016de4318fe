import pytest
from hypothesis import given
from hypothesis import strategies as st

from standards_crosswalk.frameworks.markup import plain_text

MATHML = "<math><mfrac><mi>a</mi><mrow><mi>b</mi><mo>+</mo><mn>1</mn></mrow></mfrac></math>"


@pytest.mark.parametrize(
    "text",
    [
        "x < 3 and y > 2",
        "a<b and c>d",
        "if a<p and q>r",
        "3 * 4 * 5",
        "3*4*5",
        "a*b and c*d",
        "a_1 * b_1",
        "2^3 and x²",
        "5 = ___ - 3 and __ + 2",
        r"$\frac{a}{b}$ and \(x_1 + x_2\)",
        "f[x](2)",
        "the letter <s>",
        "AT&T and R&D",
        "# of sides",
    ],
)
def test_mathematics_and_other_plain_text_survive(text):
    assert plain_text(text) == text


@pytest.mark.parametrize(
    ("marked", "plain"),
    [
        ("<p>One</p><p>two<br/>three</p>", "One two three"),
        ('<span style="color: red">Add</span> <I>it</I>', "Add it"),
        ("x &lt; 3 &amp;amp; y&nbsp;&#8211; 2", "x < 3 & y – 2"),
        ("&lt;i&gt;Add&lt;/i&gt;", "Add"),
        ("x<sup>2</sup> + 2<sup>n+1</sup> in H<sub>2</sub>O", "x^2 + 2^(n+1) in H_2O"),
        ("1<sup>1</sup>/<sub>2</sub> on the 2<sup>nd</sup>", "1 1/2 on the 2nd"),
        ("Count on.<sup>1</sup>", "Count on."),
        (MATHML, "a/(b+1)"),
        ("**Sort *a* to *z* by _sound_**", "Sort a to z by sound"),
        ("*a*<sup>2</sup> + 2*x* = *c*²", "a^2 + 2x = c²"),
        ("See [the table](https://example.org/t).", "See the table."),
        ("Use:\n* commas\n* periods", "Use: commas periods"),
        (r"3 \* 4 = \_", "3 * 4 = _"),
        ("Add<!-- note --><script>alert(1)</script>\u200b it\x00", "Add it"),
    ],
)
def test_markup_is_removed(marked, plain):
    assert plain_text(marked) == plain


PIECES = ["<i>", "</i>", "<sup>", "</sup>", "<br>", "&amp;", "&lt;", "*", "_", " ", "x", "2", "\n"]


@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join))
def test_plain_text_has_no_markup_left_to_remove(text):
    assert plain_text(plain_text(text)) == plain_text(text)

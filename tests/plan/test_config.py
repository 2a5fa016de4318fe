import pytest
from studies import ROOT

from standards_crosswalk.errors import CrosswalkError
from standards_crosswalk.plan.config_file import read_config

MINIMAL = """\
frameworks:
  a: {file: a.csv}
  b: {file: b.csv}
crosswalks:
  - {source: a, target: b}
"""


@pytest.fixture
def read(tmp_path):
    def _read(text, encoding="utf-8"):
        (tmp_path / "config.yaml").write_text(text, encoding=encoding, newline="")
        return read_config(tmp_path / "config.yaml")

    return _read


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (MINIMAL + "embeding: {}", "unknown key 'embeding'; did you mean 'embedding'?"),
        (MINIMAL + "selection: {pick: 2}", "selection: unknown key 'pick'; did you mean 'picks'?"),
        (MINIMAL + "selection: {picks: 0}", "selection.picks: Input should be greater than"),
        (MINIMAL + "selection: {method: lasso}", "'forest' or 'stepwise'"),
        (MINIMAL + "selection: 3", "selection: expected keys and values"),
        (MINIMAL + "crosswalks: []", "line 6: 'crosswalks' is set twice"),
        (MINIMAL + "embedding: {base_url: 'http://localhost'}", "add 'provider: openai'"),
        (MINIMAL.replace("target: b", "target: bb"), "named 'bb'; did you mean 'b'?"),
        (MINIMAL.replace("b}", "b, grades: below}"), "unknown scope 'below'"),
        (MINIMAL.replace("{file: b.csv}", "{}"), "frameworks.b.file: this key is required"),
        (MINIMAL.replace("b.csv", "b.csv, strip: '('"), "strip: not a regular expression"),
        (MINIMAL.replace("  b:", "  ../b:"), "a name takes up to 80 letters"),
        (MINIMAL.replace("  a:", "\ta:"), "line 2: found character '\\t'"),
        ("", "frameworks: this key is required"),
    ],
)
def test_a_mistake_is_named_with_its_place(read, text, message):
    with pytest.raises(CrosswalkError, match=r"config\.yaml") as refusal:
        read(text)
    assert message in str(refusal.value)


def test_a_password_in_the_server_address_is_refused_without_being_repeated(read):
    with pytest.raises(CrosswalkError, match="no password") as refusal:
        read(MINIMAL + "embedding: {provider: openai, base_url: 'http://me:secret@localhost'}")
    assert "secret" not in str(refusal.value)


def test_values_stay_as_they_were_typed(read):
    config = read(MINIMAL.replace("b.csv", "b.csv, grade: 010, where: {Core: [no, 4.10]}"))
    assert config.frameworks["b"].grade == "010"
    assert config.frameworks["b"].where == {"Core": ["no", "4.10"]}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_config_saved_by_notepad_reads_the_same(read, encoding):
    assert read(MINIMAL.replace("\n", "\r\n"), encoding) == read(MINIMAL)


def test_the_shipped_config_spells_out_the_defaults(read):
    shipped, defaults = read_config(ROOT / "config/config.yaml"), read(MINIMAL)
    assert (shipped.embedding, shipped.selection) == (defaults.embedding, defaults.selection)

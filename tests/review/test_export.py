from collections import Counter
from itertools import combinations, islice

import pytest
from review.simulated import SOURCES, TARGETS

from standards_crosswalk.errors import CrosswalkError
from standards_crosswalk.review import handout
from standards_crosswalk.review.answers import read_packet
from standards_crosswalk.review.questions import shares
from standards_crosswalk.review.scope import Scope


def test_a_packet_has_instructions_full_texts_and_drop_downs(bench):
    packet = bench.export("a")
    assert packet.pairs() == [f"{s} {t}" for s in SOURCES for t in ("T1", "T2", "T3")]
    row = packet.row("S2 T3")
    assert (row["Source text"].value, row["Target text"].value) == (SOURCES["S2"], TARGETS["T3"])
    lists = {str(v.sqref): v.formula1 for v in packet.sheet.data_validations.dataValidation}
    assert lists["E2:E13"] == '"equivalent,narrower,broader,overlap,not a match"'
    assert "source asks for less" in dict(packet.book["Instructions"].values)["narrower"]
    assert [row[0] for row in packet.book["Targets"].values][1:] == list(TARGETS)


def test_picks_are_offered_even_below_the_top_candidates(bench):
    packet = bench.export("a", top=1)
    assert packet.pairs()[:3] == ["S1 T1", "S1 T3", "S2 T1"]
    assert packet.column("Pick")[:2] == [None, 1]


def test_a_blind_packet_has_no_scores_and_an_order_of_its_own(bench):
    plain = bench.export("a").pairs()
    a, b = bench.export("a", "b", blind=True), bench.packet("b")
    assert not {"Rank", "Score", "Pick"} & a.rows()[0].keys()
    assert sorted(a.pairs()) == sorted(b.pairs()) == plain
    assert plain != a.pairs() != b.pairs()


def test_a_packet_can_be_for_some_grades_and_holds_no_other_text(bench):
    bench.add("state", "S9", "Prove theorems.", "9-12")
    bench.add("test", "T9", "Write proofs.", "10")
    packet = bench.export("a", scope=Scope(subjects=["Mathematics"], grades=["Grade 11"]))
    assert packet.pairs() == ["S9 T9"]
    (catalog,) = read_packet(packet.path).packet.catalogs.values()
    texts = [each.text for each in [*catalog.sources.values(), *catalog.targets.values()]]
    assert list(filter(None, texts)) == ["Prove theorems.", "Write proofs."]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"scope": Scope(grades=["7"])}, "--grades: the study has no '7'; choose from 1"),
        ({"scope": Scope(["state-to-tset"])}, "did you mean 'state-to-test'"),
        ({"raters": 2}, "2 is more than the 1 panelist"),
    ],
)
def test_a_round_that_cannot_be_held_is_refused(bench, options, message):
    with pytest.raises(CrosswalkError, match=message):
        bench.export("a", **options)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--panelists", "a,../b"], "'../b' cannot name a panelist"),
        (["--panelists", ","], "no names"),
        (["--panelists", "a", "--top", "11"], "the results keep 10 candidates"),
        (["--panelists", "a"], "run 'crosswalk run'"),
    ],
)
def test_the_command_refuses_in_one_line(bench, options, message):
    (line,) = bench.command("export", bench.folder, *options, status=2).splitlines()
    assert message in line


def test_a_packet_too_long_to_read_back_is_refused(bench, monkeypatch):
    monkeypatch.setattr(handout, "MAX_ROWS", 11)
    with pytest.raises(CrosswalkError, match="12 rows, over the limit of 11"):
        bench.export("a")


@pytest.mark.parametrize(("panel", "raters"), [(3, 2), (4, 2), (5, 3), (6, 2), (7, 1)])
def test_loads_are_even_and_every_two_panelists_meet(panel, raters):
    names = list("abcdefg"[:panel])
    teams = list(islice(shares(names, raters), 61))
    loads = Counter(name for team in teams for name in set(team))
    assert loads.total() == 61 * raters
    assert max(loads.values()) - min(loads.values()) <= 1
    met = {pair for team in teams for pair in combinations(sorted(team), 2)}
    assert raters == 1 or met == set(combinations(names, 2))


def test_a_standard_stays_with_its_panelist_when_the_deal_shifts(bench):
    bench.take(bench.export("a", "b", raters=1).fill("S1 T1", "overlap"))
    bench.add("state", "S0", "Count to ten.")
    bench.revise("S1", text="Add within 100.")
    assert "S1 T1" in bench.export("a", "b", raters=1).pairs()
    assert "S1" not in bench.packet("b").column("Source ID")


def test_the_next_packet_holds_what_is_unanswered(bench):
    packet = bench.export("a").fill("S1 T1", "overlap").fill("S2 T1", "not a match")
    bench.take(packet.fill("S3 T1", done="done"))
    bench.export("A")
    assert bench.packet("a").pairs() == ["S2 T2", "S2 T3"]


@pytest.mark.parametrize("relation", ["overlap", "a typing slip"])
def test_a_filled_packet_is_never_overwritten(bench, relation):
    packet = bench.export("a").fill("S1 T1", relation)
    packet.book.save(packet.path)
    filled = packet.path.read_bytes()
    assert len(bench.export("b", "a").pairs()) == 9
    assert packet.path.read_bytes() == filled
    assert "a.xlsx: kept as it is" in bench.said[1]


def test_an_imported_packet_is_set_aside_for_the_next(bench):
    packet = bench.export("a").fill("S1 T1", "overlap")
    packet.book.save(packet.path)
    filled = packet.path.read_bytes()
    bench.take(packet.path)
    assert "S1 T1" not in bench.export("a").pairs()
    assert [path.read_bytes() for path in bench.folder.glob("review/replaced/*")] == [filled]


@pytest.mark.parametrize(
    "text", ["=1+1", "<r>a & b</r>", "http://localhost", "word " * 9000 + "end"]
)
def test_any_text_stays_text_and_is_judged_whole(bench, text):
    bench.revise("S1", text=text)
    packet = bench.export("a")
    cell = packet.row("S1 T1")["Source text"]
    assert (cell.data_type, cell.value[:30_000]) == ("s", text[:30_000])
    bench.take(packet.fill("S1 T1", "overlap"))
    assert bench.reviewed() == {"S1 T1": "overlap, agreed"}
    bench.revise("S1", text=text + ".")
    assert bench.reviewed() == {"S1 T1": "overlap, stale"}

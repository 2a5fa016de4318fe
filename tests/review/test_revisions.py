import pytest
from review.simulated import SOURCES, TARGETS


@pytest.fixture
def judged(bench):
    """Panelist a has linked S1 to T1 and S2 to T2, and found nothing for S3."""
    packet = bench.export("a").fill("S1 T1", "narrower").fill("S2 T2", "equivalent")
    bench.take(packet.fill("S3", done="nothing matches"))
    assert bench.export("a") is None
    return bench


def stale(bench):
    return [pair for pair, status in bench.reviewed("status").items() if status == "stale"]


def test_a_reworded_source_is_stale_until_it_is_reverted(judged):
    before = judged.table("reviewed")
    judged.revise("S1", text="Add within 100.")
    assert stale(judged) == ["S1 T1"]
    assert judged.reviewed("source_change")["S1 T1"] == "Add within [-20.-] {+100.+}"
    packet = judged.export("a")
    assert packet.pairs() == ["S1 T1", "S1 T2", "S1 T3"]
    assert "[-20.-] {+100.+}" in packet.row("S1 T1")["Note"].value
    judged.revise("S1", text=SOURCES["S1"])
    assert judged.table("reviewed") == before


def test_each_wording_keeps_its_own_decision(judged):
    judged.revise("S1", text="Add within 100.")
    judged.take(judged.export("a").fill("S1 T1", "overlap"))
    assert judged.reviewed()["S1 T1"] == "overlap, agreed"
    judged.revise("S1", text=SOURCES["S1"])
    assert judged.reviewed()["S1 T1"] == "narrower, agreed"
    assert judged.export("a") is None


def test_a_reworded_target_brings_back_only_its_own_pairs(judged):
    judged.revise("T2", text="Read an analog clock.")
    assert stale(judged) == ["S2 T2", "S3 T2", "S3"]
    assert judged.export("a").pairs() == ["S2 T2", "S3 T2"]
    judged.revise("T2", text=TARGETS["T2"])
    assert not stale(judged)


def test_a_packet_made_before_a_revision_is_about_the_old_wording(bench):
    packet = bench.export("a").fill("S1 T1", "narrower").fill("S2 T2", "equivalent")
    bench.revise("S1", text="Add within 100.")
    bench.revise("S2", id="S22")
    bench.take(packet)
    assert bench.reviewed("status") == {"S1 T1": "stale", "S22 T2": "agreed"}


def test_decisions_follow_standards_that_swap_ids(judged):
    for old, new in [("S1", "x"), ("S2", "S1"), ("x", "S2"), ("T1", "T0")]:
        judged.revise(old, id=new)
    reviewed = judged.reviewed()
    assert (reviewed["S2 T0"], reviewed["S1 T2"]) == ("narrower, agreed", "equivalent, agreed")
    assert judged.export("a") is None


@pytest.mark.parametrize(
    "change", [{"grade": "2"}, {"id": "S7", "grade": "2"}, {"id": "S7", "domain": "Sums"}]
)
def test_the_same_wording_elsewhere_is_another_standard(judged, change):
    judged.revise("S1", **change)
    assert stale(judged) == ["S1 T1"]
    assert "S7 T1" not in judged.reviewed()


def test_a_renamed_domain_changes_nothing(judged):
    judged.revise("S1", domain="Sums")
    assert not stale(judged)


def test_a_standard_renumbered_among_twins_is_not_guessed_at(judged):
    judged.revise("S1", id="S7")
    judged.add("state", "S8", SOURCES["S1"])
    assert judged.reviewed("status", "removed")["S1 T1"] == "stale, source"


def test_a_reworded_standards_decisions_do_not_pass_to_its_twin(bench):
    bench.add("state", "S4", SOURCES["S1"])
    bench.take(bench.export("a").fill("S1 T1", "narrower"))
    bench.revise("S1", text="Add within 100.")
    assert bench.reviewed("status") == {"S1 T1": "stale"}


def test_a_removed_standards_decisions_do_not_pass_to_the_heir_of_its_id(judged):
    judged.revise("S1")
    judged.revise("S2", id="S1")
    reviewed = judged.reviewed("status", "removed")
    assert (reviewed["S1 T1"], reviewed["S1 T2"]) == ("stale, source", "agreed, ")


@pytest.mark.parametrize(
    "answer", [{"relation": "not a match"}, {"done": "done"}, {"done": "nothing matches"}]
)
def test_a_new_target_reopens_nothing_matches_until_it_is_turned_down(judged, answer):
    judged.add("test", "T6", "Compare shapes.")
    assert stale(judged) == ["S3"]
    packet = judged.export("a")
    assert packet.pairs() == ["S3 T6"]
    judged.take(packet.fill("S3 T6", **answer))
    assert judged.reviewed()["S3"] == "nothing matches, agreed"


def test_a_link_to_the_new_target_ends_nothing_matches(judged):
    judged.add("test", "T6", "Compare shapes.")
    judged.take(judged.export("a").fill("S3 T6", "overlap"))
    assert "S3" not in judged.reviewed()
    assert judged.export("a") is None


def test_nothing_matches_outlasts_changes_that_add_nothing_to_its_pool(judged):
    judged.revise("T4")
    judged.revise("T5", id="T50")
    judged.add("test", "T9", "Write proofs.", "10")
    assert not stale(judged)


def test_a_standard_whose_match_was_removed_comes_back_once(judged):
    judged.revise("T1")
    packet = judged.export("a")
    assert packet.pairs() == ["S1 T2", "S1 T3", "S1 T4"]
    assert "You had linked T1" in packet.row("S1 T2")["Note"].value
    judged.take(packet.fill("S1", done="done"))
    assert judged.export("a") is None


def test_a_stale_ruling_goes_back_to_the_adjudicator(bench):
    (path := bench.folder / "rulings.csv").write_text("source_id,target_id,relation\nS1,T4,broader")
    bench.take("--links", path, "--adjudicator", "c")
    bench.revise("T4", text="Count coins and bills.")
    assert bench.reviewed() == {"S1 T4": "broader, stale"}
    bench.take(bench.export(adjudicator="c").fill("S1 T4", "overlap"))
    assert bench.reviewed() == {"S1 T4": "overlap, adjudicated"}

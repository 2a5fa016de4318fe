import pytest


def test_a_pair_is_agreed_if_all_who_judged_it_say_the_same(bench):
    a = bench.export("a", "b", "c").fill("S1 T1", "narrower").fill("S2 T2", "overlap")
    b = bench.packet("b").fill("S1 T1", "narrower").fill("S2 T2", "overlap")
    bench.take(a, b, bench.packet("c").fill("S2 T2", "broader").fill("S3 T3", "equivalent"))
    assert bench.reviewed() == {
        "S1 T1": "narrower, agreed",
        "S2 T2": ", disputed",
        "S3 T3": "equivalent, agreed",
    }
    assert [row["judges"] for row in bench.table("reviewed")] == [2, 3, 1]


def test_a_link_without_a_relation_agrees_with_any_link(bench):
    bench.links("source_id,target_id\nS1,T1\nS2,T2")
    bench.take(bench.export("a").fill("S1 T1", "broader").fill("S2 T2", "not a match"))
    assert bench.reviewed() == {"S1 T1": "broader, agreed", "S2 T2": ", disputed"}
    assert {(r["measure"], r["percent"]) for r in bench.table("agreement")} == {("match", 50)}


def test_the_adjudicator_sees_only_disputes_and_has_the_last_word(bench):
    a = bench.export("a", "b").fill("S1 T1", "narrower", comment="only 20").fill("S2 T2", "overlap")
    b = bench.packet("b").fill("S1 T1", "overlap").fill("S2 T2", "overlap")
    bench.take(a, b)
    packet = bench.export(adjudicator="a")
    assert packet.pairs() == ["S1 T1"]
    assert packet.row("S1 T1")["Note"].value == "a: narrower (only 20)\nb: overlap"
    agreement = bench.table("agreement")
    bench.take(packet.fill("S1 T1", "broader"))
    assert bench.table("agreement") == agreement
    bench.take(b.fill("S1 T1", "narrower"))
    assert bench.reviewed()["S1 T1"] == "broader, adjudicated"
    assert bench.export(adjudicator="a") is None


@pytest.mark.parametrize(
    ("ruling", "outcome"), [("not a match", "nothing matches, adjudicated"), ("overlap", None)]
)
def test_nothing_matches_is_disputed_by_anothers_link(bench, ruling, outcome):
    a = bench.export("a", "b").fill("S1", done="nothing matches")
    bench.take(a, bench.packet("b").fill("S1", "overlap", target="T5"))
    assert bench.reviewed("status")["S1"] == bench.reviewed("status")["S1 T5"] == "disputed"
    bench.take(bench.export(adjudicator="c").fill("S1 T5", ruling))
    assert bench.reviewed().get("S1") == outcome


def test_agreement_counts_only_pairs_that_both_judged(bench):
    a = bench.export("a", "b").fill("S1 T1", "narrower", done="done").fill("S2 T2", "overlap")
    bench.take(a, bench.packet("b").fill("S1 T1", "overlap").fill("S1 T2", "not a match"))
    found = {
        row["measure"]: (row["pairs"], row["percent"], row["alpha"])
        for row in bench.table("agreement")
        if row["panelist_b"] == "b"
    }
    # Of four values, two alike: 1 - 3 × 2 / (16 - 6).
    assert found == {"relation": (2, 50, 0.4), "match": (2, 100, 1)}


def test_progress_is_counted_for_each_panelist_and_the_panel(bench):
    a = bench.export("a", "b").fill("S1 T1", "narrower").fill("S2 T2", "overlap")
    bench.take(a, bench.packet("b").fill("S1 T1", "overlap").fill("S3 T1", "not a match"))
    columns = "standards", "started", "finished", "agreed", "disputed"
    assert {r["panelist"]: [r[c] for c in columns] for r in bench.table("progress")} == {
        "": [3, 3, 1, 2, 1],
        "a": [3, 2, 2, 1, 1],
        "b": [3, 2, 1, 1, 1],
    }

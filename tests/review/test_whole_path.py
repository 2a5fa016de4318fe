"""The tutorial's path through the installed command, with three simulated panelists."""

from review.simulated import Sheet
from studies import crosswalk, refusal


def test_a_simulated_panel_goes_from_suggestions_to_a_revised_crosswalk(paper_study):
    study, folder = paper_study, paper_study.folder
    packets = folder / "review/packets"

    def export(*options):
        crosswalk("review", "export", folder, *options)

    def reviewed(source_id):
        rows = (row for row in study.table("reviewed") if row["source_id"] == source_id)
        return {row["status"] for row in rows}

    study.run()
    export("--panelists", "a,b,c", "--top", "3")
    for name in "abc":
        packet = Sheet(packets / f"{name}.xlsx")
        first_rows = {pair.split()[0]: pair for pair in reversed(packet.pairs())}
        for source_id, pair in first_rows.items():
            dissent = (name, source_id) == ("c", "4.G.A.1")
            packet.fill(pair, "broader" if dissent else "overlap", done="done")
        packet.send()
    crosswalk("review", "import", folder / "inbox", "--study", folder)
    export("--adjudicator", "d")
    packet = Sheet(packets / "d-adjudication.xlsx")
    assert packet.pairs() == [first_rows["4.G.A.1"]]
    ruling = packet.fill(first_rows["4.G.A.1"], "narrower").send()
    crosswalk("review", "import", ruling, "--study", folder)

    decisions = (folder / "review/decisions.csv").read_bytes()
    summary = study.run()
    assert (summary["texts_embedded"], summary["standards_selected"]) == (0, 0)
    assert reviewed("4.G.A.1") == {"agreed", "adjudicated"}
    assert {row["alpha"] for row in study.table("agreement") if row["measure"] == "match"} == {"1"}

    revised = study.frameworks["ccss"][0]
    revised["text"] += " Explain why."
    study.config["selection"]["picks"] = 1
    assert "run 'crosswalk run'" in refusal("review", "export", study.save(), "--panelists", "a")
    study.run()
    assert {r["source_id"] for r in study.table("reviewed") if r["status"] == "stale"} == {
        revised["id"]
    }
    export("--panelists", "a")
    assert set(Sheet(packets / "a.xlsx").column("Source ID")) == {revised["id"]}
    assert (folder / "review/decisions.csv").read_bytes() == decisions

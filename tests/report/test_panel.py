"""The report of a study with simulated panelists, whose decisions the command imports."""

import pytest
from embedding_server import EmbeddingServer
from playwright.sync_api import expect
from studies import Study, crosswalk, write_csv

WORDS = ["apples", "boats", "clocks", "drums", "eagles", "flags", "gates"]


def framework(prefix, verb):
    """Standard n has a word in common with target n alone. Only the first two are in grade 3."""
    return [
        {"id": f"{prefix}{n}", "text": f"{verb} {word} {word}", "grade": "3" if n < 2 else "4"}
        | {"domain": "Odd" if n % 2 else "Even"}
        for n, word in enumerate(WORDS)
    ]


def judge(study, role, name, *links):
    path = study.folder / f"{name}.csv"
    write_csv(
        path, [dict(zip(("source_id", "target_id", "relation"), x, strict=True)) for x in links]
    )
    crosswalk("review", "import", "--links", path, f"--{role}", name, "--study", study.folder)


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    """s0 and s1 are settled. s2 is disputed, s3 has no match, s4 is reworded and s5 removed."""
    frameworks = {"east": framework("s", "Count"), "west": framework("t", "Sort")}
    with EmbeddingServer() as server:
        study = Study(tmp_path_factory.mktemp("panel"), server, frameworks)
        study.run()
        both = [("s0", "t0", "equivalent"), ("s3", "", "nothing matches")]
        judge(study, "panelist", "a", *both, ("s1", "t0", "broader"), ("s2", "t2", "overlap"))
        alone = [(f"s{n}", f"t{n}", "narrower") for n in (4, 5, 6)]
        judge(
            study,
            "panelist",
            "b",
            *both,
            ("s1", "t0", "overlap"),
            ("s2", "t2", "not a match"),
            *alone,
        )
        judge(study, "adjudicator", "c", ("s1", "t0", "broader"))
        frameworks["east"][4]["text"] = "Count x<3&y eagles eagles"
        del frameworks["east"][5]
        study.run()
    return study.folder / "results"


def test_the_answer_says_how_far_the_panel_has_come(results, sheets):
    summary = sheets(results / "report.xlsx")["Summary"]
    assert summary["Panel"] == (
        "The panel has confirmed a match for 3 of 6 standards (50%). It has finished 4 of the 6. "
        "It found that nothing matches 1 standard. "
        "1 pair is disputed and 2 decisions are stale after a revision."
    )
    assert "Of 3 confirmed links, 1 had a single judge." in summary["Review"]


def test_only_settled_links_are_confirmed_and_the_rest_are_gaps(results, sheets):
    book = sheets(results / "report.xlsx")
    confirmed = [(row["Source ID"], row["Relation"], row["Target ID"]) for row in book["Confirmed"]]
    assert confirmed == [
        ("s0", "equivalent", "t0"),
        ("s1", "broader", "t0"),
        ("s6", "narrower", "t6"),
    ]
    gaps = {row["ID"]: row["Finding"] for row in book["Gaps"]}
    assert list(gaps) == ["s2", "s3", "s4", "t1", "t2", "t3", "t4", "t5"]
    assert list(gaps.values())[:4] == ["Disputed", "Nothing matches", "Stale", "No confirmed link"]


def test_the_panels_links_are_looked_up_in_the_ranking(results, sheets):
    whole = sheets(results / "report.xlsx")["Progress"][0]
    keys = ["Standards with a confirmed link", "Of those, ranked first", "Of those, in the top 5"]
    assert [whole[key] for key in keys] == [3, 2, 3]


def test_webbs_and_porters_figures_come_from_the_confirmed_links(results, sheets):
    keys = ["From", "Target domain", "Hits", "Webb’s range", "Porter’s index, all domains"]
    rows = [row for row in sheets(results / "report.xlsx")["Balance"] if row["Grade"] == "3"]
    assert [[row[key] for key in keys] for row in rows[2:]] == [
        ["Confirmed links", "Even", 2, 1, 0.5],
        ["Confirmed links", "Odd", 0, 0, 0.5],
    ]


def test_only_a_finished_review_is_held_to_the_marks(results, visit):
    page = visit(results / "report.html")
    marks = page.locator("#panel td .badge:visible")
    expect(page.locator("#panel")).to_contain_text("not yet held to the marks", use_inner_text=True)
    expect(marks).to_have_count(0)
    page.get_by_role("link", name="Grade 3").click()
    expect(marks).to_have_text(["Meets", "Meets", "Below"])


def test_the_page_lists_rulings_and_shows_what_made_them_stale(results, visit):
    page = visit(results / "report.html")
    rulings = page.locator("#ruling-list")
    expect(rulings.locator(".relation .badge")).to_have_text(["equivalent", "broader", "narrower"])
    expect(rulings).to_contain_text("Ruling by c")
    rulings.get_by_label("Outcome").select_option("Stale")
    expect(rulings.locator("ins")).to_have_text(["x<3&y"])
    expect(rulings.locator("article").last).to_contain_text("removed: Count flags flags")
    page.locator("#standard-list").get_by_label("Status").select_option("Disputed")
    expect(page.locator("#standard-list article")).to_contain_text(["Panel: disputed"])
    expect(page.get_by_role("row", name="Match or not: whole panel")).to_contain_text("67%")

"""A crosswalk's page, in a real browser."""

import re

import pytest
from playwright.sync_api import expect

from standards_crosswalk.report import page_data

MARKUP = [
    "</script><script>alert(1)</script>",
    '"><img src=x onerror=alert(1)>',
    "x < 3 &amp; <!-- {{ 7 * 7 }}",
    "=SUM(A1) \\ `${alert(1)}`",
]


@pytest.fixture(scope="module")
def paper(printed_table, saved):
    return saved(printed_table) / "report.html"


@pytest.fixture(scope="module")
def graded(results_of):
    """Each standard picks the target of its own number. Grade 9 has no pool."""

    def rows(prefix, grades):
        return [
            {"id": f"{prefix}{n}", "text": f"Text {prefix}{n}", "domain": f"D{n % 2}"}
            | {"grade": grade, "subject": "Art" if n == 3 else "Math"}
            for n, grade in enumerate(grades)
        ]

    sources, targets = (
        rows("s", ["3", "3", "4", "Studio/2 #1", "9"]),
        rows("t", ["3", "3", "4", ""]),
    )
    sources[0]["official_text"] = "As published"
    return results_of(sources, targets, {f"s{n}": {f"t{n}": 0.5} for n in range(4)})


def listed(page, noun):
    return [
        article.locator(".heading b").first.inner_text()
        for article in page.locator(f"#{noun}-list article").all()
    ]


def test_the_answer_and_charts_show_without_scripts(visit, paper):
    page = visit(paper, java_script_enabled=False)
    expect(page.locator("#answer")).to_contain_text("31 of 34 standards (91%) have a likely match.")
    expect(page.locator("#answer")).to_contain_text("for subject experts to confirm")
    heaviest = page.locator(".paired tbody tr").first
    expect(heaviest).to_contain_text(re.compile(r"Number Sense.*67%\s+37% \(18\)\s+5", re.DOTALL))
    weight, share = (bar.bounding_box()["width"] for bar in heaviest.locator("rect").all())
    assert weight / share == pytest.approx(0.6749 / (18 / 49), rel=0.01)
    expect(page.locator("#balance")).to_contain_text("Provisional")
    expect(page.locator("#balance")).not_to_contain_text(re.compile("Meets|Below"))


def test_a_standard_shows_its_picks_their_steps_and_its_candidates(visit, paper):
    page = visit(paper)
    page.locator("#standard-list").get_by_label("Search").fill("4.oa.a.1")
    row = page.locator("#standard-list article")
    expect(row.locator(".heading b")).to_have_text(["4.OA.A.1", "48", "46", "44"])
    expect(row.locator(".figure b")).to_have_text(["+0.22", "+0.06", "+0.04"])
    whole = row.locator(".steps").bounding_box()["width"]
    steps = [step.bounding_box()["width"] / whole for step in row.locator(".steps span").all()]
    assert steps == pytest.approx([0.22, 0.06, 0.04], abs=0.002)
    row.locator("summary").press("Enter")
    expect(row.locator(".candidates li")).to_have_count(10)


def test_search_and_filters_narrow_the_list_together(visit, paper):
    page = visit(paper)
    standards = page.locator("#standard-list")
    standards.get_by_label("Status").select_option("Uncertain")
    assert listed(page, "standard") == ["4.MD.B.4", "4.OA.A.1"]
    standards.get_by_label("Search").fill("PLOT  line")
    standards.get_by_label("Search").press("Enter")
    assert listed(page, "standard") == ["4.MD.B.4"]
    standards.get_by_label("Domain").select_option("Geometry")
    expect(standards.get_by_role("status")).to_have_text(
        "No standard found for: “PLOT line”, Uncertain, Geometry."
    )


def test_a_whole_code_finds_its_statement_first(visit, paper):
    page = visit(paper)
    assert sorted(map(int, listed(page, "target")[:5])) == [6, 11, 12, 15, 29]
    page.locator("#target-list").get_by_label("Search").fill("2")
    assert listed(page, "target")[0] == "2"


def test_the_keyboard_reads_on_and_moves_over_the_map(visit, paper):
    page = visit(paper)
    page.locator("#standard-list").get_by_role("button", name="Show all").press("Enter")
    expect(page.locator("#standard-list article")).to_have_count(34)
    expect(page.locator("#standard-list article").nth(10)).to_be_focused()
    page.locator(".plot").focus()
    for key in ["ArrowUp", *["Shift+ArrowRight"] * 3, "ArrowLeft", "ArrowLeft"]:
        page.keyboard.press(key)
    # The first standard's first pick is the 29th target.
    expect(page.locator("figcaption b")).to_have_text(["4.G.A.1", "0.90", "29"])
    page.keyboard.press("Shift+ArrowLeft")
    expect(page.locator("figcaption b")).to_have_text(["4.G.A.1", "−0.05", "19"])


def test_printing_takes_the_whole_of_a_short_list_and_then_restores_it(visit, paper):
    page = visit(paper)
    page.evaluate(
        "addEventListener('beforeprint', () => "
        "window.printed = document.querySelectorAll('article.standard').length)"
    )
    page.pdf()
    assert page.evaluate("printed") == 34
    expect(page.locator("article.standard")).to_have_count(10)


def test_a_phone_needs_no_sideways_scrolling(visit, paper):
    page = visit(paper, viewport={"width": 360, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_choosing_a_grade_narrows_every_part_and_back_undoes_it(visit, saved, graded):
    page = visit(saved(graded) / "report.html")
    assert listed(page, "standard") == ["s3", "s0", "s1", "s2", "s4"]
    page.get_by_role("link", name="Grade 3").click()
    expect(page.locator("#answer h2:visible")).to_have_text("Math · Grade 3, in short")
    assert (listed(page, "standard"), listed(page, "target")) == (["s0", "s1"], ["t0", "t1"])
    expect(page.locator("canvas")).to_have_attribute("height", "2")
    page.get_by_role("link", name="Methods").click()
    page.reload()
    assert listed(page, "standard") == ["s0", "s1"]
    page.go_back()
    expect(page.locator("#standard-list article")).to_have_count(5)


def test_every_subject_and_grade_opens(visit, saved, graded):
    page = visit(saved(graded) / "report.html")
    names = page.locator("#scope option").all_inner_texts()
    assert names[:3] == ["All subjects · All grades", "Art · Studio/2 #1", "Math · All grades"]
    for name in names:
        page.get_by_label("Showing").select_option(name)
        expect(page.locator("#answer h2:visible")).to_have_text(f"{name}, in short")
    expect(page.locator("#similarity")).to_contain_text("no targets to be compared with")


def test_a_reworded_text_is_marked_and_keeps_its_official_wording(visit, saved, graded):
    page = visit(saved(graded) / "report.html")
    page.locator("#standard-list").get_by_label("Status").select_option("Reworded")
    assert listed(page, "standard") == ["s0"]
    page.get_by_text("Official wording").click()
    expect(page.get_by_text("As published")).to_be_visible()
    expect(page.locator("#methods")).to_contain_text("We reworded 1 statement")


def test_a_map_that_is_too_large_gives_way_to_smaller_ones(visit, saved, graded, monkeypatch):
    monkeypatch.setattr(page_data, "MOST_PAIRS", 3)
    page = visit(saved(graded) / "report.html")
    expect(page.locator("#similarity .empty")).to_contain_text("too large to draw")
    page.get_by_label("Showing").select_option("Math · Grade 4")
    page.locator(".plot").hover()
    expect(page.locator("figcaption b")).to_have_text(["s2", "0.90", "t2"])


def test_many_domains_are_summed_in_the_charts_without_losing_weight(visit, saved, results_of):
    rows = [{"id": f"{n}", "text": f"Text {n}", "domain": f"D{n}"} for n in range(50)]
    picks = {row["id"]: {row["id"]: 0.5} for row in rows}
    page = visit(saved(results_of(rows, rows, picks)) / "report.html")
    expect(page.locator(".paired tr").last).to_contain_text(re.compile(r"31 other domains\s+62%"))
    shares = page.locator(".flows tbody td").all_inner_texts()
    assert sum(int(share[:-1]) for share in shares if share) == 100


@pytest.mark.parametrize("text", MARKUP)
def test_users_text_stays_text(visit, saved, results_of, text):
    fields = dict.fromkeys(("id", "text", "domain", "grade", "subject", "official_text"), text)
    rows = [fields, {"id": "other", "text": "Other", "grade": "4", "context": text}]
    page = visit(saved(results_of(rows, rows, {text: {text: 1.0}}, title=text)) / "report.html")
    assert page.title() == page.locator("h1").inner_text() == f"{text} to {text}"
    page.get_by_label("Showing").select_option(index=2)
    expect(page.locator("#standard-list .wording")).to_have_text([text, text])
    expect(page.locator(".paired tbody th:visible")).to_have_text([text, text])
    expect(page.locator("img")).to_have_count(0)

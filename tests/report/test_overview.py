"""A study of several crosswalks, made by the command."""

from collections import Counter

import openpyxl
from playwright.sync_api import expect


def test_the_overview_counts_what_the_tables_hold(two_crosswalks, sheets):
    book = sheets(two_crosswalks.folder / "results/report.xlsx")
    standards = two_crosswalks.table("standards")
    cells = Counter((row["crosswalk"].replace("-", " "), row["grade"]) for row in standards)
    assert {(row["Crosswalk"], row["Grade"]): row["Standards"] for row in book["Grades"]} == cells
    likely = sum(row["status"] == "likely" for row in standards)
    assert book["Summary"]["Matches"].startswith(f"{likely} of 34 standards")
    coverage = two_crosswalks.table("coverage")
    unreached = Counter(row["crosswalk"] for row in coverage if row["status"] == "not picked")
    assert [row["Targets unreached"] for row in book["Crosswalks"]] == list(unreached.values())


def test_the_workbook_links_to_each_crosswalks_own(two_crosswalks):
    results = two_crosswalks.folder / "results"
    sheet = openpyxl.load_workbook(results / "report.xlsx")["Crosswalks"]
    links = [cell.hyperlink.target for row in sheet for cell in row if cell.hyperlink]
    linked = [results / link.replace("\\", "/") for link in links]
    assert linked == sorted(results.glob("crosswalks/*.xlsx"))
    assert len(linked) == 2


def test_a_tile_opens_its_crosswalk_at_its_grade(two_crosswalks, visit):
    page = visit(two_crosswalks.folder / "results/report.html")
    page.get_by_label("Search").fill("WEST")
    expect(page.get_by_role("status")).to_have_text("Showing 1 of 2 crosswalks.")
    page.locator(".tiles a:visible").last.click()
    expect(page.locator("h1")).to_have_text("west to naep")
    expect(page.locator("#answer h2:visible")).to_have_text("Mathematics · Grade 4, in short")
    expect(page.locator("#standard-list article")).to_have_count(8)
    page.get_by_role("link", name="All crosswalks").click()
    expect(page.locator("article")).to_have_count(2)


def test_reports_are_the_same_bytes_when_made_again(two_crosswalks, tmp_path):
    assert two_crosswalks.fresh_results(tmp_path / "again") == two_crosswalks.results()

"""What the report says, for picks that are given."""

import pytest

from standards_crosswalk.report import crosswalk_files
from standards_crosswalk.report.words import percent

NUMBER = "Number Sense, Properties, and Operations"


def statements(*rows):
    return [dict(zip(("id", "text", "domain", "grade"), row, strict=False)) for row in rows]


@pytest.fixture(scope="module")
def paper(printed_table, saved, sheets):
    return sheets(saved(printed_table) / "report.xlsx")


def test_the_papers_table_gives_the_papers_answer(paper):
    summary = paper["Summary"]
    assert summary["Matches"] == (
        "31 of 34 standards (91%) have a likely match. "
        "Of the rest, 2 are uncertain and 1 has no match that the computer could find."
    )
    assert summary["Weight"].startswith(f"67% of the matches’ weight falls in “{NUMBER}”.")
    assert "It holds 37% of the targets." in summary["Weight"]
    assert summary["Gaps"].startswith("13 of 49 targets (27%) are reached by no standard.")
    assert "similarity of wording" in summary["Caution"]


def test_the_papers_table_gives_the_papers_domains(paper):
    shares = [100 * row["Share of weight"] for row in paper["Domains"]]
    expected = [35.24, 20.25, 19.05, 15.62, 9.84, 67.49, 16.19, 8.51, 6.98, 0.83]
    assert shares == pytest.approx(expected, abs=0.005)
    into_number = (row for row in paper["Domain pairs"] if row["Target domain"] == NUMBER)
    assert sum(row["Share of weight"] for row in into_number) == pytest.approx(0.6749, abs=5e-5)


def test_the_papers_overused_and_unreached_targets_are_named(paper):
    def having(status):
        return [int(row["Target ID"]) for row in paper["Targets"] if row["Status"] == status]

    # An even share is 102 / 49 picks. These five have seven or more.
    assert having("Overused") == [6, 11, 12, 15, 29]
    assert having("Unreached") == [4, 9, 10, 16, 18, 19, 20, 30, 33, 39, 40, 45, 49]


def test_the_balance_of_picks_is_provisional(paper):
    number = next(row for row in paper["Balance"] if row["Target domain"] == NUMBER)
    assert (number["Statements"], number["Statements hit"]) == (18, 13)
    assert number["Webb’s range"] == pytest.approx(13 / 18)
    assert {row["From"] for row in paper["Balance"]} == {"Picks (provisional)"}


def test_a_twin_of_a_pick_is_no_gap(results_of, saved, sheets):
    targets = statements(("t1", "Add."), ("t2", "Add."), ("t3", "Divide."))
    book = sheets(
        saved(results_of(statements(("s", "Sum.")), targets, {"s": {"t1": 0.5}})) / "report.xlsx"
    )
    assert [row["Status"] for row in book["Targets"]] == ["Reached", "Reached", "Unreached"]
    assert book["Matches"][0]["Targets of the same wording"] == "t2"
    assert book["Balance"][0]["Statements hit"] == 2


def test_a_small_pool_makes_no_target_overused(results_of, saved, sheets):
    sources = statements(*((f"s{n}", f"Sum {n}.") for n in range(20)))
    picks = {row["id"]: {"t1": 0.4, "t2": 0.5} for row in sources}
    results = results_of(sources, statements(("t1", "Add."), ("t2", "Count.")), picks)
    assert {row["Status"] for row in sheets(saved(results) / "report.xlsx")["Targets"]} == {
        "Reached"
    }


def test_what_was_not_compared_is_counted_apart_from_the_gaps(results_of, saved, sheets):
    sources = statements(("s3", "Sum.", "", "3"), ("s9", "Prove.", "", "9"))
    targets = statements(("t3", "Add.", "", "3"), ("t4", "Divide.", "", "4"))
    book = sheets(saved(results_of(sources, targets, {"s3": {"t3": 0.5}})) / "report.xlsx")
    assert book["Summary"]["Matches"].startswith(
        "1 of 2 standards (50%) has a likely match. The other 1 could not be compared"
    )
    assert book["Summary"]["Gaps"] == (
        "Every target compared is reached. Another 1 is outside the grades and subjects compared."
    )
    assert [(row["Grade"], row["Mean R²"]) for row in book["Grades"]] == [
        ("all", 0.5),
        ("3", 0.5),
        ("9", None),
    ]


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({}, "targets of its own grade, in the same subject"),
        ({"grades": "within-2"}, "targets within 2 grades of its own"),
        ({"grades": {"3": ["3", "4"]}}, "(3 to 3 and 4; otherwise the same grade)"),
        ({"selection": {"seed": 7, "picks": 2}}, "up to 2 targets"),
        ({"selection": {"seed": 7}}, "random forest (seed 7)"),
        ({"selection": {"method": "stepwise"}}, "forward stepwise selection"),
        ({}, "embedded with words, centered on"),
        ({"embedding": {"center": False, "dimensions": 3000}}, "(3,000 dimensions) and scaled"),
    ],
)
def test_the_methods_follow_the_settings(results_of, saved, sheets, settings, words):
    results = results_of(statements(("s", "Sum.")), statements(("t", "Add.")), {}, **settings)
    assert words in sheets(saved(results) / "report.xlsx")["Summary"]["Computation"]


def test_a_private_servers_address_stays_out_of_the_report(results_of, saved, sheets):
    embedding = {"base_url": "http://127.0.0.1:1/private"}
    folder = saved(
        results_of(statements(("s", "A.")), statements(("t", "B.")), {}, embedding=embedding)
    )
    assert (
        "127.0.0.1"
        not in f"{(folder / 'report.html').read_bytes()}{sheets(folder / 'report.xlsx')}"
    )


def test_a_crosswalk_among_several_is_named_for_itself(printed_table):
    names = [name for name, _ in crosswalk_files(printed_table, alone=False)]
    assert names == ["crosswalks/east-to-west.html", "crosswalks/east-to-west.xlsx"]


@pytest.mark.parametrize(
    ("share", "text"),
    [(0, "0%"), (0.001, "<1%"), (0.125, "13%"), (0.145, "15%"), (0.999, ">99%"), (1, "100%")],
)
def test_percents_round_half_up_but_never_to_none_or_all(share, text):
    assert percent(share) == text

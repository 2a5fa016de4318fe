import shutil

import pytest
from studies import write_csv

OFFICIAL = "id,text\nA,Add whole numbers. (MP1)\nB,Check."
REVISED = OFFICIAL.replace("whole numbers", "fractions")


@pytest.fixture
def edit(tmp_path):
    def save(rows, header="id,text"):
        (tmp_path / "edits.csv").write_text(f"{header}\n{rows}", encoding="utf-8")
        return {"edits": "edits.csv"}

    return save


def test_a_rewording_replaces_the_text_and_keeps_the_official_one(read, edit):
    assert read.fields(OFFICIAL, "text official_text", **edit("A,Sums")) == [
        "Sums|Add whole numbers. (MP1)",
        "Check.|",
    ]


def test_a_revision_shows_through_its_old_rewording_until_it_is_undone(read, edit):
    settings = edit("A,Sums")
    assert read(OFFICIAL, **settings).notices == ()
    for _ in range(2):
        revised = read(REVISED, **settings)
        assert revised.standards[0].text == "Add fractions. (MP1)"
        assert "official text has changed under 1 rewording (A)" in revised.notices[0]
    assert read(OFFICIAL, **settings).standards[0].text == "Sums"


@pytest.mark.parametrize(
    "answer", [("A,Sums of parts",), ("A,Sums,Add fractions. (MP1)", "id,text,official")]
)
def test_a_new_rewording_or_the_new_official_text_settles_a_revision(read, edit, answer):
    read(OFFICIAL, **edit("A,Sums"))
    settled = read(REVISED, **edit(*answer))
    assert settled.standards[0].text.startswith("Sums")
    assert settled.notices == ()


def test_an_official_column_shows_a_revision_without_any_earlier_run(read, edit):
    settings = edit("A,Sums,Add whole numbers. (MP1)", "id,text,official")
    assert read(REVISED, **settings).standards[0].text == "Add fractions. (MP1)"


def test_adding_strip_is_no_revision(read, edit):
    read(OFFICIAL, **edit("A,Sums"))
    assert read(OFFICIAL, strip=r"\(MP1\)", **edit("A,Sums")).standards[0].text == "Sums"


def test_a_withdrawn_standard_is_noticed(read, edit):
    read(OFFICIAL, **edit("A,Sums"))
    (notice,) = read("id,text\nB,Check.", **edit("A,Sums")).notices
    assert "no longer has the standard for 1 rewording (A)" in notice


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("AA,Sums", "edits.csv, line 2: no standard has the id 'AA'; did you mean 'A'?"),
        ("A,Sums\nA,Totals", "edits.csv, line 3: 'A' is reworded twice; keep one row"),
        ("A,", "edits.csv, line 2: no text; fill it in or remove the row"),
    ],
)
def test_a_faulty_edit_is_refused(read, edit, rows, message):
    assert read.refusal(OFFICIAL, **edit(rows)) == message


def test_a_run_reports_a_revision_after_work_and_results_are_deleted(paper_study):
    study, standard = paper_study, paper_study.frameworks["ccss"][0]
    write_csv(study.folder / "resources/edits.csv", [{"id": standard["id"], "text": "Reworded."}])
    study.config["frameworks"]["ccss"]["edits"] = "resources/edits.csv"
    study.run()
    for derived in ("work", "results"):
        shutil.rmtree(study.folder / derived)
    standard["text"] = "Name the digits of a Roman numeral."

    assert study.run()["texts_embedded"] == 1
    assert f"official text has changed under 1 rewording ({standard['id']})" in study.output

import subprocess
import sys

import pyarrow.parquet as pq
import pytest
from studies import ROOT, crosswalk, refusal

COLUMNS = {
    "matches": "source_id,step,target_id,importance,similarity,r2,unique_r2",
    "standards": "source_id,domain,r2,increase,match_strength,status",
    "candidates": "source_id,rank,target_id,score,similarity",
    "domains": "side,domain,count,weight,percent,mean_r2",
    "targets": "target_id,domain,times_picked,weight",
    "coverage": "target_id,domain,times_picked,weight,source_grades,status",
    "reviewed": "source_id,target_id,relation,status",
}


def rows_where(rows, **values):
    return [row for row in rows if values.items() <= row.items()]


def test_a_study_of_several_grades_gives_every_table(graded_study):
    graded_study.run()
    files = graded_study.results()
    for name, columns in COLUMNS.items():
        assert files[f"{name}.csv"].decode().startswith(f"crosswalk,subject,grade,{columns}")
        parquet = pq.read_table(graded_study.folder / f"results/{name}.parquet")
        assert len(parquet) == len(graded_study.table(name))
    assert {"report.html", "report.xlsx", "crosswalks/east-to-naep.html"} <= files.keys()

    unmatched = rows_where(graded_study.table("standards"), grade="9-12")
    assert [(row["status"], row["r2"]) for row in unmatched] == [("empty pool", "")] * 5
    assert "5 standards had an empty pool" in graded_study.output

    grade_of = {row["id"]: row["grade"] for row in graded_study.frameworks["naep"]}
    assert all(row["grade"] == grade_of[row["target_id"]] for row in graded_study.table("matches"))


def test_totals_count_a_target_once_and_coverage_goes_by_its_own_grade(graded_study):
    graded_study.config["crosswalks"] = [{"source": "west", "target": "naep", "grades": "any"}]
    graded_study.run()
    domains = rows_where(graded_study.table("domains"), side="target")
    totals = rows_where(domains, grade="all")
    assert sum(int(row["count"]) for row in totals) == 49
    assert sum(float(row["percent"]) for row in totals) == pytest.approx(100)
    for total in totals:
        cells = [row for row in rows_where(domains, domain=total["domain"]) if row is not total]
        assert float(total["weight"]) == pytest.approx(sum(float(row["weight"]) for row in cells))

    matches = graded_study.table("matches")
    grade_of = {row["id"]: row["grade"] for row in graded_study.frameworks["naep"]}
    for row in graded_study.table("coverage"):
        picks = rows_where(matches, target_id=row["target_id"])
        assert row["grade"] == grade_of.pop(row["target_id"])
        assert row["source_grades"] == "; ".join(sorted({pick["grade"] for pick in picks}))
        assert row["status"] == ("picked" if picks else "not picked")
    assert not grade_of


def test_a_formula_is_text_in_csv_and_exact_in_parquet(paper_study):
    paper_study.frameworks["ccss"][0] |= {"id": "=SUM(A1)"}
    paper_study.run()
    assert "'=SUM(A1)" in [row["source_id"] for row in paper_study.table("standards")]
    exact = pq.read_table(paper_study.folder / "results/standards.parquet")
    assert "=SUM(A1)" in exact["source_id"].to_pylist()


def test_plain_snakemake_does_what_the_command_does(graded_study, tmp_path):
    command = [sys.executable, "-m", "snakemake", "-s", ROOT / "Snakefile", "--cores", "all"]
    subprocess.run(command, cwd=graded_study.save(), check=True)
    graded_study.frameworks["west"][0]["text"] += " Explain why."
    subprocess.run(command, cwd=graded_study.save(), check=True)
    assert graded_study.results() == graded_study.fresh_results(tmp_path / "fresh")


def test_options_after_two_dashes_go_to_snakemake(paper_study, server):
    said = crosswalk("run", paper_study.save(), "--", "--dry-run")
    assert "rule select" in said.stdout + said.stderr
    assert server.requests == []


def test_a_dry_run_foretells_the_run_and_sends_nothing(paper_study, server):
    paper_study.run()
    server.take_texts()
    paper_study.frameworks["ccss"][0]["text"] = "Count to 20."
    forecast = " ".join(crosswalk("run", paper_study.save(), "--dry-run").stdout.split())
    assert f"Texts to embed: 1 (about 3 tokens, sent to {server.url}" in forecast
    assert "Standards to select: at most 1 " in forecast
    assert server.requests == []


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda study: study.config["frameworks"]["naep"].update(file="gone.csv"), "gone.csv"),
        (lambda study: [row.pop("text") for row in study.frameworks["naep"]], "text"),
        (lambda study: study.frameworks["naep"][2].update(text=" "), "line 4"),
        (lambda study: study.frameworks["naep"][2].update(text="add " * 26_000), "100,000"),
        (lambda study: study.config.update(selektion={}), "did you mean 'selection'"),
    ],
)
def test_bad_input_is_refused_before_anything_is_paid_for(paper_study, server, spoil, message):
    spoil(paper_study)
    assert message in refusal("run", paper_study.save())
    assert server.requests == []
    assert not (paper_study.folder / "results").exists()


def test_a_model_that_cannot_be_downloaded_is_one_line(paper_study, tmp_path, monkeypatch):
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path / "no models"))
    del paper_study.config["embedding"]
    assert "embedding.model: cannot load" in refusal("run", paper_study.save())


def test_a_jobs_failure_is_one_line_and_the_key_is_nowhere(paper_study, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-mistyped")
    assert "the key was refused" in refusal("run", paper_study.save())
    files = (path for path in paper_study.folder.rglob("*") if path.is_file())
    assert not [path for path in files if b"mistyped" in path.read_bytes()]


def test_init_never_overwrites_a_study(paper_study):
    assert "already a study" in refusal("init", paper_study.save())

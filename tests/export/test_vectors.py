import csv
import shutil
import subprocess

import numpy as np
import pytest
from studies import crosswalk, read_csv, refusal

import standards_crosswalk as sc
from standards_crosswalk.export import vectors

R_SCRIPT = """
vectors <- read.csv("vectors.csv", header = FALSE)
ids <- read.csv("vectors-ids.csv", colClasses = "character")
picks <- read.csv("../results/matches.csv", colClasses = "character")
names(vectors) <- paste(ids$side, ids$id)
for (row in seq_len(nrow(picks))) {
  y <- vectors[[paste("source", picks$source_id[row])]]
  entered <- picks$target_id[(row - as.integer(picks$step[row]) + 1):row]
  x <- as.matrix(vectors[paste("target", entered)])
  cat(sprintf("%.12f\n", summary(lm(y ~ 0 + x))$r.squared))
}
ours <- as.matrix(read.csv("vectors-correlations.csv", row.names = 1))
cat(max(abs(ours - cor(vectors[ids$side == "source"], vectors[ids$side == "target"]))))
"""


def test_r_finds_our_r2_and_our_correlations(paper_study, program):
    paper_study.run()
    out = paper_study.folder / "for R"
    crosswalk("export", paper_study.folder, "--format", "vectors", "--out", out)
    (out / "check.R").write_text(R_SCRIPT)
    printed = subprocess.check_output([program("Rscript"), "check.R"], cwd=out, text=True)
    *r2, worst_correlation = map(float, printed.split())
    assert len(r2) == 34 * 3
    assert r2 == pytest.approx([float(row["r2"]) for row in paper_study.table("matches")], abs=1e-7)
    assert worst_correlation < 1e-6


def test_a_column_is_a_text_and_a_row_a_dimension(results_of, server, tmp_path):
    results = results_of()
    server.take_texts()
    files = sc.export_results(results, "vectors", tmp_path / "x.csv", cache=tmp_path / "cache")
    assert [path.name for path in files] == ["x.csv", "x-ids.csv", "x-correlations.csv"]
    matrix = np.loadtxt(files[0], delimiter=",")
    assert matrix.shape == (server.dimensions, 34 + 49)
    assert np.linalg.norm(matrix, axis=0) == pytest.approx(1)
    assert [row["side"] for row in read_csv(files[1])] == ["source"] * 34 + ["target"] * 49
    assert server.take_texts() == []


def test_each_crosswalk_gets_a_folder_of_what_it_compared(graded_study, tmp_path):
    graded_study.run()
    crosswalk("export", graded_study.folder, "--format", "vectors", "--out", tmp_path / "r")
    for name in ("east-to-naep", "west-to-naep"):
        compared = [
            row["source_id"]
            for row in graded_study.table("standards")
            if row["crosswalk"] == name and row["status"] != "empty pool"
        ]
        correlations = read_csv(tmp_path / "r" / name / "vectors-correlations.csv")
        assert [row["source_id"] for row in correlations] == compared
        assert len(correlations[0]) == 1 + 49  # Across grades too, not only within pools.

    shutil.rmtree(graded_study.folder / "cache")
    line = refusal("export", graded_study.folder, "--format", "vectors", "--out", tmp_path / "s")
    assert "does not hold the vectors that the results were made from" in line
    assert not (tmp_path / "s").exists()


def test_vectors_embedded_after_the_run_are_not_passed_off_as_its_own(results_of, tmp_path):
    earlier = results_of()
    shutil.rmtree(tmp_path / "cache")
    results_of()  # The server never gives quite the same vector twice.
    with pytest.raises(sc.CrosswalkError, match="does not hold the vectors"):
        sc.export_results(earlier, "vectors", tmp_path / "r", cache=tmp_path / "cache")


def test_no_cell_of_the_labelled_files_is_a_formula(results_of, awkward, tmp_path):
    results = results_of(awkward, awkward)
    _, ids, correlations = sc.export_results(results, "vectors", tmp_path, cache=tmp_path / "cache")
    assert {"'=1+1", "é/数学#1"} <= {row["id"] for row in read_csv(ids)}
    assert "'=SUM(A1) of whole numbers and decimals" in {row["text"] for row in read_csv(ids)}
    header, *rows = csv.reader(correlations.read_text("utf-8").splitlines())
    assert header[1:] == [row[0] for row in rows]
    assert "'=1+1" in header
    assert [row[place] for place, row in enumerate(rows, start=1)] == ["1.000000"] * 5


def test_a_matrix_over_the_limit_is_refused(results_of, tmp_path, monkeypatch):
    monkeypatch.setattr(vectors, "MAX_PAIRS", 34 * 49 - 1)
    with pytest.raises(sc.CrosswalkError, match="1,666 correlations are over the limit of 1,665"):
        sc.export_results(results_of(), "vectors", tmp_path / "r", cache=tmp_path / "cache")

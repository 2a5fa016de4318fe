import os

import pytest
from studies import crosswalk, paper_frameworks, refusal, write_csv

import standards_crosswalk as sc


def test_several_crosswalks_give_the_same_bytes_every_time(graded_study, tmp_path):
    graded_study.run()
    for format in ("case", "sssom"):
        command = ["export", graded_study.folder, "--format", format, "--out", tmp_path / "out"]
        exports = set()
        for seed in "12":
            crosswalk(*command, env=os.environ | {"PYTHONHASHSEED": seed})
            exports.add((tmp_path / "out").read_text("utf-8"))
        (text,) = exports
        assert "4.OA.A.1" in text  # One of east's,
        assert "4.G.A.1" in text  # and one of west's.

    crosswalk(*command, "--crosswalk", "west-to-naep")
    assert "east-to-naep" not in (tmp_path / "out").read_text("utf-8")
    assert "did you mean 'west-to-naep'?" in refusal(*command, "--crosswalk", "west-naep")


def test_inputs_are_never_replaced_and_changed_ones_never_exported(paper_study, tmp_path):
    write_csv(tmp_path / "unused.csv", paper_frameworks()["naep"][:2])
    paper_study.config["frameworks"]["unused"] = {"file": str(tmp_path / "unused.csv")}
    paper_study.run()
    folder = paper_study.folder
    (folder / "resources/links.csv").write_text("source_id,target_id\n")
    command = ["export", folder, "--format", "sssom", "--out"]
    for path in (
        tmp_path / "unused.csv",
        folder / "logs/../resources/links.csv",
        folder / "config/config.yaml",
        folder / "cache/format.json",
        folder / "results/provenance.json",
    ):
        before = path.read_bytes()
        assert refusal(*command, path).endswith("one of a study's inputs; write somewhere else")
        assert path.read_bytes() == before

    paper_study.frameworks["ccss"][0]["text"] += " Explain."
    paper_study.save()
    assert refusal(*command, tmp_path / "out").endswith("run 'crosswalk run' first")
    assert not (tmp_path / "out").exists()


def test_a_file_beside_the_named_one_is_guarded_too(results_of, tmp_path):
    write_csv(tmp_path / "x-ids.csv", paper_frameworks()["ccss"])
    results = results_of("x-ids.csv")
    with pytest.raises(sc.CrosswalkError, match=r"x-ids\.csv: this is one of a study's inputs"):
        sc.export_results(results, "vectors", tmp_path / "x.csv", cache=tmp_path / "cache")
    assert not (tmp_path / "x.csv").exists()


def test_a_failed_export_leaves_the_earlier_one(results_of, tmp_path):
    results, out = results_of(), tmp_path / "exports/out.json"
    sc.export_results(results, "case", out)
    before = out.read_bytes()
    with pytest.raises(sc.CrosswalkError, match="the panel has confirmed nothing yet"):
        sc.export_results(results, "case", out, confirmed_only=True)
    assert [path.read_bytes() for path in out.parent.iterdir()] == [before]


@pytest.mark.parametrize(
    ("format", "options", "message"),
    [
        ("ssom", {}, "did you mean 'sssom'"),
        ("sssom", {"license": "CC BY"}, "the license 'CC BY' is not an address"),
        ("case", {"base_uri": "example.org"}, "the base URI 'example.org' is not an address"),
    ],
)
def test_a_mistyped_option_is_named(results_of, tmp_path, format, options, message):
    with pytest.raises(sc.CrosswalkError, match=message):
        sc.export_results(results_of(), format, tmp_path / "out", **options)

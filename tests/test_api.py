import subprocess
import sys

import pandas as pd
import pyarrow as pa
import pytest
from studies import ROOT, Study, many_grades, paper_frameworks, read_csv, write_csv

import standards_crosswalk as sc


@pytest.fixture
def settings(tmp_path, server):
    return {
        "embedding": {"provider": "openai", "model": "words", "base_url": server.url},
        "selection": {"method": "stepwise"},
        "folder": tmp_path,
    }


@pytest.mark.parametrize("method", ["stepwise", "forest"])
def test_it_saves_the_very_files_of_the_workflow(tmp_path, server, method):
    east, _, naep = many_grades().values()
    study = Study(tmp_path / "study", server, {"east": east[:9], "naep": naep})
    study.config["selection"] = {"method": method, "picks": 2}
    study.config["crosswalks"][0]["grades"] = {3: [3, 4]}
    study.run()
    server.take_texts()

    notebook = study.save(tmp_path / "notebook")  # It shares the vectors, but not the picks.
    results = sc.crosswalk(
        "resources/east.csv",
        "resources/naep.csv",
        names=("east", "naep"),
        grades={3: [3, 4]},
        embedding=study.config["embedding"] | {"cache": study.folder / "cache"},
        selection=study.config["selection"],
        folder=notebook,
    )
    assert sc.save_results(results, notebook / "results") == notebook / "results/report.html"
    assert study.results(notebook) == study.results()
    assert server.take_texts() == []


def test_every_kind_of_table_gives_the_same_results(settings, server):
    files = [ROOT / f"resources/{name}-math-4.csv" for name in ("ccss", "naep")]
    expected = sc.crosswalk(*files, **settings).tables
    server.take_texts()
    for read in (
        str,
        read_csv,
        lambda file: {"file": file},
        lambda file: iter(read_csv(file)),
        lambda file: pa.Table.from_pylist(read_csv(file)),
        pd.read_csv,  # Which makes numbers of the grades, and of NAEP's ids.
        lambda file: pd.read_csv(file, index_col="id"),
        lambda file: pd.read_csv(file).convert_dtypes().sample(frac=1, random_state=0),
    ):
        assert sc.crosswalk(*map(read, files), **settings).tables == expected
    assert server.take_texts() == []


def test_pandas_gaps_and_mixed_columns_are_read_as_typed(settings):
    source = pd.DataFrame({"id": [1, "1a"], "text": ["Add.", "Count."], "grade": [4, None]})
    with pytest.warns(UserWarning, match="source: .* no grade"):
        statements = sc.crosswalk(source, paper_frameworks()["naep"], **settings).rows("statements")
    assert [(row["id"], row["grade"]) for row in statements[:2]] == [("1", "4"), ("1a", "any")]


def test_an_edit_embeds_one_text_and_selects_for_one_standard(settings, server, tmp_path):
    ccss, naep = paper_frameworks().values()
    sc.crosswalk(ccss, naep, **settings)
    server.take_texts()
    memos = set(tmp_path.glob("work/memos/*/*"))
    ccss[0]["text"] = "Tell time to the minute."
    sc.crosswalk(ccss, naep, **settings)
    assert server.take_texts() == ["Tell time to the minute."]
    assert len(set(tmp_path.glob("work/memos/*/*")) - memos) == 1


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"selection": {"pick": 2}}, "^selection: unknown key 'pick'; did you mean 'picks'"),
        ({"source": 7}, "^source: int is not a table"),
        ({"source": ["Add."]}, "^source: each row must map column names"),
        ({"source": []}, "^source: no standards"),
        ({"source": {"text": ["Add."]}}, "^source: a dictionary holds a framework's settings"),
        ({"source": "absent.csv"}, "^absent.csv: "),
        ({"names": ("a", "a")}, "^names: "),
        ({"names": "ab"}, "^names: "),
    ],
)
def test_bad_input_is_one_line_and_costs_nothing(settings, server, change, message):
    tables = dict(zip(("source", "target"), paper_frameworks().values(), strict=True))
    with pytest.raises(sc.CrosswalkError, match=message):
        sc.crosswalk(**tables | settings | change)
    assert server.take_texts() == []


def test_saving_replaces_earlier_results_but_no_file_of_the_users(settings, tmp_path):
    ccss, naep = paper_frameworks().values()
    write_csv(tmp_path / "standards.csv", ccss)
    results = sc.crosswalk(ccss, naep, **settings)
    with pytest.raises(sc.CrosswalkError, match=r"standards\.csv: this file would be replaced"):
        sc.save_results(results, tmp_path)
    assert read_csv(tmp_path / "standards.csv") == ccss

    sc.save_results(sc.crosswalk(ccss[:3], naep, **settings), tmp_path / "out")
    sc.save_results(results, tmp_path / "out")
    saved = sc.read_results(tmp_path / "out")
    assert saved["matches"] == results["matches"]
    with pytest.raises(sc.CrosswalkError, match="copy that folder instead"):
        sc.save_results(saved, tmp_path / "again")


def test_importing_the_package_loads_no_library_until_a_name_is_used():
    code = (
        "import sys, standards_crosswalk as sc; heavy = {'pyarrow', 'torch', 'snakemake'};"
        "print(heavy & set(sys.modules)); [getattr(sc, name) for name in dir(sc)];"
        "print(heavy & set(sys.modules))"
    )
    printed = subprocess.check_output([sys.executable, "-c", code], text=True)
    assert printed.splitlines() == ["set()", "{'pyarrow'}"]

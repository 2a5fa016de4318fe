import subprocess
import sys

import pytest
from studies import crosswalk, refusal

from standards_crosswalk.config import FrameworkSettings


@pytest.fixture
def folder(tmp_path):
    rows = "Nr;Wortlaut;Art\n3;Café sums: (MP1);a\n3a;Join.;a\n4;-2 + 2;b\n5;Draw.;c\n6;Fold.;b\n"
    (tmp_path / "s.csv").write_text(rows, encoding="cp1252")
    (tmp_path / "edits.csv").write_text("id,text\n6,Crease.\n", encoding="utf-8")
    return tmp_path


def test_the_flags_shape_the_table_and_the_reading_goes_to_stderr(folder):
    flags = (
        r"--encoding cp1252 --column id=Nr --column text=Wortlaut --where Art=a --where Art=b "
        r"--strip \(MP1\) --grade 04 --subject math --level standard --edits edits.csv"
    )
    done = crosswalk("read", "s.csv", *flags.split(), cwd=folder)
    assert done.stdout.splitlines() == [
        "id,text,domain,grade,subject,context",
        "3,Café sums: Join.,,4,Mathematics,",
        "4,'-2 + 2,,4,Mathematics,",
        "6,Crease.,,4,Mathematics,",
    ]
    assert "s.csv: by grade: 4 (3)" in done.stderr
    assert sorted(path.name for path in folder.iterdir()) == ["edits.csv", "s.csv"]


def test_every_setting_has_a_flag():
    flags = {f"--{name}".replace("columns", "column") for name in FrameworkSettings.model_fields}
    assert flags - set(crosswalk("read", "--help").stdout.split()) == {"--file"}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["gone.csv"], "error: gone.csv: no such file; check its name and folder"),
        (
            ["s.csv", "--column", "txt=A"],
            "error: --column: unknown field 'txt'; did you mean 'text'?",
        ),
        (["s.csv", "--strip", "("], "error: --strip: not a regular expression"),
        (["edits.csv", "--sheet", "A"], "error: edits.csv: only a workbook has sheets"),
    ],
)
def test_bad_input_is_one_line_and_status_2(folder, arguments, message):
    assert refusal("read", *arguments, cwd=folder).startswith(message)


def test_reading_csv_imports_no_heavy_library(folder):
    script = "import sys; from standards_crosswalk.cli import main; main(); print(*sys.modules)"
    command = [sys.executable, "-c", script, "read", "edits.csv"]
    words = subprocess.run(command, cwd=folder, capture_output=True, text=True).stdout.split()
    assert "6,Crease.,,,," in words
    assert not {"openpyxl", "numpy", "pyarrow", "snakemake"}.intersection(words)


def test_init_takes_a_package_and_a_workbook_to_a_study(shared, tmp_path):
    files = shared / "files"
    pair = (
        "--source",
        files / "case_florida_best_ela.json",
        "--target",
        files / "opensalt_ccss_ela.xlsx",
    )
    printed = crosswalk("init", tmp_path / "study", *pair).stdout
    assert "335 standards in English Language Arts" in printed
    assert "sheets read: CF Item" in printed

"""After any fault, the next plain run gives the right results."""

import os
import signal
import sqlite3
import subprocess
import threading
import time
from contextlib import closing, suppress
from pathlib import Path

import pytest
from studies import COMMAND, Study, crosswalk, paper_frameworks, refusal

from standards_crosswalk.cli import main

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs process groups and limits")


def start(study):
    return subprocess.Popen(
        [*COMMAND, "run", study.save()], stderr=subprocess.PIPE, text=True, start_new_session=True
    )


def wait_for(run, study, pattern):
    """Wait until the run makes a new file."""
    before = set(study.folder.glob(pattern))
    while run.poll() is None:
        with suppress(FileNotFoundError):
            if set(study.folder.glob(pattern)) - before:
                return
        time.sleep(0.01)
    pytest.fail(f"the run ended before it made {pattern}")


@posix_only
def test_kills_at_each_stage_leave_earlier_results_whole(paper_study, server, tmp_path):
    paper_study.run()
    earlier = paper_study.results()
    paper_study.frameworks["naep"][0]["text"] += " Explain why."
    for stage, kill in [
        ("work/runs/*/plan.json", os.killpg),
        ("work/runs/*/vectors.npy", os.kill),  # Its jobs outlive it.
        ("work/memos/*/*.json", os.killpg),
        ("work/merge/*.zip", os.killpg),
    ]:
        with start(paper_study) as run:
            wait_for(run, paper_study, stage)
            kill(run.pid, signal.SIGKILL)
        assert paper_study.results() == earlier
    paper_study.run()
    assert paper_study.results() == paper_study.fresh_results(tmp_path / "fresh")
    sent = server.take_texts()
    assert len(sent) == len(set(sent))


@posix_only
def test_ctrl_c_is_one_line(paper_study, tmp_path):
    with start(paper_study) as run:
        wait_for(run, paper_study, "work/runs/*/vectors.npy")
        os.killpg(run.pid, signal.SIGINT)
        assert run.stderr.read() == "interrupted; finished work is kept\n"
    assert run.returncode == 130
    paper_study.run()
    assert paper_study.results() == paper_study.fresh_results(tmp_path / "fresh")


@posix_only
def test_running_out_of_room_is_one_line(paper_study, tmp_path):
    import resource

    paper_study.run()
    earlier = paper_study.results()
    paper_study.frameworks["ccss"].pop()

    def limit_file_size():
        resource.setrlimit(resource.RLIMIT_FSIZE, (60_000, 60_000))

    message = refusal("run", paper_study.save(), preexec_fn=limit_file_size)
    assert "disk has room" in message or "File too large" in message
    assert paper_study.results() == earlier
    paper_study.run()
    assert paper_study.results() == paper_study.fresh_results(tmp_path / "fresh")


def test_truncated_work_and_result_files_are_made_again(paper_study):
    paper_study.run()
    right = paper_study.results()
    for folder in ("work", "results", "logs"):
        for path in (paper_study.folder / folder).rglob("*.*"):
            os.truncate(path, path.stat().st_size // 2)
    assert paper_study.run()["standards_selected"] == 34
    assert paper_study.results() == right


def test_a_damaged_vector_is_embedded_again(paper_study, server, tmp_path):
    paper_study.run()
    server.take_texts()
    with closing(sqlite3.connect(paper_study.folder / "cache/vectors/cache.db")) as cache, cache:
        cache.execute("UPDATE Cache SET value = zeroblob(length(value)) WHERE rowid = 9")
    paper_study.frameworks["ccss"][0]["id"] += "-new"
    paper_study.run()
    assert len(server.take_texts()) == 1
    assert paper_study.results() == paper_study.fresh_results(tmp_path / "fresh")


def test_a_second_run_is_refused_and_an_edit_meanwhile_waits_for_the_next(paper_study, server):
    embedding, resume = threading.Event(), threading.Event()
    server.script = [lambda: embedding.set() or resume.wait(120)]
    with start(paper_study) as run:
        assert embedding.wait(120)
        paper_study.frameworks["ccss"].pop()
        try:
            assert "already running" in refusal("run", paper_study.save())
        finally:
            resume.set()
    assert run.returncode == 0
    assert len(paper_study.table("standards")) == 34
    paper_study.run()
    assert len(paper_study.table("standards")) == 33


def test_two_studies_at_once_embed_each_text_once(tmp_path, server):
    studies = [Study(tmp_path / name, server, paper_frameworks()) for name in "ab"]
    for study in studies:
        study.config["embedding"]["cache"] = "../cache"
    server.script = [lambda: time.sleep(2)]
    for run in [start(study) for study in studies]:
        assert (run.communicate()[1], run.returncode) == ("", 0)
    sent = server.take_texts()
    assert len(sent) == len(set(sent))
    assert studies[0].results() == studies[1].results()


def test_a_workbook_open_in_excel_is_one_line_and_loses_no_work(paper_study, monkeypatch, capsys):
    paper_study.run()
    right = paper_study.results()
    for name in ("report.xlsx", "matches.csv"):
        (paper_study.folder / "results" / name).write_text("an earlier result")
    earlier, replace = paper_study.results(), Path.replace

    def replace_as_windows_does(path, destination):
        if destination.name == "report.xlsx":
            raise PermissionError(13, "Access is denied", str(path), None, str(destination))
        return replace(path, destination)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", replace_as_windows_does)
        assert main(["run", str(paper_study.folder)]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert "report.xlsx: cannot be replaced; close it in Excel" in line
    assert paper_study.results() == earlier
    assert "selected for 0 standards" in crosswalk("run", paper_study.folder).stdout
    assert paper_study.results() == right

import csv
import errno
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from review.simulated import resave_in_libreoffice
from studies import COMMAND

from standards_crosswalk.errors import CrosswalkError
from standards_crosswalk.frameworks.standard import normalize
from standards_crosswalk.review import store
from standards_crosswalk.review.catalog import Statement
from standards_crosswalk.review.decisions import (
    read_decision_file,
    read_decisions,
    text_hash,
    unplaced_notices,
)

SAMPLES = Path(__file__).with_name("format-1")
FIRST, SECOND = (f"source_id,target_id,relation\n{row},overlap" for row in ("S1,T1", "S2,T2"))
KILLED_AT_A_WRITE = """
import itertools, os, sys
from standards_crosswalk.cli import main

writes = itertools.count(1)
os.fsync = lambda _: next(writes) == int(sys.argv[1]) and os._exit(137)
main(sys.argv[2:])
"""


def test_a_stored_decisions_file_of_format_1_opens(bench):
    bench.decisions_file.parent.mkdir()
    shutil.copy(SAMPLES / "decisions.csv", bench.decisions_file)
    bench.revise("S2", text="Tell time to the minute.")
    bench.revise("T4")
    reviewed = bench.reviewed("relation", "status", "source_change")
    assert reviewed["S1 T1"] == "narrower, adjudicated, "
    assert reviewed["S2 T2"] == "overlap, stale, Tell time to the [-hour.-] {+minute.+}"
    assert reviewed["S3"] == "nothing matches, agreed, "


def test_a_stored_packet_of_format_1_opens(bench):
    bench.take(SAMPLES / "packet.xlsx")
    reviewed = bench.reviewed("panelists", "status")
    assert reviewed["S1 T1"] == "a: narrower, agreed"
    assert reviewed["S1 T2"] == "a: not a match, agreed"
    assert reviewed["S3"] == "a: nothing matches, agreed"


@settings(max_examples=25)
@given(
    st.text(st.sampled_from("=+-@'\",;|\\\ufeff\x01é😀 a0"), min_size=1).map(normalize).filter(bool)
)
def test_whatever_is_stored_is_read_back(tmp_path_factory, text):
    sample = read_decision_file(SAMPLES / "decisions.csv")[0]
    source = Statement(text, "any", "3-5", text, False, text_hash(text), text)
    decision = sample._replace(comment=text, file=text, source_id=text, source_text=text)
    decision = decision._replace(source_key=source.key, source_hash=source.hash)
    study = tmp_path_factory.mktemp("study")
    with store.open_store(study) as held:
        held.append([decision, decision])
    assert read_decisions(study) == [decision, decision]


def test_ids_and_grades_that_a_spreadsheet_rewrites_are_not_lost(bench, program):
    bench.add("state", "4.10", "Prove √2 irrational.", "9-12")
    bench.add("state", "4.1", "Factor.", "9-12")
    bench.add("test", "007", "Write proofs.", "9-12")
    bench.links("source_id,target_id\n4.10,007")
    before = bench.decisions()
    resave_in_libreoffice(
        program("soffice"), bench.decisions_file, "csv:Text - txt - csv (StarCalc):59,34,76"
    )
    assert ";4.1;7;" in bench.decisions_file.read_text(encoding="utf-8")
    assert bench.decisions() == before
    bench.links(FIRST)
    assert bench.reviewed("status") == {"S1 T1": "agreed", "4.10 007": "agreed"}


def test_a_sorted_file_with_a_new_column_is_kept_and_added_to(bench):
    bench.links(FIRST)
    bench.links(FIRST.replace("overlap", "broader"))
    with bench.decisions_file.open(encoding="utf-8-sig", newline="") as file:
        header, *rows = csv.reader(file)
    with bench.decisions_file.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([["mine", *header], *(["note", *row] for row in rows[::-1])])
    edited = bench.decisions_file.read_bytes()
    bench.links(SECOND)
    assert bench.reviewed("relation") == {"S1 T1": "broader", "S2 T2": "overlap"}
    assert [path.read_bytes() for path in bench.folder.glob("review/replaced/*")] == [edited]


@pytest.mark.parametrize("mishap", ["deleted", "older copy", "cut short", "emptied"])
def test_restore_undoes_a_mishap(bench, mishap):
    bench.links(FIRST)
    older = bench.decisions_file.read_bytes()
    bench.links(SECOND)
    whole = bench.decisions_file.read_bytes()
    bench.decisions_file.unlink()
    if mishap != "deleted":
        left = {"older copy": older, "cut short": whole[:-150], "emptied": b""}
        bench.decisions_file.write_bytes(left[mishap])
    bench.command("restore", bench.folder)
    assert bench.decisions_file.read_bytes() == whole
    assert bench.command("restore", bench.folder) == "0 decisions restored\n"


def test_lost_rows_are_noticed(bench):
    bench.links(FIRST)
    bench.decisions_file.unlink()
    assert "lacks 1 decision that review/backup/ has" in bench.links(SECOND)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (b"\n1,", b"\n2,", "line 2: this release does not read format 2"),
        (b"overlap", b"overlop", "line 2: unknown relation 'overlop'"),
        (b"false]", b"", "line 2: source_key cannot be"),
    ],
)
def test_a_file_that_cannot_be_read_is_not_added_to(bench, old, new, message):
    bench.links(FIRST)
    edited = bench.decisions_file.read_bytes().replace(old, new)
    bench.decisions_file.write_bytes(edited)
    assert message in bench.links(SECOND, status=2)
    assert bench.decisions_file.read_bytes() == edited


def test_restore_leaves_a_later_releases_file_alone(bench):
    bench.links(FIRST)
    bench.decisions_file.write_bytes(bench.decisions_file.read_bytes().replace(b"\n1,", b"\n2,"))
    assert "upgrade" in bench.command("restore", bench.folder, status=2)
    with pytest.raises(CrosswalkError, match="format 2"):
        bench.decisions()


def test_a_full_disk_loses_nothing(bench, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    bench.links(FIRST)
    before = bench.decisions_file.read_bytes()
    monkeypatch.setattr(os, "fsync", full)
    assert "decisions.csv: No space left" in bench.links(SECOND, status=2)
    assert bench.decisions_file.read_bytes() == before


def test_the_file_never_grows_past_what_can_be_read(bench, monkeypatch):
    bench.links(FIRST)
    monkeypatch.setattr(store, "MAX_BYTES", bench.decisions_file.stat().st_size)
    assert "over the limit" in bench.links(SECOND, status=2)


@pytest.mark.parametrize(("write", "kept"), [(1, 1), (2, 3)])
def test_an_import_that_dies_is_whole_or_absent_and_can_be_repeated(bench, write, kept):
    bench.links(FIRST)
    file = bench.export("a").fill("S2 T2", "overlap").fill("S3 T3", "overlap").send()
    arguments = [str(write), "review", "import", file, "--study", bench.folder]
    assert subprocess.run([sys.executable, "-c", KILLED_AT_A_WRITE, *arguments]).returncode == 137
    assert len(bench.decisions()) == kept
    bench.take(file)
    bench.decisions_file.unlink()
    assert bench.command("restore", bench.folder) == "3 decisions restored\n"


def test_an_import_waits_for_another_and_keeps_its_decisions(bench):
    bench.links(FIRST)
    file = bench.export("a").fill("S2 T2", "overlap").send()
    with store.open_store(bench.folder) as held:
        rival = subprocess.Popen([*COMMAND, "review", "import", file, "--study", bench.folder])
        with pytest.raises(subprocess.TimeoutExpired):
            rival.wait(4)
        held.append([held.decisions[0]._replace(panelist="b", time=held.next_time())])
    assert rival.wait() == 0
    assert [each.panelist for each in bench.decisions()] == ["team", "b", "a"]


def test_a_correction_wins_even_if_the_clock_has_gone_back(bench):
    bench.links(FIRST)
    year = bench.decisions()[0].time[:4].encode()
    bench.decisions_file.write_bytes(
        bench.decisions_file.read_bytes().replace(b"1," + year, b"1,2999")
    )
    bench.links(FIRST.replace("overlap", "broader"))
    assert bench.reviewed("relation") == {"S1 T1": "broader"}


def test_decisions_on_a_crosswalk_that_is_gone_are_pointed_out(bench):
    bench.links(FIRST)
    assert unplaced_notices(bench.decisions(), ["state-to-test"]) == []
    assert "1 decision on state-to-test" in unplaced_notices(bench.decisions(), ["other"])[0]

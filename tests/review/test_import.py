import re
import zipfile

import pytest
from review.simulated import Sheet, resave_in_libreoffice


def saved_at(path, time):
    """Return a copy of a workbook that says it was saved at this time."""
    copy = path.with_stem(f"{path.stem} {time[:4]}")
    with zipfile.ZipFile(path) as old, zipfile.ZipFile(copy, "w") as new:
        for name in old.namelist():
            new.writestr(
                name, re.sub(rb"(:modified [^>]*>)[^<]+", rb"\g<1>" + time.encode(), old.read(name))
            )
    return copy


def test_three_cells_make_a_decision_and_a_blank_makes_none(bench):
    bench.take(bench.export("a").fill("S1 T1", " Equivalent\xa0").append("s2", "t5", "NOT A MATCH"))
    assert bench.reviewed() == {"S1 T1": "equivalent, agreed", "S2 T5": "not a match, agreed"}
    assert len(bench.decisions()) == 2


@pytest.mark.parametrize("mark", ["done: the rest are not matches", "Done", "x", True])
def test_done_turns_down_the_rest_of_that_standard(bench, mark):
    bench.take(bench.export("a").fill("S1 T2", "broader").fill("S1", done=mark))
    assert bench.reviewed("relation") == {
        "S1 T1": "not a match",
        "S1 T2": "broader",
        "S1 T3": "not a match",
    }


def test_other_targets_can_be_written_in(bench):
    bench.take(bench.export("a").fill("S1", "overlap", target="t4; T5", comment="-both, é"))
    assert bench.reviewed("comments") == {"S1 T4": "a: -both, é", "S1 T5": "a: -both, é"}


def test_not_a_match_may_be_filled_down_every_row(bench):
    packet = bench.export("a")
    for row in packet.rows():
        row["Relation"].value = "not a match"
    bench.take(packet)
    assert list(bench.reviewed("relation").values()) == ["not a match"] * 9
    assert bench.export("a") is None


def test_a_packet_may_be_sorted_filtered_and_rearranged(bench):
    packet = bench.export("a").fill("S1 T1", "narrower", done="done").fill("S3 T3", "overlap")
    rows = list(packet.sheet.values)
    packet.sheet.delete_rows(1, len(rows))
    for row in [("My copy",), rows[0], *rows[:0:-1]]:
        if row[2:3] != ("T2",):
            packet.sheet.append(["", *reversed(row)])
    packet.sheet.row_dimensions[4].hidden = True
    packet.sheet.title = "Mine"
    bench.take(packet)
    assert bench.reviewed("relation") == {
        "S1 T1": "narrower",
        "S1 T2": "not a match",
        "S1 T3": "not a match",
        "S3 T3": "overlap",
    }


def test_a_packet_saved_by_libreoffice_is_read(bench, program):
    bench.revise("T1", id="4.10")
    bench.revise("S1", id="3-5")
    packet = bench.export("a").fill("3-5 4.10", "narrower", comment="½ × 2")
    packet.fill("S2", done="nothing matches")
    bench.take(resave_in_libreoffice(program("soffice"), packet.send(), "xlsx"))
    reviewed = bench.reviewed("relation", "comments")
    assert (reviewed["3-5 4.10"], reviewed["S2"]) == ("narrower, a: ½ × 2", "nothing matches, ")


def test_a_packet_sent_twice_adds_nothing(bench):
    packet = bench.export("a").fill("S1 T1", "overlap", done="done")
    first = packet.send()
    bench.take(first)
    before = bench.decisions_file.read_bytes()
    assert bench.take(first, packet).count("nothing new") == 2
    assert bench.decisions_file.read_bytes() == before


def test_a_correction_is_appended_and_the_first_copy_does_not_undo_it(bench):
    packet = bench.export("a").fill("S1 T1", "overlap").fill("S2 T2", "overlap")
    first = packet.send()
    bench.take(first)
    before = bench.decisions_file.read_bytes()
    assert "1 decision added (1 in place of earlier ones)" in bench.take(
        packet.fill("S1 T1", "narrower")
    )
    assert "A later copy changed S1 to T1" in bench.take(first)
    assert bench.reviewed("relation") == {"S1 T1": "narrower", "S2 T2": "overlap"}
    assert bench.decisions_file.read_bytes().startswith(before)


@pytest.mark.parametrize("together", [True, False])
def test_the_copy_saved_last_wins_in_whatever_order_they_arrive(bench, together):
    packet = bench.export("a").fill("S1 T1", "overlap").fill("S2 T2", "broader")
    old = saved_at(packet.send(), "2020-01-01T00:00:00Z")
    new = packet.fill("S1 T1", "narrower").fill("S2 T2").send()
    for files in [[new, old]] if together else [[new], [old]]:
        bench.take(*files)
    assert bench.reviewed("relation") == {"S1 T1": "narrower", "S2 T2": "broader"}


def test_a_cleared_cell_takes_nothing_back_unless_the_standard_is_done(bench):
    packet = bench.export("a").fill("S1 T1", "overlap").fill("S1", "overlap", target="T4")
    bench.take(packet)
    packet.fill("S1 T1", comment="unsure").fill("S1 T4", "overlap", target="T5")
    assert "leaves S1 to T4 blank" in bench.take(packet)
    assert set(bench.reviewed("relation").values()) == {"overlap"}
    bench.take(packet.fill("S1 T2", done="done"))
    assert [pair for pair, said in bench.reviewed("relation").items() if said == "overlap"] == [
        "S1 T5"
    ]


def test_nothing_matches_can_be_taken_back_and_said_again(bench):
    packet = bench.export("a")
    for mark, relation, holds in [
        ("nothing matches", None, True),
        ("done", None, False),
        ("nothing matches", None, True),
        (None, "overlap", False),
        ("nothing matches", None, True),
    ]:
        bench.take(packet.fill("S1 T1", relation, done=mark, comment=str(len(bench.decisions()))))
        assert ("S1" in bench.reviewed()) == holds


@pytest.mark.parametrize(
    ("slip", "message"),
    [
        (lambda p: p.fill("S2 T1", "equivelent"), "E6: unknown relation .* mean 'equivalent'"),
        (lambda p: p.fill("S2 T1", "?"), "E6: unknown relation"),
        (lambda p: p.fill("S2 T1", done="overlap"), "F6: unknown mark 'overlap'"),
        (lambda p: p.fill("S2", "overlap"), "C9: 'overlap' has no target"),
        (lambda p: p.fill("S2", target="T4"), "E9: T4 was written in without a relation"),
        (lambda p: p.fill("S2", "overlap", target="T44"), "C9: 'T44' is not a target"),
        (lambda p: p.fill("S2", "overlap", target=";"), "C9: 'overlap' has no target"),
        (lambda p: p.fill("S2", "overlap", target="T9"), "C9: T9 is not in the pool of S2"),
        (lambda p: p.fill("S1", done="nothing matches"), "F5: S1 is marked .* cell E2"),
        (lambda p: p.append("S1", "T1", "broader"), "E14: .* but 'overlap' in cell E2"),
        (lambda p: p.append(None, "T1", "broader"), "A14: no id"),
        (lambda p: p.append("S1", "#REF!", "broader"), "C14: .* format the cell as Text"),
        (lambda p: p.fill("S2 T1", "a").fill("S3 T1", "b"), r"E6: .* \(also mend cell E10\)"),
        (lambda p: p.sheet.cell(1, 20, "relation"), "T1: a second column 'Relation'"),
        (lambda p: p.sheet.cell(1, 5, "Answer"), "no sheet has the headers"),
        (lambda p: p.book.remove(p.book["Packet"]), "not a packet"),
        (lambda p: p.book["Packet"].cell(2, 1, "AAAA"), "was altered"),
        (lambda p: p.book["Packet"].cell(1, 2, "2"), "format '2'; upgrade"),
    ],
)
def test_a_file_with_a_slip_is_refused_whole_and_its_cell_named(bench, slip, message):
    bench.add("test", "T9", "Write proofs.", "10")
    packet = bench.export("a").fill("S1 T1", "overlap")
    slip(packet)
    (line,) = bench.take(packet, status=2).splitlines()
    assert re.search(message, line), line
    assert not bench.decisions()


def test_a_folders_good_packets_are_taken_beside_its_bad_ones(bench):
    inbox = bench.export("a", "b").fill("S1 T1", "overlap").send().parent
    (inbox / "~$a.xlsx").write_bytes(b"Excel's lock")
    (inbox / "cut.xlsx").write_bytes(bench.packet("b").path.read_bytes()[:999])
    said = bench.take(inbox, status=2)
    assert "cut.xlsx: not a readable workbook" in said
    assert "~$" not in said
    assert bench.reviewed("panelists") == {"S1 T1": "a: overlap"}


def test_a_borrowed_packet_is_imported_under_its_users_name(bench):
    packet = bench.export("a").fill("S1 T1", "overlap")
    bench.take(packet)
    bench.take(Sheet(packet.path).fill("S1 T1", "broader"), "--panelist", "b")
    assert bench.reviewed("panelists") == {"S1 T1": "a: overlap; b: broader"}


def test_a_packet_of_another_study_is_refused(bench):
    packet = bench.export("a").fill("S1 T1", "overlap")
    bench.crosswalks = [{"source": "test", "target": "state"}]
    bench.save()
    assert "about state-to-test, which this study does not have" in bench.take(packet, status=2)


def test_crosswalks_that_share_ids_are_kept_apart(bench):
    bench.frameworks["other"] = bench.frameworks["state"]
    bench.crosswalks = [{"source": ["state", "other"], "target": "test"}]
    bench.save()
    packet = bench.export("a").fill("S1 T1", "overlap")
    bench.take(packet)
    assert "name one in a column" in bench.take(packet.append("S1", "T4", "overlap"), status=2)
    assert "name one in a column" in bench.links("source_id,target_id\nS1,T1", status=2)
    bench.links("source_id,target_id\nS1,T1", "--crosswalk", "state-to-test")
    assert [each.crosswalk for each in bench.decisions()] == ["other-to-test", "state-to-test"]


def test_links_are_taken_with_or_without_a_relation(bench):
    bench.links("Source ID;Target ID;Relation\nS1;T1;Narrower\nS2;T2;\nS3;;no match\n")
    assert bench.reviewed("relation", "panelists") == {
        "S1 T1": "narrower, team: narrower",
        "S2 T2": "overlap, team: linked",
        "S3": "nothing matches, team: nothing matches",
    }


def test_a_whole_number_may_have_gained_a_decimal_point(bench):
    bench.revise("T1", id="48")
    bench.links("source_id,target_id\nS1,48.0\nS2,")
    assert bench.reviewed("status") == {"S1 48": "agreed"}


def test_the_same_links_again_do_not_confirm_a_new_wording(bench):
    bench.links("source_id,target_id\nS1,T1\n")
    bench.revise("S1", text="Add within 100.")
    assert "does not confirm" in bench.links("source_id,target_id\nS1,T1\n")
    assert bench.reviewed("status") == {"S1 T1": "stale"}


def test_links_can_be_corrected_and_changed_back(bench):
    for relation in ("overlap", "broader", "overlap"):
        bench.links(f"source_id,target_id,relation\nS1,T1,{relation}")
        assert bench.reviewed("relation") == {"S1 T1": relation}


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("S1,T1,\nS7,T1,", "line 3: 'S7' is not a source"),
        ("T1,S1,", "line 2: 'T1' is not a source of state-to-test; it is a target's"),
        ("S1,T1,similar", "line 2: unknown relation 'similar'"),
        ("S1,T1,nothing matches", "line 2: 'nothing matches' takes no target"),
        ("", "no links"),
    ],
)
def test_links_are_refused_whole(bench, rows, message):
    assert message in bench.links(f"source_id,target_id,relation\n{rows}", status=2)
    assert not bench.decisions()


def test_a_packets_blank_rows_are_not_taken_for_links(bench):
    said = bench.take("--links", bench.export("a").path, "--panelist", "a", status=2)
    assert "this is a packet" in said


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "name either packets"),
        (["--links", "x.csv"], "--panelist NAME"),
        (["x.xlsx"], "no such"),
    ],
)
def test_an_incomplete_command_is_refused(bench, arguments, message):
    assert message in bench.take(*arguments, status=2)

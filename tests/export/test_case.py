import datetime
import json
from collections import Counter

import jsonschema
import pytest
from studies import paper_frameworks

import standards_crosswalk as sc
from standards_crosswalk.config import FrameworkSettings
from standards_crosswalk.frameworks import read_framework

GUID = "8492d113-aae2-49f1-93aa-c0ab2378fd4b"


@pytest.fixture
def package_of(tmp_path):
    def export(results, **options):
        (path,) = sc.export_results(results, "case", tmp_path / "out.json", **options)
        return json.loads(path.read_bytes())

    return export


@pytest.fixture(scope="module")
def validate(shared):
    schema = json.loads((shared / "files/case-v1p1-cfpackage.json").read_bytes())
    validator = jsonschema.Draft201909Validator
    return validator(schema, format_checker=validator.FORMAT_CHECKER).validate


def links(package):
    return [each for each in package["CFAssociations"] if each["associationType"] != "isChildOf"]


def identifiers(package):
    return [each["identifier"] for each in package["CFItems"] + package["CFAssociations"]]


def test_a_package_is_valid_and_whole(results_of, awkward, package_of, validate):
    package = package_of(results_of(awkward + paper_frameworks()["ccss"]))
    validate(package)
    assert max(Counter(identifiers(package)).values()) == 1
    known = {each["identifier"] for each in (package["CFDocument"], *package["CFItems"])}
    for each in package["CFAssociations"]:
        assert {each[f"{end}NodeURI"]["identifier"] for end in ("origin", "destination")} <= known


def test_suggestions_are_the_picks_and_are_marked(results_of, package_of):
    results = results_of()
    unmatched = {r["source_id"] for r in results.rows("standards") if r["status"] == "no match"}
    picks = [(r["source_id"], r["target_id"]) for r in results.rows("matches")]
    found = links(package_of(results))
    assert 0 < len(unmatched) < 34
    assert [(a["originNodeURI"]["title"], a["destinationNodeURI"]["title"]) for a in found] == [
        pick for pick in picks if pick[0] not in unmatched
    ]
    for each in found:
        assert each["associationType"] == "isRelatedTo"
        assert each["CFAssociationGroupingURI"]["title"] == "Machine suggestions"
        assert each["notes"].startswith("Machine suggestion, not confirmed")


def test_published_statements_keep_their_identifiers(results_of, shared, package_of, validate):
    files = [
        shared / f"files/case_{name}.json" for name in ("florida_best_ela", "alabama_ela_2021")
    ]
    package = package_of(results_of(*files, names=("florida", "alabama")))
    validate(package)
    assert package["CFItems"] == []
    assert len(links(package)) > 100
    for end, file in zip(("origin", "destination"), files, strict=True):
        items = json.loads(file.read_bytes())["CFItems"]
        own = {(item["identifier"], item["uri"]) for item in items}
        nodes = [each[f"{end}NodeURI"] for each in links(package)]
        assert {(node["identifier"], node["uri"]) for node in nodes} <= own


def test_a_guid_column_is_kept_unless_rows_share_a_value(results_of, package_of):
    rows = paper_frameworks()["naep"][:3]
    guids = [GUID, GUID.replace("8", "1"), GUID.replace("8", "1")]
    source = [row | {"guid": guid} for row, guid in zip(rows, guids, strict=True)]
    origins = {
        each["originNodeURI"]["title"]: each["originNodeURI"]
        for each in links(package_of(results_of(source)))
    }
    assert origins["1"] == {"title": "1", "identifier": GUID, "uri": f"urn:uuid:{GUID}"}
    assert origins["2"]["identifier"] != origins["3"]["identifier"]


def test_identifiers_outlast_a_rewording_and_a_reordering(results_of, package_of):
    first, *others = paper_frameworks()["ccss"]
    before = package_of(results_of())
    after = package_of(results_of([*reversed(others), first | {"text": first["text"] + " Well."}]))
    assert before["CFDocument"] == after["CFDocument"]
    assert [i["identifier"] for i in before["CFItems"]] == [
        i["identifier"] for i in after["CFItems"]
    ]
    untouched = [a for a in links(before) if a["originNodeURI"]["title"] != first["id"]]
    assert untouched == [a for a in links(after) if a["originNodeURI"]["title"] != first["id"]]


def test_a_base_uri_gives_a_study_identifiers_of_its_own(results_of, package_of):
    results = results_of()
    ours = package_of(results, base_uri="https://example.org/x", date=datetime.date(2026, 5, 4))
    assert not set(identifiers(ours)) & set(identifiers(package_of(results)))
    assert ours["CFItems"][1]["uri"] == "https://example.org/x/ccss/4.G.A.1"
    assert ours["CFDocument"]["lastChangeDateTime"] == "2026-05-04T00:00:00Z"


def test_our_own_reader_finds_the_standards_in_a_package(results_of, package_of, tmp_path):
    source = [{"id": "K.1", "text": "Count to 100 by tens.", "grade": "K-2"}]
    target = [{"id": "T.1", "text": "Count by ones and tens.", "grade": "1"}]
    package = package_of(results_of(source, target))
    assert package["CFItems"][1]["educationLevel"] == ["KG", "01", "02"]
    read = read_framework(FrameworkSettings(file="out.json"), tmp_path).standards
    assert [{"id": s.id, "text": s.text, "grade": s.grade} for s in read] == source + target


def test_items_hold_the_published_wording_and_not_the_studys(results_of, package_of, tmp_path):
    (tmp_path / "s.csv").write_text("id,text\nA.1,Solve a + b = c.\n")
    (tmp_path / "edits.csv").write_text("id,text\nA.1,Solve an addition equation.\n")
    results = results_of({"file": "s.csv", "edits": "edits.csv"})
    assert results.rows("statements")[0]["text"] == "Solve an addition equation."
    assert package_of(results)["CFItems"][1]["fullStatement"] == "Solve a + b = c."

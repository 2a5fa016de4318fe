import csv
import json
import subprocess
from urllib.parse import unquote

import pytest
import yaml
from studies import paper_frameworks

import standards_crosswalk as sc


def read_sssom(path):
    """Return the header, and the rows with their ids expanded."""
    lines = path.read_text("utf-8").splitlines()
    header = yaml.safe_load("\n".join(line[1:] for line in lines if line.startswith("#")))
    rows = list(csv.DictReader((line for line in lines if line[0] != "#"), delimiter="\t"))
    for row in rows:
        for role in ("subject", "object"):
            prefix, _, local = row[f"{role}_id"].partition(":")
            row[role] = header["curie_map"][prefix] + local
    return header, rows


@pytest.fixture
def mappings_of(tmp_path):
    return lambda results, **options: read_sssom(
        *sc.export_results(results, "sssom", tmp_path, **options)
    )


def test_the_sssom_package_accepts_and_keeps_every_row(results_of, awkward, tmp_path, program):
    published = [
        {"id": "P.1", "text": "Read a bar graph.", "uri": "https://example.org/a|b/1/"},
        {"id": "P.2", "text": "Draw a line.", "guid": "8492d113-aae2-49f1-93aa-c0ab2378fd4b"},
    ]
    source = [*awkward, *published, {"id": "X", "text": "Sing in tune"}]
    results = results_of(source, awkward + published, names=("skos", "2024 état"))
    (path,) = sc.export_results(results, "sssom", tmp_path)
    _, ours = read_sssom(path)
    assert "sssom:NoTermFound" in {row["object_id"] for row in ours}

    subprocess.run([program("sssom"), "validate", path], check=True)
    subprocess.run([program("sssom"), "parse", path, "-o", tmp_path / "again.tsv"], check=True)
    _, theirs = read_sssom(tmp_path / "again.tsv")
    kept = ("subject", "subject_label", "predicate_id", "object", "object_label", "comment")
    assert sorted([row[key] for key in kept] for row in theirs) == sorted(
        [row[key] for key in kept] for row in ours
    )


def test_awkward_ids_come_back_and_texts_stay_text(results_of, awkward, mappings_of):
    _, rows = mappings_of(results_of(awkward, awkward))
    labels = {
        unquote(row["subject_id"].removeprefix("ccss:")): row["subject_label"] for row in rows
    }
    assert labels.keys() == {row["id"] for row in awkward}
    assert labels["a:b|c=d"] == "'=SUM(A1) of whole numbers and decimals"
    assert labels["4 NF 1"] == 'Compare "unit" fractions, # of parts; x < 3'


def test_even_the_same_wording_is_only_a_suggestion(results_of, mappings_of):
    naep = paper_frameworks()["naep"]
    _, rows = mappings_of(results_of(naep, naep))
    assert rows[0]["similarity_score"] == "1.0000"
    assert {(row["predicate_id"], row["mapping_justification"]) for row in rows} == {
        ("skos:relatedMatch", "semapv:SemanticSimilarityThresholdMatching")
    }


def test_every_standard_has_picks_or_a_row_that_says_why_not(results_of, mappings_of):
    late = {"id": "12.1", "text": "Integrate polynomials.", "grade": "12"}
    results = results_of([*paper_frameworks()["ccss"], late])
    _, rows = mappings_of(results)
    statuses = {f"ccss:{r['source_id']}": r["status"] for r in results.rows("standards")}
    assert {row["subject_id"] for row in rows} == statuses.keys()
    for row in rows:
        unmatched = statuses[row["subject_id"]] in ("no match", "empty pool")
        assert (row["object_id"] == "sssom:NoTermFound") == unmatched
        assert row["object_source"] == "framework:naep"
    (unpooled,) = (row for row in rows if row["subject_id"] == "ccss:12.1")
    assert unpooled["comment"].endswith("within its grade scope.")


def test_a_curie_expands_to_the_statements_own_address(results_of, shared, mappings_of):
    file = shared / "files/asn_dc_math.json"
    header, rows = mappings_of(results_of(file, names=("dc", "naep")), license="https://x.org/by")
    assert len(rows) > 500
    assert {row["subject"] for row in rows} <= json.loads(file.read_bytes()).keys()
    assert header["license"] == "https://x.org/by"

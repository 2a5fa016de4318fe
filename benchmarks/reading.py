"""A synthetic framework of any size, written in each format that `crosswalk read` takes."""

import csv
import json
import random
from pathlib import Path
from typing import Any, NamedTuple

import xlsxwriter

VERBS = ("Compare", "Explain", "Represent", "Estimate", "Classify", "Model", "Interpret")
TOPICS = ("fractions", "angles", "ratios", "data sets", "functions", "polygons", "decimals")
MEANS = ("a number line", "a table of values", "drawings", "equations", "place value")
STRANDS = ("Number", "Algebra", "Geometry", "Measurement", "Statistics")
ASN = "http://asn.example/resources/"


class Row(NamedTuple):
    code: str
    standard: str
    strand: str
    grade: str


def write_formats(folder: Path, count: int) -> dict[str, Path]:
    """Write the same `count` standards as csv, xlsx, CASE and ASN, and return the paths."""
    folder.mkdir(parents=True, exist_ok=True)
    rows = synthetic_rows(count)
    return {
        "csv": write_csv(folder / "framework.csv", rows),
        "xlsx": write_xlsx(folder / "framework.xlsx", rows),
        "CASE": write_case(folder / "case.json", rows),
        "ASN": write_asn(folder / "asn.json", rows),
    }


def synthetic_rows(count: int) -> list[Row]:
    """Return standards of about 130 characters, dealt out to 12 grades and 5 strands."""
    choose = random.Random(0).choice
    return [
        Row(
            f"M.{number}",
            f"{choose(VERBS)} {choose(TOPICS)} up to {number} by using {choose(MEANS)}, and "
            f"justify the result by relating {choose(TOPICS)} to {choose(MEANS)} in context.",
            choose(STRANDS),
            str(1 + 12 * number // count),
        )
        for number in range(count)
    ]


def write_csv(path: Path, rows: list[Row]) -> Path:
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([Row._fields, *rows])
    return path


def write_xlsx(path: Path, rows: list[Row]) -> Path:
    with xlsxwriter.Workbook(path, {"strings_to_formulas": False}) as book:
        sheet = book.add_worksheet("Standards")
        for number, row in enumerate([Row._fields, *rows]):
            sheet.write_row(number, 0, row)
    return path


def write_case(path: Path, rows: list[Row]) -> Path:
    items: list[dict[str, Any]] = []
    links = []

    def add(key: str, parent: str, text: str, **properties: object) -> None:
        items.append({"identifier": key, "fullStatement": text, **properties})
        ends = {"originNodeURI": {"identifier": key}, "destinationNodeURI": {"identifier": parent}}
        links.append({"associationType": "isChildOf", **ends})

    strands = _strand_keys(rows)
    for strand, key in strands.items():
        add(key, "document", strand, CFItemType="Strand")
    for number, (code, text, strand, grade) in enumerate(rows):
        add(f"S{number}", strands[strand], text, humanCodingScheme=code, educationLevel=[grade])
    document = {"identifier": "document", "title": "Synthetic standards"}
    return _write_json(path, {"CFDocument": document, "CFItems": items, "CFAssociations": links})


def write_asn(path: Path, rows: list[Row]) -> Path:
    def statement(text: str, **properties: str) -> dict[str, Any]:
        named = {"description": text, **properties}
        return {f"http://purl.org/dc/terms/{name}": [{"value": named[name]}] for name in named}

    strands = _strand_keys(rows)
    resources = {
        ASN + key: statement(name, statementLabel="Strand") for name, key in strands.items()
    }
    for number, (code, text, strand, grade) in enumerate(rows):
        resources[f"{ASN}S{number}"] = statement(
            text, statementNotation=code, educationLevel=grade, isChildOf=ASN + strands[strand]
        )
    return _write_json(path, resources)


def _strand_keys(rows: list[Row]) -> dict[str, str]:
    names = dict.fromkeys(row.strand for row in rows)
    return {name: f"H{number}" for number, name in enumerate(names)}


def _write_json(path: Path, content: object) -> Path:
    path.write_text(json.dumps(content), encoding="utf-8")
    return path

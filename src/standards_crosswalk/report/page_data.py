"""What a crosswalk's page holds as JSON, for its lists and its similarity map."""

from base64 import b64encode

from standards_crosswalk.report import words
from standards_crosswalk.report.crosswalk import Crosswalk
from standards_crosswalk.report.panel import Panel
from standards_crosswalk.report.scope import Cell
from standards_crosswalk.tables.schema import Row

# A pair takes 1.3 bytes of the page. Past this many, the largest cells go without their map.
MOST_PAIRS = 5_000_000
REWORDED = "Reworded"


def page_data(crosswalk: Crosswalk) -> dict[str, object]:
    """Each text stands once. Rows refer to cells, standards and targets by their index."""
    cells = {(cell.subject, cell.grade): index for index, cell in enumerate(crosswalk.cells)}
    maps = _similarities(crosswalk)
    return {
        "scopes": [
            {
                "anchor": scope.anchor,
                "cells": [cells[cell.subject, cell.grade] for cell in scope.cells],
            }
            for scope in crosswalk.scopes
        ],
        "cells": [
            {
                "standards": [standard["index"] for standard in cell.standards],
                "pool": [target["index"] for target in cell.pool],
                "similarities": maps.get(cell),
            }
            for cell in crosswalk.cells
        ],
        "standards": [_standard(row, crosswalk) for row in crosswalk.standards.values()],
        "targets": [_target(row, crosswalk) for row in crosswalk.targets.values()],
        "rulings": [
            _ruling(row, crosswalk) | {"cell": cells.get((row["subject"], row["grade"]))}
            for row in (crosswalk.panel.rulings if crosswalk.panel else ())
        ],
    }


def _statement(row: Row, verdict: str, panel: Panel | None) -> Row:
    findings = panel.findings(row) if panel else []
    return {
        "id": row["id"],
        "text": row["text"],
        "official": row["official_text"],
        "context": "" if row["context"] == row["domain"] else row["context"],
        "domain": row["domain"],
        "place": words.cell_name(row["subject"], row["grade"]),
        "grade": words.grade_name(row["grade"]),
        "tags": [verdict, *findings, *([REWORDED] if row["official_text"] else [])],
    }


def _standard(row: Row, crosswalk: Crosswalk) -> Row:
    def index(pair: Row) -> int:
        return int(crosswalk.targets[pair["target_id"]]["index"])

    return _statement(row, words.STATUSES[row["status"]], crosswalk.panel) | {
        "picks": [
            {
                "target": index(pick),
                "gain": round(pick["unique_r2"], 5),
                "r2": round(pick["r2"], 5),
                "twins": pick["twins"],
            }
            for pick in row["picks"]
        ],
        "candidates": [[index(each), round(each["similarity"], 2)] for each in row["candidates"]],
    }


def _target(row: Row, crosswalk: Crosswalk) -> Row:
    order = words.REACHES.index(row["reach"])
    return _statement(row, row["reach"], crosswalk.panel) | {"order": order}


def _ruling(row: Row, crosswalk: Crosswalk) -> Row:
    ruling = {
        key: row[key] for key in ("relation", "status", "panelists", "adjudicator", "comments")
    }
    for side in ("source", "target"):
        statement = crosswalk.judged(row, side)
        ruling[side] = {
            "id": row[f"{side}_id"],
            "index": statement["index"] if statement else None,
            "change": row[f"{side}_change"],
        }
    return ruling | {"tags": [row["outcome"]]}


def _similarities(crosswalk: Crosswalk) -> dict[Cell, str]:
    """Return each cell's matrix, row by row, as base 64 of signed bytes."""
    rows = {row["source_id"]: row["percents"] for row in crosswalk.results.rows("similarities")}
    maps, pairs = {}, 0
    for cell in sorted(crosswalk.cells, key=lambda cell: len(cell.standards) * len(cell.pool)):
        pairs += len(cell.standards) * len(cell.pool)
        if pairs > MOST_PAIRS:
            break
        matrix = b"".join(rows.get(standard["id"], b"") for standard in cell.standards)
        maps[cell] = b64encode(matrix).decode()
    return maps

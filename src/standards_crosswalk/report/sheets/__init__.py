"""The workbooks: a summary, and then the tables."""

from standards_crosswalk.report import methods, words
from standards_crosswalk.report.answer import Point, answer
from standards_crosswalk.report.crosswalk import Crosswalk
from standards_crosswalk.report.overview import Overview
from standards_crosswalk.report.sheets.crosswalk import crosswalk_sheets
from standards_crosswalk.report.sheets.overview import overview_sheets
from standards_crosswalk.report.sheets.panel import panel_sheets
from standards_crosswalk.report.sheets.writer import Sheet, workbook_bytes


def crosswalk_workbook(crosswalk: Crosswalk) -> bytes:
    sheets = crosswalk_sheets(crosswalk)
    if crosswalk.panel:
        sheets = panel_sheets(crosswalk, crosswalk.panel) + sheets
    points = answer(crosswalk, crosswalk.whole)
    paragraphs = methods.crosswalk_methods(crosswalk)
    return _workbook(crosswalk.title, points, sheets, paragraphs, crosswalk.provenance)


def overview_workbook(overview: Overview) -> bytes:
    sheets, paragraphs = overview_sheets(overview), methods.study_methods(overview.provenance)
    return _workbook(overview.title, overview.answer, sheets, paragraphs, overview.provenance)


def _workbook(
    title: str,
    points: list[Point],
    sheets: list[Sheet],
    paragraphs: list[str],
    provenance: methods.Provenance,
) -> bytes:
    summary = [
        ("In short", [*((each.topic, each.text) for each in points), ("Caution", words.CAVEAT)]),
        ("Sheets", [(sheet.name, sheet.about) for sheet in sheets]),
        ("Methods", list(zip(("Computation", "Review"), paragraphs, strict=False))),
        ("Provenance", methods.record(provenance)),
    ]
    return workbook_bytes(title, summary, sheets)

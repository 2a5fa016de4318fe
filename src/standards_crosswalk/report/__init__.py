"""Reports for people who never open a terminal: a page and a workbook."""

from collections.abc import Iterator

from standards_crosswalk.report.crosswalk import Crosswalk
from standards_crosswalk.report.overview import FOLDER, Overview
from standards_crosswalk.report.pages import crosswalk_page, overview_page
from standards_crosswalk.report.sheets import crosswalk_workbook, overview_workbook
from standards_crosswalk.tables.results import Results


def crosswalk_files(results: Results, *, alone: bool) -> Iterator[tuple[str, bytes]]:
    """Yield the name in results/ and the content of one crosswalk's page and workbook."""
    crosswalk = Crosswalk(results, alone=alone)
    stem = "report" if alone else f"{FOLDER}/{crosswalk.name}"
    yield f"{stem}.html", crosswalk_page(crosswalk)
    yield f"{stem}.xlsx", crosswalk_workbook(crosswalk)


def overview_files(results: Results) -> Iterator[tuple[str, bytes]]:
    """Yield the page and workbook that lead to those of a study's several crosswalks."""
    overview = Overview(results)
    yield "report.html", overview_page(overview)
    yield "report.xlsx", overview_workbook(overview)

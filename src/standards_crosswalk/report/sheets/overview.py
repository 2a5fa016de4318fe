"""The sheets that lead to a study's several crosswalks."""

from standards_crosswalk.report.overview import FOLDER, Overview
from standards_crosswalk.report.sheets.columns import GAPS, MATCHES, PLACE, match_cells
from standards_crosswalk.report.sheets.writer import (
    DECIMAL,
    LINK,
    PERCENT,
    TEXT,
    WHOLE,
    Column,
    Sheet,
)

_CROSSWALK = Column("Crosswalk", TEXT, 40)


def overview_sheets(overview: Overview) -> list[Sheet]:
    return [_crosswalks(overview), _grades(overview), _domains(overview)]


def _crosswalks(overview: Overview) -> Sheet:
    columns = [
        _CROSSWALK,
        *MATCHES,
        *GAPS,
        Column("Heaviest target domain", TEXT, 36),
        Column("Its share of weight", PERCENT),
        *[Column("Standards finished", WHOLE), Column("Confirmed links", WHOLE)]
        * overview.reviewed,
        Column("Workbook", LINK, 56),
    ]
    rows = (
        (
            each.title,
            *match_cells(each.statuses),
            each.pool,
            each.unreached,
            *each.heaviest,
            *(each.finished, each.links) * overview.reviewed,
            f"{FOLDER}/{each.name}.xlsx",
        )
        for each in overview.summaries
    )
    about = f"Each crosswalk, with a link to its own workbook in the folder “{FOLDER}”."
    return Sheet("Crosswalks", about, columns, rows)


def _grades(overview: Overview) -> Sheet:
    rows = (
        (each.title, *place, *match_cells(statuses))
        for each in overview.summaries
        for place, statuses in each.cells.items()
    )
    about = "Matches by crosswalk, subject and grade."
    return Sheet("Grades", about, [_CROSSWALK, *PLACE, *MATCHES], rows)


def _domains(overview: Overview) -> Sheet:
    columns = [
        _CROSSWALK,
        PLACE[0],
        Column("Side", TEXT, 9),
        Column("Domain", TEXT, 60),
        Column("Statements", WHOLE),
        Column("Share of weight", PERCENT),
        Column("Mean R²", DECIMAL),
    ]
    titles = {each.name: each.title for each in overview.summaries}
    rows = (
        (
            titles[row["crosswalk"]],
            *(row[key] for key in ("subject", "side", "domain", "count")),
            row["percent"] / 100,
            row["mean_r2"],
        )
        for row in overview.domains
    )
    about = "Each domain’s share of the weight (the sum of R²), over all grades."
    return Sheet("Domains", about, columns, rows)

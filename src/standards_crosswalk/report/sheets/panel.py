"""The sheets of a panel's decisions."""

from collections.abc import Iterator

from standards_crosswalk.report.crosswalk import Crosswalk
from standards_crosswalk.report.panel import CONFIRMED, TOP, WHOLE_PANEL, Panel
from standards_crosswalk.report.sheets.columns import (
    DOMAIN,
    PLACE,
    SOURCE,
    TARGET,
    Cells,
    place_of,
    quoted,
)
from standards_crosswalk.report.sheets.writer import (
    CODE,
    DECIMAL,
    PERCENT,
    TEXT,
    WHOLE,
    Column,
    Sheet,
)
from standards_crosswalk.review.relations import STATUSES
from standards_crosswalk.tables.schema import Row
from standards_crosswalk.tables.statements import official_text


def panel_sheets(crosswalk: Crosswalk, panel: Panel) -> list[Sheet]:
    others = [ruling for ruling in panel.rulings if ruling["outcome"] != CONFIRMED]
    return [
        Sheet(
            "Confirmed",
            "The confirmed crosswalk. “Narrower” means that the standard is the narrower one.",
            *_rulings(crosswalk, panel.whole.links),
        ),
        Sheet(
            "Other rulings",
            "Pairs that are disputed, stale after a revision, or found not to match.",
            *_rulings(crosswalk, others),
        ),
        _gaps(crosswalk, panel),
        _progress(crosswalk, panel),
        _agreement(panel),
    ]


def _rulings(crosswalk: Crosswalk, rulings: list[Row]) -> tuple[list[Column], Iterator[Cells]]:
    columns = [
        *PLACE,
        *SOURCE,
        Column("Relation", TEXT, 16),
        *TARGET,
        Column("Status", TEXT, 13),
        Column("Votes", TEXT, 24),
        Column("Adjudicator", TEXT, 14),
        Column("Comments", TEXT, 40),
    ]

    def quote(ruling: Row, side: str) -> Cells:
        """Return the official wording, which a panel judges, or else what has changed in it."""
        statement = crosswalk.judged(ruling, side)
        text = statement and official_text(statement)
        return ruling[f"{side}_id"], ruling[f"{side}_change"] or text

    return columns, (
        (
            *place_of(ruling),
            *quote(ruling, "source"),
            ruling["relation"],
            *quote(ruling, "target"),
            *(ruling[key] for key in ("status", "panelists", "adjudicator", "comments")),
        )
        for ruling in rulings
    )


def _gaps(crosswalk: Crosswalk, panel: Panel) -> Sheet:
    columns = [
        Column("Side", TEXT, 9),
        *PLACE,
        Column("ID", CODE, 18),
        Column("Text", TEXT, 80),
        DOMAIN,
        Column("Finding", TEXT, 20),
    ]
    rows = (
        (row["side"], *place_of(row), *quoted(row), row["domain"], findings[0])
        for row in (*crosswalk.standards.values(), *crosswalk.targets.values())
        if CONFIRMED not in (findings := panel.findings(row))
    )
    return Sheet("Gaps", "Standards and targets that have no confirmed link.", columns, rows)


def _progress(crosswalk: Crosswalk, panel: Panel) -> Sheet:
    counted = ("started", "finished", *STATUSES)
    columns = [
        *PLACE,
        Column("Panelist", TEXT, 18),
        *(Column(name.capitalize(), WHOLE) for name in ("standards", *counted)),
        Column("Standards with a confirmed link", WHOLE, 16),
        Column("Of those, ranked first", WHOLE, 14),
        Column(f"Of those, in the top {TOP}", WHOLE, 14),
    ]

    def rows() -> Iterator[Cells]:
        for scope in crosswalk.scopes:
            review = panel[scope]
            found = len(review.linked), review.found_within(1), review.found_within(TOP)
            for name, counts in review.panelists.items():
                progress = len(scope.standards), *(counts[key] for key in counted)
                ranks = (None, None, None) if name else found
                yield scope.subject, scope.grade, name or WHOLE_PANEL, *progress, *ranks

    about = (
        "Standards started and finished, pairs by status, and how the computer ranked the links."
    )
    return Sheet("Progress", about, columns, rows())


def _agreement(panel: Panel) -> Sheet:
    columns = [
        PLACE[0],
        Column("Question", TEXT, 18),
        Column("Panelists", TEXT, 24),
        Column("Pairs", WHOLE),
        Column("Agreement", PERCENT),
        Column("Krippendorff’s alpha", DECIMAL, 16),
        Column("95% interval, from", DECIMAL),
        Column("95% interval, to", DECIMAL),
    ]
    rows = (
        (
            *(row[key] for key in ("subject", "question", "who", "pairs")),
            row["percent"] / 100,
            *(row[key] for key in ("alpha", "alpha_low", "alpha_high")),
        )
        for row in panel.agreement
    )
    return Sheet("Agreement", "How far the panelists agreed, before adjudication.", columns, rows)

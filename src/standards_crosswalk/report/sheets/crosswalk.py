"""The sheets of one crosswalk: its page's tables, with the texts."""

from collections.abc import Iterator

from standards_crosswalk.report import words
from standards_crosswalk.report.crosswalk import Crosswalk
from standards_crosswalk.report.scope import Balance, Scope
from standards_crosswalk.report.sheets.columns import (
    DOMAIN,
    GAPS,
    MATCHES,
    PLACE,
    SOURCE,
    TARGET,
    Cells,
    match_cells,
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

_WORDING = [Column("Official wording, if reworded", TEXT, 50), Column("Context", TEXT, 60)]


def crosswalk_sheets(crosswalk: Crosswalk) -> list[Sheet]:
    sheets = (
        _grades,
        _standards,
        _matches,
        _candidates,
        _domains,
        _domain_pairs,
        _targets,
        _balance,
    )
    return [sheet(crosswalk) for sheet in sheets]


def _grades(crosswalk: Crosswalk) -> Sheet:
    columns = [*PLACE, *MATCHES, Column("Mean R²", DECIMAL), *GAPS]
    rows = (
        (s.subject, s.grade, *match_cells(s.statuses), s.mean_r2, len(s.pool), len(s.unreached))
        for s in crosswalk.scopes
    )
    return Sheet("Grades", "Matches and gaps by the standards’ subject and grade.", columns, rows)


def _standards(crosswalk: Crosswalk) -> Sheet:
    columns = [
        *PLACE,
        *SOURCE,
        DOMAIN,
        Column("Status", TEXT, 16),
        Column("Picks", CODE, 24),
        Column("R²", DECIMAL, 9),
        Column("Increase after the first pick", DECIMAL, 15),
        Column("Match strength", DECIMAL),
        *_WORDING,
    ]
    rows = (
        (
            *place_of(row),
            *quoted(row),
            row["domain"],
            words.STATUSES[row["status"]],
            "; ".join(pick["target_id"] for pick in row["picks"]),
            *(row[key] for key in ("r2", "increase", "match_strength", "official_text", "context")),
        )
        for row in crosswalk.standards.values()
    )
    about = "Each standard, whether it has a likely match, and how much of it its picks explain."
    return Sheet("Standards", about, columns, rows)


def _matches(crosswalk: Crosswalk) -> Sheet:
    columns = [
        *PLACE,
        *SOURCE,
        Column("Step", WHOLE, 8),
        *TARGET,
        Column("Target domain", TEXT, 30),
        Column("R² after this step", DECIMAL),
        Column("Gain in R²", DECIMAL),
        Column("Similarity", DECIMAL),
        Column("Targets of the same wording", CODE, 22),
    ]

    def rows() -> Iterator[Cells]:
        for standard in crosswalk.standards.values():
            for pick in standard["picks"]:
                target = crosswalk.targets[pick["target_id"]]
                pair = (*quoted(standard), pick["step"], *quoted(target), target["domain"])
                figures = (pick[key] for key in ("r2", "unique_r2", "similarity", "twin_ids"))
                yield *place_of(standard), *pair, *figures

    about = "The picks: the few targets that together explain each standard’s wording."
    return Sheet("Matches", about, columns, rows())


def _candidates(crosswalk: Crosswalk) -> Sheet:
    columns = [*PLACE, *SOURCE, Column("Rank", WHOLE, 8), *TARGET, Column("Similarity", DECIMAL)]
    rows = (
        (
            *place_of(standard),
            *quoted(standard),
            each["rank"],
            *quoted(crosswalk.targets[each["target_id"]]),
            each["similarity"],
        )
        for standard in crosswalk.standards.values()
        for each in standard["candidates"]
    )
    about = "Each standard’s best targets, ranked for an expert to read from the top."
    return Sheet("Candidates", about, columns, rows)


def _domains(crosswalk: Crosswalk) -> Sheet:
    columns = [
        *PLACE,
        Column("Side", TEXT, 9),
        Column("Domain", TEXT, 60),
        Column("Statements", WHOLE),
        Column("Share of statements", PERCENT),
        Column("Weight", DECIMAL),
        Column("Share of weight", PERCENT),
        Column("Mean R²", DECIMAL),
    ]
    keys = ("side", "domain", "count", "share", "weight", "emphasis", "mean_r2")
    rows = (
        (scope.subject, scope.grade, *(row[key] for key in keys))
        for scope in crosswalk.scopes
        for side in scope.domains.values()
        for row in side
    )
    about = "Each domain’s share of the weight (the sum of R²), beside its share of the statements."
    return Sheet("Domains", about, columns, rows)


def _domain_pairs(crosswalk: Crosswalk) -> Sheet:
    columns = [
        *PLACE,
        Column("Source domain", TEXT, 50),
        Column("Target domain", TEXT, 50),
        Column("Share of weight", PERCENT),
    ]
    rows = (
        (scope.subject, scope.grade, *pair, share)
        for scope in crosswalk.scopes
        for pair, share in sorted(scope.flows.items(), key=lambda flow: -flow[1])
    )
    about = "How much of the weight runs from each source domain to each target domain."
    return Sheet("Domain pairs", about, columns, rows)


def _targets(crosswalk: Crosswalk) -> Sheet:
    columns = [
        *PLACE,
        *TARGET,
        DOMAIN,
        Column("Status", TEXT, 14),
        Column("Times picked", WHOLE),
        Column("Weight", DECIMAL),
        Column("Reached from grades", CODE, 16),
        *_WORDING,
    ]
    keys = (
        "domain",
        "reach",
        "times_picked",
        "weight",
        "source_grades",
        "official_text",
        "context",
    )
    rows = (
        (*place_of(row), *quoted(row), *(row[key] for key in keys))
        for row in crosswalk.targets.values()
    )
    about = "Each target, under its own grade: reached, overused, unreached or not compared."
    return Sheet("Targets", about, columns, rows)


def _balance(crosswalk: Crosswalk) -> Sheet:
    columns = [
        *PLACE,
        Column("From", TEXT, 24),
        Column("Target domain", TEXT, 50),
        Column("Statements", WHOLE),
        Column("Statements hit", WHOLE),
        Column("Hits", WHOLE),
        Column("Webb’s range", PERCENT),
        Column("Webb’s balance", DECIMAL),
        Column("Porter’s index, all domains", DECIMAL, 16),
    ]

    def balances(scope: Scope) -> Iterator[tuple[str, Balance]]:
        yield "Picks (provisional)", scope.provisional
        if crosswalk.panel and (review := crosswalk.panel[scope]).links:
            yield "Confirmed links" if review.complete else "Confirmed links so far", review.balance

    rows = (
        (scope.subject, scope.grade, basis, *domain, balance.porter)
        for scope in crosswalk.scopes
        for basis, balance in balances(scope)
        for domain in balance.domains
    )
    about = (
        "Webb’s range and balance of representation, and Porter’s index. From the computer’s picks "
        "they are provisional, and neither pass nor fail."
    )
    return Sheet("Balance", about, columns, rows)

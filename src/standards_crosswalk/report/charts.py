"""Charts drawn ahead of time, so that they show in a mail preview that runs no script."""

import xml.etree.ElementTree as ET
from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from math import ceil
from typing import NamedTuple

import leather
from markupsafe import Markup

from standards_crosswalk.report.scope import Scope
from standards_crosswalk.report.words import domain_name
from standards_crosswalk.tables.schema import Row

# A chart names this many domains, and sums the smallest as one. The workbook lists them all.
MOST_ROWS, MOST_COLUMNS = 20, 12

_BARS = ("weight", "share")
_WIDTH, _HEIGHT = 100, 20


class PairedBars(NamedTuple):
    """Rows of the paper's Table 2, each with a `name` and its `bars`, under one axis."""

    rows: list[Row]
    ticks: list[tuple[int, float]]  # A percent, and how far along the axis it lies, of 100.


class HeatMap(NamedTuple):
    columns: list[str]
    rows: list[tuple[str, list[float]]]
    peak: float


def paired_bars(domains: Sequence[Row]) -> PairedBars:
    """Draw each domain's share of the weight above its share of the statements."""
    rows = [_summed(name, members) for name, members in _groups(domains, MOST_ROWS)]
    longest = max(max(row["emphasis"], row["share"]) for row in rows)
    scale = _scale(min(max(10 * ceil(10 * longest), 20), 100))  # Shorter has fractional ticks.
    ticks = [(int(tick), float(scale.project(tick, 0, _WIDTH))) for tick in scale.ticks()]
    return PairedBars([row | {"bars": _pair(row, scale)} for row in rows], ticks)


def heat_map(scope: Scope) -> HeatMap:
    """Return the share of the weight for each source domain (row) and target domain."""
    rows = _groups(scope.domains["source"], MOST_ROWS)
    columns = _groups(scope.domains["target"], MOST_COLUMNS)
    row_of, column_of = (
        {row["domain"]: index for index, (_, members) in enumerate(groups) for row in members}
        for groups in (rows, columns)
    )
    shares: dict[tuple[int, int], float] = defaultdict(float)
    for (source, target), share in scope.flows.items():
        shares[row_of[source], column_of[target]] += share
    grid = [
        (name, [shares[row, column] for column in range(len(columns))])
        for row, (name, _) in enumerate(rows)
    ]
    return HeatMap([name for name, _ in columns], grid, max(shares.values()))


def _groups(domains: Sequence[Row], most: int) -> list[tuple[str, list[Row]]]:
    """Name the domains that are largest in weight or in statements, and group the others."""
    by_size = sorted(domains, key=lambda row: -max(row["emphasis"], row["share"]))
    others = by_size[most - 1 :] if len(domains) > most else []
    grouped = {row["domain"] for row in others}
    groups = [
        (domain_name(row["domain"]), [row]) for row in domains if row["domain"] not in grouped
    ]
    return groups + ([(f"{len(others):,} other domains", others)] if others else [])


def _summed(name: str, members: list[Row]) -> Row:
    keys = ("count", "unreached", "emphasis", "share")
    sums = {key: sum(row[key] for row in members) for key in keys}
    return sums | {"name": name, "mean_r2": members[0]["mean_r2"] if len(members) == 1 else None}


@cache
def _scale(longest: int) -> leather.Linear:
    return leather.Linear(0, longest)


def _pair(row: Row, scale: leather.Linear) -> Markup:
    """Return two bars as SVG that stretches to fill a table's cell."""
    series = leather.Series(
        list(zip((100 * row["emphasis"], 100 * row["share"]), _BARS, strict=True))
    )
    shape = leather.Bars(fill_color=lambda bar: f"var(--{bar.y})")
    bars = shape.to_svg(_WIDTH, _HEIGHT, scale, leather.Ordinal(_BARS[::-1]), series, palette=None)
    for bar in bars:
        bar.attrib |= {
            key: f"{float(bar.attrib[key]):.1f}" for key in ("x", "y", "width", "height")
        }
    svg = ET.Element("svg", viewBox=f"0 0 {_WIDTH} {_HEIGHT}", preserveAspectRatio="none")
    svg.extend(bars)
    return Markup(ET.tostring(svg, encoding="unicode"))

"""The paper's Table 2: weight summed by domain, on either side."""

from collections import defaultdict
from collections.abc import Iterable
from math import fsum

from standards_crosswalk.tables.schema import Row


def domain_rows(standards: Iterable[Row], targets: Iterable[Row]) -> list[Row]:
    """Sum rows of the `standards` and `targets` tables, of one cell or of several.

    A source weighs its R², and a target the gains in R² that it brought. A target in several
    pools counts once; a standard with an empty pool counts, but is left out of the mean.
    """
    sources = ((row["domain"], row["source_id"], row["r2"]) for row in standards)
    pool = ((row["domain"], row["target_id"], row["weight"]) for row in targets)
    return _side("source", sources) + _side("target", pool)


def _side(side: str, statements: Iterable[tuple[str, str, float | None]]) -> list[Row]:
    ids: dict[str, set[str]] = defaultdict(set)
    weights: dict[str, list[float]] = defaultdict(list)
    for domain, identifier, weight in statements:
        ids[domain].add(identifier)
        if weight is not None:
            weights[domain].append(weight)
    total = fsum(weight for each in weights.values() for weight in each)
    rows = []
    for domain in sorted(ids):
        weight, weighed = fsum(weights[domain]), len(weights[domain])
        rows.append(
            {
                "side": side,
                "domain": domain,
                "count": len(ids[domain]),
                "weight": weight,
                "percent": 100 * (weight / total) if total else 0.0,
                "mean_r2": weight / weighed if side == "source" and weighed else None,
            }
        )
    return rows

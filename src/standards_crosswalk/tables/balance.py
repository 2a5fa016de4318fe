"""Webb's range and balance of representation, and Porter's alignment index.

All are computed from links: pairs of a source id and a target id, be they picks or a panel's.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from math import fsum
from typing import NamedTuple

Link = tuple[str, str]
Pool = Mapping[str, str]  # Each target's domain, by id.

RANGE_MARK = 0.5
BALANCE_MARK = 0.7


class DomainBalance(NamedTuple):
    """How the links fall on one target domain."""

    domain: str
    statements: int
    statements_hit: int
    hits: int
    range: float
    balance: float | None  # Undefined without a hit.


def balance_of_representation(hits: Iterable[int]) -> float | None:
    """Return 1 − Σ|1/O − I_k/H| / 2 over the O statements that are hit, given each one's hits."""
    counts = [count for count in hits if count]
    if not counts:
        return None
    # Whole numbers until the last step, so that a balance exactly at the mark meets it.
    total, whole = sum(counts), 2 * len(counts) * sum(counts)
    return (whole - sum(abs(total - len(counts) * count) for count in counts)) / whole


def porter_index(x: Sequence[float], y: Sequence[float]) -> float:
    """Return 1 − Σ|x − y| / 2 for two sets of proportions, each summing to 1."""
    return max(0.0, 1 - fsum(abs(a - b) for a, b in zip(x, y, strict=True)) / 2)


def webb(links: Iterable[Link], pool: Pool) -> list[DomainBalance]:
    """Return the range and balance of each domain of the pool, by name."""
    hits = Counter(target for _, target in _within(links, pool))
    by_domain = defaultdict(list)
    for target, domain in pool.items():
        by_domain[domain].append(hits[target])
    rows = []
    for domain, counts in sorted(by_domain.items()):
        hit, balance = len(counts) - counts.count(0), balance_of_representation(counts)
        rows.append(
            DomainBalance(domain, len(counts), hit, sum(counts), hit / len(counts), balance)
        )
    return rows


def porter(links: Iterable[Link], pool: Pool) -> float | None:
    """Compare how the linked sources and the pool's statements are spread over its domains.

    Each source counts once, shared equally among its links. Without a link there is no index.
    """
    links = _within(links, pool)
    sources = Counter(source for source, _ in links)
    if not sources:
        return None
    shares = defaultdict(list)
    for source, target in links:
        shares[pool[target]].append(1 / sources[source])
    sizes = Counter(pool.values())
    x = [fsum(shares[domain]) / len(sources) for domain in sizes]
    return porter_index(x, [size / len(pool) for size in sizes.values()])


def _within(links: Iterable[Link], pool: Pool) -> set[Link]:
    return {(source, target) for source, target in links if target in pool}

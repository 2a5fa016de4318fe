"""The changes, as a researcher reads them in the terminal."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator

from standards_crosswalk.diff.changes import KINDS, Changes
from standards_crosswalk.frameworks.wording import count
from standards_crosswalk.tables.schema import ALL, Row


def describe(changes: Changes) -> str:
    """Return every change, with the domains summed over each subject's grades."""
    settings, standards, picks, domains = (table.to_pylist() for table in changes)
    totals = [row for row in domains if row["grade"] == ALL]
    blocks = [
        *_blocks(settings, "Settings", _setting),
        *_blocks(standards, "Standards of {framework}", _standard, _tally),
        *_blocks(picks, "Picks in {crosswalk}", _pick, _standards_changed),
        *_blocks(totals, "Domains in {crosswalk}, {subject}", _domain),
    ]
    return "\n\n".join(blocks) or "No changes."


def _blocks(
    rows: Iterable[Row],
    heading: str,
    line: Callable[[Row], str],
    summary: Callable[[list[Row]], str] = lambda rows: "",
) -> Iterator[str]:
    groups = defaultdict(list)
    for row in rows:
        groups[heading.format_map(row)].append(row)
    for title, its_rows in groups.items():
        yield "\n  ".join([f"{title}: {summary(its_rows)}".rstrip(), *map(line, its_rows)])


def _setting(row: Row) -> str:
    if row["old"] and row["new"]:
        return f"{row['setting']}: {row['old']} -> {row['new']}"
    return f"{row['setting']} {'added' if row['new'] else 'removed'}: {row['old'] or row['new']}"


def _standard(row: Row) -> str:
    if row["change"] == "renumbered":
        return f"renumbered  {row['old_id']} -> {row['new_id']}"
    return f"{row['change']:<10}  {row['new_id'] or row['old_id']}: {row['detail']}"


def _tally(rows: list[Row]) -> str:
    kinds = Counter(row["change"] for row in rows)
    return ", ".join(f"{kinds[kind]:,} {kind}" for kind in KINDS if kinds[kind])


def _pick(row: Row) -> str:
    def outcome(age: str) -> str:
        r2 = "" if row[f"{age}_r2"] is None else f"R² {row[f'{age}_r2']:.2f}, "
        return f"{row[f'{age}_picks'] or 'none'} ({r2}{row[f'{age}_status']})"

    return f"{row['source_id']}: {outcome('old')} -> {outcome('new')}"


def _standards_changed(rows: list[Row]) -> str:
    return f"changed for {count(len(rows), 'standard')}"


def _domain(row: Row) -> str:
    line = (
        f"{row['side']}  {row['old_percent']:5.1f}% -> {row['new_percent']:5.1f}% "
        f"{row['shift']:+6.1f}  {row['domain'] or '(none)'}"
    )
    if row["old_count"] != row["new_count"]:
        line += f" ({row['old_count']:,} -> {count(row['new_count'], 'statement')})"
    return line

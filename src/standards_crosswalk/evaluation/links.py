"""People's links between source and target standards, from a spreadsheet."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from standards_crosswalk.errors import CrosswalkError, suggest
from standards_crosswalk.frameworks.sheets import read_records
from standards_crosswalk.frameworks.wording import count, excerpt, listing
from standards_crosswalk.plan import Crosswalk
from standards_crosswalk.review.ids import Ids
from standards_crosswalk.review.relations import DISPUTED, NOT_A_MATCH, STALE
from standards_crosswalk.spreadsheet import unescape_formula

# Target ids by source id. A source that people found no match for has an empty set.
Links = Mapping[str, set[str]]

_REQUIRED = {"source_id": ["source_id", "source"], "target_id": ["target_id", "target"]}
_OPTIONAL: dict[str, list[str]] = {"crosswalk": [], "relation": [], "status": []}
_NO_TARGET = {"", "-", "–", "—", "na", "n/a", "none", "no match"}
_NO_LINK = {NOT_A_MATCH, "no match", "none", "no", "not aligned", "no alignment", "unrelated"}


class LinksFile(NamedTuple):
    by_crosswalk: dict[str, Links]
    notices: list[str]


class _Row(NamedTuple):
    place: str
    crosswalk: str
    source: str
    target: str


def read_links(
    path: Path, crosswalks: Sequence[Crosswalk], *, only: str | None = None
) -> LinksFile:
    """Give each link to the crosswalks that hold both of its ends."""
    names = [crosswalk.name for crosswalk in crosswalks]
    if only and only not in names:
        raise CrosswalkError(f"--crosswalk: the study has no '{only}'; {suggest(only, names)}")
    crosswalks = [crosswalk for crosswalk in crosswalks if only in (None, crosswalk.name)]
    rows = list(_rows(path))
    by_crosswalk: dict[str, Links] = {}
    understood: set[_Row] = set()
    for crosswalk in crosswalks:
        links, its_rows = _resolve(rows, crosswalk)
        if any(links.values()):
            by_crosswalk[crosswalk.name] = links
            understood |= its_rows
    if not by_crosswalk:
        raise CrosswalkError(f"{path}: {_why_no_links(rows, crosswalks)}")
    unknown = [row for row in rows if row not in understood]
    return LinksFile(by_crosswalk, [_unknown_ids(unknown, by_crosswalk)] if unknown else [])


def _rows(path: Path) -> Iterator[_Row]:
    """Yield what people settled on, so that a panel's `reviewed.csv` serves as links too."""
    for place, record in read_records(path, _REQUIRED, _OPTIONAL):
        source, target = (unescape_formula(record[field]) for field in _REQUIRED)
        rejected = target and record["relation"].casefold() in _NO_LINK
        if rejected or record["status"].casefold() in (DISPUTED, STALE):
            continue
        if not source:
            raise CrosswalkError(f"{place}: no source_id; give one on every row, or remove the row")
        yield _Row(place, record["crosswalk"], source, target)


def _resolve(rows: Iterable[_Row], crosswalk: Crosswalk) -> tuple[Links, set[_Row]]:
    """Return a crosswalk's links, and the rows of which it knows every id."""
    source_ids = Ids([source.id for cell in crosswalk.cells for source in cell.sources])
    target_ids = Ids([target.id for target in crosswalk.targets])
    links: dict[str, set[str]] = {}
    understood = set()
    for row in (row for row in rows if row.crosswalk in ("", crosswalk.name)):
        sources, targets = source_ids.find(row.source), target_ids.find(row.target)
        if not any(targets):
            if row.target.casefold() not in _NO_TARGET:
                continue
            targets = []
        for source in filter(None, sources):
            links.setdefault(source, set()).update(filter(None, targets))
        if sources and all(sources) and all(targets):
            understood.add(row)
    return links, understood


def _why_no_links(rows: Sequence[_Row], crosswalks: Sequence[Crosswalk]) -> str:
    rows = [row for row in rows if row.target]
    if not rows:
        return "it holds no links; add a row for each source and target that match"
    swapped = [row._replace(source=row.target, target=row.source) for row in rows]
    if any(_resolve(swapped, crosswalk)[1] for crosswalk in crosswalks):
        return "its links run from the study's targets to its sources; swap the two headers"
    first = crosswalks[0]
    if all(row.crosswalk not in ("", *(each.name for each in crosswalks)) for row in rows):
        return f"its 'crosswalk' column never says {first.name}; correct or remove that column"
    return (
        f"no row links a source of this study to a target: the first has "
        f"'{excerpt(rows[0].source)}' and '{excerpt(rows[0].target)}'; use ids such as "
        f"'{first.cells[0].sources[0].id}' and '{first.targets[0].id}'"
    )


def _unknown_ids(rows: Sequence[_Row], crosswalks: Iterable[str]) -> str:
    pairs = listing(f"{row.source} to {row.target or 'nothing'}" for row in rows)
    return (
        f"{rows[0].place}: {count(len(rows), 'row')} with an id that is not in "
        f"{listing(crosswalks)} ({pairs}); those links are not scored"
    )

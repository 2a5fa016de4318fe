"""What an export says of each source standard: the panel's word, and else the machine's."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from standards_crosswalk.errors import CrosswalkError
from standards_crosswalk.ranking.status import NO_MATCH
from standards_crosswalk.review.relations import (
    DISPUTED,
    NOT_A_MATCH,
    NOTHING_MATCHES,
    SETTLED,
    STALE,
    WHOLE_POOL,
)
from standards_crosswalk.tables.findings import EMPTY_POOL
from standards_crosswalk.tables.results import Results
from standards_crosswalk.tables.schema import Row

SUGGESTED = "suggested"  # The status of all that the machine says, and the relation of its picks.

_CAVEATS = {
    DISPUTED: " The panel is divided on it.",
    STALE: " The panel judged it before a revision, and has not since.",
}


class Claim(NamedTuple):
    """A link from a source standard to a target, or the finding that it has none."""

    crosswalk: str
    source_id: str
    target_id: str
    relation: str  # One of the panel's, or SUGGESTED.
    status: str  # Agreed, adjudicated or suggested.
    note: str
    similarity: float | None = None


def claims(results: Results, *, confirmed_only: bool) -> Iterator[Claim]:
    """Yield the claims in the order of the `standards` table, each standard's confirmed first."""
    picks, verdicts = (_by_source(results.rows(name)) for name in ("matches", "reviewed"))
    confirmed_any = False
    for standard in results.rows("standards"):
        key = standard["crosswalk"], standard["source_id"]
        confirmed = [
            Claim(*key, row["target_id"], row["relation"], row["status"], _panel_note(row))
            for row in verdicts[key]
            if row["status"] in SETTLED and row["relation"] != NOT_A_MATCH
        ]
        confirmed_any |= bool(confirmed)
        yield from confirmed
        if not confirmed_only:
            yield from _suggestions(standard, picks[key], verdicts[key], confirmed)
    if confirmed_only and not confirmed_any:
        raise CrosswalkError(
            "the panel has confirmed nothing yet; bring in its decisions with "
            "'crosswalk review import', or export the suggestions too"
        )


def _suggestions(
    standard: Row, picks: Sequence[Row], verdicts: Sequence[Row], confirmed: Sequence[Claim]
) -> Iterator[Claim]:
    if any(claim.relation == NOTHING_MATCHES for claim in confirmed):
        return
    key, outlook = (standard["crosswalk"], standard["source_id"]), standard["status"]
    statuses = {row["target_id"]: row["status"] for row in verdicts if not row["removed"]}
    if outlook == NO_MATCH or not picks:
        if not confirmed:
            finding = "no target seems to match"
            if outlook == EMPTY_POOL:
                finding = "no target is of its subject and within its grade scope"
            note = _machine_note(finding, statuses.get(WHOLE_POOL, ""))
            yield Claim(*key, WHOLE_POOL, NOTHING_MATCHES, SUGGESTED, note)
        return
    for pick in picks:
        if (status := statuses.get(pick["target_id"], "")) not in SETTLED:
            finding = (
                f"pick {pick['step']} of {len(picks)}, for a standard whose match is {outlook}"
            )
            note = _machine_note(finding, status)
            yield Claim(*key, pick["target_id"], SUGGESTED, SUGGESTED, note, pick["similarity"])


def _machine_note(finding: str, status: str) -> str:
    return f"Machine suggestion, not confirmed by experts: {finding}.{_CAVEATS.get(status, '')}"


def _panel_note(verdict: Row) -> str:
    """Name no panelist and quote no comment: an export leaves the team."""
    return f"Confirmed by the panel ({verdict['status']}): {verdict['relation']}."


def _by_source(rows: Sequence[Row]) -> Mapping[tuple[str, str], list[Row]]:
    groups = defaultdict(list)
    for row in rows:
        groups[row["crosswalk"], row["source_id"]].append(row)
    return groups

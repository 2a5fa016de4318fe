"""What a panelist can say of a source standard and a target, and the states of a pair."""

EQUIVALENT = "equivalent"
NARROWER = "narrower"  # The source standard is narrower than the target.
BROADER = "broader"
OVERLAP = "overlap"
NOT_A_MATCH = "not a match"
NOTHING_MATCHES = "nothing matches"  # Said of a standard and its whole pool.

LINKS = (EQUIVALENT, NARROWER, BROADER, OVERLAP)
PAIR_RELATIONS = (*LINKS, NOT_A_MATCH)
RELATIONS = (*PAIR_RELATIONS, NOTHING_MATCHES)

AGREED, DISPUTED, ADJUDICATED, STALE = STATUSES = ("agreed", "disputed", "adjudicated", "stale")
SETTLED = (AGREED, ADJUDICATED)


def is_confirmed_link(relation: str, status: str) -> bool:
    """Tell whether a row of the `reviewed` table belongs to the confirmed crosswalk."""
    return relation in LINKS and status in SETTLED

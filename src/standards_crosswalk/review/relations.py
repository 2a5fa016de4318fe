"""What a panelist can say of a source standard and a target, and the states of a pair."""

EQUIVALENT = "equivalent"
NARROWER = "narrower"  # The source standard is narrower than the target.
BROADER = "broader"
OVERLAP = "overlap"
NOT_A_MATCH = "not a match"
LINKED = "linked"  # A link that came without a relation. It is a vote, and never a verdict.

# Said of a standard and its whole pool.
NOTHING_MATCHES = "nothing matches"
DONE = "done"
WHOLE_POOL = ""  # The target id of those two.

LINKS = (EQUIVALENT, NARROWER, BROADER, OVERLAP)
PAIR_RELATIONS = (*LINKS, NOT_A_MATCH)
MARKS = (NOTHING_MATCHES, DONE)

AGREED, DISPUTED, ADJUDICATED, STALE = STATUSES = ("agreed", "disputed", "adjudicated", "stale")
SETTLED = (AGREED, ADJUDICATED)


def is_link(relation: str) -> bool:
    return relation in LINKS or relation == LINKED


def is_confirmed_link(relation: str, status: str) -> bool:
    """Tell whether a row of the `reviewed` table belongs to the confirmed crosswalk."""
    return relation in LINKS and status in SETTLED

"""A match strength, in words."""

STATUSES = LIKELY, UNCERTAIN, NO_MATCH = ("likely", "uncertain", "no match")
LIKELY_FROM, NO_MATCH_BELOW = 0.75, 0.4


def status_of(match_strength: float) -> str:
    if match_strength >= LIKELY_FROM:
        return LIKELY
    return NO_MATCH if match_strength < NO_MATCH_BELOW else UNCERTAIN

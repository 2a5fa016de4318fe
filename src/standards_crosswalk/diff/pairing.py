"""Which statement of a new edition each statement of the old one became."""

import re
from collections import defaultdict, deque
from collections.abc import Iterable, Iterator
from heapq import nsmallest

from standards_crosswalk.tables.schema import Row
from standards_crosswalk.tables.statements import Statements

# Fields whose equality makes two statements one, from the surest. Text comes before id, because
# a renumbering hands ids on to other statements.
_SAME = (
    ("guid", "text"),
    ("text", "subject", "grade", "domain", "context", "id"),
    ("text", "subject", "grade", "domain", "context"),
    ("text", "subject", "grade", "id"),
    ("text", "subject", "grade"),
    ("guid",),
    ("text", "id"),
)
ALIKE = 0.6  # The share of their words that statements of different ids must have in common.
_SAME_ID_BONUS = 0.2
# A lookalike is sought only among those that share a rare word, which keeps the search linear.
_RAREST_WORDS, _RARE = 4, 25


def pair_statements(old: Statements, new: Statements) -> dict[str, str]:
    """Return the new id of each old statement that is still there."""
    old, new, pairs = dict(old), dict(new), {}

    def take(candidates: Iterable[tuple[str, str]]) -> None:
        for before, after in list(candidates):
            if before in old and after in new:
                pairs[before] = after
                del old[before], new[after]

    for fields in _SAME:
        take(_equal(old, new, fields))
    take(_alike(old, new))
    take(_equal(old, new, ("text",)))  # Moved to another grade, and numbered for it.
    return pairs


def _equal(old: Statements, new: Statements, fields: tuple[str, ...]) -> Iterator[tuple[str, str]]:
    """Pair statements that agree in these fields. Several that do are paired in order."""
    waiting: dict[tuple[str, ...], deque[str]] = defaultdict(deque)
    for id, row in new.items():
        waiting[tuple(row[field] for field in fields)].append(id)
    for id, row in old.items():
        if row[fields[0]] and (equals := waiting.get(tuple(row[field] for field in fields))):
            yield id, equals.popleft()


def _alike(old: Statements, new: Statements) -> Iterator[tuple[str, str]]:
    """Yield possible pairs, likeliest first: of one id, or of one grade and much the same words."""
    words = {id: _words(row) for id, row in new.items()}
    holders = defaultdict(list)
    for id, row in new.items():
        for word in words[id]:
            holders[row["subject"], row["grade"], word].append(id)
    scored = []
    for id, row in old.items():
        own = _words(row)
        groups = (holders.get((row["subject"], row["grade"], word), []) for word in own)
        rare = [(len(group), group) for group in groups if 0 < len(group) <= _RARE]
        others = {other for _, group in nsmallest(_RAREST_WORDS, rare) for other in group}
        for other in others | ({id} if id in new else set()):
            shared = len(own & words[other]) / len(own | words[other])
            if other == id or shared >= ALIKE:
                scored.append((-shared - _SAME_ID_BONUS * (other == id), id, other))
    return ((id, other) for _, id, other in sorted(scored))


def _words(statement: Row) -> set[str]:
    text = statement["text"].casefold()
    return set(re.findall(r"\w+", text)) or {text}

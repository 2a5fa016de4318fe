"""Ids as people type them."""

import re
from collections import Counter
from collections.abc import Collection


class Ids:
    """One side's ids, found whatever their case unless that would be ambiguous."""

    def __init__(self, ids: Collection[str]) -> None:
        uses = Counter(each.casefold() for each in ids)
        self._spellings = {each.casefold(): each for each in ids if uses[each.casefold()] == 1}
        # A column of whole numbers with a gap in it comes out of pandas as 48.0.
        self._spellings |= {f"{each}.0": each for each in ids if each.isdecimal()}
        self._spellings |= {each: each for each in ids}

    def one(self, text: str) -> str | None:
        return self._spellings.get(text) or self._spellings.get(text.casefold())

    def find(self, cell: str) -> list[str | None]:
        """Return the id in a cell, or else each of those that it lists. None is an unknown one."""
        if whole := self.one(cell):
            return [whole]
        found: list[str | None] = []
        for part in filter(None, re.split(r" ?[,;|] ?", cell)):
            words = [self.one(word) for word in part.split()]
            found += words if all(words) and not self.one(part) else [self.one(part)]
        return found

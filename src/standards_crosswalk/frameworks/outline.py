"""From a tree of headings, standards and parts to the statements that are compared."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from standards_crosswalk.errors import CrosswalkError
from standards_crosswalk.frameworks.codes import list_mark, stem_code
from standards_crosswalk.frameworks.draft import (
    ASIDE_KINDS,
    DOMAIN_KINDS,
    GRADE_KINDS,
    HEADING_KINDS,
    PART_KINDS,
    Draft,
    Entry,
)
from standards_crosswalk.frameworks.grades import grade_of_heading, merge_grades
from standards_crosswalk.frameworks.standard import CONTEXT_SEPARATOR
from standards_crosswalk.frameworks.subjects import SUBJECTS, canonical_subject
from standards_crosswalk.frameworks.wording import count, listing

MAX_DEPTH = 100
_TITLE = re.compile("standards|framework|curriculum|course of study", re.IGNORECASE)


def statements(draft: Draft) -> list[Entry]:
    """Return the entries to compare, each with what it inherits from those above it."""
    if not any(entry.parents for entry in draft.entries):
        return [entry for entry in draft.entries if entry.wanted]
    outline = _Outline(draft)
    chosen = dict(outline.chosen())
    return [chosen[node] for node in (chosen if draft.is_package else sorted(chosen))]


class _Inheritance(NamedTuple):
    """What an entry hands down to its children."""

    headings: tuple[int, ...] = ()
    context: str = ""
    domain: str = ""
    grade: str = ""
    subject: str = ""


class _Outline:
    """Entries, known by their positions, linked into a graph without cycles."""

    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        self.entries = draft.entries
        self.parents: defaultdict[int, list[int]] = defaultdict(list)
        self.children: defaultdict[int, list[int]] = defaultdict(list)
        self.reading_order: list[int] = []
        self.children_first: dict[int, None] = {}
        self._link()
        self.tops = [node for node in self.reading_order if not self.parents[node]]
        self.stems: set[int] = set()
        self.above_wanted: set[int] = set()
        for node in self.children_first:
            if self._is_stem(node):
                self.stems.add(node)
            if self.entries[node].wanted or node in self.above_wanted:
                self.above_wanted.update(self.parents[node])
        self.handed_down: dict[int, _Inheritance] = {}
        for node in reversed(self.children_first):
            if self.children[node]:
                self.handed_down[node] = self._hand_down(node)

    def chosen(self) -> Iterator[tuple[int, Entry]]:
        """Yield the leaves or, at `level: standard`, each standard joined with its parts."""
        whole = self.draft.settings.level == "standard"
        headings = stems = 0
        for node in self.reading_order:
            entry = self.entries[node]
            is_stem, is_above = node in self.stems, node in self.above_wanted
            if whole and any(parent in self.stems for parent in self.parents[node]):
                continue
            if whole and is_stem and (entry.wanted or is_above):
                stems += 1
                yield node, self._resolved(node, " ".join(filter(None, self._texts(node, set()))))
            # In a table, a standard's row counts as well as the rows of its parts.
            elif entry.wanted and (not is_above or (is_stem and not self.draft.is_package)):
                stems += is_above
                yield node, self._resolved(node, entry.standard.text)
            else:
                headings += is_above
        if headings:
            self.draft.reading.append(f"{count(headings, 'heading')} read as context")
        if stems:
            fate = "joined with them" if whole else "kept beside them; `level: standard` joins them"
            self.draft.reading.append(f"{count(stems, 'standard')} with lettered parts, {fate}")

    def _link(self) -> None:
        """Walk down from the top, leaving out each link that would close a cycle."""
        entries = self.entries
        nodes = {entry.key: node for node, entry in enumerate(entries) if entry.key}
        below = defaultdict(list)
        tops: list[int] = []
        others: list[int] = []
        for node in sorted(range(len(entries)), key=lambda node: entries[node].sequence):
            parents = [nodes.get(key) for key in dict.fromkeys(entries[node].parents)]
            (tops if not parents or None in parents else others).append(node)
            for parent in parents:
                below[parent].append(node)
        entered, circular = set(), []

        def visit(node: int, depth: int) -> None:
            self._check_depth(node, depth)
            entered.add(node)
            self.reading_order.append(node)
            for child in below.get(node, ()):
                if child not in entered:
                    visit(child, depth + 1)
                if child in self.children_first:
                    self.children[node].append(child)
                    self.parents[child].append(node)
                else:
                    circular.append(entries[child].standard.id or entries[child].key)
            self.children_first[node] = None

        others.sort(key=lambda node: (-len(below.get(node, ())), self._rank(node)))
        for node in tops + others:
            if node not in entered:
                visit(node, 1)
        if circular:
            self.draft.notice(
                f"ignored {count(len(circular), 'link')} by which an item would be its own "
                f"ancestor, at {listing(circular)}"
            )

    def _check_depth(self, node: int, depth: int) -> None:
        if depth > MAX_DEPTH:
            raise CrosswalkError(
                f"{self.entries[node].place}: nested past the limit of {MAX_DEPTH} levels; "
                "check the links to parents"
            )

    def _rank(self, node: int) -> tuple[str, str, str]:
        """Order entries by content, so that a choice among them survives reordering."""
        entry = self.entries[node]
        return entry.standard.id, entry.standard.text, entry.key

    def _is_stem(self, node: int) -> bool:
        entry, children = self.entries[node], self.children[node]
        if not children:
            return False
        code = entry.standard.id.rstrip(".")

        def is_part(child: Entry) -> bool:
            return (
                child.kind in PART_KINDS
                or bool(_mark(child))
                or (bool(code) and stem_code(child.standard.id) == code)
            )

        return (
            any(is_part(self.entries[child]) for child in children)
            and all(child in self.stems or not self.children[child] for child in children)
            and entry.kind not in HEADING_KINDS
            and not grade_of_heading(entry.standard.text)
        )

    def _inherited(self, node: int) -> _Inheritance:
        """Take the headings from one parent, and the grades from all."""
        parents = self.parents[node]
        if len(parents) < 2:
            return self.handed_down[parents[0]] if parents else _Inheritance()
        grade = merge_grades(self.handed_down[parent].grade for parent in parents)
        return self.handed_down[min(parents, key=self._rank)]._replace(grade=grade)

    def _hand_down(self, node: int) -> _Inheritance:
        own, above = self.entries[node].standard, self._inherited(node)
        headings = (*above.headings, node)
        self._check_depth(node, len(headings) + 1)
        return _Inheritance(
            headings,
            CONTEXT_SEPARATOR.join(filter(None, [above.context, own.text])),
            own.domain or self._domain(headings),
            own.grade or grade_of_heading(own.text) or above.grade,
            own.subject or above.subject,
        )

    def _domain(self, headings: tuple[int, ...]) -> str:
        """Find the heading that is called a strand, or else the first one below the grade."""
        strands: list[str] = []
        above_grade: list[str] = []
        for node in headings:
            entry = self.entries[node]
            text = entry.standard.text
            if entry.kind in DOMAIN_KINDS:
                return text
            if entry.kind in GRADE_KINDS or grade_of_heading(text):
                strands, above_grade = [], above_grade + strands
            elif not (
                node in self.stems or self._is_title(node) or canonical_subject(text) in SUBJECTS
            ):
                strands.append(text)
        return next(filter(None, strands + above_grade), "")

    def _is_title(self, node: int) -> bool:
        """Tell a heading that names the whole document."""
        text = self.entries[node].standard.text
        is_over_all = self.tops == [node] and bool(_TITLE.search(text))
        return is_over_all or text == self.draft.title

    def _resolved(self, node: int, text: str) -> Entry:
        entry, above = self.entries[node], self._inherited(node)
        own = entry.standard
        return entry.having(
            text=text,
            domain=own.domain or above.domain,
            grade=own.grade or above.grade,
            subject=own.subject or above.subject,
            context=_joined_context(own.context, above.context),
        )

    def _texts(self, node: int, done: set[int]) -> Iterator[str]:
        if node not in done:
            done.add(node)
            yield self.entries[node].standard.text
            for child in sorted(self.children[node], key=self._place_among_parts):
                if self.entries[child].kind not in ASIDE_KINDS:
                    yield from self._texts(child, done)

    def _place_among_parts(self, node: int) -> tuple[str, float, int, str]:
        entry = self.entries[node]
        return _mark(entry), entry.sequence, len(entry.standard.id), entry.standard.id


def _mark(entry: Entry) -> str:
    return list_mark(entry.label, entry.standard.id, entry.standard.text)


def _joined_context(own: str, inherited: str) -> str:
    return own if inherited in own else CONTEXT_SEPARATOR.join(filter(None, [own, inherited]))

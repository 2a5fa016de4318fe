"""The differences between two sets of results, as tables."""

import json
from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

import pyarrow as pa

from standards_crosswalk.diff.pairing import pair_statements
from standards_crosswalk.tables.merge import SEPARATOR
from standards_crosswalk.tables.results import Results
from standards_crosswalk.tables.schema import Row, schema, to_table
from standards_crosswalk.tables.statements import (
    Statements,
    official_text,
    statements_by_framework,
)
from standards_crosswalk.wording import word_diff

KINDS = ("added", "removed", "renumbered", "reworded", "moved")

# Runs on separate caches differ by less than this, in a domain's percent.
_NOISE = 0.05
_TEXT, _COUNT, _NUMBER = pa.string(), pa.int64(), pa.float64()
_SIDES = ("source", "target")


def _old_and_new(**columns: pa.DataType) -> dict[str, pa.DataType]:
    return {f"{age}_{name}": kind for name, kind in columns.items() for age in ("old", "new")}


_SETTINGS = pa.schema(dict.fromkeys(["setting", "old", "new"], _TEXT))
_STANDARDS = pa.schema(
    dict.fromkeys(["framework", "subject", "grade", "change", "old_id", "new_id", "detail"], _TEXT)
)
_PICKS = schema(source_id=_TEXT, **_old_and_new(picks=_TEXT, r2=_NUMBER, status=_TEXT))
_DOMAINS = schema(
    side=_TEXT, domain=_TEXT, **_old_and_new(count=_COUNT, percent=_NUMBER), shift=_NUMBER
)


class Changes(NamedTuple):
    """Four tables, each of which holds only what differs."""

    settings: pa.Table
    standards: pa.Table
    picks: pa.Table
    domains: pa.Table


def compare(old: Results, new: Results) -> Changes:
    """Return what changed from the old results to the new."""
    revision = _Revision(old, new)
    return Changes(
        to_table(revision.settings(), _SETTINGS),
        to_table(revision.standards(), _STANDARDS),
        to_table(revision.picks(), _PICKS),
        to_table(revision.domains(), _DOMAINS),
    )


class _Revision:
    """Two sets of results, with their crosswalks and statements paired. Rows use the new names."""

    def __init__(self, old: Results, new: Results) -> None:
        self._old, self._new = old, new
        self._was, self._is = old.provenance["crosswalks"], new.provenance["crosswalks"]
        self._renamed = _pair_crosswalks(self._was, self._is)
        self._before, self._after = statements_by_framework(old), statements_by_framework(new)
        editions = {self._editions(name, side) for name in self._renamed for side in _SIDES}
        self._new_ids = {
            (before, after): pair_statements(self._before[before], self._after[after])
            for before, after in sorted(editions)
        }

    def settings(self) -> Iterator[Row]:
        for name in self._was:
            if name != self._renamed.get(name):
                yield {"setting": "crosswalk", "old": name, "new": self._renamed.get(name)}
        for name in sorted(self._is.keys() - self._renamed.values()):
            yield {"setting": "crosswalk", "old": None, "new": name}
        before = _settings(self._old, {new: old for old, new in self._renamed.items()})
        after = _settings(self._new, {new: new for new in self._renamed.values()})
        for setting in before | after:
            if before.get(setting) != after.get(setting):
                yield {"setting": setting, "old": before.get(setting), "new": after.get(setting)}

    def standards(self) -> Iterator[Row]:
        for (before, after), new_ids in self._new_ids.items():
            for row in _standard_changes(self._before[before], self._after[after], new_ids):
                yield {"framework": after} | row

    def picks(self) -> Iterator[Row]:
        old_picks, new_picks = _picks(self._old), _picks(self._new)
        earlier: dict[tuple[str, str | None], Row] = {}
        for row in self._old.rows("standards"):
            if (name := row["crosswalk"]) in self._renamed:
                sources, targets = (self._new_ids[self._editions(name, side)] for side in _SIDES)
                picks = old_picks[name, row["source_id"]]
                outcome = {"picks": SEPARATOR.join(picks), "became": list(map(targets.get, picks))}
                earlier[self._renamed[name], sources.get(row["source_id"])] = row | outcome
        for row in self._new.rows("standards"):
            key = row["crosswalk"], row["source_id"]
            was, picks = earlier.get(key), new_picks[key]
            if was and (was["became"], was["status"]) != (picks, row["status"]):
                yield row | _side_by_side(was, row | {"picks": SEPARATOR.join(picks)})

    def domains(self) -> Iterator[Row]:
        before = _domains(self._old, self._renamed)
        after = _domains(self._new, {name: name for name in self._renamed.values()})
        absent = {"count": 0, "percent": 0.0}
        for key, row in (after | before).items():
            was, now = before.get(key, absent), after.get(key, absent)
            shift = now["percent"] - was["percent"]
            if was["count"] != now["count"] or abs(shift) >= _NOISE:
                yield row | _side_by_side(was, now) | {"shift": shift}

    def _editions(self, old_name: str, side: str) -> tuple[str, str]:
        """Return the old and new names of the framework on one side of a crosswalk."""
        return self._was[old_name][side], self._is[self._renamed[old_name]][side]


def _pair_crosswalks(old: Mapping[str, Row], new: Mapping[str, Row]) -> dict[str, str]:
    """Pair crosswalks by name, and else those that are alone: in their study, or with a source."""
    if len(old) == len(new) == 1:
        return dict(zip(old, new, strict=True))
    gone, come = _unpaired_by_source(old, new), _unpaired_by_source(new, old)
    return {name: name for name in old if name in new} | {
        gone[source][0]: come[source][0]
        for source in sorted(gone)
        if len(gone[source]) == len(come[source]) == 1
    }


def _unpaired_by_source(
    these: Mapping[str, Row], others: Mapping[str, Row]
) -> Mapping[str, list[str]]:
    names = defaultdict(list)
    for name in these.keys() - others.keys():
        names[these[name]["source"]].append(name)
    return names


def _settings(results: Results, crosswalks: Mapping[str, str]) -> dict[str, str]:
    """Return the settings that bear on picks, given a label for each crosswalk's name."""
    provenance = results.provenance
    settings: dict[str, Any] = {"method version": provenance["versions"]["method"]}
    for section in ("embedding", "selection"):
        settings |= {f"{section}.{key}": value for key, value in provenance[section].items()}
    for label, name in crosswalks.items():
        for key in ("grades", "subjects"):
            settings[f"{label}.{key}"] = provenance["crosswalks"][name][key]
    return {key: json.dumps(v, ensure_ascii=False, sort_keys=True) for key, v in settings.items()}


def _standard_changes(
    old: Statements, new: Statements, new_ids: Mapping[str, str]
) -> Iterator[Row]:
    old_ids = {after: before for before, after in new_ids.items()}
    for id, row in old.items():
        if id not in new_ids:
            yield row | {"change": "removed", "old_id": id, "detail": row["text"]}
    for id, row in new.items():
        was = old.get(old_ids.get(id, ""))
        for change, detail in _differences(was, row) if was else [("added", row["text"])]:
            yield row | {
                "change": change,
                "old_id": old_ids.get(id),
                "new_id": id,
                "detail": detail,
            }


def _differences(old: Row, new: Row) -> Iterator[tuple[str, str]]:
    if old["id"] != new["id"]:
        yield "renumbered", ""
    if official_text(old) != official_text(new):
        yield "reworded", word_diff(official_text(old), official_text(new))
    elif old["text"] != new["text"]:
        yield "reworded", f"by the study's edits: {word_diff(old['text'], new['text'])}"
    if moves := [
        f"{field}: {word_diff(old[field], new[field])}"
        for field in ("subject", "grade", "domain", "context")
        if old[field] != new[field]
    ]:
        yield "moved", SEPARATOR.join(moves)


def _picks(results: Results) -> Mapping[tuple[str, str], list[str]]:
    picks = defaultdict(list)
    for row in results["matches"].select(["crosswalk", "source_id", "target_id"]).to_pylist():
        picks[row["crosswalk"], row["source_id"]].append(row["target_id"])
    return picks


def _domains(results: Results, names: Mapping[str, str]) -> dict[tuple[str, ...], Row]:
    paired = (row for row in results.rows("domains") if row["crosswalk"] in names)
    rows = (row | {"crosswalk": names[row["crosswalk"]]} for row in paired)
    return {tuple(row[key] for key in _DOMAINS.names[:5]): row for row in rows}


def _side_by_side(old: Row, new: Row) -> Row:
    ages = {"old": old, "new": new}
    return {f"{age}_{name}": value for age, row in ages.items() for name, value in row.items()}

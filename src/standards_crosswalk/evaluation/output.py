"""An evaluation as a summary to read, and as whole tables."""

from collections.abc import Iterable, Iterator, Sequence
from math import isfinite
from pathlib import Path

from tabulate import tabulate

from standards_crosswalk.evaluation.measures import (
    MEASURES,
    Estimate,
    accuracy,
    contest,
    groups,
    no_match_auc,
)
from standards_crosswalk.evaluation.trials import (
    CANDIDATES,
    COSINE,
    DEPTH,
    METHODS,
    Evaluation,
    Trial,
)
from standards_crosswalk.files import write_whole
from standards_crosswalk.frameworks.wording import count, excerpt, listing
from standards_crosswalk.plan.cells import id_order
from standards_crosswalk.spreadsheet import csv_text
from standards_crosswalk.tables.merge import SEPARATOR
from standards_crosswalk.tables.schema import ALL

Cells = Sequence[object]

_MISSES_SHOWN = 20
_GAPS_SHOWN = 10


def summary(evaluation: Evaluation) -> str:
    """Return the main figures, the worst misses and the first gaps."""
    sections = (_overall, _by_group, _no_match, _misses, _gaps)
    return "\n\n".join(part for section in sections for part in section(evaluation))


def write_tables(evaluations: Sequence[Evaluation], folder: Path) -> None:
    """Write every figure, miss and gap."""
    tables = {
        "scores": ("by,group,standards,method,measure,value,low,high", _score_rows),
        "misses": (
            "source_id,grade,domain,link_rank,link_in_pool,first_id,linked_ids,"
            "source_text,first_text,linked_texts",
            _miss_rows,
        ),
        "gaps": ("side,id,grade,domain,status,linked_ids,text", _gap_rows),
    }
    for name, (header, rows_of) in tables.items():
        rows = ([each.crosswalk.name, *row] for each in evaluations for row in rows_of(each))
        content = csv_text([["crosswalk", *header.split(",")], *rows])
        write_whole(folder / f"{name}.csv", content.encode())


def _overall(evaluation: Evaluation) -> Iterator[str]:
    trials = evaluation.linked
    links = sum(len(trial.linked) for trial in trials)
    yield (
        f"{evaluation.crosswalk.name}: {count(len(trials), 'standard')} with "
        f"{count(links, 'link')}\nHow often a linked target comes first or near it, in percent, "
        "and mean reciprocal rank (95% intervals)"
    )
    rows = [
        [method, *(_shown(*each) for each in accuracy(trials, method).items())]
        for method in METHODS
    ]
    yield _table(["method", *MEASURES], rows)
    wins, losses, p_value = contest(trials, CANDIDATES, COSINE)
    yield (
        f"The candidates put a link first for {count(wins, 'standard')} where cosine does not, "
        f"and cosine for {losses:,} where they do not (McNemar's p = {p_value:.2g})."
    )
    if beyond := sum(not trial.in_pool for trial in trials):
        yield (
            f"For {count(beyond, 'standard')}, every link lies outside the pool, which is a miss "
            "for each method; widen the crosswalk's 'grades' to reach them."
        )


def _by_group(evaluation: Evaluation) -> Iterator[str]:
    every_group = list(groups(evaluation.linked))
    for field in ("grade", "domain"):
        rows = [
            [excerpt(name, 40), len(trials)]
            + [_shown("first", accuracy(trials, method)["first"]) for method in METHODS]
            for by, name, trials in every_group
            if by == field
        ]
        yield f"First, by {field}\n" + _table([field, "standards", *METHODS], rows)


def _no_match(evaluation: Evaluation) -> Iterator[str]:
    if aucs := _aucs(evaluation):
        unmatched = sum(not trial.in_pool for trial in evaluation.trials)
        yield (
            f"No-match AUC, for telling the {count(unmatched, 'standard')} without a link in "
            "the pool from the rest\n"
            + _table(list(aucs), [[f"{auc:.3f}" for auc in aucs.values()]])
        )


def _misses(evaluation: Evaluation) -> Iterator[str]:
    misses = evaluation.misses
    title = f"Misses: {count(len(misses), 'standard')} whose first candidate is not linked"
    if len(misses) > _MISSES_SHOWN:
        title += f" (the worst {_MISSES_SHOWN}; --out writes them all)"
    rows = [
        [
            excerpt(trial.source.id),
            _link_rank(trial) or (f"past {DEPTH}" if trial.in_pool else "not in pool"),
            excerpt(_first(trial), 30),
            listing(sorted(trial.linked, key=id_order), 2),
            excerpt(trial.source.text, 40),
        ]
        for trial in misses[:_MISSES_SHOWN]
    ]
    header = ["source", "link's rank", "first candidate", "linked", "source's text"]
    yield f"{title}\n{_table(header, rows)}" if rows else title


def _gaps(evaluation: Evaluation) -> Iterator[str]:
    for side, lack in (("source", "with no match"), ("target", "that no pick reaches")):
        gaps = [gap for gap in evaluation.gaps if gap.side == side]
        title = f"Gaps: {count(len(gaps), side)} {lack}"
        linked = sum(bool(gap.linked) for gap in gaps)
        ids = listing((gap.standard.id for gap in gaps), _GAPS_SHOWN)
        yield f"{title}, of which people linked {linked:,}\n{ids}" if gaps else title


def _score_rows(evaluation: Evaluation) -> Iterator[Cells]:
    for by, name, trials in groups(evaluation.linked):
        for method in METHODS:
            for measure, estimate in accuracy(trials, method).items():
                yield [by, name, len(trials), method, measure, *(round(x, 4) for x in estimate)]
    for method, auc in _aucs(evaluation).items():
        yield [ALL, ALL, len(evaluation.trials), method, "no-match AUC", round(auc, 4), None, None]


def _miss_rows(evaluation: Evaluation) -> Iterator[Cells]:
    texts = {target.id: target.text for target in evaluation.crosswalk.targets}
    for trial in evaluation.misses:
        source, first, linked = trial.source, _first(trial), sorted(trial.linked, key=id_order)
        yield [
            *(source.id, source.grade, source.domain, _link_rank(trial), trial.in_pool),
            *(first, SEPARATOR.join(linked)),
            *(source.text, texts.get(first), " | ".join(texts[each] for each in linked)),
        ]


def _gap_rows(evaluation: Evaluation) -> Iterator[Cells]:
    for side, each, status, linked in evaluation.gaps:
        yield [side, each.id, each.grade, each.domain, status, SEPARATOR.join(linked), each.text]


def _aucs(evaluation: Evaluation) -> dict[str, float]:
    aucs = {method: no_match_auc(evaluation.trials, method) for method in METHODS}
    return {method: auc for method, auc in aucs.items() if auc is not None}


def _first(trial: Trial) -> str:
    return next(iter(trial.answers[CANDIDATES].targets), "")


def _link_rank(trial: Trial) -> int | None:
    rank = trial.rank(CANDIDATES)
    return int(rank) if isfinite(rank) else None


def _shown(measure: str, estimate: Estimate) -> str:
    if measure == "MRR":
        return "{:.3f} ({:.2f}-{:.2f})".format(*estimate)
    return "{:.1f} ({:.0f}-{:.0f})".format(*(100 * each for each in estimate))


def _table(header: Sequence[str], rows: Iterable[Cells]) -> str:
    return tabulate(rows, header, disable_numparse=True)

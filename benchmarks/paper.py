"""Our Tables 1 and 2 beside the paper's, with default settings."""

import statistics
from collections import Counter, defaultdict
from pathlib import Path
from tempfile import TemporaryDirectory

from studies import ROOT, crosswalk, paper_frameworks, read_csv
from timing import show

Picks = dict[str, list[tuple[str, float]]]  # Each standard's targets, with R² after each.


def printed_picks() -> Picks:
    return {
        row["source_id"]: [(row[f"pick_{step}"], float(row[f"r2_{step}"])) for step in (1, 2, 3)]
        for row in read_csv(ROOT / "resources/paper-table1.csv")
    }


def our_picks() -> Picks:
    picks = defaultdict(list)
    with TemporaryDirectory() as study:
        crosswalk("init", study)
        crosswalk("run", study)
        for row in read_csv(Path(study, "results/matches.csv")):
            picks[row["source_id"]].append((row["target_id"], float(row["r2"])))
    return picks


def percents(picks: Picks) -> dict[tuple[str, str], float]:
    domains = {
        (name, row["id"]): row["domain"]
        for name, rows in paper_frameworks().items()
        for row in rows
    }
    weights: Counter[tuple[str, str]] = Counter()
    for source, steps in picks.items():
        for (target, r2), (_, before) in zip(steps, [("", 0), *steps], strict=False):
            weights["Common Core", domains["ccss", source]] += r2 - before
            weights["NAEP", domains["naep", target]] += r2 - before
    return {domain: 200 * weight / weights.total() for domain, weight in weights.items()}


def cells(steps: list[tuple[str, float]]) -> list[str]:
    return [", ".join(target for target, _ in steps), ", ".join(f"{r2:.2f}" for _, r2 in steps)]


if __name__ == "__main__":
    theirs, ours = printed_picks(), our_picks()
    agreement = [
        ["Same first pick, of 34", sum(ours[id][0][0] == theirs[id][0][0] for id in theirs)],
        ["Same picks, of 102", sum(len(dict(ours[id]).keys() & dict(theirs[id])) for id in theirs)],
        ["Our mean R²", statistics.mean(steps[-1][1] for steps in ours.values())],
        ["The paper's mean R²", statistics.mean(steps[-1][1] for steps in theirs.values())],
    ]
    show("Agreement", agreement, ["Measure", "Value"])
    shares = percents(theirs), percents(ours)
    rows = [[*domain, *(share.get(domain, 0) for share in shares)] for domain in sorted(shares[0])]
    show("Table 2", rows, ["Side", "Domain", "Paper, %", "Ours, %"])
    rows = [[id, *cells(theirs[id]), *cells(ours[id])] for id in theirs]
    show("Table 1", rows, ["Standard", "Paper's picks", "R²", "Our picks", "R²"])

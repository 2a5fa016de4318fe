"""Measure the ranking on crosswalks made by people, and refit its weights.

    python benchmarks/ranking.py [DATA] [--model NAME] [--prompt TEXT] [--cache FOLDER]

The first table comes from `crosswalk run` and `crosswalk evaluate`. Held-out figures score each
crosswalk with weights fitted on the other crosswalks alone.
"""

import argparse
import csv
import subprocess
import sys
import time
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import numpy as np
import yaml
from scipy.optimize import minimize
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from tabulate import tabulate

from standards_crosswalk.config import (
    CrosswalkSettings,
    EmbeddingSettings,
    FrameworkSettings,
    SelectionSettings,
)
from standards_crosswalk.embedding.model import resolve_embedding
from standards_crosswalk.embedding.vectors import Vectors, vectors_by_text
from standards_crosswalk.frameworks import read_framework
from standards_crosswalk.frameworks.sheets import read_records
from standards_crosswalk.frameworks.standard import Framework, Standard
from standards_crosswalk.plan.cells import Cell, plan_crosswalks
from standards_crosswalk.ranking.evidence import RANK_FEATURES, Array, Evidence, Pool
from standards_crosswalk.ranking.ranker import Ranker
from standards_crosswalk.ranking.status import STATUSES, status_of
from standards_crosswalk.ranking.weights import FITTED, Logistic, Weights
from standards_crosswalk.spreadsheet import csv_text
from standards_crosswalk.tables.findings import texts_needed
from standards_crosswalk.tables.matcher import Matcher

Standards = Sequence[Standard]
Links = set[tuple[str, str]]
RIDGE = 0.02
SAMPLE = 60  # Sources of each crosswalk that are tried on random pools.


class Gold(NamedTuple):
    """A crosswalk made by people."""

    name: str
    sources: Standards
    targets: Standards
    links: Links
    unmatched: Standards  # Further sources, for which they found no target.

    @classmethod
    def read(cls, folder: Path) -> "Gold":
        records = read_records(folder / "links.csv", {"source_id": [], "target_id": []})
        links = {(row["source_id"], row["target_id"]) for _, row in records}
        unmatched = [each for path in folder.glob("unmatched.csv") for each in read(path)]
        sources, targets = read(folder / "source.csv"), read(folder / "target.csv")
        return cls(folder.name, sources, targets, links, unmatched)

    def thinned(self, turn: int) -> "Gold":
        """Return it without two fifths of its targets: other ones for each turn from 0 to 4."""
        kept = [t for t in self.targets if (zlib.crc32(t.id.encode()) + turn) % 5 > 1]
        ids = {target.id for target in kept}
        links = {link for link in self.links if link[1] in ids}
        return self._replace(name=f"{self.name}.thinned", targets=kept, links=links)

    def swapped(self) -> "Gold":
        linked = {target for _, target in self.links}
        sources = [target for target in self.targets if target.id in linked]
        return Gold(self.name, sources, self.sources, {(b, a) for a, b in self.links}, ())


class Case(NamedTuple):
    """One source against one pool."""

    evidence: Evidence
    cosine: Array  # The baseline: of the texts' uncentered vectors.
    linked: Array

    def rank(self, weights: Weights | None) -> float:
        """Return the place of the first link. Without weights, by plain cosine."""
        scores = weights.scores(self.evidence) if weights else self.cosine
        hits = np.flatnonzero(self.linked[np.argsort(-scores, kind="stable")])
        return hits[0] + 1 if len(hits) else np.inf

    def first(self, weights: Weights) -> int:
        return int(weights.scores(self.evidence).argmax())

    def strength(self, weights: Weights | None) -> float:
        if not weights:
            return float(self.cosine.max())
        return weights.match_strength(self.evidence, self.first(weights))


Cases = Sequence[Case]


class Trials:
    """The cases that are made of one crosswalk."""

    def __init__(self, gold: Gold, others: Sequence[Gold], vectors: Vectors, plain: Vectors):
        self.name, self._vectors, self._plain = gold.name, vectors, plain
        self.forward, self.backward = self._cases(gold), self._cases(gold.swapped())
        self.thinned = [self._cases(gold.thinned(turn)) for turn in range(5)]
        self.unmatched = self._cases(gold._replace(sources=gold.unmatched))
        subject = gold.sources[0].subject
        foreign = [other.targets for other in others if other.targets[0].subject != subject]
        self.with_link, self.off_subject = {}, {}
        for size in (1, 2, 50):
            pairs = self._random_pools(gold, foreign, size)
            self.with_link[size], self.off_subject[size] = zip(*pairs, strict=True)

    def _cases(self, gold: Gold) -> list[Case]:
        found = cells(gold.sources, gold.targets) if gold.sources else []
        return [case for c in found for case in self._against(c.sources, c.pool, gold.links)]

    def _against(self, sources: Standards, targets: Standards, links: Links) -> Iterator[Case]:
        pool, plain = Pool(targets, self._vectors), np.array([self._plain[t.text] for t in targets])
        for source in sources:
            linked = np.array([(source.id, target.id) in links for target in targets])
            yield Case(pool.evidence(source), plain @ self._plain[source.text], linked)

    def _random_pools(
        self, gold: Gold, foreign: Sequence[Standards], size: int
    ) -> Iterator[tuple[Case, Case]]:
        """Try sources on two pools each: one that holds a link, and one of another subject."""
        random = np.random.default_rng(0)

        def sample(targets: Standards, count: int) -> list[Standard]:
            return [targets[index] for index in random.choice(len(targets), count, replace=False)]

        sources, targets = ({s.id: s for s in side} for side in (gold.sources, gold.targets))
        for turn, (source, target) in enumerate(random.permutation(sorted(gold.links))[:SAMPLE]):
            own = [targets[target], *sample(gold.targets, size - 1)]
            other = sample(foreign[turn % len(foreign)], size)
            yield (
                *self._against([sources[source]], own, gold.links),
                *self._against([sources[source]], other, set()),
            )


def read(path: Path) -> Standards:
    return read_framework(FrameworkSettings(file=path), Path()).standards


def cells(sources: Standards, targets: Standards) -> list[Cell]:
    frameworks = {"source": Framework(tuple(sources)), "target": Framework(tuple(targets))}
    [crosswalk] = plan_crosswalks(CrosswalkSettings(source="source", target="target"), frameworks)
    return [cell for cell in crosswalk.cells if cell.pool]


def fit(trials: Sequence[Trials]) -> Weights:
    """Fit the three models, such that every crosswalk weighs the same."""
    weights = FITTED._replace(rank=fit_rank([c for t in trials for c in (t.forward, t.backward)]))

    groups = [c for t in trials for c in (*t.with_link.values(), *t.off_subject.values())]
    on_subject = fit_logistic(
        [[case.evidence.kinship] for cases in groups for case in cases],
        [case.linked.any() for cases in groups for case in cases],
        shares(groups),
    )

    groups = [cases for t in trials for cases in (*t.thinned, t.forward + t.unmatched)]
    match = fit_logistic(
        [case.evidence.absolute[:, case.first(weights)] for cases in groups for case in cases],
        [case.linked.any() for cases in groups for case in cases],
        shares(groups),
    )
    return weights._replace(on_subject=on_subject, match=match)


def fit_logistic(features: Sequence[Any], outcomes: Iterable[bool], weights: Array) -> Logistic:
    model = LogisticRegression(C=np.inf, solver="newton-cholesky").fit(features, outcomes, weights)
    return Logistic(tuple(model.coef_[0]), model.intercept_[0])


def fit_rank(groups: Sequence[Cases]) -> tuple[float, ...]:
    """Fit a conditional logit, so that each pool's softmax falls on its linked targets."""
    groups = [[case for case in cases if case.linked.any()] for cases in groups]
    cases, share = [case for cases in groups for case in cases], shares(groups) / len(groups)
    sizes = np.array([len(case.linked) for case in cases])
    starts = np.cumsum(sizes) - sizes
    linked = np.concatenate([case.linked for case in cases])
    spread = np.sqrt(share @ [case.evidence.relative.var(axis=1) for case in cases])
    features = np.hstack([case.evidence.relative for case in cases]) / spread[:, np.newaxis]

    def loss_and_gradient(weights: Array) -> tuple[float, Array]:
        odds = np.exp(weights @ features)
        total, on_links = np.add.reduceat([odds, odds * linked], starts, axis=1)
        pull = np.repeat(share / total, sizes) - linked * np.repeat(share / on_links, sizes)
        loss = share @ np.log(total / on_links) + RIDGE * weights @ weights
        return loss, features @ (odds * pull) + 2 * RIDGE * weights

    return tuple(minimize(loss_and_gradient, np.zeros(len(features)), jac=True).x / spread)


def shares(groups: Sequence[Cases]) -> Array:
    """Return a weight for each case, such that every group weighs the same."""
    return np.array([1 / len(cases) for cases in groups for _ in cases])


def accuracy(cases: Cases, weights: Weights | None) -> list[float]:
    """Return the percent first and in the top five."""
    ranks = np.array([case.rank(weights) for case in cases])
    return [100 * np.mean(ranks == 1), 100 * np.mean(ranks <= 5)]


def no_match_auc(cases: Cases, weights: Weights | None) -> float:
    matched = [case.linked.any() for case in cases]
    return float(roc_auc_score(matched, [case.strength(weights) for case in cases]))


def show(title: str, rows: Iterable[Sequence[Any]], headers: Sequence[str]) -> None:
    formats = [".3f" if "AUC" in header else ".1f" for header in headers]
    print(f"\n{title}\n\n{tabulate(rows, headers, 'github', floatfmt=formats)}", flush=True)


def show_with_mean(title: str, rows: dict[str, list[float]], headers: Sequence[str]) -> None:
    named = [*rows.items(), ("Mean", np.mean(list(rows.values()), axis=0))]
    show(title, [[name, *numbers] for name, numbers in named], ["Crosswalk", *headers])


def write_study(folder: Path, golds: Sequence[Gold], embedding: EmbeddingSettings) -> None:
    """Write one study of all these crosswalks, and their links."""
    config: dict[str, Any] = {
        "frameworks": {},
        "crosswalks": [{"source": f"{g.name}.s", "target": f"{g.name}.t"} for g in golds],
        "embedding": embedding.model_dump(mode="json"),
        "selection": {"method": "stepwise"},
    }
    links = [("crosswalk", "source_id", "target_id")]
    for gold in golds:
        for name, standards in ((f"{gold.name}.s", gold.sources), (f"{gold.name}.t", gold.targets)):
            config["frameworks"][name] = {"file": f"{name}.csv"}
            rows = (row[:6] for row in [Standard._fields, *standards])
            (folder / f"{name}.csv").write_text(csv_text(rows), encoding="utf-8")
        unlinked = {source.id for source in gold.sources} - {source for source, _ in gold.links}
        pairs = [*gold.links, *((source, "") for source in unlinked)]
        links += [(f"{gold.name}.s-to-{gold.name}.t", *pair) for pair in pairs]
    (folder / "links.csv").write_text(csv_text(links), encoding="utf-8")
    (folder / "config").mkdir()
    (folder / "config/config.yaml").write_text(yaml.safe_dump(config), encoding="utf-8")


def show_product(golds: Sequence[Gold], embedding: EmbeddingSettings) -> None:
    with TemporaryDirectory() as scratch:
        study = Path(scratch)
        write_study(study, [*golds, *(gold.thinned(0) for gold in golds)], embedding)
        for arguments in (["run"], ["evaluate", "--links", "links.csv", "--out", "."]):
            command = [sys.executable, "-m", "standards_crosswalk", *arguments]
            subprocess.run(command, cwd=study, check=True, stdout=subprocess.DEVNULL)
        with (study / "scores.csv").open(encoding="utf-8") as file:
            scores = {
                (row["crosswalk"].split(".s-to-")[0], row["measure"], row["method"]): row["value"]
                for row in csv.DictReader(file)
                if row["by"] == "all"
            }
    methods = ("lexical", "cosine", "picks", "candidates")
    for measure, suffix, unit in (
        ("first", "", 100),
        ("top 5", "", 100),
        ("no-match AUC", ".thinned", 1),
    ):
        rows = {
            gold.name: [unit * float(scores[gold.name + suffix, measure, m]) for m in methods]
            for gold in golds
        }
        show_with_mean(f"As shipped: {measure}", rows, [f"{measure}: {m}" for m in methods])


def show_held_out(held_out: dict[Trials, Weights]) -> None:
    def figures(trials: Trials, weights: Weights | None) -> list[float]:
        forward, backward = accuracy(trials.forward, weights), accuracy(trials.backward, weights)
        return [*forward, no_match_auc(trials.thinned[0], weights), *backward]

    headers = ["First", "Top 5", "AUC", "Swapped: first", "Swapped: top 5"]
    show_with_mean("Plain cosine", {t.name: figures(t, None) for t in held_out}, headers)
    show_with_mean("Held out", {t.name: figures(t, w) for t, w in held_out.items()}, headers)

    rows = []
    for feature in RANK_FEATURES:
        keep = np.array(RANK_FEATURES) != feature
        without = {t: w._replace(rank=tuple(keep * w.rank)) for t, w in held_out.items()}
        rows.append([feature, *np.mean([accuracy(t.forward, w) for t, w in without.items()], 0)])
    show("Held out, with one weight set to zero", rows, ["Without", "First", "Top 5"])


def show_calibration(held_out: dict[Trials, Weights]) -> None:
    groups = [(cases, weights) for trials, weights in held_out.items() for cases in trials.thinned]
    strength = np.array([case.strength(weights) for cases, weights in groups for case in cases])
    matched = np.array([case.linked.any() for cases, _ in groups for case in cases])
    share = shares([cases for cases, _ in groups]) / len(groups)
    statuses = np.array([status_of(each) for each in strength])
    bands = {
        f"{fifth / 5:.1f} to {fifth / 5 + 0.2:.1f}": (5 * strength).astype(int) == fifth
        for fifth in range(5)
    } | {status: statuses == status for status in STATUSES}
    rows = [
        [name, 100 * share[among].sum()]
        + [100 * np.average(each[among], weights=share[among]) for each in (strength, matched)]
        for name, among in bands.items()
        if among.any()
    ]
    headers = ["Strength", "% of standards", "Mean strength, %", "% that have a link"]
    show("Calibration, held out, with targets removed", rows, headers)


def show_statuses(held_out: dict[Trials, Weights]) -> None:
    counts: dict[str, Counter[str]] = {}

    def tally(name: str, cases: Cases, weights: Weights) -> None:
        counts.setdefault(name, Counter()).update(status_of(c.strength(weights)) for c in cases)

    for trials, weights in held_out.items():
        tally(trials.name, trials.forward, weights)
        if trials.unmatched:
            ours, cosine = (
                no_match_auc(trials.forward + trials.unmatched, w) for w in (weights, None)
            )
            tally(f"Its unmatched (AUC {ours:.3f}, cosine {cosine:.3f})", trials.unmatched, weights)
    for trials, weights in held_out.items():
        for size in trials.with_link:
            tally(f"Random pool of {size}, with a link", trials.with_link[size], weights)
            tally(f"Random pool of {size}, of another subject", trials.off_subject[size], weights)
    rows = [[name, *(100 * c[s] / c.total() for s in STATUSES)] for name, c in counts.items()]
    show("Status, held out, in percent", rows, ["Standards", *STATUSES])


def show_paper(cell: Cell, table1: Path, vectors: Vectors) -> None:
    records = read_records(table1, {"source_id": [], "pick_1": []})
    first_pick = {row["source_id"]: row["pick_1"] for _, row in records}
    matcher = Matcher(cell.pool, vectors, SelectionSettings(method="stepwise"))
    counts: Counter[str] = Counter()
    for source, finding in zip(cell.sources, matcher.findings(cell.sources), strict=True):
        similar = sorted(cell.pool, key=lambda t: -vectors[t.text] @ vectors[source.text])
        places = {
            "among the five most similar": [target.id for target in similar[:5]],
            "among the first five candidates": [each[0] for each in finding["candidates"][:5]],
            "the first candidate": [finding["candidates"][0][0]],
            "the first stepwise pick": [match["target_id"] for match in finding["matches"][:1]],
        }
        for place, ids in places.items():
            counts[f"Its first pick is {place}"] += first_pick[source.id] in ids
        counts[f"Status: {finding['status']}"] += 1
    show("The paper's study", sorted(counts.items()), ["", f"Of {len(cell.sources)} standards"])


def show_speed(gold: Gold, vectors: Vectors) -> None:
    rows = []
    for size in (50, 500):
        start = time.process_time()
        ranker = Ranker(gold.targets[:size], vectors)
        ready = time.process_time()
        ranker.rank(gold.sources)
        each = (time.process_time() - ready) / len(gold.sources)
        rows.append([size, 1e3 * (ready - start), round(1e6 * each)])
    show("CPU time to rank", rows, ["Pool", "To prepare, ms", "For each source, µs"])


def main(argv: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", nargs="?", type=Path, default=Path("../shared/data"))
    parser.add_argument("--model", help="a sentence-transformers model other than the default")
    parser.add_argument("--prompt", help="the prefix that the model expects")
    parser.add_argument("--center", action=argparse.BooleanOptionalAction, default=True)
    parser.add_argument("--cache", type=Path, default=Path("cache"))
    parser.add_argument("--fit-only", action="store_true", help="do not run the commands")
    args = parser.parse_args(argv)
    settings = EmbeddingSettings(
        model=args.model, prompt=args.prompt, center=args.center, cache=args.cache.absolute()
    )
    embedding = resolve_embedding(settings, Path())

    golds = [Gold.read(folder) for folder in sorted((args.data / "gold").iterdir())]
    [paper] = cells(*(read(args.data / f"paper/{name}-math-4.csv") for name in ("ccss", "naep")))
    standards = [s for gold in golds for s in (*gold.sources, *gold.targets, *gold.unmatched)]
    texts = texts_needed([*standards, *paper.sources, *paper.pool])
    start = time.process_time()
    vectors = vectors_by_text(texts, embedding)
    print(f"CPU time to embed or load {len(texts):,} texts: {time.process_time() - start:.0f} s")
    plain = vectors_by_text(texts, embedding._replace(center=False))

    if not args.fit_only:
        show_product(golds, settings)
    trials = [Trials(gold, golds, vectors, plain) for gold in golds]
    held_out = {each: fit([other for other in trials if other is not each]) for each in trials}
    show_held_out(held_out)
    show_calibration(held_out)
    show_statuses(held_out)
    show_paper(paper, args.data / "paper/table1.csv", vectors)
    show_speed(max(golds, key=lambda gold: len(gold.sources)), vectors)
    rank, *logistics = fit(trials)
    print("\nFitted on all, for ranking/weights.py:", np.round(rank, 2).tolist())
    for slopes, intercept in logistics:
        print(np.round(slopes, 2).tolist(), f"{intercept:.2f}")


if __name__ == "__main__":
    main()

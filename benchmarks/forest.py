"""The forest against R's, side by side, in CPU time. It needs R with randomForest and ranger.

Vectors are the default model's. Those of 3,000 dimensions are a random projection of them, which
keeps the correlations between texts.
"""

import json
import random
import shutil
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import numpy as np
from numpy.typing import NDArray
from selection.vsurf import read_oracle
from studies import ROOT, paper_frameworks
from synthetic import loopback_study
from timing import CROSSWALK, PYTHON, cost, show

from standards_crosswalk.config import EmbeddingSettings, SelectionSettings
from standards_crosswalk.embedding.model import resolve_embedding
from standards_crosswalk.embedding.vectors import embed
from standards_crosswalk.plan import load_study
from standards_crosswalk.selection.forest import race
from standards_crosswalk.selection.importance import Forest
from standards_crosswalk.selection.selector import Selector

Matrix = NDArray[np.float32]
Embed = Callable[[Sequence[str]], Matrix]
Case = tuple[Sequence[str], str]  # The texts of a pool, and of a source.

DATA = ROOT.parent / "shared/data"
DIMENSIONS = 384, 3000
FORESTS, TREES = 20, 500  # What VSURF_thres grows for each standard.
TIMED_IN_R = 4  # Standards, one forest each.
SEEDS = 20
PAIRS = {"dc_math": "ccss_math", "florida_best_ela": "ccss_ela", "colorado_science_2020": "ngss"}
SAMPLE = 30  # Standards of each pair.
FIRST_TREE = """
import numpy as np
from standards_crosswalk.selection.importance import Forest
Forest(np.eye(8), np.ones(8), 0).rises(1, np.arange(8))
"""


def main() -> None:
    if not shutil.which("Rscript"):
        sys.exit(__doc__)
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        show("Starting the forest", start_up(folder), ["New process", "CPU s"])
        cost(CROSSWALK, "init", folder / "paper")
        cost(CROSSWALK, "run", folder / "paper")  # Fills the cache, and compiles the forest.
        embedding = resolve_embedding(EmbeddingSettings(), folder / "paper")
        embedders = {
            n: partial(widened, partial(embed, embedding=embedding), n) for n in DIMENSIONS
        }
        against_r(folder, embedders)
        samples = {"The paper's": cases(folder / "paper")}
        if DATA.is_dir():
            samples |= {" to ".join(pair): sample(folder, *pair) for pair in PAIRS.items()}
        rows = [
            (name, len(chosen), *(a_standard(chosen, embedders[n]) for n in DIMENSIONS))
            for name, chosen in samples.items()
        ]
        headers = [f"CPU ms a standard, {n:,} dimensions" for n in DIMENSIONS]
        show("Selecting", rows, ["Standards", "Timed", *headers])
    if DATA.is_dir():
        show("Agreement with VSURF", agreement(), ["Standards of 34", "Seeds", "Mean trees"])


def start_up(folder: Path) -> Iterator[tuple[str, float]]:
    variables = f"NUMBA_CACHE_DIR={folder / 'numba'}", "OMP_NUM_THREADS=1"  # One thread, as a job.

    def cpu(code: str) -> float:
        return cost("env", *variables, PYTHON, "-c", code).cpu_seconds

    yield "Compiles the forest", cpu(FIRST_TREE)
    for name, code in {"Loads it": FIRST_TREE, "Only imports numba": "import numba"}.items():
        yield name, float(np.median([cpu(code) for _ in range(5)]))


def against_r(folder: Path, embedders: dict[int, Embed]) -> None:
    paper = cases(folder / "paper")
    trees, studies = [], []
    for dimensions, embedder in embedders.items():
        times = [one_forest(folder, *case, embedder) for case in sampled(paper, TIMED_IN_R)]
        ours, random_forest, ranger = np.mean(times, axis=0)
        microseconds = (round(1e6 * each / TREES) for each in (ours, ranger, random_forest))
        trees.append((dimensions, *microseconds, ranger / ours, random_forest / ours))
        whole = rerun(folder / "paper") if dimensions == 384 else wide_run(embedder, dimensions)
        in_r = random_forest * FORESTS * len(paper)
        studies.append((dimensions, whole, round(in_r), round(in_r / whole)))
    headers = ["Cases", "Ours, µs", "ranger, µs", "randomForest, µs", "× ranger", "× randomForest"]
    show("One tree, with the importance of 49 predictors", trees, headers)
    headers = ["Dimensions", "`crosswalk run --cores 1`, s", "R's forests (scaled), s", "Ratio"]
    show("The paper's study, with vectors cached", studies, headers)


def one_forest(folder: Path, pool: Sequence[str], source: str, embedder: Embed) -> list[float]:
    """Return the seconds that we, randomForest and ranger take, set-up included."""
    vectors = embedder([source, *pool])
    np.savetxt(folder / "cases.csv", vectors.T, delimiter=",")
    script = Path(__file__).with_suffix(".R")
    theirs = subprocess.check_output(["Rscript", script, folder / "cases.csv", str(TREES)])
    Forest(vectors[1:], vectors[0], 0).rises(1, np.arange(0))  # Loads the compiled code.
    start = time.process_time()
    for seed in range(FORESTS):
        Forest(vectors[1:], vectors[0], seed).rises(TREES, np.arange(len(pool)))
    return [(time.process_time() - start) / FORESTS, *map(float, theirs.split())]


def rerun(study: Path) -> float:
    """Return the median cost of the whole study, from nothing but its cached vectors."""
    seconds = []
    for _ in range(3):
        for derived in "work", "results":
            shutil.rmtree(study / derived)
        seconds.append(cost(CROSSWALK, "run", study, "--cores", 1).cpu_seconds)
        done = json.loads((study / "logs/last-run.json").read_bytes())
        assert (done["texts_embedded"], done["standards_selected"]) == (0, 34)
    return float(np.median(seconds))


def wide_run(embedder: Embed, dimensions: int) -> float:
    """Time the paper's study on wide vectors, which a loopback server puts in its cache."""
    with (
        patch("embedding_server.text_vector", lambda text, _: embedder([text])[0]),
        loopback_study(paper_frameworks()) as study,
    ):
        study.config["embedding"] |= {"dimensions": dimensions, "center": False}
        study.run()
        study.config["selection"] = {"method": "forest"}
        return rerun(study.save())


def widened(embedder: Embed, dimensions: int, texts: Sequence[str]) -> Matrix:
    vectors = embedder(texts)
    if vectors.shape[1] == dimensions:
        return vectors
    return np.einsum("ti,ij->tj", vectors, projection(vectors.shape[1], dimensions))


@cache
def projection(narrow: int, wide: int) -> Matrix:
    return np.random.default_rng(0).standard_normal((narrow, wide), np.float32) / wide**0.5


def cases(study: Path) -> list[Case]:
    [crosswalk] = load_study(study).crosswalks
    return [
        (list(dict.fromkeys(target.text for target in cell.pool)), source.text)
        for cell in crosswalk.cells
        for source in cell.sources
        if cell.pool
    ]


def sample(folder: Path, source: str, target: str) -> list[Case]:
    """Draw standards at random from a crosswalk of two published frameworks."""
    files = {name: {"file": str(DATA / f"frameworks/{name}.csv")} for name in (source, target)}
    config = {"frameworks": files, "crosswalks": [{"source": source, "target": target}]}
    (folder / source / "config").mkdir(parents=True)
    (folder / source / "config/config.yaml").write_text(json.dumps(config))
    return sampled(cases(folder / source), SAMPLE)


def sampled(population: list[Case], count: int) -> list[Case]:
    return random.Random(0).sample(population, count)


def a_standard(chosen: list[Case], embedder: Embed) -> int:
    """Return the mean milliseconds to select for one standard, as a job does."""
    texts = sorted({text for pool, source in chosen for text in (source, *pool)})
    vectors = dict(zip(texts, embedder(texts), strict=True))
    start = time.process_time()
    for pool, source in chosen:
        selector = Selector([vectors[text] for text in pool], SelectionSettings())
        selector.select(selector.shortlist(vectors[source]))
    return round(1000 * (time.process_time() - start) / len(chosen))


def agreement() -> Iterator[tuple[int, int, int]]:
    oracle = read_oracle(DATA / "oracle")
    seeds, trees = Counter[int](), Counter[int]()
    for seed in range(SEEDS):
        standings = [
            race(Forest(oracle.targets, source, 100 * seed + row), np.arange(49), picks=3)
            for row, source in enumerate(oracle.sources)
        ]
        score = oracle.agreement([each.rows for each in standings])
        seeds[score] += 1
        trees[score] += sum(each.trees for each in standings) // len(standings)
    for score in sorted(seeds, reverse=True):
        yield score, seeds[score], trees[score] // seeds[score]


if __name__ == "__main__":
    main()

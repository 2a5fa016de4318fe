"""Our time against a yardstick's, side by side, with the real default model."""

import json
import shutil
import statistics
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from studies import ROOT
from timing import CROSSWALK, PYTHON, SNAKEMAKE, WORKFLOW, seconds, show

from standards_crosswalk.config import DEFAULT_MODEL, DEFAULT_REVISION
from standards_crosswalk.embedding.model import resolve_embedding
from standards_crosswalk.plan import load_study
from standards_crosswalk.workflow.outstanding import find_outstanding

Pairs = Iterator[tuple[str, float, str, float]]

FRAMEWORKS = ROOT.parent / "shared/data/frameworks"
ONE_RULE = 'rule one:\n    output: touch("done")\n'
OURS = """
import json, pathlib
from standards_crosswalk.config import EmbeddingSettings
from standards_crosswalk.embedding.model import resolve_embedding
from standards_crosswalk.embedding.vectors import embed
texts = json.loads(pathlib.Path("texts.json").read_text())
embed(texts, resolve_embedding(EmbeddingSettings(), pathlib.Path()))
"""
PLAIN = f"""
import json, pathlib
from sentence_transformers import SentenceTransformer
texts = json.loads(pathlib.Path("texts.json").read_text())
SentenceTransformer({DEFAULT_MODEL!r}, revision={DEFAULT_REVISION!r}).encode(texts)
"""


def embedding(folder: Path, name: str) -> Pairs:
    study = load_study(folder)
    texts = find_outstanding(study, resolve_embedding(study.config.embedding, folder)).to_embed
    (folder / "texts.json").write_text(json.dumps(texts))
    rounds = []
    for _ in range(3):
        shutil.rmtree(folder / "cache")
        rounds.append([seconds(PYTHON, "-c", code, cwd=folder) for code in (PLAIN, OURS)])
    plain, ours = map(statistics.median, zip(*rounds, strict=True))
    yield f"Embedding {name} {len(texts):,} texts", ours, "One `encode` call", plain


def paper(folder: Path) -> Pairs:
    bare = seconds(PYTHON, "-c", "", repeats=30)
    yield "`crosswalk --help`", seconds(CROSSWALK, "--help", repeats=30), "Bare Python", bare

    (folder / "one").mkdir()
    (folder / "one/Snakefile").write_text(ONE_RULE)
    one_rule = seconds(*SNAKEMAKE, cwd=folder / "one", repeats=6)
    seconds(CROSSWALK, "init", folder)
    seconds(CROSSWALK, "run", folder)  # Downloads the model and compiles the forest, if need be.
    for name, command in (("crosswalk run", (CROSSWALK, "run")), ("snakemake", WORKFLOW)):
        ours = seconds(*command, cwd=folder, repeats=5)
        yield f"`{name}`, nothing to do", ours, "One-rule Snakemake", one_rule
    shutil.rmtree(folder / "cache")
    yield from embedding(folder, "the paper's")


def many_grades(folder: Path) -> Pairs:
    names = ["dc_math", "minnesota_math_2022", "ccss_math"]
    config = {
        "frameworks": {name: {"file": str(FRAMEWORKS / f"{name}.csv")} for name in names},
        "crosswalks": [{"source": names[:-1], "target": names[-1]}],
    }
    (folder / "config").mkdir()
    (folder / "config/config.yaml").write_text(json.dumps(config))
    yield from embedding(folder, "three frameworks'")
    times = []
    for cores in (2, 1):
        shutil.rmtree(folder / "work", ignore_errors=True)
        times.append(seconds(CROSSWALK, "run", folder, "--cores", cores))
    yield "Their 885 forests, on two cores", times[0], "One core", times[1]


if __name__ == "__main__":
    rows = []
    for measure in (paper, many_grades) if FRAMEWORKS.is_dir() else (paper,):
        with TemporaryDirectory() as scratch:
            rows += [(*pair, pair[1] / pair[3]) for pair in measure(Path(scratch))]
    show("Ratios", rows, ["Ours", "Seconds", "Yardstick", "Seconds", "Ratio"])

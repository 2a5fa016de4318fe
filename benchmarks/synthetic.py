"""Studies of any size, with texts made of the paper's words and vectors from a loopback server."""

import os
import random
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from embedding_server import KEY, EmbeddingServer
from studies import Study, paper_frameworks

SUBJECTS = ("Mathematics", "English Language Arts", "Science")
GRADES = ("K", *map(str, range(1, 13)))
SOURCES_A_CELL, TARGETS_A_CELL = 28, 50
WORDS = [
    word for rows in paper_frameworks().values() for row in rows for word in row["text"].split()
]


def states(count: int) -> dict[str, list[dict[str, str]]]:
    """Return so many states' frameworks, then the one that their standards half rephrase."""
    chance = random.Random(0)
    frameworks: dict[str, list[dict[str, str]]] = {f"state{n + 1}": [] for n in range(count)}
    national = []
    for subject in SUBJECTS:
        for grade in GRADES:
            texts = [chance.choices(WORDS, k=24) for _ in range(TARGETS_A_CELL)]
            national += _rows(subject, grade, texts)
            for rows in frameworks.values():
                halves = [chance.sample(chance.choice(texts), 12) for _ in range(SOURCES_A_CELL)]
                rows += _rows(subject, grade, [h + chance.choices(WORDS, k=12) for h in halves])
    return frameworks | {"national": national}


@contextmanager
def loopback_study(frameworks: dict[str, list[dict[str, str]]]) -> Iterator[Study]:
    """Yield a saved study that selects stepwise, on vectors as wide as the default model's."""
    os.environ["OPENAI_API_KEY"] = KEY
    with TemporaryDirectory() as scratch, EmbeddingServer(dimensions=384) as server:
        study = Study(Path(scratch, "study"), server, frameworks)
        study.save()
        yield study


def reword(study: Study, framework: str) -> None:
    """Edit one standard."""
    study.frameworks[framework][0]["text"] += " Explain why."
    study.save()


def _rows(subject: str, grade: str, texts: list[list[str]]) -> list[dict[str, str]]:
    return [
        {
            "id": f"{subject[0]}.{grade}.{number + 1}",
            "text": " ".join(words),
            "domain": f"{subject} strand {number % 5 + 1}",
            "grade": grade,
            "subject": subject,
        }
        for number, words in enumerate(texts)
    ]

"""The frozen plan: the jobs of one run, which is all that the Snakefile needs to know.

Every job on a cluster loads it twice, so this module imports little. Paths are relative to the
study, where jobs run.
"""

import json
import math
import os
from dataclasses import asdict, dataclass
from pathlib import Path

from standards_crosswalk.files import write_whole

PLAN_VARIABLE = "CROSSWALK_PLAN"
WORK = Path("work")
MEMOS = WORK / "memos"
RUNS = WORK / "runs"
JOB_LOGS = Path("logs/jobs")


def output_of(rule: str, key: str) -> Path:
    """Return where a rule puts the result for a key: the digest of all that it depends on."""
    return WORK / rule / f"{key}.zip"


@dataclass(frozen=True)
class Job:
    inputs: list[str]  # Other jobs' outputs.
    seconds: float = 1.0  # An estimate, for one core.
    megabytes: float = 0.0  # An estimate of its data, beyond Python and its libraries.

    @property
    def runtime(self) -> int:
        """Minutes to ask a scheduler for, with room for a much slower core."""
        return 10 + math.ceil(10 * self.seconds / 60)

    @property
    def mem_mb(self) -> int:
        return 1000 + math.ceil(self.megabytes)


@dataclass(frozen=True)
class Plan:
    """Only jobs whose output is missing are in a plan: a whole file of that name is right."""

    run: str  # This run's own folder.
    jobs: dict[str, dict[str, Job]]  # By rule, then by key.
    totals: dict[str, int]  # What each tally will reach.

    @property
    def vectors(self) -> str:
        return f"{self.run}/vectors.npy"

    @property
    def published(self) -> str:
        """A flag of this run's own, so that every run checks results/."""
        return f"{self.run}/published"

    @property
    def failure(self) -> Path:
        """Where a job leaves its one line about bad input or surroundings."""
        return Path(self.run, "failure.txt")

    def spec(self, rule: str, key: str = "{key}") -> str:
        """Return the file that holds a job's texts and settings, as they were when planned."""
        return f"{self.run}/{rule}/{key}.json"

    def keys(self, rule: str) -> str:
        """Return a pattern for the keys that a rule has yet to make."""
        return "|".join(self.jobs[rule]) or "(?!)"

    def only(self, rule: str) -> Job:
        """Return the job of a rule that runs at most once."""
        return self.jobs[rule].get(rule, Job([]))

    def tally(self, name: str) -> int:
        """Return how many things jobs have counted so far, at a byte each."""
        return sum(path.stat().st_size for path in Path(self.run, "tally", name).glob("*"))

    def save(self) -> None:
        """Write the plan, and point this process and its jobs at it."""
        path = f"{self.run}/plan.json"
        write_whole(Path(path), json.dumps(asdict(self)).encode())
        os.environ[PLAN_VARIABLE] = path

    @classmethod
    def load(cls) -> "Plan":
        saved = json.loads(Path(os.environ[PLAN_VARIABLE]).read_bytes())
        jobs = {
            rule: {key: Job(**job) for key, job in its_jobs.items()}
            for rule, its_jobs in saved["jobs"].items()
        }
        return cls(saved["run"], jobs, saved["totals"])

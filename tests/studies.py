"""Studies on disk, driven through the installed command as a user would."""

import csv
import json
import subprocess
import sys
from pathlib import Path

import yaml

ROOT = Path(__file__).resolve().parents[1]
COMMAND = [sys.executable, "-m", "standards_crosswalk"]


def crosswalk(*arguments, status=0, **options):
    """Run the command, and insist on its exit status."""
    done = subprocess.run(
        [*COMMAND, *map(str, arguments)], capture_output=True, encoding="utf-8", **options
    )
    assert done.returncode == status, done.stdout + done.stderr
    return done


def refusal(*arguments, **options):
    """Return the single line with which the command refuses."""
    (line,) = crosswalk(*arguments, status=2, **options).stderr.splitlines()
    return line


def read_csv(path):
    with Path(path).open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def write_csv(path, rows):
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        writer.writerows(rows)


def paper_frameworks():
    return {name: read_csv(ROOT / f"resources/{name}-math-4.csv") for name in ("ccss", "naep")}


def many_grades():
    """Deal the paper's texts out to three frameworks, in several grades."""
    ccss, naep = paper_frameworks().values()

    def dealt(rows, grades):
        return [row | {"grade": grades[index % len(grades)]} for index, row in enumerate(rows)]

    return {
        "east": dealt(ccss[:17], ["3rd Grade", "04", "9-12"]),
        "west": dealt(ccss[17:], ["3", "4"]),
        "naep": dealt(naep, ["3", "4"]),
    }


class Study:
    """Frameworks by name, the last of them the target. Change `frameworks` or `config` at will."""

    def __init__(self, folder, server, frameworks):
        self.folder, self.frameworks = Path(folder), frameworks
        *sources, target = frameworks
        self.config = {
            "frameworks": {name: {"file": f"resources/{name}.csv"} for name in frameworks},
            "crosswalks": [{"source": sources, "target": target}],
            "embedding": {"provider": "openai", "model": "words", "base_url": server.url},
            "selection": {"method": "stepwise"},
        }

    def save(self, folder=None):
        """Write the study's files, and return its folder."""
        folder = folder or self.folder
        for name, rows in self.frameworks.items():
            write_csv(folder / f"resources/{name}.csv", rows)
        (folder / "config").mkdir(exist_ok=True)
        (folder / "config/config.yaml").write_text(yaml.safe_dump(self.config), encoding="utf-8")
        return folder

    def run(self, *arguments):
        """Save and run, and return the closing summary."""
        self.output = crosswalk("run", self.save(), *arguments).stdout
        return json.loads((self.folder / "logs/last-run.json").read_bytes())

    def table(self, name):
        return read_csv(self.folder / f"results/{name}.csv")

    def results(self, folder=None):
        """Return the bytes of every file in results/."""
        results = (folder or self.folder) / "results"
        files = (path for path in results.rglob("*") if path.is_file())
        return {path.relative_to(results).as_posix(): path.read_bytes() for path in files}

    def fresh_results(self, folder):
        """Return what a new study gives with the same files and the same cache."""
        cache = self.folder / self.config["embedding"].get("cache", "cache")
        config = self.config
        self.config = config | {"embedding": config["embedding"] | {"cache": str(cache)}}
        try:
            crosswalk("run", self.save(folder))
        finally:
            self.config = config
        return self.results(folder)

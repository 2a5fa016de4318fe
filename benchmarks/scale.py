"""50 states × 3 subjects × 13 grades, against a tenth of that."""

from synthetic import loopback_study, reword, states
from timing import CROSSWALK, cost, seconds, show


def measure(count: int) -> list[object]:
    with loopback_study(states(count)) as study:
        run = (CROSSWALK, "run", study.folder)
        cold = cost(*run)
        row = [len(study.table("standards")), cold.seconds, round(cold.megabytes)]
        row.append(seconds(*run, repeats=3))
        for framework in ("state1", "national"):
            reword(study, framework)
            row.append(seconds(*run))
    return [count, *row]


if __name__ == "__main__":
    headers = ["States", "Standards", "Cold, s", "Peak, MiB", "Nothing to do, s"]
    show("Scale", map(measure, (5, 50)), [*headers, "Source edited, s", "Target edited, s"])

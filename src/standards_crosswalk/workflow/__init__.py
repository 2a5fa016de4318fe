"""What the Snakefile, its rules and its scripts call: plan the missing files, then make them."""

from pathlib import Path


def workflow_folder() -> Path:
    """Return the folder of the Snakefile: this one in a wheel, the repository's root in a clone."""
    here = Path(__file__).resolve().parent
    return here if (here / "Snakefile").is_file() else here.parents[2]

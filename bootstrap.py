"""Run a command in .venv, first installing the locked versions there if need be.

    python bootstrap.py crosswalk run
    python bootstrap.py pytest

It needs only Python. To use a GPU, install a CUDA build of the locked torch in .venv.
"""

import hashlib
import os
import re
import shutil
import subprocess
import sys
import venv
from pathlib import Path
from typing import NoReturn

ROOT = Path(__file__).resolve().parent
LOCK = ROOT / "requirements.lock"
VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = PROGRAMS / "python"
CPU_TORCH_INDEX = "https://download.pytorch.org/whl/cpu"


def main(command: list[str]) -> NoReturn:
    if not command:
        sys.exit(__doc__)
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("error: this is Python {}.{}; use 3.11 or newer".format(*sys.version_info))
    install("." if command[0] in ("crosswalk", "snakemake") else ".[dev]")
    os.environ["PATH"] = os.pathsep.join([str(PROGRAMS), os.environ.get("PATH", "")])
    program = shutil.which(command[0]) or sys.exit(f"error: no command is named '{command[0]}'")
    if os.name == "nt":  # Windows cannot replace a process.
        sys.exit(subprocess.call([program, *command[1:]]))
    os.execv(program, command)


def install(project: str) -> None:
    """Install the project, unless it has been since its requirements last changed."""
    requirements = LOCK.read_bytes() + (ROOT / "pyproject.toml").read_bytes()
    stamp = VENV / f"installed-{hashlib.sha256(requirements + project.encode()).hexdigest()[:16]}"
    if stamp.exists():
        return
    print(f"Installing into {VENV}, which takes a few minutes.", file=sys.stderr)
    if not shutil.which("pip", path=PROGRAMS):
        venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
    if sys.platform == "linux" and not any(VENV.glob("lib/*/site-packages/torch-*")):
        install_cpu_torch()
    if not pip_install("--constraint", LOCK.name, "--editable", project):
        sys.exit("error: the installation failed, for the reason above")
    subprocess.call([PYTHON, "-m", "compileall", "-q", ROOT / "src"])  # Every job imports it.
    stamp.touch()


def install_cpu_torch() -> None:
    """PyPI's torch for Linux brings gigabytes of CUDA, so look elsewhere first."""
    (torch,) = re.findall(r"^torch==\S+", LOCK.read_text(), re.MULTILINE)
    for source in ([], ["--index-url", CPU_TORCH_INDEX]):
        if pip_install("--no-deps", *source, f"{torch}+cpu", stderr=subprocess.DEVNULL):
            return


def pip_install(*arguments: str, stderr: "int | None" = None) -> bool:
    command = [PYTHON, "-m", "pip", "install", "--quiet", *arguments]
    return subprocess.call(command, cwd=ROOT, stderr=stderr) == 0


if __name__ == "__main__":
    main(sys.argv[1:])

"""The package as users install it: outside the checkout, under a path with a space."""

import os
import subprocess
import sys
import sysconfig
import venv

from studies import ROOT, read_csv


def test_a_built_wheel_holds_the_whole_workflow(tmp_path, server, monkeypatch):
    def call(*command):
        subprocess.run(command, cwd=tmp_path, check=True)

    monkeypatch.delenv("PYTHONPATH", raising=False)
    environment = tmp_path / "my tools"
    venv.create(environment)
    paths = sysconfig.get_paths("venv", vars={"base": environment, "platbase": environment})
    # Borrow the libraries. Their own .pth files, which lead to the checkout, are not followed.
    (tmp_path / paths["purelib"] / "libraries.pth").write_text(sysconfig.get_path("purelib"))
    python = tmp_path / paths["scripts"] / ("python.exe" if os.name == "nt" else "python")
    call(sys.executable, "-m", "pip", "wheel", "--no-deps", "--no-build-isolation", ROOT)
    call(python, "-m", "pip", "install", "--no-deps", "--ignore-installed", *tmp_path.glob("*.whl"))
    call(python, "-c", "import standards_crosswalk as s; assert 'my tools' in s.__file__")

    call(python.with_name("crosswalk"), "init", "my study")
    config = tmp_path / "my study/config/config.yaml"
    settings = config.read_text().replace("provider: sentence-transformers", "provider: openai")
    config.write_text(settings.replace("method: forest", "method: stepwise"))
    monkeypatch.setenv("OPENAI_BASE_URL", server.url)
    call(python.with_name("crosswalk"), "run", "my study")
    assert len(read_csv(tmp_path / "my study/results/standards.csv")) == 34

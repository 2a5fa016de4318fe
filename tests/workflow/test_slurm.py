"""A real one-node SLURM cluster on loopback. Run it as root: pytest -m slurm."""

import os
import shutil
import socket
import subprocess
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

import pytest
from studies import COMMAND, write_csv

pytestmark = pytest.mark.slurm

# The executor plugin hides SLURM_CONF from its jobs, so the config can be nowhere else.
CONFIG = Path("/etc/slurm/slurm.conf")
SETTINGS = """\
ClusterName=test
SlurmctldHost={host}(127.0.0.1)
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
AuthInfo=socket={folder}/munge.socket
StateSaveLocation={folder}/state
SlurmdSpoolDir={folder}/spool
SlurmctldPidFile={folder}/slurmctld.pid
SlurmdPidFile={folder}/slurmd.pid
ProctrackType=proctrack/linuxproc
SelectType=select/cons_tres
SelectTypeParameters=CR_Core_Memory
SlurmdParameters=config_overrides
NodeName={host} NodeAddr=127.0.0.1 CPUs=2 RealMemory=8000
PartitionName=all Nodes=ALL Default=YES
"""


def output(*command):
    return subprocess.run(command, capture_output=True, text=True, check=False).stdout


def until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.2)


@pytest.fixture
def cluster(program):
    with ExitStack() as stack:

        def serve(name, *options):
            stack.callback(
                stack.enter_context(subprocess.Popen([program(name), *options])).terminate
            )

        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        folder.chmod(0o755)
        with CONFIG.open("x") as file:  # Never replace a real cluster's.
            stack.callback(CONFIG.unlink)
            file.write(SETTINGS.format(host=socket.gethostname().partition(".")[0], folder=folder))
        subprocess.run([program("mungekey"), "-c", "-k", folder / "munge.key"], check=True)
        files = [f"--{kind}-file={folder}/munge.{kind}" for kind in ("key", "pid", "seed")]
        serve("munged", "--foreground", "--force", f"--socket={folder}/munge.socket", *files)
        until((folder / "munge.socket").exists)
        serve("slurmctld", "-D")
        serve("slurmd", "-D")
        until(lambda: "idle" in output("sinfo"))
        yield


@pytest.mark.usefixtures("cluster")
def test_a_cluster_gives_the_local_results_though_a_file_changes_while_jobs_wait(
    graded_study, tmp_path
):
    graded_study.config["selection"]["method"] = "forest"
    hold = output("sbatch", "--parsable", "--exclusive", "-o", os.devnull, "--wrap=sleep 300")
    with subprocess.Popen([*COMMAND, "run", graded_study.save(), "--profile", "slurm"]) as run:
        until(lambda: "rule_select" in output("squeue", "--format=%k") or run.poll())
        write_csv(graded_study.folder / "resources/naep.csv", graded_study.frameworks["naep"][:5])
        shutil.rmtree(graded_study.folder / "config")
        subprocess.run(["scancel", hold.strip()], check=True)
    assert run.returncode == 0, (graded_study.folder / "logs/snakemake.log").read_text()
    assert "rule_select" in output("scontrol", "show", "jobs")
    assert graded_study.results() == graded_study.fresh_results(tmp_path / "local")

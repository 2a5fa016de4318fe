"""Each job is a new process, which compiles the forest or loads it from disk."""

import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import standards_crosswalk

JOB = """
import hashlib
import numpy as np
from standards_crosswalk.selection.importance import Forest

random, everything = np.random.default_rng(0), hashlib.sha256()
for count, cases in (1, 1), (2, 8), (7, 33), (50, 384), (6, 3072):
    for grid in 1, 4096:
        data = np.float32(random.integers(-grid, grid, (count + 1, cases), endpoint=True) / 7)
        everything.update(Forest(data[1:], data[0], 0).rises(20, np.arange(count)).tobytes())
print(everything.hexdigest())
"""


class Install:
    """A copy of the package that has compiled nothing."""

    def __init__(self, folder):
        self.folder, self.selection = folder, folder / "standards_crosswalk" / "selection"
        shutil.copytree(
            Path(standards_crosswalk.__file__).parent,
            self.selection.parent,
            ignore=shutil.ignore_patterns("__pycache__"),
        )

    def job(self, **variables):
        """Return what the job did with the cache, and a digest of its results."""
        inherited = {k: v for k, v in os.environ.items() if not k.startswith("NUMBA_")}
        output = subprocess.check_output(
            [sys.executable, "-c", JOB],
            cwd=self.folder,
            env=inherited | {"NUMBA_DEBUG_CACHE": "1"} | variables,
            text=True,
        )
        return {verb for verb in ("saved", "loaded") if f"data {verb}" in output}, output[-65:]


@pytest.fixture
def install(tmp_path):
    return Install(tmp_path)


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    return Install(tmp_path_factory.mktemp("install")).job()[1]


def test_two_jobs_may_compile_at_once_and_the_next_loads_their_code(install, results):
    with ThreadPoolExecutor() as pool:
        assert [digest for _, digest in pool.map(lambda _: install.job(), "ab")] == [results] * 2
    assert install.job() == ({"loaded"}, results)


def test_an_edit_to_code_that_the_cached_function_calls_is_noticed(install, results):
    install.job()
    trees = install.selection / "trees.py"
    trees.write_bytes(trees.read_bytes().replace(b"LEAF_SIZE = 5", b"LEAF_SIZE = 50"))
    assert install.job()[1] != results


def test_a_damaged_cache_is_replaced(install, results):
    install.job()
    for pattern in "*.nbc", "*.nbi":
        (path,) = install.selection.rglob(pattern)
        path.write_bytes(path.read_bytes()[:100])
        assert install.job() == ({"saved"}, results)


@pytest.mark.skipif(sys.platform != "linux", reason="moves the user's cache by XDG_CACHE_HOME")
def test_a_read_only_install_caches_for_the_user_or_else_not_at_all(install, results):
    blocked = install.selection / "__pycache__"
    blocked.touch()  # Not even root can make a folder where a file is.
    assert install.job(XDG_CACHE_HOME=str(install.folder / "user")) == ({"saved"}, results)
    assert install.job(XDG_CACHE_HOME=str(install.folder / "user")) == ({"loaded"}, results)
    assert install.job(XDG_CACHE_HOME=str(blocked)) == (set(), results)


def test_a_plainer_processor_gives_the_same_bits_and_no_index_is_out_of_bounds(install, results):
    assert install.job(NUMBA_CPU_NAME="generic", NUMBA_BOUNDSCHECK="1")[1] == results

import os
import shutil
from pathlib import Path

import pytest
from embedding_server import KEY, EmbeddingServer
from hypothesis import settings
from studies import Study, many_grades, paper_frameworks

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def _lacking(reason):
    """Skip on a user's machine, but fail in CI, which must run every test."""
    (pytest.fail if os.environ.get("CROSSWALK_REQUIRE_DATA") else pytest.skip)(reason)


@pytest.fixture(scope="session")
def shared():
    """Published data that may not be copied into the project."""
    folder = Path(__file__).resolve().parents[2] / "shared" / "data"
    return folder if folder.is_dir() else _lacking(f"the reference data is not at {folder}")


@pytest.fixture(scope="session")
def program():
    """Find a system program, such as chromium, by name."""
    return lambda name: shutil.which(name) or _lacking(f"{name} is not installed")


@pytest.fixture(scope="session", autouse=True)
def _loopback_key():
    """No test sees a real key or server."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("OPENAI_API_KEY", KEY)
        patch.delenv("OPENAI_BASE_URL", raising=False)
        yield


@pytest.fixture
def server():
    with EmbeddingServer() as running:
        yield running


@pytest.fixture
def paper_study(tmp_path, server):
    """The paper's texts, with loopback embeddings and stepwise selection."""
    return Study(tmp_path / "a study", server, paper_frameworks())


@pytest.fixture
def graded_study(tmp_path, server):
    """Two crosswalks over several grades, one of which has an empty pool."""
    return Study(tmp_path / "a study", server, many_grades())

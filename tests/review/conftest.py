import pytest
from review.simulated import Bench


@pytest.fixture
def bench(tmp_path):
    return Bench(tmp_path / "a study")

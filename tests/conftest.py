import pytest

from benchmarks.harness import chromium
from rlcore.warm_up import warm_up


@pytest.fixture(scope="session")
def browser():
    warm_up()
    with chromium() as browser:
        yield browser

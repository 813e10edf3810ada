import pytest

from benchmarks.site_map import NAMES, page_named
from rlcore.warm_up import JOBS


@pytest.mark.parametrize("name", NAMES)
def test_a_page_names_a_kernel_that_can_be_warmed_up(name):
    assert page_named(name).last_kernel in JOBS

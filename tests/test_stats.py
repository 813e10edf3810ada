import numpy as np
import pytest
from numpy.testing import assert_allclose

from rlcore import stats


@pytest.mark.parametrize("runs", [5, 100])
def test_pure_noise_is_called_clear_one_time_in_twenty(runs):
    noise = np.random.default_rng(0).normal(size=(runs, 20_000))
    assert np.mean(stats.clear_sign(noise) != 0) == pytest.approx(0.05, abs=0.006)


def test_rounding_and_divergence_are_not_clear_differences():
    assert stats.clear_sign(np.array([[1e-15, np.inf, -1], [1e-15, 0, -1]])).tolist() == [0, 0, -1]


def test_smoothing_looks_back_and_shortens_its_window_at_the_start():
    assert_allclose(stats.smooth(np.array([3.0, 6, 0, 9]), 3), [3, 4.5, 3, 5])
    assert_allclose(stats.smooth(np.array([3.0, 6]), 10), [3, 4.5])

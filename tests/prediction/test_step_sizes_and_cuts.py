"""Steps that shrink, and a cut that is taken for an ending."""

import inspect

import numpy as np
import pytest
from numpy.testing import assert_allclose

import rlcore as rl
from rlcore.methods import cut_as_ending
from tests.prediction.textbook import random_episodes


def test_a_step_of_one_over_n_is_the_sample_average():
    shrinking, average = (
        rl.predict(rl.RandomWalk(), each) for each in (rl.MonteCarlo(alpha=1, power=1), rl.MonteCarlo())
    )
    assert_allclose(shrinking.values, average.values, atol=1e-15)


@pytest.mark.parametrize(("power", "errors"), [(0.5, [0.054, 0.012]), (0.7, [0.028, 0.041]), (1, [0.014, 0.159])])
def test_one_over_n_suits_monte_carlo_and_is_too_quick_for_td(power, errors):
    methods = [rl.MonteCarlo(alpha=1, power=power), rl.NStepTD(1, 1, power)]
    race = rl.compare(rl.RandomWalk(19), methods, runs=200, episodes=1000, checkpoints=[1000])
    assert_allclose([each.rmse.mean() for each in race.summaries], errors, rtol=0.15)


def test_a_sweep_keeps_each_power_apart():
    methods = [rl.NStepTD(1, 0.5, power) for power in (0, 0.5, 1)]
    alone = [rl.predict(rl.RandomWalk(), method, 5, 10, 0).rmse[:, 1:].mean() for method in methods]
    assert_allclose(rl.sweep_alphas(rl.RandomWalk(), methods, [0.5], runs=5).rmse[:, 0], alone)
    assert rl.sweep(rl.RandomWalk(), methods, runs=5)["power"].tolist() == [0, 0.5, 1]


@pytest.mark.parametrize("settings", [{"power": 0.7}, {"alpha": 1, "power": -0.1}, {"alpha": 1, "power": np.nan}])
def test_a_power_that_means_nothing_is_refused(settings):
    with pytest.raises(ValueError, match="power"):
        rl.MonteCarlo(**settings)


def test_taking_a_cut_for_an_ending_settles_too_low():
    result = rl.predict(rl.RandomWalk(), rl.CutAsEnding(0.002), 30, 30_000, max_steps=5, checkpoints=[30_000])
    assert_allclose(result.values.mean(axis=(0, 1)), [0.03646, 0.12760, 0.21875, 0.41927, 0.61979], atol=0.008)


def test_with_its_one_line_mended_it_is_td_zero():
    source, names = inspect.getsource(cut_as_ending), {"__name__": __name__}
    exec(source.replace(rl.CutAsEnding.wrong_line, rl.CutAsEnding.right_line), names)
    mended, episodes = names["CutAsEnding"], random_episodes(0, count=8, cuts=True)
    mended.is_compiled = False
    right = rl.learn(rl.NStepTD(1), episodes, 4, 0.9, 0.5)
    assert_allclose(rl.learn(mended(), episodes, 4, 0.9, 0.5), right)
    assert not np.allclose(rl.learn(rl.CutAsEnding(), episodes, 4, 0.9, 0.5), right)

import numpy as np
import pytest
from numpy.testing import assert_allclose

import rlcore as rl
from rlcore.experiments.lambda_views import WARM_UP
from tests.prediction import textbook

WALK = rl.RandomWalk(gamma=0.9, reward_noise=0.2)


@pytest.mark.parametrize("lam", [0, 0.6, 1])
@pytest.mark.parametrize("seed", range(4))
def test_the_lambda_return_is_the_mix_and_the_advantage(lam, seed):
    scene = rl.sampled_scene(WALK, after=4, steps=11, seed=seed)
    mix, values = rl.lambda_mix(scene, 2, lam), np.append(scene.values_before(WARM_UP), 0)
    expected = [textbook.n_step_return(scene.episode, 2, n + 1, 0.9, values) for n in range(len(scene.episode) - 2)]
    assert_allclose(mix.returns, expected)
    assert_allclose([mix.weights.sum(), mix.weights @ mix.returns], [1, mix.lambda_return])
    assert_allclose(mix.advantage, mix.lambda_return - mix.value)


@pytest.mark.parametrize("seed", range(4))
def test_the_views_agree_when_frozen_and_part_when_online(seed):
    views = rl.forward_backward(rl.sampled_scene(WALK, after=4, steps=11, seed=seed), lam=0.8, alpha=0.4)
    assert_allclose(views["forward"], views["backward"], atol=1e-12)
    assert (views["forward"] - views["online"]).abs().max() > 1e-3


def test_updates_that_wait_for_the_end_play_one_at_a_time():
    scene = rl.typed_scene(rl.parse_episodes("A,0,B,0,C,0,D,1"))
    frames = rl.replay(scene, [rl.NStepTD(1), rl.NStepTD(3), rl.MonteCarlo()]).frames
    assert [each.tolist() for each in frames] == [[1, 2, 3, 4], [3, 4, 5, 6], [4, 5, 6, 7]]


def test_a_log_worked_through():
    log = rl.parse_episodes("A,4\nA,0,B,0\nB,1,A,2")
    visits = rl.visit_returns(log).query("state == 'A'")
    assert visits["running_mean"].tolist() == visits["average"].tolist() == [4, 2, 2]
    assert rl.transitions(log).to_numpy().tolist() == [[0, 1, 1, 0], [0, 2, 2, 3], [1, 0, 1, 1], [1, 2, 1, 0]]


def test_a_terminal_state_starts_at_0_whatever_the_first_guess():
    chain = rl.Chain([[(1, 0, 0, False)], [(1, 0, 1, False)]], start=1)
    assert rl.sampled_scene(chain, after=0).record(rl.NStepTD(1)).initial.tolist() == [0, 0.5]
    assert rl.sampled_scene(chain.seen_as([0, 0]), after=0).values_before(rl.NStepTD(1)).tolist() == [0.5, 0]
    assert rl.partly_learned(chain, 0.5, 0.5).tolist() == [0, 0.75]

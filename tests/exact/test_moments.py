import numpy as np
import pytest
from numpy.testing import assert_allclose

import rlcore as rl
from tests.worlds.random_worlds import random_chain

FIVE = rl.RandomWalk()
WALKS = [
    rl.RandomWalk(6, -1, 2, p_right=0.6, reward_noise=0.4, gamma=0.9),
    rl.RandomWalk(3, p_right=0.2, reward_noise=1),
    rl.RandomWalk(4, p_right=1, reward_noise=0.1),
    rl.RandomWalk(1),
    random_chain(0),
    random_chain(1, n_states=4, gamma=1, noise=0).starting_in(1),
]


def assert_within_five_standard_errors(samples, mean, variance):
    for draws, expected in ((samples, mean), ((samples - mean) ** 2, variance)):
        assert (np.abs(draws.mean(axis=0) - expected) <= 5 * draws.std(axis=0) / len(draws) ** 0.5 + 1e-9).all()


@pytest.mark.parametrize(
    ("method", "mean", "variance"),
    [
        (rl.NStepTD(1), 0.323812, 0.002144),
        (rl.MonteCarlo(), 0.166702, 0.025255),
        (rl.MonteCarlo(alpha=0.1), 0.346205, 0.006017),
    ],
)
def test_reference_moments(method, mean, variance):
    moments = rl.exact_moments(FIVE, method, episodes=10, initial=0.5)
    assert_allclose([moments.mean[10, 0], moments.variance[10, 0]], [mean, variance], atol=5e-7)


@pytest.mark.parametrize("walk", WALKS, ids=repr)
@pytest.mark.parametrize("method", [rl.NStepTD(1, 0.3), rl.MonteCarlo(), rl.MonteCarlo(alpha=0.3)], ids=repr)
def test_exact_moments_match_simulation(walk, method):
    initial = np.linspace(-1, 1, walk.n_states)
    exact = rl.exact_moments(walk, method, 8, initial)
    assert_within_five_standard_errors(rl.predict(walk, method, 40_000, 8, initial).values, exact.mean, exact.variance)


def test_nineteen_states_match_simulation():
    walk, method = rl.RandomWalk(19, -1, reward_noise=0.1), rl.NStepTD(1, 0.5)
    exact = rl.exact_moments(walk, method, 5, 0)
    assert_within_five_standard_errors(rl.predict(walk, method, 20_000, 5, 0).values, exact.mean, exact.variance)


@pytest.mark.parametrize(
    ("walk", "method", "cause"),
    [
        (FIVE, rl.MonteCarlo("every"), "first-visit"),
        (FIVE, rl.NStepTD(2), "TD\\(0\\)"),
        (rl.RandomWalk(gamma=0.9, continuing=True), rl.MonteCarlo(), "continuing"),
        (FIVE.in_groups(2), rl.MonteCarlo(), "told apart"),
        (FIVE.mdp.under([1, 0], behaviour=[0.5, 0.5]), rl.NStepTD(1), "own episodes"),
        (rl.RandomWalk(27), rl.NStepTD(1), "n_states from 1 to 25"),
    ],
)
def test_other_cases_are_refused(walk, method, cause):
    with pytest.raises(ValueError, match=cause):
        rl.exact_moments(walk, method)


def test_the_sources_of_bias():
    unvisited = rl.exact_moments(FIVE, rl.MonteCarlo(), 1, FIVE.true_values() + 1)
    assert unvisited.bias[1, 0] == pytest.approx(2 / 5)  # the chance of missing A, by gambler's ruin
    from_truth = rl.exact_moments(FIVE, rl.NStepTD(1), 500, FIVE.true_values())
    assert from_truth.bias[-1, 0] == pytest.approx(-0.027, abs=0.001)
    every_visit = rl.compare(rl.RandomWalk(gamma=0.9), [rl.MonteCarlo("every")], 100_000, 10).summaries[0]
    assert_allclose(every_visit.moments.bias[[1, 3, 10], 2], [0.053, 0.024, 0.008], atol=0.003)


@pytest.mark.parametrize("method", [rl.NStepTD(1), rl.NStepTD(5), rl.LambdaReturn(0.7), rl.MonteCarlo()], ids=repr)
def test_target_moments_match_simulation(method):
    walk, values = WALKS[0], np.linspace(2, -1, 6)
    exact = rl.target_moments(walk, method, values).at(1)
    assert_within_five_standard_errors(rl.sample_targets(walk, method, 1, values, 50_000), exact.mean, exact.variance)
    assert_allclose(rl.target_moments(walk, method, rl.partly_learned(walk, 3, 1)).bias, 0, atol=1e-12)


def test_where_a_targets_bias_and_variance_cross():
    moments = rl.targets(
        FIVE, [rl.NStepTD(4), rl.NStepTD(5), rl.LambdaReturn(0.86), rl.LambdaReturn(0.89)], 2, 0
    ).moments
    assert (moments.bias**2 > moments.variance).tolist() == [True, False, True, False]


@pytest.mark.parametrize("method", [rl.MonteCarlo(alpha=1.0, power=0.7), rl.NStepTD(1, 1.0, power=0.7)], ids=repr)
def test_shrinking_steps_are_refused(method):
    with pytest.raises(ValueError, match="power must be 0"):
        rl.exact_moments(FIVE, method)


@pytest.mark.parametrize("method", [rl.NStepTD(1), rl.MonteCarlo(alpha=0.1)], ids=repr)
@pytest.mark.parametrize(("reward", "initial"), [(1e9, 0), (0, 1e9), (1e12, 1e9)])
def test_a_small_variance_survives_beside_a_large_mean(method, reward, initial):
    coin = rl.Chain([[(0.5, 0, reward + 1, True), (0.5, 0, reward - 1, True)]])
    variances = rl.exact_moments(coin, method, 30, initial).variance[:, 0]
    assert_allclose(variances, (1 - 0.81 ** np.arange(31)) * 0.1 / 1.9)


@pytest.mark.parametrize("method", [rl.NStepTD(1, 0.3), rl.MonteCarlo(), rl.MonteCarlo(alpha=0.3)], ids=repr)
@pytest.mark.parametrize(
    "text",
    [
        "A, B, 1, {}\nB, C, .3, 1\nB, End, .7, 0\nC, B, .6, -1\nC, End, .4, 2",
        "A, B, .1, 0\nA, C, .7, 1\nA, D, .2, 0\nB, D, 1, 0\nC, D, 1, 2\nD, E, 1, {0}\nE, End, .5, 1\nE, End, .5, 0",
    ],
)
def test_a_large_reward_that_is_sure_to_be_paid_adds_no_variance_where_it_is_paid(method, text):
    large, small = (rl.Chain.from_text(text.format(reward)) for reward in (10**9, 0))
    paid = large.sources[large.dynamics.rewards.argmax()]
    variances = [rl.exact_moments(chain, method).variance[:, paid:] for chain in (large, small)]
    assert_allclose(*variances, atol=1e-6)


@pytest.mark.parametrize("initial", [1e9, -1e12])
def test_a_far_first_guess_adds_no_variance_before_an_ending_is_felt(initial):
    walk = rl.RandomWalk(9, reward_noise=1)
    far, near = (rl.exact_moments(walk, rl.NStepTD(1, 0.5), 1, guess).variance for guess in (initial, 0))
    assert_allclose(far[1, 1:-1], near[1, 1:-1])  # the first ending moves only the state beside it


@pytest.mark.parametrize("method", [rl.NStepTD(1, 0.5), rl.MonteCarlo(alpha=0.5)], ids=repr)
def test_a_loop_that_no_episode_reaches_keeps_its_first_guess(method):
    moments = rl.exact_moments(rl.Chain.from_text("A, End, 1, 1\nB, B, 1, 1", gamma=0.9), method, 2, initial=0)
    assert_allclose([moments.mean[2], moments.variance[2]], [[0.75, 0], [0, 0]], atol=1e-12)

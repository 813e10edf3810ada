import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import rlcore as rl
from tests.prediction import textbook
from tests.worlds.random_worlds import random_policy, random_table

ORDINARY, WEIGHTED = rl.ImportanceSampling(), rl.ImportanceSampling(weighted=True)
WORLD = rl.MDP(random_table(0), gamma=0.9, reward_noise=0.3)
BEHAVIOUR = random_policy(WORLD, 1)
POLICY = random_policy(WORLD, 2) * [1, 1, 0]  # so that some ratios are 0
POLICY /= POLICY.sum(axis=1, keepdims=True)
OTHER = WORLD.under(POLICY, behaviour=BEHAVIOUR)


def ratios_of(episode):
    return POLICY[episode.states, episode.actions] / BEHAVIOUR[episode.states, episode.actions]


def walk_under(right, behaviour=None):
    return rl.RandomWalk().mdp.under([right, 1 - right], behaviour and [behaviour, 1 - behaviour])


@pytest.mark.parametrize("n", [1, 2, 3, 100])
def test_n_step_td_is_equation_7_9(n):
    values = np.append(np.full(6, 0.5), 0)
    for episode in rl.sample_episodes(OTHER, 40, max_steps=9):
        for t, s in enumerate(episode.states):
            target = textbook.n_step_return(episode, t, n, 0.9, values)
            values[s] += 0.1 * ratios_of(episode)[t : t + n].prod() * (target - values[s])
    assert_allclose(rl.predict(OTHER, rl.NStepTD(n), 1, 40, max_steps=9).values[0, -1], values[:-1])


def test_importance_sampling_is_equations_5_5_and_5_6():
    sums, weights, counts = np.zeros((3, 6))
    for episode in rl.sample_episodes(OTHER, 80):
        for s in set(episode.states):
            t = episode.states.index(s)
            rho = ratios_of(episode)[t:].prod()
            sums[s] += rho * episode.discounted_rewards(0.9, t).sum()
            weights[s] += rho
            counts[s] += 1
    for method, total in ((ORDINARY, counts), (WEIGHTED, weights)):
        expected = np.divide(sums, total, out=np.full(6, 0.5), where=total > 0)
        assert_allclose(rl.predict(OTHER, method, 1, 80).values[0, -1], expected)


@pytest.mark.parametrize(
    ("method", "plain"), [(ORDINARY, rl.MonteCarlo()), (WEIGHTED, rl.MonteCarlo()), (rl.NStepTD(3), rl.NStepTD(3))]
)
def test_at_equal_policies_the_methods_are_the_plain_ones(method, plain):
    same, own = WORLD.under(BEHAVIOUR, behaviour=BEHAVIOUR), WORLD.under(BEHAVIOUR)
    assert_allclose(rl.predict(same, method, 5, 30).values, rl.predict(own, plain, 5, 30).values, atol=1e-13)


def test_the_episodes_are_the_behaviours_own():
    assert rl.sample_episodes(OTHER, 10, seed=3) == rl.sample_episodes(WORLD.under(BEHAVIOUR), 10, seed=3)


def test_an_episodes_ratios_multiply():
    episode = max(rl.sample_episodes(OTHER, 10), key=len)
    table = rl.episode_ratios(OTHER, episode)
    assert_allclose(table["ratio"], ratios_of(episode))
    assert_allclose(table["product"], ratios_of(episode).cumprod())


@pytest.mark.parametrize("seed", range(3))
def test_simulation_meets_the_exact_mean_and_variance(seed):
    world = rl.MDP(random_table(seed, ending=0.4), gamma=0.9, reward_noise=0.3)
    other = world.under(random_policy(world, seed), behaviour=random_policy(world, seed + 1))
    moments = rl.compare(other, [ORDINARY], runs=200_000, episodes=1).summaries[0].moments.at(1, 0)
    assert moments.mean == pytest.approx(other.true_values()[0], abs=4 * np.sqrt(moments.variance / 200_000))
    assert moments.variance == pytest.approx(rl.return_variance(other)[0], rel=0.04)


@pytest.mark.parametrize(
    ("right", "behaviour", "simulated"), [(0.5, 0.3, [0.43, 0.21, 0.12, 0.10]), (0.7, 0.5, [0.43, 0.105, 0.015, 0.10])]
)
def test_errors_at_the_start_state_match_a_separate_simulation(right, behaviour, simulated):
    other, size = walk_under(right, behaviour), {"runs": 4000, "checkpoints": [100]}
    uncorrected = rl.predict(walk_under(behaviour), rl.MonteCarlo(), **size)
    results = [uncorrected, *(rl.predict(other, m, **size) for m in (ORDINARY, WEIGHTED, rl.NStepTD(1, 0.05)))]
    errors = [np.sqrt(np.mean((each.values[:, 0, 2] - other.true_values()[2]) ** 2)) for each in results]
    assert_allclose(errors, simulated, rtol=0.15)


def test_example_5_5_throws_ordinary_sampling_about_without_its_diverging():
    other = rl.one_state_loop().under([1, 0], behaviour=[0.5, 0.5])
    weighted, ordinary = (rl.predict(other, method, 300, 1000, initial=0) for method in (WEIGHTED, ORDINARY))
    assert_array_equal(np.unique(weighted.values), [0, 1])
    assert_array_equal(weighted.values[:, -1], 1)
    assert ordinary.values.max() > 20
    assert not ordinary.diverged.any()


@pytest.mark.parametrize("method", [rl.MonteCarlo(), rl.TDLambda(0), rl.LambdaReturn(), rl.BatchTD()], ids=repr)
@pytest.mark.parametrize("job", [rl.compare, rl.sweep, rl.sweep_alphas])
def test_a_method_that_cannot_use_ratios_says_so(job, method):
    with pytest.raises(ValueError, match="cannot use importance-sampling ratios"):
        job(OTHER, [method])


def test_ratios_are_never_dropped_without_a_word():
    with pytest.raises(ValueError, match="needs the two policies"):
        rl.learn(ORDINARY, rl.sample_episodes(OTHER), OTHER.n_states)
    with pytest.raises(ValueError, match="own episodes"):
        rl.sampled_scene(OTHER)

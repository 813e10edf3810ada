import numpy as np
import pytest
from numpy.testing import assert_allclose

import rlcore as rl
from tests.worlds.random_worlds import random_policy, random_table


@pytest.mark.parametrize(
    ("n", "policy", "behaviour", "variance"),
    [
        (5, 0.7, 0.5, 1.13975),
        (9, 0.7, 0.5, 2.33229),
        (19, 0.7, 0.5, 9.96680),
        (5, 0.5, 0.5, 0.25),
        (5, 0.5, 0.3, 5.15123),
        (5, 0.5, 0.2, np.inf),
    ],
)
def test_the_walk(n, policy, behaviour, variance):
    other = rl.RandomWalk(n).mdp.under([policy, 1 - policy], behaviour=[behaviour, 1 - behaviour])
    assert rl.return_variance(other)[n // 2] == pytest.approx(variance, abs=5e-6)


def test_the_one_state_loop():
    loop = rl.one_state_loop().under([1, 0], behaviour=[0.5, 0.5])
    assert_allclose(loop.true_values(), 1)
    assert rl.return_variance(loop) == [np.inf]
    # With p the chance of looping, the mean square is the sum over k of 2(1 − p)(2p)ᵏ.
    assert_allclose(rl.return_variance(rl.one_state_loop(0.4).under([1, 0], behaviour=[0.5, 0.5])), 1.2 / 0.2 - 1)


def test_only_what_reaches_a_paying_loop_is_infinite():
    def loop(state, reward):
        return [[(0.9, state, 0, False), (0.1, 0, reward, True)], [(1, 0, 0, True)]]

    def lead(state, reward):
        return [[(1, state, reward, False)], [(1, 0, 0, True)]]

    table = [loop(0, 1), loop(1, 0), lead(0, 0), lead(1, 0), lead(1, 1), [[(1, 0, 3, True)], [(1, 0, 0, False)]]]
    variance = rl.return_variance(rl.MDP(table).under([1, 0], behaviour=[0.5, 0.5]))
    assert_allclose(variance, [np.inf, 0, np.inf, 0, np.inf, 9])
    # A discount tames the last reward, though the ratio's own variance is still infinite.
    tamed = rl.return_variance(rl.MDP(table, gamma=0.5).under([1, 0], behaviour=[0.5, 0.5]))
    assert tamed[0] == pytest.approx(0.2 / (1 - 1.8 / 4) - (0.1 / 0.55) ** 2)


@pytest.mark.parametrize("seed", range(4))
def test_random_worlds_match_a_plain_simulation(seed):
    table, rng, gamma, noise = random_table(seed, ending=0.4), np.random.default_rng(seed), 0.9, 0.5
    world = rl.MDP(table, gamma=gamma, reward_noise=noise)
    policy, behaviour = random_policy(world, seed), random_policy(world, seed + seed % 2)

    def pick(chances):
        return int(np.searchsorted(np.cumsum(chances), rng.random()))

    def corrected_return():
        state, ends, ratio, total, discount = 0, False, 1, 0, 1
        while not ends:
            action = pick(behaviour[state])
            ratio, outcomes = ratio * policy[state, action] / behaviour[state, action], table[state][action]
            _, state, reward, ends = outcomes[pick([outcome[0] for outcome in outcomes])]
            total, discount = total + discount * rng.normal(reward, noise), discount * gamma
        return ratio * total

    other = world.under(policy, behaviour=behaviour)
    squares = (np.array([corrected_return() for _ in range(4000)]) - other.true_values()[0]) ** 2
    assert rl.return_variance(other)[0] == pytest.approx(squares.mean(), abs=4 * squares.std() / 4000**0.5)


@pytest.mark.parametrize("seed", range(3))
def test_one_episode_of_importance_sampling_has_this_variance(seed):
    world, runs = rl.MDP(random_table(seed, ending=0.3), gamma=0.9, reward_noise=0.5), 100_000
    other = world.under(random_policy(world, seed), behaviour=random_policy(world, seed + 1))
    estimates = rl.predict(other, rl.ImportanceSampling(weighted=False), runs, episodes=1).values[:, 1, 0]
    squares = (estimates - other.true_values()[0]) ** 2
    assert rl.return_variance(other)[0] == pytest.approx(squares.mean(), abs=4 * squares.std() / runs**0.5)


def test_nearly_equal_policies_give_the_plain_variance():
    world = rl.MDP(random_table(0), gamma=0.8, reward_noise=0.5)
    nearly = world.under(random_policy(world, 0), behaviour=random_policy(world, 0, evenness=1 + 1e-9))
    assert_allclose(rl.return_variance(nearly), rl.return_variance(world.under(random_policy(world, 0))))


def test_ratios_need_an_end():
    with pytest.raises(ValueError, match="may never end from state C"):
        rl.return_variance(rl.RandomWalk(gamma=0.9, continuing=True).mdp.under([1, 0], behaviour=[0.5, 0.5]))


def test_where_the_policies_agree_a_small_variance_survives_beside_a_large_mean():
    world = rl.MDP([[[(1, 1, 0, False)], [(1, 0, 0, True)]], [[(0.5, 0, 1e9 + 1, True), (0.5, 0, 1e9 - 1, True)]]])
    assert rl.return_variance(world.under([1, 0], behaviour=[[0.5, 0.5], [1, 0]])) == pytest.approx([1e18, 1])

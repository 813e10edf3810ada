from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose

import rlcore as rl
from rlcore.exact.limits import cut_as_ending_values
from tests.worlds.random_worlds import random_chain


@pytest.mark.parametrize("lam", [0, 0.3, 1])
def test_crossing_paths(lam):
    assert rl.limit_values(rl.crossing_paths(), lam)[0] == pytest.approx(0.75 * (1 - lam))
    assert_allclose(rl.limit_values(rl.crossing_paths(dependence=0), lam), 0.5)
    assert_allclose(rl.crossing_paths(0.2).true_values(), [0.4, 0.6, 0.4, 0.6])


def test_a_walk_in_groups():
    seen = rl.RandomWalk(15, left_reward=-1).in_groups(5)
    limits = [rl.limit_values(seen, lam)[-1] for lam in (0, 0.5, 0.9, 1)]
    assert_allclose(limits, [0.35714, 0.51853, 0.66843, 0.70833], atol=5e-6)


def test_the_thousand_state_walk():
    seen = rl.jumping_walk().in_groups(10)
    errors = [(rl.limit_values(seen, lam) - seen.true_values()) ** 2 @ seen.visit_weights() for lam in (0, 1)]
    assert_allclose(np.sqrt(errors), [0.11674, 0.05438], atol=5e-6)


@pytest.mark.parametrize("seed", range(5))
def test_the_ends_of_the_range(seed):
    chain, labels = random_chain(seed), np.array([0, 1, 0, 2, 1, 0])
    truth, visits = chain.true_values(), chain.visit_weights()
    assert_allclose(rl.limit_values(chain.seen_as(range(6)), 0.4), truth)
    means = np.bincount(labels, visits * truth) / np.bincount(labels, visits)
    assert_allclose(rl.limit_values(chain.seen_as(labels), 1), means[labels])


@pytest.mark.parametrize(("seed", "lam"), [(0, 0), (1, 0.5), (2, 0.8), (3, 1)])
def test_simulation_settles_there(seed, lam):
    seen = random_chain(seed).seen_as([0, 1, 0, 2, 1, 0])
    method = rl.TDLambda(lam, alpha=0.001) if lam < 1 else rl.MonteCarlo("every")
    finals = rl.predict(seen, method, runs=20, episodes=20_000, initial=0, checkpoints=[20_000]).values[:, -1]
    assert (np.abs(finals.mean(axis=0) - rl.limit_values(seen, lam)) < 5 * finals.std(axis=0) / 20**0.5).all()


def test_a_label_that_is_never_seen_does_no_harm():
    assert_allclose(rl.limit_values(rl.crossing_paths(p_a=0)), [0, 1, 1, 1])


def test_another_policys_episodes_are_refused():
    with pytest.raises(ValueError, match="own episodes"):
        rl.limit_values(rl.RandomWalk().mdp.under([1, 0], behaviour=[0.5, 0.5]).in_groups(2))


@pytest.mark.parametrize(
    ("max_steps", "expected"),
    [
        (1, [0.5, 0.5, 0, 0.5, 0.5]),
        (5, [0.03646, 0.12760, 0.21875, 0.41927, 0.61979]),
        (20, [0.15009, 0.30018, 0.46246, 0.62473, 0.81237]),
        (10**6, np.arange(1, 6) / 6),
    ],
)
def test_a_cut_taken_for_an_ending_on_the_walk(max_steps, expected):
    assert cut_as_ending_values(rl.RandomWalk(), max_steps) == pytest.approx(expected, abs=1e-5)


def test_td_that_takes_a_cut_for_an_ending_settles_at_its_limit():
    walk = rl.RandomWalk(9, left_reward=-2, p_right=0.6, gamma=0.9).chain.starting_in(2)
    episodes = [replace(episode, cut_at=None) for episode in rl.sample_episodes(walk, 10_000, max_steps=4)]
    learned = rl.learn(rl.BatchTD(), episodes, 9, gamma=0.9, initial=3)
    assert learned == pytest.approx(cut_as_ending_values(walk, 4, initial=3), abs=0.03)


def test_a_cut_taken_for_an_ending_needs_a_chain_that_ends():
    with pytest.raises(ValueError, match="a chain that ends"):
        cut_as_ending_values(rl.RandomWalk(gamma=0.9, continuing=True), 5)

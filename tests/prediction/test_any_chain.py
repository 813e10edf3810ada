"""Prediction on chains other than the walk: long jumps, random starts, checkpoints, and states that look alike."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import rlcore as rl
from rlcore.engine import rules
from rlcore.warm_up import one_method_a_rule
from tests.worlds.random_worlds import random_chain

LABELS = np.array([1, 0, 2, 0, 1, 1])
METHODS = one_method_a_rule()


def batch_td_by_matrix(episodes, n_states, gamma, initial):
    counts, rewards = np.zeros((n_states, n_states + 1)), np.zeros(n_states)
    for episode in episodes:
        np.add.at(counts, (episode.states, (*episode.states[1:], n_states)), 1)
        np.add.at(rewards, list(episode.states), episode.rewards)
    visits = counts.sum(axis=1)
    matrix = np.diag(np.maximum(visits, 1)) - gamma * counts[:, :-1]
    return np.linalg.solve(matrix, np.where(visits > 0, rewards, initial))


@pytest.mark.parametrize("chain", [rl.jumping_walk(60, 9), *(random_chain(seed, 20) for seed in range(3))], ids=repr)
def test_batch_td_is_right_however_far_the_jumps(chain):
    values, episodes = rl.predict(chain, rl.BatchTD(), 2, 30).values[1], rl.sample_episodes(chain, 30, run=1)
    for done in (1, 5, 30):
        expected = batch_td_by_matrix(episodes[:done], chain.n_states, chain.gamma, 0.5)
        assert_allclose(values[done], expected, atol=1e-12)
        assert_allclose(rl.learn(rl.BatchTD(), episodes[:done], chain.n_states, chain.gamma, 0.5), expected, atol=1e-12)


@pytest.mark.parametrize("method", METHODS, ids=repr)
def test_a_learner_that_sees_labels_keeps_a_value_for_each(method):
    chain = random_chain(0)
    episodes = [rl.Episode(LABELS[list(each.states)], each.rewards) for each in rl.sample_episodes(chain, 8, run=1)]
    for weighting, weights in (("uniform", None), ("visits", chain.visit_weights())):
        size = {"runs": 2, "episodes": 8, "initial": LABELS / 4, "weighting": weighting}
        result = rl.predict(chain.seen_as(LABELS), method, **size)
        plain = rl.MonteCarlo() if isinstance(method, rl.ImportanceSampling) else method  # as every ratio is 1
        assert_allclose(result.values[1, -1], rl.learn(plain, episodes, 3, chain.gamma, np.arange(3) / 4)[LABELS])
        assert_allclose(result.rmse**2, np.average((result.values - chain.true_values()) ** 2, 2, weights))
        assert_allclose(rl.sweep(chain.seen_as(LABELS), [method], **size)["rmse"], result.rmse[:, 1:].mean())
        (summary,) = rl.compare(chain.seen_as(LABELS), [method], **size).summaries
        assert_allclose(summary.moments.variance, result.values.var(axis=0), atol=1e-12)
        assert_array_equal(summary.final, result.values[:, -1])


@pytest.mark.parametrize("checkpoints", [[0, 7], [3, 4, 20]])
@pytest.mark.parametrize("method", METHODS, ids=repr)
def test_checkpoints_pick_out_of_the_whole_result(method, checkpoints):
    chain, size = random_chain(1), {"runs": 3, "episodes": 20}
    whole, some = (rl.predict(chain, method, **size, checkpoints=kept) for kept in (None, checkpoints))
    assert_array_equal(some.values, whole.values[:, checkpoints])
    assert_array_equal(some.rmse, whole.rmse[:, checkpoints])
    whole, some = (rl.compare(chain, [method], **size, checkpoints=kept) for kept in (None, checkpoints))
    assert_array_equal(some.summaries[0].moments.mean, whole.summaries[0].moments.mean[checkpoints])
    assert_array_equal(some.steps, whole.steps[checkpoints])


@pytest.mark.parametrize("method", METHODS, ids=repr)
def test_pausing_within_a_run_changes_nothing(method, monkeypatch):
    whole = rl.predict(random_chain(2), method, runs=3, episodes=20)
    monkeypatch.setattr(rules, "WORK_BETWEEN_PAUSES", 50)
    assert_array_equal(rl.predict(random_chain(2), method, runs=3, episodes=20).values, whole.values)


@pytest.mark.parametrize("seed", range(3))
def test_simulation_meets_the_exact_limits(seed):
    seen = random_chain(seed).seen_as(LABELS)
    limits = {rl.BatchTD(): 0, rl.MonteCarlo("every"): 1, rl.TDLambda(0.5, 0.0005): 0.5, rl.NStepTD(1, 0.0005): 0}
    comparison = rl.compare(seen, limits, runs=16, episodes=30_000, initial=0, checkpoints=[30_000])
    for summary, lam in zip(comparison.summaries, limits.values(), strict=True):
        assert_allclose(summary.moments.mean[0], rl.limit_values(seen, lam), atol=0.04)
    assert np.abs(rl.limit_values(seen, 0) - rl.limit_values(seen, 1)).max() > 0.08


def test_where_paths_cross_td_leads_and_then_settles_on_the_wrong_value():
    chain, methods = rl.crossing_paths(0.2), [rl.BatchMonteCarlo(), rl.BatchTD()]
    comparison = rl.compare(chain, methods, runs=4000, episodes=300, checkpoints=[10, 100, 300])
    errors = [np.sqrt(summary.moments.mse[:, 0]) for summary in comparison.summaries]
    assert_allclose(errors, [[0.335, 0.100, 0.057], [0.210, 0.158, 0.153]], atol=0.012)


def test_example_9_1_reaches_the_error_of_its_limits():
    seen, methods = rl.jumping_walk().in_groups(10), [rl.BatchTD(), rl.MonteCarlo("every")]
    comparison = rl.compare(seen, methods, runs=2, episodes=30_000, checkpoints=[30_000], weighting="visits")
    assert_allclose([summary.rmse.mean() for summary in comparison.summaries], [0.11674, 0.05438], atol=0.004)


@pytest.mark.parametrize("method", [rl.MonteCarlo(), rl.NStepTD(1, 0.002)], ids=repr)
def test_blackjack_is_learned_ever_more_closely(method):
    game = rl.Blackjack()
    result = rl.predict(game.under(game.sticking_on(20)), method, 1, 500_000, 0, checkpoints=[100, 10_000, 500_000])
    assert result.values.shape == (1, 3, 200)
    assert result.rmse[0, 0] > result.rmse[0, 1] > result.rmse[0, 2]
    assert result.rmse[0, 2] < (0.03 if method.alpha is None else 0.2)


@pytest.mark.parametrize("method", [rl.MonteCarlo(), rl.NStepTD(3), rl.LambdaReturn(0.6)], ids=repr)
def test_sampled_targets_meet_their_exact_moments(method):
    chain, values = random_chain(3).seen_as(LABELS), np.arange(6.0)
    exact, sampled = rl.target_moments(chain, method, values).at(4), rl.sample_targets(chain, method, 4, values, 40_000)
    assert sampled.mean() == pytest.approx(exact.mean, abs=4 * np.sqrt(exact.variance / 40_000))
    assert sampled.var() == pytest.approx(exact.variance, rel=0.04)


def test_a_scene_shows_what_the_learner_sees():
    scene = rl.sampled_scene(rl.crossing_paths(), steps=2)
    assert scene.state_names == ["A", "B", "X after A or X after B"]
    assert {episode.states[1] for episode in (*scene.earlier, scene.episode)} == {2}


def test_monte_carlo_wins_the_contest_where_td_is_wrong():
    held = rl.contest_map(rl.crossing_paths(), [rl.MonteCarlo(), rl.NStepTD(1)], {"episodes": [200]})
    assert held.contests[0].winner == 0


def test_checkpoints_may_repeat_and_come_in_any_order():
    assert rl.predict(random_chain(0), rl.NStepTD(), checkpoints=[9, 1, 1]).episodes.tolist() == [1, 9]


def test_large_returns_from_small_rewards_are_not_divergence():
    coin = rl.Chain([[(0.4995, 0, 1, False), (0.4995, 0, -1, False), (0.001, 0, 0, True)]])
    errors = rl.predict(coin, rl.MonteCarlo(alpha=0.5), runs=400, episodes=10).rmse[:, -1]
    assert (errors**2).mean() == pytest.approx(999 * 0.5 / (2 - 0.5), rel=0.3)


def test_states_go_by_the_same_names_everywhere():
    walk, td = rl.RandomWalk(), rl.NStepTD(1)
    joined = rl.predict(walk, td, 1, 3).to_frame().merge(rl.exact_moments(walk, td, 3).to_frame())
    assert joined["state"].tolist() == list("ABCDE") * 4
    assert walk.chain.starting_in("D").start == 3

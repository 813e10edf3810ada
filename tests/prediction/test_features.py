"""Methods that learn weights for features."""

from functools import partial

import numpy as np
import pytest
from numpy.testing import assert_allclose

import rlcore as rl
from rlcore.worlds.examples import two_states
from tests.prediction.test_off_policy import OTHER, ratios_of
from tests.worlds.random_worlds import random_chain

KINDS = [rl.SemiGradientTD, rl.GradientMonteCarlo]
DENSE = np.random.default_rng(0).normal(size=(6, 3))
W_AND_2W = [[1], [2]]


@pytest.mark.parametrize("chain", [random_chain(0), rl.RandomWalk(6, gamma=0.9, continuing=True), OTHER], ids=repr)
def test_with_a_feature_a_state_they_are_the_table_methods(chain):
    learned = partial(rl.predict, chain, runs=3, episodes=30, initial=np.arange(6) / 5, max_steps=12)
    assert_allclose(learned(rl.SemiGradientTD(np.eye(6), 0.1)).values, learned(rl.NStepTD(1, 0.1)).values, atol=1e-12)
    if chain is not OTHER:
        table = learned(rl.MonteCarlo("every", 0.1))
        assert_allclose(learned(rl.GradientMonteCarlo(np.eye(6), 0.1)).values, table.values, atol=1e-12)


@pytest.mark.parametrize("kind", KINDS)
def test_dense_features_follow_the_book_from_another_policys_episodes(kind):
    initial, x = np.arange(6.0), np.vstack([DENSE, np.zeros(3)])
    w = np.linalg.lstsq(DENSE, initial)[0]
    expected, episodes = [DENSE @ w], rl.sample_episodes(OTHER, 20, run=1, max_steps=6)
    for episode in episodes:
        rho, path = ratios_of(episode), [*episode.states, -1 if episode.cut_at is None else episode.cut_at]
        for t, s in enumerate(episode.states):
            if kind is rl.SemiGradientTD:
                w = w + 0.02 * rho[t] * (episode.rewards[t] + 0.9 * x[path[t + 1]] @ w - x[s] @ w) * x[s]
            elif episode.cut_at is None:
                G = np.polyval(episode.rewards[t:][::-1], 0.9)
                w = w + 0.02 * (rho[t:].prod() * G - x[s] @ w) * x[s]
        expected.append(DENSE @ w)
    method = kind(DENSE)
    values = rl.predict(OTHER, method, 2, 20, initial, max_steps=6).values[1]
    assert_allclose(values, expected, atol=1e-11)

    record = rl.record(method, episodes, 6, 0.9, initial, ratios=map(ratios_of, episodes))
    assert_allclose([record.initial, record.values[-1]], [expected[0], expected[-1]], atol=1e-11)
    rows = record.updates
    assert_allclose(rows["new"], rows["old"] + rows["step_size"] * rows["error"] * rows["trace"], atol=1e-12)


@pytest.mark.parametrize(("kind", "limit"), list(zip(KINDS, (0.35714, 0.70833), strict=True)))
def test_with_a_feature_a_group_they_settle_at_the_limit(kind, limit):
    walk, features = rl.RandomWalk(15, left_reward=-1), np.eye(5).repeat(3, axis=0)
    values = rl.predict(walk, kind(features, 0.0002), 16, 20_000, 0, checkpoints=[20_000]).values.mean(axis=(0, 1))
    assert values[-1] == pytest.approx(limit, abs=0.025)
    assert_allclose(values, rl.limit_values(walk.chain.in_groups(5), float(kind is rl.GradientMonteCarlo)), atol=0.025)


@pytest.mark.parametrize("kind", KINDS)
def test_states_that_share_a_label_must_share_their_features(kind):
    labels = [1, 0, 2, 0, 1, 1]
    chain, method = random_chain(0), kind(DENSE[labels, :2])
    seen, plain = (rl.predict(each, method, 2, 10) for each in (chain.seen_as(labels), chain))
    assert_allclose(seen.values, plain.values)
    assert_allclose(seen.rmse, plain.rmse)
    with pytest.raises(ValueError, match="the same for states that share a label"):
        rl.predict(chain.seen_as(labels), kind(DENSE))


@pytest.mark.parametrize("kind", KINDS)
def test_a_sweep_gives_each_step_size_weights_of_its_own(kind):
    methods = [kind(DENSE, alpha) for alpha in (0.0, 0.01, 0.05)]
    alone = [rl.predict(random_chain(1), method, 3, 10, 0.5).rmse[:, 1:].mean() for method in methods]
    table = rl.sweep(random_chain(1), methods, 3, 10, 0.5)
    assert_allclose(table["rmse"], alone)
    assert table["features"].tolist() == [3, 3, 3]


@pytest.mark.parametrize("kind", KINDS)
def test_a_terminal_state_is_worth_nothing_whatever_its_features(kind):
    chain = rl.Chain([[(1, 1, 1, False)], [(1, 1, 0, False)]])
    values = rl.predict(chain, kind([[1], [1]], 0.5), runs=1, episodes=2, initial=0.2).values[0]
    assert_allclose(values, [[0.2, 0], [0.6, 0], [0.8, 0]])


def test_the_deadly_triad_needs_all_three():
    def first_state(method, behaviour):
        return rl.predict(two_states(0.95, behaviour), method, 3, 3000, initial=[1, 2]).values[..., 0]

    growing = first_state(rl.SemiGradientTD(W_AND_2W), 0.5)
    assert_allclose(growing[:, [100, 300]], [[3.24477, 34.1628]] * 3, rtol=1e-5)
    assert_allclose(growing[:, -1], (1.02 * (1 - 4 * 0.02 * 0.1)) ** 3000)  # long after it counts as diverged
    assert_allclose(first_state(rl.SemiGradientTD(W_AND_2W), 0.95)[:, 100], 0.001733, rtol=1e-3)
    assert_allclose(first_state(rl.GradientMonteCarlo(W_AND_2W), 0.5)[:, -1], 0, atol=1e-9)
    assert_allclose(first_state(rl.SemiGradientTD(np.eye(2)), 0.5)[:, 300], 1.216, atol=0.02)


@pytest.mark.parametrize("features", [[1, 2], [], [[]], [[1], [2, 3]], [[1], [np.nan]], [[1], [np.inf]], "x", None])
def test_bad_features_are_refused(features):
    with pytest.raises(ValueError, match="features must"):
        rl.SemiGradientTD(features)


def test_features_need_a_row_for_each_state():
    with pytest.raises(ValueError, match="must have 5 rows, one for each state, not 2"):
        rl.predict(rl.RandomWalk(), rl.GradientMonteCarlo(W_AND_2W))


def test_a_method_keeps_its_own_copy_of_the_features_and_prints_as_code():
    features = np.eye(2)
    method = rl.SemiGradientTD(features)
    features[0, 0] = 7
    assert {eval(f"rl.{method!r}"), method} == {rl.SemiGradientTD([[1, 0], [0, 1]])}

from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from pandas.testing import assert_frame_equal

import rlcore as rl
from tests.prediction.textbook import ONLINE_METHODS

ROUGH = rl.RandomWalk(7, -1, 2, p_right=0.6, reward_noise=0.3, gamma=0.9)
NINETEEN = rl.RandomWalk(19, left_reward=-1)
METHODS = [*ONLINE_METHODS, rl.BatchMonteCarlo(), rl.BatchTD()]


def test_true_values():
    assert_allclose(rl.RandomWalk().true_values(), np.arange(1, 6) / 6)
    assert_allclose(rl.RandomWalk(gamma=0.9).true_values()[2], 0.258, atol=5e-4)
    continuing = rl.RandomWalk(gamma=0.9, continuing=True)
    assert_allclose(continuing.true_values(), [0.394, 0.394, 0.482, 0.676, 1.021], atol=5e-4)
    ruin = (1 - (0.4 / 0.6) ** np.arange(1, 8)) / (1 - (0.4 / 0.6) ** 8)
    assert_allclose(rl.RandomWalk(7, -1, 2, p_right=0.6).true_values(), 3 * ruin - 1)


def test_sampled_steps_follow_the_model():
    episodes = rl.sample_episodes(ROUGH, 5000, seed=1)
    moves = np.concatenate([np.diff(episode.states) for episode in episodes])
    noise = np.concatenate([episode.rewards[:-1] for episode in episodes])
    assert {episode.states[0] for episode in episodes} == {3}
    assert set(moves) == {-1, 1}
    assert_allclose([noise.mean(), noise.std(), np.mean(np.abs(noise) < 0.3)], [0, 0.3, 0.683], atol=0.008)
    assert_allclose(np.mean([len(episode) for episode in episodes]), ROUGH.expected_steps()[3], rtol=0.04)


def test_a_continuing_walk_goes_on_from_where_it_stopped():
    episodes = rl.sample_episodes(rl.RandomWalk(gamma=0.9, continuing=True), 20, max_steps=7)
    assert [episode.cut_at for episode in episodes[:-1]] == [episode.states[0] for episode in episodes[1:]]


@pytest.mark.parametrize("walk", [ROUGH, rl.RandomWalk(gamma=0.9, continuing=True), rl.RandomWalk(1)], ids=repr)
@pytest.mark.parametrize("method", METHODS, ids=repr)
def test_predict_learns_from_the_sampled_episodes(walk, method):
    result = rl.predict(walk, method, runs=3, episodes=4, initial=0.2, seed=5)
    episodes = rl.sample_episodes(walk, 4, seed=5, run=2)
    for done in (0, 1, 4):
        assert_allclose(result.values[2, done], rl.learn(method, episodes[:done], walk.n_states, walk.gamma, 0.2))
    assert_allclose(result.rmse, np.sqrt(np.mean((result.values - walk.true_values()) ** 2, axis=2)))


def test_a_sweep_over_step_sizes_equals_a_sweep_of_each_setting():
    methods = [rl.TDLambda(0.0, trace="true-online"), rl.NStepTD(2), rl.LambdaReturn(0.0), rl.NStepTD(1), rl.NStepTD(2)]
    table = rl.sweep_alphas(ROUGH, methods, [0.1, 0.6], runs=5).to_frame()
    each = rl.sweep(ROUGH, [replace(method, alpha=alpha) for method in methods for alpha in (0.1, 0.6)], runs=5)
    assert_frame_equal(table, each, atol=1e-12, rtol=0)


def test_sweep_and_compare_equal_predict():
    methods = [*METHODS, *(rl.NStepTD(3, alpha) for alpha in np.linspace(0, 1, 37))]
    size = {"runs": 40, "episodes": 6, "initial": 0.2, "seed": 3}
    table, comparison = rl.sweep(ROUGH, methods, **size), rl.compare(ROUGH, methods, **size)
    for method, row, summary in zip(methods, table.itertuples(), comparison.summaries, strict=True):
        alone = rl.predict(ROUGH, method, **size)
        scores = alone.rmse[:, 1:].mean(axis=1)
        assert_allclose([row.rmse, row.stderr], [scores.mean(), scores.std(ddof=1) / 40**0.5], atol=1e-12)
        assert_array_equal(summary.rmse, alone.rmse)
        assert_allclose(summary.moments.mean, alone.values.mean(axis=0), atol=1e-12)
        assert_allclose(summary.moments.variance, alone.values.var(axis=0), atol=1e-12)


def test_a_result_depends_only_on_its_arguments():
    method = rl.TDLambda()
    large = rl.predict(NINETEEN, method, runs=300, episodes=30)
    with rl.supervised(threads=1):
        assert_array_equal(rl.predict(NINETEEN, method, runs=170, episodes=20).values, large.values[:170, :21])
    assert not np.array_equal(rl.predict(NINETEEN, method, runs=1, episodes=30, seed=1).values[0], large.values[1])


def test_td_leads_early_and_the_sample_average_late():
    monte_carlo, td = (
        rl.predict(rl.RandomWalk(), m, runs=4000).rmse.mean(axis=0) for m in (rl.MonteCarlo(), rl.NStepTD(1))
    )
    assert_allclose([*monte_carlo[[0, 25, 100]], *td[[25, 100]]], [0.2357, 0.093, 0.046, 0.057, 0.055], atol=0.002)
    assert 62 <= np.argmax(monte_carlo[1:] < td[1:]) <= 78


@pytest.mark.parametrize(
    ("method", "book"),
    [
        *((rl.NStepTD(1, alpha), book) for alpha, book in ((0.05, 0.034), (0.1, 0.055), (0.15, 0.07))),
        *(
            (rl.MonteCarlo("every", a), book)
            for a, book in ((0.01, 0.097), (0.02, 0.077), (0.03, 0.085), (0.04, 0.095))
        ),
        (rl.BatchTD(), 0.035),
        (rl.BatchMonteCarlo(), 0.053),
    ],
    ids=repr,
)
def test_example_6_2_and_figure_6_2(method, book):
    assert rl.predict(rl.RandomWalk(), method, runs=1000).rmse[:, -1].mean() == pytest.approx(book, abs=0.02)


@pytest.mark.parametrize(
    ("method", "book", "alpha"),
    [
        (rl.NStepTD(1), 0.347, 0.82),
        (rl.NStepTD(2), 0.28, 0.6),
        (rl.NStepTD(4), 0.267, 0.37),
        (rl.NStepTD(8), 0.28, 0.22),
        (rl.NStepTD(16), 0.31, 0.13),
        (rl.LambdaReturn(0.4), 0.276, 0.75),
        (rl.LambdaReturn(0.8), 0.262, 0.37),
        (rl.LambdaReturn(0.9), 0.285, 0.23),
        (rl.LambdaReturn(1), 0.49, 0.01),
    ],
    ids=repr,
)
def test_figures_7_2_and_12_3(method, book, alpha):
    sweep = rl.sweep_alphas(NINETEEN, [method], runs=500)
    assert sweep.rmse.min() == pytest.approx(book, abs=0.015)
    assert sweep.alphas[sweep.rmse.argmin()] == pytest.approx(alpha, abs=0.06)


@pytest.mark.parametrize(("trace", "simulated", "alpha"), [("accumulating", 0.26, 0.3), ("true-online", 0.25, 0.4)])
def test_the_lowest_error_with_traces_matches_a_separate_simulation(trace, simulated, alpha):
    sweep = rl.sweep_alphas(NINETEEN, [rl.TDLambda(0.8, trace=trace)], runs=500)
    assert sweep.rmse.min() == pytest.approx(simulated, abs=0.015)
    assert sweep.alphas[sweep.rmse.argmin()] == pytest.approx(alpha, abs=0.06)


def test_a_large_mean_adds_nothing_to_the_variance():
    frozen = rl.compare(ROUGH, [rl.NStepTD(1, 0)], runs=3000, initial=1e9 + 0.1).summaries[0].moments
    assert_array_equal(frozen.variance, 0)
    assert_array_equal(frozen.mean, 1e9 + 0.1)
    size = {"runs": 3000, "initial": 1e9}
    slow, values = (
        rl.compare(ROUGH, [rl.NStepTD(1, 1e-9)], **size),
        rl.predict(ROUGH, rl.NStepTD(1, 1e-9), **size).values,
    )
    assert_allclose(slow.summaries[0].moments.variance, values.var(axis=0), rtol=1e-5)


def test_tables_name_the_states_and_hold_no_overflowed_value():
    wild = rl.predict(NINETEEN, rl.TDLambda(1, 1), runs=3, episodes=300)
    assert not np.isfinite(wild.values).all()
    assert not np.isinf(wild.to_frame()["value"]).any()
    for result in (wild, rl.compare(NINETEEN, [rl.NStepTD()], runs=2, episodes=9, checkpoints=[0, 9])):
        table = result.to_frame()
        assert table["state"][:19].tolist() == NINETEEN.state_names
        assert_array_equal(table["episode"].unique(), result.episodes)


def test_the_grid_of_step_sizes_holds_every_minimum():
    best = rl.sweep_alphas(NINETEEN, [rl.NStepTD(512), rl.TDLambda(1.0), rl.NStepTD(1)]).rmse.argmin(axis=1)
    assert ((best > 1) & (best < 31)).all()


def test_divergence_is_a_result():
    methods = [rl.TDLambda(0.9, 1.0), rl.TDLambda(0.9, 0.1), rl.TDLambda(1.0, 1.0)]
    table = rl.sweep(NINETEEN, methods, episodes=300)
    assert np.isinf(table["rmse"]).tolist() == [True, False, True]
    assert table["diverged"].tolist() == [1, 0, 1]
    result = rl.predict(NINETEEN, methods[0], episodes=10, initial=0)
    assert 0 < result.diverged.mean() == rl.sweep(NINETEEN, methods)["diverged"][0]
    assert not np.isnan(result.rmse).any()


def test_large_rewards_and_noise_are_not_divergence():
    walk = rl.RandomWalk(19, -1e6, 1e6, reward_noise=1e7)
    assert not rl.predict(walk, rl.MonteCarlo("every", 1.0), runs=300).diverged.any()


def test_finished_episodes_are_a_biased_sample():
    comparison = rl.compare(rl.RandomWalk(), [rl.MonteCarlo(), rl.NStepTD(1, 0.01)], episodes=4000, max_steps=5)
    monte_carlo, td = (summary.moments.mean[-1] for summary in comparison.summaries)
    assert comparison.finished[-1] / 4000 == pytest.approx(0.4375, abs=0.003)
    assert_allclose(monte_carlo, [0, 0.125, 0.5, 0.875, 1], atol=0.005)
    assert_allclose(td, np.arange(1, 6) / 6, atol=0.01)


def test_only_td_learns_on_the_continuing_walk():
    walk = rl.RandomWalk(gamma=0.9, continuing=True)
    monte_carlo, td = rl.compare(walk, [rl.MonteCarlo(), rl.NStepTD(1, 0.01)], episodes=300).summaries
    assert (monte_carlo.final == 0.5).all()
    assert_allclose(td.moments.mean[-1], walk.true_values(), atol=0.02)

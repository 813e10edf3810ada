import pytest
from numpy.testing import assert_allclose, assert_array_equal

import rlcore as rl
from rlcore.experiments.contests import CONTEST_ALPHAS

PAIR = [rl.MonteCarlo(), rl.NStepTD(1)]


@pytest.mark.parametrize(
    ("walk", "initial", "errors", "winner"),
    [
        (rl.RandomWalk(), 0.5, [0.173, 0.111], 1),
        (rl.RandomWalk(), 0.0, [0.256, 0.296], 0),
        (rl.RandomWalk(19, gamma=0.9), 1.0, [0.189, 0.283], 0),
    ],
)
def test_reference_contests(walk, initial, errors, winner):
    contest = rl.contest(walk, PAIR, runs=2000, episodes=10, initial=initial)
    # The figures are for constant step sizes. The sample average can only help Monte Carlo.
    assert_allclose(contest.curves.min(axis=1), errors, atol=0.006)
    assert contest.winner == winner


def test_step_sizes_are_chosen_on_runs_that_are_not_scored():
    walk = rl.RandomWalk(reward_noise=0.3)
    scores = rl.sweep_alphas(walk, [rl.NStepTD(1)], CONTEST_ALPHAS, runs=6, initial=0.5, seed=1).scores[:, 0]
    contest, chosen = rl.contest(walk, [rl.NStepTD(1)], runs=3, seed=1), scores[0::2].mean(axis=0).argmin()
    assert contest.methods[0].alpha == CONTEST_ALPHAS[chosen]
    assert_array_equal(contest.scores[:, 0], scores[1::2, chosen])


def test_the_sample_average_counts_among_monte_carlos_step_sizes():
    assert rl.contest(rl.RandomWalk(), PAIR, episodes=100, initial=0.0).methods[0].alpha is None


def test_the_same_method_twice_shows_no_clear_difference():
    assert rl.contest(rl.RandomWalk(), [rl.NStepTD(1), rl.TDLambda(0)]).winner is None


def test_each_cell_of_a_map_is_its_own_contest():
    winners = rl.contest_map(rl.RandomWalk(), PAIR, {"episodes": [3, 20], "gamma": [0.5, 1]}, runs=20)
    assert winners.cases[2] == {"episodes": 20, "gamma": 0.5}
    assert_array_equal(winners.contests[2].scores, rl.contest(rl.RandomWalk(gamma=0.5), PAIR, 20, 20).scores)

import numpy as np
import pytest
from numpy.testing import assert_allclose

import rlcore as rl
from rlcore.exact.planning import greedy_policy, policy_returns
from tests.control import textbook

UP, RIGHT, DOWN, LEFT = 1, 2, 4, 8


def test_the_cliffs_exact_returns():
    cliff = rl.Grid.cliff()
    assert_allclose([cliff.best_return(e) for e in (0, 0.01, 0.1, 0.2)], [-13, -15.4408, -20.7077, -28.6338], atol=5e-5)
    assert_allclose([cliff.optimal_q_return(e) for e in (0.1, 0.2)], [-50.8, -110.1101], atol=5e-5)


def random_grid(seed):
    rng = np.random.default_rng(seed)
    while True:
        height, width = rng.integers(1, 6), rng.integers(2, 6)
        tiles = rng.choice(list("....#C"), height * width)
        tiles[rng.choice(len(tiles), 2, replace=False)] = "S", "G"
        try:
            return rl.Grid(["".join(row) for row in tiles.reshape(height, width)], rng.choice([0, 0.2, 0.5]))
        except ValueError:
            continue


@pytest.mark.parametrize("seed", range(20))
def test_best_return_matches_value_iteration(seed):
    grid, epsilon = random_grid(seed), (0, 0.15)[seed % 2]
    assert grid.best_return(epsilon) == pytest.approx(textbook.best_return(grid, epsilon), rel=1e-6)


@pytest.mark.parametrize("slip", [0, 1])
def test_walled_off_cells_and_a_second_goal_do_no_harm(slip):
    grid = rl.Grid.from_text("S..G#.\n..G.##", slip)
    assert grid.best_return() == pytest.approx(textbook.best_return(grid, 0))


def test_a_very_rare_arrival_stays_accurate():
    # At random along a corridor: a step moves with probability 1/2, and the way takes 2n(n + 1) steps.
    assert rl.Grid.from_text("S" + "." * 28 + "G").best_return(1) == pytest.approx(-2 * 29 * 30)
    ledge = rl.Grid.from_text("\n".join(["C" * 30, "S" + "." * 28 + "G", "C" * 30]))
    growth = ledge.best_return(1) / rl.Grid([row[:1] + row[2:] for row in ledge.rows]).best_return(1)
    assert growth == pytest.approx(2 + 3**0.5)  # the larger root of x² − 4x + 1


@pytest.mark.parametrize(
    ("policy", "expected"),
    [
        ([RIGHT, RIGHT, UP, UP], -2),
        ([RIGHT, RIGHT, UP, LEFT], -2),  # the last cell is never reached
        ([RIGHT | UP, RIGHT, UP, UP], -3),  # ties are split evenly
        ([RIGHT, RIGHT | LEFT, UP, UP], -4),
        ([RIGHT, UP, UP, UP], -np.inf),
        ([RIGHT, LEFT, UP, UP], -np.inf),
    ],
)
def test_a_greedy_policys_exact_return(policy, expected):
    assert policy_returns(rl.Grid.from_text("S.G."), np.array([policy])) == pytest.approx([expected])


def test_a_policy_that_may_be_trapped_never_arrives():
    assert policy_returns(rl.Grid.from_text(".SG"), np.array([[UP, LEFT | RIGHT, UP]])) == [-np.inf]


def test_epsilon_is_spread_over_all_actions_and_ties_share():
    assert_allclose(rl.epsilon_greedy([1, 2, 0, 0], 0.2), [0.05, 0.85, 0.05, 0.05])
    assert_allclose(rl.epsilon_greedy([3, 3, 3, 3], 0), 0.25)
    assert greedy_policy(np.array([[0.0, 1, 0, 1]])).tolist() == [RIGHT | LEFT]

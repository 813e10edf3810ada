import numpy as np
import pytest
from numpy.testing import assert_allclose

import rlcore as rl


def test_blackjack_sticking_on_twenty():
    game = rl.Blackjack()
    values = game.under(game.sticking_on(20)).true_values()
    assert values[game.state(player=13, dealer=2, usable_ace=True)] == pytest.approx(-0.277204, abs=5e-7)
    assert values @ game.start_probabilities == pytest.approx(-0.353554, abs=5e-7)
    assert game.state_names[game.state(13, 1, True)] == "soft 13 against ace"
    with pytest.raises(ValueError, match="player must be a whole number from 12 to 21"):
        game.state(11, 2)


def test_blackjack_played_best():
    game = rl.Blackjack()
    assert game.best_return() == pytest.approx(-0.046556, abs=5e-7)
    lowest_stick = 12 + game.optimal_policy()[:, 0].reshape(game.shape).argmax(axis=1)
    assert lowest_stick.tolist() == [[17, 13, 13, 12, 12, 12, 17, 17, 17, 17], [19, *[18] * 7, 19, 19]]
    assert np.ptp(game.optimal_q()[game.state(12, 4)]) == pytest.approx(0.002, abs=6e-4)


def test_maximisation_bias_has_noise_only_in_b():
    world = rl.maximisation_bias()
    assert_allclose(world.optimal_q(), [[-0.1, 0, *[-np.inf] * 8], [-0.1] * 10])
    assert_allclose(rl.return_variance(world.under(world.optimal_policy())), [0, 1])


@pytest.mark.parametrize(
    ("grid", "best"),
    [
        (rl.Grid.from_text("SFFF\nFHFH\nFFFH\nHFFG", 2 / 3, step_reward=0, goal_reward=1, hole_reward=0), 14 / 17),
        (rl.Grid.from_text("...G\n.#.H\nS...", 0.2, step_reward=-0.04, goal_reward=1, hole_reward=-1), 0.705308),
        (rl.Grid.windy(), -15),
        (rl.Grid.from_text("SG", slip=1), -2),
    ],
)
def test_the_best_return_of_well_known_maps(grid, best):
    assert grid.best_return() == pytest.approx(best, abs=5e-7)
    assert grid.optimal_q_return(0) == pytest.approx(best, abs=5e-7)
    assert eval(repr(grid), vars(rl)) == grid


def test_wind_moves_as_in_the_book():
    grid = rl.Grid.windy()
    rows, columns = np.divmod(np.arange(70)[:, None], 10)
    wind = np.array([0, 0, 0, 1, 1, 1, 2, 2, 1, 0])[columns]
    expected = np.clip(rows + np.array([-1, 0, 1, 0]) - wind, 0, 6) * 10 + np.clip(
        columns + np.array([0, 1, 0, -1]), 0, 9
    )
    assert grid.outcome_cells().tolist() == expected.ravel().tolist()


def test_wind_stops_at_a_wall():
    assert rl.Grid(["..", "#.", "..", "SG"], wind=[3, 0]).outcome_cells().reshape(-1, 4)[6].tolist() == [4, 1, 4, 4]


def test_holes_end_and_count_as_falls():
    grid = rl.Grid.from_text("HS.G\n.C..", hole_reward=-5)
    assert grid.outcome_falls().reshape(-1, 4)[grid.start].tolist() == [False, False, True, True]
    assert_allclose(grid.mdp.optimal_q()[grid.start], [-3, -2, -102, -6])
    with pytest.raises(ValueError, match="unreachable: walls, holes"):
        rl.Grid.from_text("SHG")


def test_cells_that_nobody_can_stand_in_are_worth_nothing():
    assert_allclose(rl.Grid.from_text("SG#.").under([0.25] * 4).true_values(), [-4, 0, 0, 0])
    assert rl.Grid.cliff().under([0.25] * 4).episode_length() == pytest.approx(6453.12, abs=0.005)

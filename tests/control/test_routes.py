"""Routes and walks on grids with slip, holes and wind."""

from itertools import pairwise

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import rlcore as rl
from rlcore.experiments.fates import Fate, judge, routes_and_fates

LAKE = "SFFF\nFHFH\nFFFH\nHFFG"
UP, RIGHT, DOWN, LEFT = np.eye(4)


def fate_of(grid, q):
    verdicts = judge(grid, np.array(q)[None])
    (route,), (fate,) = routes_and_fates(grid, verdicts)
    return route, fate, verdicts.goal_chances[0]


def test_a_policy_that_pushes_into_a_wall_to_slip_along_it_has_a_route():
    route, fate, _ = fate_of(rl.Grid.from_text("...\nSCG", slip=0.2), [RIGHT, RIGHT, DOWN, LEFT, UP, UP])
    assert (route.cells, route.reaches_goal, fate) == ((3, 0, 1, 2, 5), True, Fate(True, 4))


def test_on_the_icy_cliff_every_policy_that_arrives_has_a_route():
    (census,) = rl.compare_agents(rl.Grid.cliff(0.2), [rl.ExpectedSarsa(alpha=0.1)], episodes=2000).censuses
    assert all(fate.arrives and fate.steps for fate in census.shares)
    assert (census.route.cells[0], census.route.cells[-1]) == (36, 47)
    assert all(abs(a - b) in (1, 12) for a, b in pairwise(census.route.cells))


def test_ending_in_a_hole_is_not_arriving():
    route, fate, chance = fate_of(rl.Grid.from_text("HSG"), [LEFT] * 3)
    assert (route.cells, fate, chance) == ((1, 0), Fate(False, None), 0)
    lake = rl.Grid.from_text(LAKE, slip=2 / 3, step_reward=0, goal_reward=1, hole_reward=0)
    moves = dict(zip("URDL", np.eye(4), strict=True))
    route, fate, chance = fate_of(lake, [moves[move] for move in "LUUULLLLUDLLLRDL"])
    assert (fate, chance) == (Fate(True, 6), pytest.approx(14 / 17))


def test_wandering_is_no_route_even_where_steps_are_free():
    grid = rl.Grid.from_text("S..G", step_reward=0, goal_reward=1)
    assert fate_of(grid, np.zeros((4, 4)))[1] == Fate(True, None)


def test_the_windy_gridworlds_best_route_has_fifteen_steps():
    (census,) = rl.compare_agents(rl.Grid.windy(), [rl.QLearning()], runs=10).censuses
    assert census.fate == Fate(True, 15)


@pytest.mark.parametrize("grid", [rl.Grid.cliff(0.1), rl.Grid.from_text(LAKE + "\n0100", 0.3, -2, 5, -7)])
def test_walks_are_the_episodes_that_control_played(grid):
    agent = rl.Sarsa(max_steps=60)
    training, watched = rl.control(grid, agent, 3, 80), rl.watch(grid, agent, 2, 80, checkpoints=range(81))
    unplayed, *walks = watched.walks
    assert (len(unplayed), unplayed.cut) == (0, False)
    measured = [(walk.total, len(walk), walk.falls.sum(), walk.cut, walk.actions[0]) for walk in walks]
    logged = training.returns, training.lengths, training.falls, training.cut, training.first_actions
    assert_array_equal(np.transpose(measured), [measure[2] for measure in logged])

    cells, landings, falls = (
        np.concatenate([getattr(w, name) for w in walks]) for name in ("cells", "landings", "falls")
    )
    assert falls.any()
    assert_array_equal(falls, [grid.tiles[cell] in "CH" for cell in landings])
    assert_array_equal(watched.visits[-1], np.bincount(cells, minlength=grid.n_cells))
    assert_array_equal(watched.falls[-1], np.bincount(landings[falls], minlength=grid.n_cells))
    for walk in walks:
        assert_array_equal(walk.cells[1:], np.where(walk.falls, grid.start, walk.landings)[:-1])


def test_once_q_learning_knows_the_cliff_it_falls_only_by_exploring():
    walks = rl.watch(rl.Grid.cliff(), rl.QLearning(), episodes=1500, checkpoints=range(1000, 1500)).walks
    explored, falls = (np.concatenate([getattr(walk, name) for walk in walks]) for name in ("explored", "falls"))
    assert falls.sum() > 50
    assert explored[falls].all()
    assert_allclose(explored.mean(), 0.1, atol=0.015)

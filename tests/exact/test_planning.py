import numpy as np
import pytest
from numpy.testing import assert_allclose

import rlcore as rl
from rlcore.exact import planning
from rlcore.exact.policies import greedy_policy, policy_returns
from tests.worlds.random_worlds import backup, random_table, value_iteration

UP, RIGHT, DOWN, LEFT = 1, 2, 4, 8


def test_the_cliffs_exact_returns():
    cliff = rl.Grid.cliff()
    assert_allclose([cliff.best_return(e) for e in (0, 0.01, 0.1, 0.2)], [-13, -15.4408, -20.7077, -28.6338], atol=5e-5)
    assert_allclose([cliff.optimal_q_return(e) for e in (0.1, 0.2)], [-50.8, -110.1101], atol=5e-5)


def by_value_iteration(grid, epsilon):
    """From the rules of a map, without its MDP."""
    (height, width), rewards = grid.shape, {"G": grid.goal_reward, "H": grid.hole_reward}

    def outcome(cell, direction, chance):
        row, column = cell // width + (-1, 0, 1, 0)[direction % 4], cell % width + (0, 1, 0, -1)[direction % 4]
        tile = grid.rows[row][column] if 0 <= row < height and 0 <= column < width else "#"
        reward = -100 if tile == "C" else grid.step_reward + rewards.get(tile, 0)
        return chance, {"#": cell, "C": grid.start}.get(tile, row * width + column), reward, tile in rewards

    turns = {-1: grid.slip / 2, 1: grid.slip / 2, 0: 1 - grid.slip}
    table = [[[outcome(c, a + t, p) for t, p in turns.items()] for a in range(4)] for c in range(grid.n_cells)]
    chances, successors, paid, ends = np.moveaxis(np.array(table), -1, 0)
    values, successors = np.zeros(grid.n_cells), successors.astype(int)
    for _ in range(3000):
        q = (chances * (paid + (1 - ends) * values[successors])).sum(axis=2)
        values = (1 - epsilon) * q.max(axis=1) + epsilon / 4 * q.sum(axis=1)
    return values[grid.start]


def random_grid(seed):
    rng = np.random.default_rng(seed)
    while True:
        height, width = rng.integers(1, 6), rng.integers(2, 6)
        tiles = rng.choice(list("......#CH"), height * width)
        tiles[rng.choice(len(tiles), 2, replace=False)] = "S", "G"
        try:
            rows = ["".join(row) for row in tiles.reshape(height, width)]
            return rl.Grid(rows, rng.choice([0, 0.2, 0.5]), *[(-1, 0, -100), (0, 1, 0), (-0.1, 1, -1)][seed % 3])
        except ValueError:
            continue


@pytest.mark.parametrize("seed", range(20))
def test_best_return_matches_value_iteration(seed):
    grid, epsilon = random_grid(seed), (0, 0.15)[seed % 2]
    assert grid.best_return(epsilon) == pytest.approx(by_value_iteration(grid, epsilon), rel=1e-6)


@pytest.mark.parametrize("slip", [0, 1])
def test_walled_off_cells_and_a_second_goal_do_no_harm(slip):
    grid = rl.Grid.from_text("S..G#.\n..G.##", slip)
    assert grid.best_return() == pytest.approx(by_value_iteration(grid, 0))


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
    assert policy_returns(rl.Grid.from_text("S.G.").mdp, np.array([policy])) == pytest.approx([expected])


def test_a_policy_that_may_be_trapped_never_arrives():
    assert policy_returns(rl.Grid.from_text(".SG").mdp, np.array([[UP, LEFT | RIGHT, UP]])) == [-np.inf]


def test_epsilon_is_spread_over_all_actions_and_ties_share():
    assert_allclose(rl.epsilon_greedy([1, 2, 0, 0], 0.2), [0.05, 0.85, 0.05, 0.05])
    assert_allclose(rl.epsilon_greedy([3, 3, 3, 3], 0), 0.25)
    assert greedy_policy(np.array([[0.0, 1, 0, 1]])).tolist() == [RIGHT | LEFT]
    assert_allclose(rl.epsilon_greedy([[-3, -5, -np.inf]], 0.1), [[0.95, 0.05, 0]])


@pytest.mark.parametrize("q", ["ab", [[1, 2], [3]], [], [np.nan, 1], [-np.inf], 3])
def test_epsilon_greedy_needs_a_table_of_numbers(q):
    with pytest.raises(ValueError, match="q must hold"):
        rl.epsilon_greedy(q, 0.1)


@pytest.mark.parametrize("seed", range(8))
def test_any_mdp_is_planned_for(seed):
    table, epsilon, gamma = random_table(seed), (0, 0.3)[seed % 2], (0, 0.9, 1)[seed % 3]
    start = np.random.default_rng(seed).dirichlet(np.ones(len(table)))
    world = rl.MDP(table, start, gamma)
    assert world.best_return(epsilon) == pytest.approx(value_iteration(table, 1, epsilon) @ start)
    values = value_iteration(table, gamma)
    assert_allclose(world.optimal_q()[world.legal], np.concatenate(backup(table, values, gamma)))
    assert_allclose(world.under(world.optimal_policy()).true_values(), values)


@pytest.mark.parametrize("seed", range(8))
def test_greedy_returns_are_the_values_of_their_chains(seed):
    rng = np.random.default_rng(seed)
    world = rl.MDP(random_table(seed, 9, 16), rng.dirichlet(np.ones(9)))
    q = np.where(world.legal, rng.integers(3, size=(4, 9, 16)), -np.inf)
    expected = [world.under(policy).true_values() @ world.start_probabilities for policy in rl.epsilon_greedy(q, 0.2)]
    assert_allclose(policy_returns(world, greedy_policy(q), 0.2), expected)


def go(state, reward=0):
    return [(1, state, reward, False)]


def end(reward):
    return [(1, 0, reward, True)]


@pytest.mark.parametrize(
    ("table", "best"),
    [
        ([[go(0), go(1)], [go(0), end(1)]], 1),  # looping ties with going on
        ([[go(0), end(-1)]], 0),  # it is best never to end
        ([[go(1, -2), end(-3)], [go(1)]], -2),
        ([[go(1, 1), end(-1)], [go(0, -2), end(0)]], 1),
        ([[go(1, 5), end(-1)], [go(1, -1)]], -1),  # a trap
        ([[[(0.5, 1, 0, False), (0.5, 0, 0, True)]], [go(1, -1)]], -np.inf),
        ([[go(0, 1), end(0)]], np.inf),
        ([[go(1), end(0)], [go(1, 1)]], np.inf),
        ([[end(2)], [go(1, 1)]], 2),  # the gaining loop is out of reach
    ],
)
def test_loops(table, best):
    assert rl.MDP(table).best_return() == best


def test_exploring_ends_a_gaining_loop():
    world = rl.MDP([[go(0, 1), end(0)]])
    assert world.best_return(0.2) == pytest.approx(9)
    with pytest.raises(ValueError, match="gains reward for ever"):
        world.optimal_q()


@pytest.mark.parametrize(
    "table",
    [
        [[go(1, 1)], [go(0, -1)]],
        [
            [[(0.5, 1, 0, False), (0.5, 0, 0, True)]],
            [go(2, 2), go(1, -1)],
            [go(1, -2)],
        ],
    ],
)
def test_a_loop_that_cancels_is_not_called_a_loss(table):
    for answer in (rl.MDP(table).best_return, rl.MDP(table).optimal_q):
        with pytest.raises(ValueError, match=r"State 0 .* cancel"):
            answer()


@pytest.mark.parametrize("gamma", [1, 0.9999])
@pytest.mark.parametrize("way_back", [True, False])
def test_a_long_free_corridor_takes_few_rounds(monkeypatch, gamma, way_back):
    n, rounds, solve = 2000, [], planning.solve_policies
    monkeypatch.setattr(planning, "solve_policies", lambda *a, **k: rounds.append(1) or solve(*a, **k))
    table = [[go(max(s - way_back, 0)), go(s + 1) if s < n - 1 else end(1)] for s in range(n)]
    assert rl.MDP(table, gamma=gamma).optimal_q()[0, 1] == pytest.approx(gamma ** (n - 1))
    assert len(rounds) < 30


@pytest.mark.parametrize("penalty", [-1e9, -1e15])
@pytest.mark.parametrize("gamma", [1, 0.9])
def test_a_huge_penalty_does_not_tie_small_rewards(penalty, gamma):
    beside = rl.MDP([[end(0), end(0.01), end(penalty)]], gamma=gamma)
    assert (beside.best_return(), beside.optimal_policy().tolist()) == (0.01, [[0, 1, 0]])
    elsewhere = rl.MDP([[end(0), end(0.01), go(1)], [end(penalty)]], gamma=gamma)
    assert (elsewhere.best_return(), elsewhere.optimal_policy()[0].tolist()) == (0.01, [0, 1, 0])
    before = rl.MDP([[go(1, penalty)], [end(0), end(0.01)]], gamma=gamma)
    assert (before.optimal_q()[1].tolist(), before.optimal_policy()[1].tolist()) == ([0, 0.01], [0, 1])


def test_a_huge_penalty_does_not_hide_what_a_loop_gains_or_loses():
    assert rl.MDP([[end(0), go(0, 1e-4), end(-1e9)]]).best_return() == np.inf
    assert rl.MDP([[go(1, 1), go(0, -1e9)], [go(0, -1.01)]]).best_return() == -np.inf


def test_rewards_that_differ_only_by_rounding_tie():
    world = rl.MDP([[go(1, 0.1), end(0.3), go(2, 1e3)], [end(0.2)], [end(-999.7)]])
    assert_allclose(world.optimal_policy()[0], 1 / 3)


@pytest.mark.parametrize("bet", [[(0.6, -2), (0.4, 3)], [(0.6, 2), (0.4, -3)], [(1 / 37, 3.6), *[(1 / 37, -0.1)] * 36]])
def test_a_fair_bet_is_worth_nothing(bet):
    again = [(chance, 0, reward, False) for chance, reward in bet]
    for actions in ([again], [again, end(0)], [end(-1), again]):
        assert rl.MDP([actions]).best_return() == rl.MDP([actions]).optimal_q().max() == 0
    assert rl.MDP([[again, end(0)]]).best_return(0.1) == 0
    assert rl.Chain([again], gamma=0.9).true_values() == [0]


def test_a_fair_bet_that_is_paid_a_step_later_is_worth_nothing():
    assert rl.MDP([[[(0.6, 1, 0, False), (0.4, 2, 0, False)], end(0)], [go(0, -2)], [go(0, 3)]]).best_return() == 0


def corridor(n, other_actions, slip=0.0):
    """Each step on costs 1, and leaving the far end pays 5n."""
    onward = [[(1 - slip, s + 1, -1, False), (slip, max(s - 1, 0), -1, False)] for s in range(n - 1)] + [end(5 * n)]
    return [[*other_actions(s), onward[s]] for s in range(n)]


@pytest.mark.parametrize(
    ("table", "start", "best"),
    [
        (corridor(10_000, lambda s: [end(0)]), 0, 40_001),
        (corridor(10_000, lambda s: [go(s)]), 0, 40_001),
        (corridor(10_000, lambda s: [go(s - 1, -1) if s else end(0)]), 0, 40_001),
        (corridor(10_000, lambda s: [end(0), go(max(s - 1, 0), -1)], slip=0.25), 0, 30_003),
        (
            [[go(s, -1), [(0.5, s - 1, 0, False), (0.5, 0, 0, True)] if s else go(0, -1)] for s in range(5000)],
            4999,
            -np.inf,
        ),
    ],
)
def test_a_long_corridor_takes_little_work(table, start, best):
    with rl.supervised(max_work=1e8):  # a round for each state would take a hundred times as much
        assert rl.MDP(table, start).best_return() == pytest.approx(best)


def test_planning_is_supervised():
    world, done = rl.MDP(corridor(10_000, lambda s: [end(0)])), []
    with rl.supervised(max_work=5e6), pytest.raises(rl.TooLargeError, match="Reduce the states"):
        world.best_return()
    with rl.supervised(done.append):
        world.optimal_q()
    assert done[-1] == 1

import pickle

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

import rlcore as rl
from rlcore.engine.dynamics import draw_outcome, draw_start
from rlcore.engine.streams import draw, uniform
from rlcore.worlds.models import as_chain, as_mdp
from tests.worlds.random_worlds import backup, random_chain, random_policy, random_table

END = [(1.0, 0, 0.0, True)]
STUDENT = """
Class 1, Class 2, 0.5, -2
Class 1, Facebook, 0.5, -2
Class 2, Class 3, 0.8, -2
Class 2, Sleep, 0.2, -2
Class 3, Pass, 0.6, -2
Class 3, Pub, 0.4, -2
Pass, Sleep, 1, 10
Pub, Class 1, 0.2, 1
Pub, Class 2, 0.4, 1
Pub, Class 3, 0.4, 1
Facebook, Facebook, 0.9, -1
Facebook, Class 1, 0.1, -1
"""


@pytest.mark.parametrize("seed", range(10))
@pytest.mark.parametrize("gamma", [0, 0.9, 1])
def test_true_values_satisfy_the_bellman_equation(seed, gamma):
    table = random_table(seed, n_states=12)
    world = rl.MDP(table, start=seed, gamma=gamma)
    policy = random_policy(world, seed)
    values = world.under(policy).true_values()
    assert_allclose(values, [p[: len(q)] @ q for p, q in zip(policy, backup(table, values, gamma), strict=True)])
    assert_allclose(world.under(policy, behaviour=random_policy(world, seed + 1)).true_values(), values)


def test_the_student_chain():
    chain = rl.Chain.from_text(STUDENT)
    assert chain.state_names == ["Class 1", "Class 2", "Class 3", "Pass", "Pub", "Facebook"]
    assert_allclose(chain.true_values(), [-12.54321, 1.45679, 4.32099, 10, 0.80247, -22.54321], atol=5e-6)


def test_the_walk_is_its_mdp_under_a_policy():
    assert_allclose(rl.RandomWalk().mdp.under([0.5, 0.5]).true_values(), np.arange(1, 6) / 6)
    assert_allclose(rl.RandomWalk(gamma=0.9).mdp.under([1, 0]).true_values(), 0.9 ** np.arange(5)[::-1])
    endless = rl.RandomWalk(gamma=0.9, continuing=True).chain
    assert_allclose(endless.true_values(), [0.394, 0.394, 0.482, 0.676, 1.021], atol=5e-4)
    assert endless.continuing


@pytest.mark.parametrize(
    ("transitions", "message"),
    [
        ([[END], [END, [(0.5, 0, 0, True), (0.4, 1, 0, False)]]], "state 1, action 1 sum to 0.9, not 1"),
        ([[END], [[(1.5, 0, 0, True), (-0.5, 0, 0, True)]]], "state 1, action 0 must be from 0 to 1"),
        ([[END], [[(np.nan, 0, 0, True)]]], "state 1, action 0 must be from 0 to 1"),
        ([[END], [[(1, 2, 0, False)]]], "state 1, action 0, a next state .* from 0 to 1, not 2"),
        ([[END], [[(1, -1, 0, False)]]], "state 1, action 0, a next state"),
        ([[END], [[(1, 0.5, 0, False)]]], "state 1, action 0, a next state"),
        ([[END], [[(1, 0, np.inf, True)]]], "state 1, action 0, a reward"),
        ([[END], [[(1, 0, False, -3)]]], "state 1, action 0, `ends`"),
        ([[END], [[(1, 0, 0)]]], "outcomes of state 1, action 0 must be a list of"),
        ([[END], END], "outcomes of state 1, action 0 must be a list of"),
        ([[END], []], "no action in state 1"),
        ({0: [END], 2: [END]}, "no entry for state 1"),
        ({"A": [END]}, "keyed by whole numbers"),
        ([[END] * 17], "state 0 has 17 entries, and the limit is 16"),
        ([[END]] * 100_001, "the limit is 100,000"),
        ([[END * 1000] * 16] * 251, "the limit is 4,000,000"),
        ([], "at least one"),
        ("table", "transitions must be a list"),
    ],
)
def test_a_bad_table_is_refused_by_name(transitions, message):
    with pytest.raises(ValueError, match=message):
        rl.MDP(transitions)


TWO = [[END, [(1, 1, 0, False)]], {1: END}]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: rl.MDP(TWO, start=2), "start must be a whole number from 0 to 1"),
        (lambda: rl.MDP(TWO, start=[0.5, 0.4]), "the start sum to 0.9"),
        (lambda: rl.MDP(TWO, start=[1]), "2 probabilities"),
        (lambda: rl.MDP(TWO, gamma=1.1), "gamma"),
        (lambda: rl.MDP(TWO, reward_noise=-1), "reward_noise"),
        (lambda: rl.MDP(TWO, reward_noise=[1, 2, 3]), "reward_noise"),
        (lambda: rl.MDP(TWO, state_names="AA"), "2 different names"),
        (lambda: rl.MDP(TWO).under([1, 0]), "action 0 in state 1, which has no such action"),
        (lambda: rl.MDP(TWO).under([[0.5, 0.6], [0, 1]]), "policy in state 0 sum to 1.1"),
        (lambda: rl.MDP(TWO).under([0, 0, 1]), r"shape \(2, 2\)"),
        (lambda: rl.MDP(TWO).under([[1, 0], [0, 1]], behaviour=[0, 1]), "behaviour never takes action 0 in state 0"),
        (lambda: rl.RandomWalk().seen_as([0, 1]), "5 whole numbers"),
        (lambda: rl.RandomWalk().seen_as([0, 1, 0.5, 1, 1]), "5 whole numbers"),
        (lambda: as_chain(rl.Grid.cliff()), "under"),
        (lambda: as_mdp(rl.RandomWalk()), "mdp"),
    ],
)
def test_bad_arguments_are_refused(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_a_chain_that_may_never_end_names_the_trap():
    table = [[(0.5, 1, 0, False), (0.5, 0, 0, True)], [(1, 1, 1, False), (0, 0, 0, True)]]
    with pytest.raises(ValueError, match="state Pit never ends"):
        rl.Chain(table, state_names=["Path", "Pit"])
    chain = rl.Chain(table, gamma=0.5)
    assert_allclose(chain.true_values(), [0.5, 2])
    assert chain.continuing
    with pytest.raises(ValueError, match="state s never ends"):
        rl.one_state_loop(1).under([1, 0], behaviour=[0.5, 0.5])


def test_a_very_rare_ending_stays_accurate():
    chain = rl.Chain([[(1, 1, 1, False)], [(1, 0, 1, False), (1e-30, 0, 1, True)]])
    assert_allclose(chain.true_values(), 2e30)


def test_another_start_changes_only_what_depends_on_it():
    chain = rl.RandomWalk().chain
    assert chain.episode_length() == pytest.approx(9)
    assert_allclose(chain.visit_weights(), np.array([1, 2, 3, 2, 1]) / 9)
    other = chain.starting_in(0)
    assert (other.start, chain.start) == (0, 2)
    assert_allclose(other.visit_weights(), np.array([5, 4, 3, 2, 1]) / 15)
    assert rl.RandomWalk(gamma=0.9).mdp.starting_in([0.5, 0, 0, 0, 0.5]).under([1, 0]).episode_length() == 3


def test_visit_weights_of_a_chain_that_never_ends_are_its_long_run():
    chain = rl.Chain([[(1, 1, 0, False)], [(0.75, 1, 0, False), (0.25, 2, 0, False)], [(1, 1, 0, False)]], gamma=0.5)
    assert_allclose(chain.visit_weights(), [0, 0.8, 0.2], atol=1e-9)


def test_a_behaviour_samples_its_own_episodes_and_carries_ratios():
    world = rl.RandomWalk().mdp
    other = world.under([1, 0], behaviour=[0.25, 0.75])
    for ours, theirs in zip(other.dynamics, world.under([0.25, 0.75]).dynamics, strict=True):
        assert np.array_equal(ours, theirs)
    assert other.ratios.tolist() == [4, 0] * 5
    assert other.actions.tolist() == [0, 1] * 5


def test_labels_are_numbered_from_zero():
    assert rl.RandomWalk(3).seen_as([7, 3, 7]).labels.tolist() == [1, 0, 1]
    assert rl.RandomWalk(3).seen_as(["x", "y", "x"]).n_labels == 2
    assert rl.RandomWalk(6).in_groups(3).labels.tolist() == [0, 0, 1, 1, 2, 2]
    assert rl.RandomWalk(3).chain.labels is None


@pytest.mark.parametrize("rows_alike", [False, True])
@pytest.mark.parametrize("count", [1, 2, 3, 4, 7, 200])
def test_the_sampler_inverts_the_running_sum_of_probabilities(count, rows_alike):
    rng = np.random.default_rng(count)
    chances = rng.dirichlet(np.full(count, 0.5))
    row = [(p, 0, 0, True) for p in chances]
    world = rl.Chain([row if rows_alike else [(0.2, 0, 0, True)] * 5, row]).dynamics
    starts = rl.Chain([END] * count, start=chances).dynamics
    with np.errstate(over="ignore"):
        for stream in rng.integers(2**63, size=500, dtype=np.uint64):
            after, bits = draw(stream)
            expected = np.searchsorted(chances.cumsum(), uniform(bits), "right"), after if count > 1 else stream
            outcome, moved = draw_outcome(world, 1, stream)
            assert (outcome - world.first[1], moved) == draw_start(starts, stream) == expected


def test_a_thousand_states_of_two_hundred_outcomes():
    rng = np.random.default_rng(0)
    successors = rng.integers(1000, size=(1000, 200))
    chain = rl.Chain([[(0.005, s, s / 1000, s < 10) for s in row] for row in successors.tolist()])
    values = chain.true_values()
    assert_allclose(values, (successors / 1000 + values[successors] * (successors >= 10)).mean(axis=1))


def test_many_more_states_are_solved_if_they_link_to_neighbours():
    n = 20_000
    chain = rl.Chain([[(0.5, s - 1, 0, s == 0), (0.5, s + 1, s == n - 1, s == n - 1)] for s in range(n)], start=n // 2)
    assert_allclose(chain.true_values(), np.arange(1, n + 1) / (n + 1))


def test_too_many_states_with_long_jumps_are_refused():
    successors = np.random.default_rng(0).integers(10_000, size=(10_000, 4))
    with pytest.raises(rl.TooLargeError, match="limit is 3,000"):
        rl.Chain([[(0.25, s, 1, False) for s in row] for row in successors.tolist()], gamma=0.5).true_values()


def test_worlds_survive_pickling():
    for chain in (random_chain(0), rl.crossing_paths(), rl.Blackjack().under([1, 0], behaviour=[0.5, 0.5])):
        copy = pickle.loads(pickle.dumps(chain))
        assert_allclose(rl.return_variance(copy), rl.return_variance(chain))
        assert copy.n_labels == chain.n_labels
    assert pickle.loads(pickle.dumps(rl.Blackjack())).state(21, 10, True) == 199


@pytest.mark.parametrize(
    "series",
    [
        pd.Series(list("xxyyz")),
        pd.Series(list("xxyyz"), dtype="category"),
        pd.Series([1, 1, 2, 2, 5], dtype="Int64", index=range(10, 15)),
        pd.Series({"E": "z", "A": "x", "C": "y", "B": "x", "D": "y"}),
    ],
)
def test_labels_may_be_a_series(series):
    assert rl.RandomWalk().seen_as(series).labels.tolist() == [0, 0, 1, 1, 2]


def test_a_series_with_a_gap_is_refused():
    with pytest.raises(ValueError, match="whole numbers or names"):
        rl.RandomWalk().seen_as(pd.Series(["x", "x", None, "y", "y"]))
    with pytest.raises(ValueError, match="must name each of the 5"):
        rl.RandomWalk().seen_as(pd.Series(list("xxyyz"), index=list("EDCBZ")))


def test_a_policy_may_be_one_action_a_state():
    world = rl.RandomWalk().mdp
    for policy in ([1, 1, 0, 0, 0], pd.Series({"E": 0, "D": 0, "C": 0, "B": 1, "A": 1})):
        assert world.under(policy).true_values().tolist() == [0, 0, 1, 1, 1]
    assert world.under([0] * 5, behaviour=[0.5, 0.5]).true_values().tolist() == [1] * 5
    with pytest.raises(ValueError, match="takes action 2 in state B"):
        world.under([0, 2, 0, 0, 0])


def test_a_list_that_fits_both_readings_is_a_row_of_probabilities():
    pays = [[[(1, 0, reward, True)] for reward in rewards] for rewards in ([1, 2], [3, 4])]
    values = [rl.MDP(pays).under(policy).true_values().tolist() for policy in ([0, 1], [1, 0], [1, 1], [0, 0])]
    assert values == [[2, 4], [1, 3], [2, 4], [1, 3]]
    assert rl.MDP([pays[0][:1], pays[1]]).under([0, 1]).true_values().tolist() == [1, 4]  # no row fits state 0

"""A state that loops to itself for nothing is an ending, and states that no episode reaches are not scored."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import rlcore as rl
from rlcore.exact.limits import cut_as_ending_values

STUDENT = """
Class 1, Class 2, .5, -2
Class 1, Facebook, .5, -2
Class 2, Class 3, .8, -2
Class 2, Sleep, .2, -2
Class 3, Pass, .6, -2
Class 3, Pub, .4, -2
Pass, Sleep, 1, 10
Pub, Class 1, .2, 1
Pub, Class 2, .4, 1
Pub, Class 3, .4, 1
Facebook, Facebook, .9, -1
Facebook, Class 1, .1, -1
"""
PAIR = [rl.MonteCarlo(), rl.NStepTD(1)]
METHODS = [*PAIR, rl.NStepTD(3), rl.TDLambda(), rl.LambdaReturn(), rl.BatchTD(), rl.BatchMonteCarlo()]


def go(state, reward=0):
    return [(1, state, reward, False)]


def end(reward):
    return [(1, 0, reward, True)]


def students(gamma):
    return rl.Chain.from_text(STUDENT, gamma), rl.Chain.from_text(STUDENT + "Sleep, Sleep, 1, 0", gamma)


def walk_with_ends(gamma=1.0, start=3):
    """The five-state walk as a lecture draws it, with a terminal state at each end. They have a single action."""
    inner = [[go(s + 1, float(s == 5)), go(s - 1)] for s in range(1, 6)]
    return rl.MDP([[go(0)], *inner, [go(6)]], start, gamma)


@pytest.mark.parametrize("gamma", [1, 0.9])
@pytest.mark.parametrize(
    "answer",
    [
        rl.Chain.true_values,
        rl.Chain.expected_steps,
        rl.Chain.visit_weights,
        rl.return_variance,
        lambda chain: rl.limit_values(chain.in_groups(3), 0.5),
        lambda chain: cut_as_ending_values(chain, 4, initial=3),
        lambda chain: rl.target_moments(chain, rl.NStepTD(2), 3).mean,
        *(lambda chain, method=method: rl.exact_moments(chain, method, initial=3).mse for method in PAIR),
        *(lambda chain, method=method: rl.predict(chain, method, 3, 10, initial=3).values for method in METHODS),
    ],
)
def test_a_written_ending_is_worth_0_and_changes_no_other_state(answer, gamma):
    plain, written = map(answer, students(gamma))
    assert_allclose(written[..., :-1], plain, atol=1e-10)
    assert not written[..., -1].any()


@pytest.mark.parametrize("gamma", [1, 0.9])
@pytest.mark.parametrize(
    "score",
    [
        lambda chain: [each.rmse for each in rl.compare(chain, METHODS, 3, 10, initial=3).summaries],
        lambda chain: rl.predict(chain, rl.NStepTD(1), 3, 10, max_steps=4, weighting="visits").rmse,
        lambda chain: rl.sweep(chain, PAIR, 3, initial=3)["rmse"],
        lambda chain: rl.sweep_alphas(chain.in_groups(2), PAIR, runs=3, initial=3).scores,
        lambda chain: rl.contest(chain, PAIR, 3).scores,
    ],
)
def test_a_written_ending_changes_no_score(score, gamma):
    assert_allclose(*map(score, students(gamma)))


@pytest.mark.parametrize(
    ("actions", "noise", "terminal"),
    [
        ([go(1)], 0, True),
        ([go(1), [(0.5, 1, 0, False), (0.5, 1, 0, False), (0, 0, 7, False)]], [3, 0], True),
        ([go(1)], [0, 1], False),
        ([go(1, 1e-9)], 0, False),
        ([[(0.5, 1, 1, False), (0.5, 1, -1, False)]], 0, False),
        ([go(1), go(0)], 0, False),
        ([[(1, 1, 0, True)]], 0, False),
    ],
)
def test_which_states_are_terminal_is_judged_before_any_policy(actions, noise, terminal):
    world = rl.MDP([[go(1, 1), end(0)], actions], gamma=0.9, reward_noise=noise)
    chain = world.under([1, 0])
    assert world.terminal.tolist() == chain.terminal.tolist() == [False, terminal]
    assert chain.scored.tolist() == [True, not terminal]


def test_a_state_that_ends_at_once_for_nothing_is_learned_and_scored():
    learned = rl.predict(rl.Chain.from_text("A, B, 1, 0\nB, End, 1, 0"), rl.NStepTD(1, 0.5), 1, 1, initial=1)
    assert learned.values[0].tolist() == [[1, 1], [1, 0.5]]
    assert learned.rmse[0, 1] == pytest.approx((1.25 / 2) ** 0.5)


@pytest.mark.parametrize("method", [rl.ImportanceSampling(), rl.ImportanceSampling(weighted=True), rl.NStepTD(2)])
def test_terminal_states_off_policy(method):
    written, plain = (world.under([0.7, 0.3], [0.5, 0.5]) for world in (walk_with_ends(), rl.RandomWalk().mdp))
    assert_allclose(rl.predict(written, method, 3, 10).rmse, rl.predict(plain, method, 3, 10).rmse)
    assert_allclose(rl.return_variance(written), [0, *rl.return_variance(plain), 0])


def test_what_a_policy_says_of_a_terminal_state_does_not_matter():
    assert_allclose(walk_with_ends().under([[0, 0], *[[0.5, 0.5]] * 5, [0, 1]]).true_values()[1:6], np.arange(1, 6) / 6)
    assert walk_with_ends().under([-1, 1, 1, 0, 0, 0, -1]).true_values().tolist() == [0, 0, 0, 1, 1, 1, 0]


def test_a_terminal_state_shares_no_value_even_as_a_start():
    chain = rl.Chain([go(1, 4), go(1)], start=[0.5, 0.5]).seen_as(["same", "same"])
    assert chain.visit_weights().tolist() == chain.expected_steps().tolist() == [1, 0]
    assert rl.limit_values(chain).tolist() == [4, 0]
    for method in (rl.MonteCarlo(), rl.NStepTD(1, 1.0), rl.BatchTD()):
        learned = rl.predict(chain, method, 5, 30, initial=[1, 9])
        assert_array_equal(learned.values[:, [0, -1]], [[[1, 0], [4, 0]]] * 5)
        assert_array_equal(learned.rmse[:, [0, -1]], [[3, 0]] * 5)


def test_a_world_that_always_starts_in_a_terminal_state_has_values_but_nothing_to_learn():
    world = walk_with_ends(start=0)
    chain = world.under([0.5, 0.5])
    assert (world.best_return(), chain.true_values()[3], chain.visit_weights().sum()) == pytest.approx((0, 0.5, 0))
    with pytest.raises(ValueError, match="starts in a terminal state, such as 0"):
        rl.predict(chain, rl.MonteCarlo())


@pytest.mark.parametrize("kind", [rl.QLearning, rl.DoubleQLearning, rl.SarsaLambda, rl.MonteCarloControl])
def test_agents_end_at_a_terminal_state(kind):
    written, plain = (
        rl.control(world, kind(initial=2), 3, 50, evaluations=2)
        for world in (walk_with_ends(0.9), rl.RandomWalk(gamma=0.9).mdp)
    )
    assert_array_equal(written.q[:, 1:6], plain.q)
    assert not written.q[:, [0, 6], 0].any()
    assert_allclose(written.greedy_returns, plain.greedy_returns)


def test_an_absorbing_state_gives_finite_greedy_returns_and_no_exploring_start():
    world = rl.MDP([[go(1, 1), go(1, 3)], [go(1), go(1)]])
    training = rl.control(world, rl.MonteCarloControl(exploring_starts=True), 4, 100, evaluations=1)
    assert training.greedy_returns.tolist() == [[3]] * 4
    assert training.arrives.all()
    assert training.returns.min() == 1


def test_walls_and_goals_are_not_scored():
    chain = rl.Grid.from_text("S.G\n###").under([0, 1, 0, 0])
    assert np.flatnonzero(chain.scored).tolist() == [0, 1]
    assert rl.predict(chain, rl.MonteCarlo(), 1, 1, initial=0).rmse[0].tolist() == pytest.approx([2.5**0.5, 0])


def test_off_policy_it_is_the_behaviours_reach_that_is_scored():
    world = rl.RandomWalk().mdp
    assert world.under([1, 0]).scored.tolist() == [False, False, True, True, True]
    assert world.under([1, 0], behaviour=[0.5, 0.5]).scored.all()
    assert world.under([1, 0]).starting_in("A").scored.all()


def test_a_loop_that_no_episode_reaches_does_no_harm():
    chain = rl.Chain.from_text("A, End, 1, 1\nB, B, 1, 1", gamma=0.9)
    assert chain.visit_weights().tolist() == [1, 0]
    assert rl.limit_values(chain.seen_as([0, 0])).tolist() == pytest.approx([1, 1])
    for weighting in ("uniform", "visits"):
        assert rl.predict(chain, rl.MonteCarlo(), 1, 1, weighting=weighting).rmse.tolist() == [[0.5, 0]]


@pytest.mark.parametrize(
    "chain",
    [
        rl.Chain.from_text("A, End, .5, 10\nA, B, .5, 0\nB, B, 1, 1", gamma=0.9),
        rl.Chain.from_text("A, B, 1, 3\nB, C, 1, 1\nC, B, 1, 0", gamma=0.9),
        rl.Chain([go(0, 1), go(1, -1)], start=[0.3, 0.7], gamma=0.9),
    ],
)
def test_a_chain_that_can_leave_a_start_for_good_starts_each_stretch_afresh(chain):
    stretches = rl.sample_episodes(chain, 1000)
    firsts = np.bincount([stretch.states[0] for stretch in stretches], minlength=chain.n_states)
    assert_allclose(firsts / 1000, chain.start_probabilities, atol=0.05)
    alike = chain.in_groups(1)
    settled = rl.predict(alike, rl.BatchTD(), 1, 20_000, checkpoints=[20_000]).values[0, 0]
    assert_allclose(settled, rl.limit_values(alike), rtol=0.03)
    assert rl.predict(chain, rl.NStepTD(1, 0.05), 5, 300).rmse[:, -1].max() < 0.2


def test_a_chain_that_always_comes_back_carries_on():
    ring = rl.Chain.from_text("A, B, 1, 0\nB, C, 1, 0\nC, A, 1, 1\nD, A, 1, 0", gamma=0.9)
    assert [stretch.states[0] for stretch in rl.sample_episodes(ring, 4)] == [0, 1, 2, 0]


@pytest.mark.parametrize(
    ("text", "trap"),
    [
        ("A, B, 1, 0\nB, Pit, 1, 0\nPit, Pit, 1, -1", "Pit"),
        ("A, B, 1, 0\nPit, Pit, 1, -1\nB, Pit, .5, 0\nB, A, .5, 0", "Pit"),
        ("A, End, .5, 0\nA, Pit, .5, 0\nPit, Pit, 1, 1\nFar, Far, 1, 1", "Pit"),
        ("A, B, 1, 0\nB, C, 1, 0\nC, B, 1, 0", "B"),
        (STUDENT + "Sleep, Sleep, 1, 1", "Sleep"),
    ],
)
def test_a_refusal_names_the_state_that_traps(text, trap):
    with pytest.raises(ValueError, match=f"reaches state {trap} never ends"):
        rl.Chain.from_text(text)

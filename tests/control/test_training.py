from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import rlcore as rl
from rlcore.experiments.routes import Fate
from tests.control import textbook

CLIFF = rl.Grid.cliff()
FIELD = rl.Grid.from_text("S....G\n......\n......")
AGENTS = [
    rl.Sarsa(),
    rl.QLearning(),
    rl.ExpectedSarsa(),
    rl.NStepSarsa(n=3),
    rl.SarsaLambda(lam=0.5),
    rl.SarsaLambda(lam=0.05),
    rl.SarsaLambda(lam=1),
    rl.QLambda(lam=0.9),
    rl.QLambda(lam=0.01),
    *(rl.MonteCarloControl(alpha=alpha, visits=visits) for alpha in (None, 0.2) for visits in ("first", "every")),
]


@pytest.mark.parametrize("slip", [0, 0.3])
@pytest.mark.parametrize("agent", AGENTS, ids=repr)
def test_each_agent_is_the_textbook_algorithm(agent, slip):
    grid = rl.Grid.from_text(".#..\n....\nSC.G", slip)
    agent = replace(agent, epsilon=0.3, epsilon_decay=0.95, gamma=0.93, initial=1.37, max_steps=35)
    result, (returns, q) = rl.control(grid, agent, runs=1, episodes=25, seed=4), textbook.control(grid, agent, 25, 4)
    assert result.returns[0].tolist() == returns
    assert_allclose(result.q[0], q, atol=1e-10)


@pytest.mark.parametrize(
    ("general", "plain"),
    [(rl.NStepSarsa(n=1), rl.Sarsa()), (rl.SarsaLambda(lam=0), rl.Sarsa()), (rl.QLambda(lam=0), rl.QLearning())],
)
def test_one_step_settings_reproduce_the_one_step_agents(general, plain):
    assert_array_equal(*(rl.control(rl.Grid.cliff(0.1), agent, 5, 200).returns for agent in (general, plain)))


def test_a_trace_is_dropped_below_a_hundred_millionth():
    # Only the goal gives a TD error. Traces fade by 0.05 a step, and 0.05⁷ is the first power below 1e-8.
    agent = rl.SarsaLambda(lam=0.1, gamma=0.5, initial=-2, epsilon=1, max_steps=10**5)
    moved = rl.control(FIELD, agent, runs=50, episodes=1).q + 2
    assert moved[moved > 0].min() == pytest.approx(0.5 * 0.05**6)


def test_the_cliffs_reference_returns():
    agents = (rl.Sarsa(), rl.QLearning(), rl.MonteCarloControl())
    sarsa, q_learning, monte_carlo = (rl.control(CLIFF, a, runs=300).returns[:, 400:].mean(axis=1) for a in agents)
    assert_allclose([sarsa.mean(), q_learning.mean()], [-27, -51], atol=1.5)
    assert np.median(monte_carlo) == pytest.approx(-36, abs=4)


def test_figure_6_3():
    agents = [rl.ExpectedSarsa(), rl.Sarsa(), rl.QLearning()]
    sweep = rl.sweep_agents(CLIFF, agents, "alpha", [0.1, 0.9, 1.0], runs=60, episodes=3000)
    assert_allclose(sweep.early.mean(axis=0).max(axis=1), [-44, -69, -73], atol=3)
    assert_allclose(sweep.late.mean(axis=0)[:, 0], [-21, -22, -51], atol=1)


@pytest.mark.parametrize(("alpha", "share"), [(0.5, 0.18), (0.1, 0.08)])
def test_some_of_sarsas_greedy_policies_never_arrive(alpha, share):
    (census,) = rl.compare_agents(CLIFF, [rl.Sarsa(alpha=alpha)], runs=1000).censuses
    assert census.shares[Fate(False, None)] == pytest.approx(share, abs=0.035)


def test_expected_sarsa_meets_the_best_return_on_another_map():
    grid = rl.Grid.from_text(".....\n.#...\nS.C.G\n..C..")
    late = rl.control(grid, rl.ExpectedSarsa(epsilon=0.2), runs=40, episodes=3000).returns[:, 1000:]
    assert late.mean() == pytest.approx(grid.best_return(0.2), abs=5 * late.std() / late.size**0.5)


def test_no_exploration_locks_monte_carlo_in():
    agents = [rl.MonteCarloControl(alpha=None, epsilon=0), rl.Sarsa(epsilon=0), rl.QLearning(epsilon=0)]
    monte_carlo, *others = (rl.control(FIELD, agent, runs=1000).returns[:, -1] for agent in agents)
    assert (monte_carlo < -5).mean() == pytest.approx(0.59, abs=0.05)
    assert np.median(monte_carlo) == -7
    assert (np.array(others) == -5).all()


def test_as_epsilon_decays_sarsa_keeps_its_detour():
    agents = [rl.QLearning(epsilon_decay=0.99), rl.Sarsa(epsilon_decay=0.99)]
    assert [census.fate.steps for census in rl.compare_agents(CLIFF, agents).censuses] == [13, 17]


def test_a_policy_that_wanders_through_ties_is_not_given_its_luckiest_route():
    watched = rl.watch(FIELD, rl.QLearning(alpha=1.0), episodes=2000)
    assert (watched.fates[0], watched.fates[-1]) == (Fate(True, None), Fate(True, 5))
    assert rl.watch(rl.Grid.from_text("S.\n.G"), rl.QLearning(alpha=1.0)).fates[-1] == Fate(True, 2)


def test_cut_episodes_and_falls_are_counted():
    result = rl.control(CLIFF, rl.Sarsa(epsilon=1, max_steps=12), runs=20, episodes=9)
    assert result.cut.all()
    assert (result.lengths == 12).all()
    watched = rl.watch(CLIFF, result.agent, run=7, episodes=9)
    assert watched.episodes.tolist() == list(range(10))
    assert_array_equal(watched.q[-1], result.q[7])
    assert (watched.visits[-1].sum(), watched.falls[-1, 37:47].sum()) == (108, result.falls[7].sum())


def test_a_result_depends_only_on_its_arguments():
    large = rl.control(CLIFF, rl.QLambda(), runs=40, episodes=200, evaluations=7)
    with rl.supervised(threads=1):
        assert_array_equal(rl.control(CLIFF, rl.QLambda(), runs=27, episodes=90).returns, large.returns[:27, :90])


def test_agents_are_listed_in_the_books_order():
    assert [kind.name for kind in rl.agent_kinds()][:4] == ["Monte Carlo", "SARSA", "Q-learning", "Expected SARSA"]

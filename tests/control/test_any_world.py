"""Control beyond the cliff: any MDP, exploring starts and checkpoints."""

import ast
import inspect
import pickle
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import rlcore as rl
from rlcore.engine import jobs
from rlcore.experiments import trainer

CLIFF = rl.Grid.cliff()


def bandit(rewards):
    """One state. An action whose reward is None is left out."""
    return rl.MDP([[None if reward is None else [(1.0, 0, reward, True)] for reward in rewards]])


def random_world(rng, states=6, actions=4):
    def outcomes():
        chances = rng.dirichlet(np.ones(3))
        return [(p, int(rng.integers(states)), rng.normal(), k == 0) for k, p in enumerate(chances)]

    return rl.MDP(
        [[outcomes() for _ in range(rng.integers(1, actions + 1))] for _ in range(states)], np.full(states, 1 / states)
    )


@pytest.mark.parametrize("rewards", [[1, None, 0, 1], [1, 0, None, 1, 0, 0, None, 0, 1, 1, 0, 0, None, 0, 0, 1]])
def test_epsilon_is_spread_over_a_states_own_actions_and_ties_share_the_rest(rewards):
    training = rl.control(bandit(rewards), rl.QLearning(alpha=1, epsilon=0.4), runs=1, episodes=200_000)
    q = np.array([-np.inf if reward is None else reward for reward in rewards], float)
    shares = np.bincount(training.first_actions[0, 1000:], minlength=len(q)) / 199_000
    assert_array_equal(training.q[0, 0], q)
    assert_allclose(shares, rl.epsilon_greedy(q, 0.4), atol=0.004)
    assert not shares[np.isinf(q)].any()


@pytest.mark.parametrize("kind", rl.agent_kinds())
def test_every_agent_finds_the_values_that_it_should_in_a_random_world(kind):
    world = random_world(np.random.default_rng(1))
    agent = kind(alpha=0.005, epsilon=0.5)
    q = rl.control(world, agent, runs=20, episodes=20_000, checkpoints=[20_000]).q.mean(axis=0)
    policy = rl.epsilon_greedy(
        q, 0.5 if agent.needs_next_action or kind in (rl.ExpectedSarsa, rl.MonteCarloControl) else 0
    )
    values = world.under(policy).true_values()
    assert_array_equal(np.isfinite(q), world.legal)
    assert_allclose((policy * np.where(world.legal, q, 0)).sum(axis=1), values, atol=0.06)


def test_reward_noise_has_its_stated_size():
    world = rl.MDP([[[(1.0, 0, 2.0, True)]]], reward_noise=3.0)
    returns = rl.control(world, rl.Sarsa(), runs=100, episodes=500).returns
    assert (returns.mean(), returns.std()) == pytest.approx((2, 3), abs=0.05)


def test_exploring_starts_try_every_pair_of_a_grid_but_none_in_a_wall():
    agent = rl.MonteCarloControl(alpha=None, epsilon=0, exploring_starts=True, max_steps=1)
    visits = rl.watch(rl.Grid.from_text("S#.\n..G"), agent, episodes=3000).visits[-1]
    assert_allclose(visits, [1000, 0, 0, 1000, 1000, 0], rtol=0.1)
    shares = [rl.control(CLIFF, agent, runs=50, episodes=200).action_share(action).mean() for action in range(4)]
    assert_allclose(shares, 0.25, atol=0.02)


def test_exploring_starts_come_close_to_the_best_blackjack():
    game, agent = rl.Blackjack(), rl.MonteCarloControl(alpha=None, epsilon=0, exploring_starts=True)
    training = rl.control(game, agent, runs=1, episodes=500_000, checkpoints=[500_000, 100])
    assert (training.returns.shape, training.checkpoint_q.shape) == ((1, 2), (1, 2, 200, 2))
    assert training.greedy_returns[0, 0] < -0.1
    assert training.greedy_returns[0, 1] == pytest.approx(-0.046556, abs=0.002)


def test_checkpoints_keep_part_of_the_same_training():
    whole, early = (rl.control(CLIFF, rl.Sarsa(), runs=7, episodes=n, evaluations=n) for n in (60, 9))
    part = rl.control(CLIFF, rl.Sarsa(), runs=7, episodes=60, checkpoints=[9, 60, 1])
    assert part.episodes.tolist() == part.checkpoints.tolist() == part.to_frame()["episode"][:3].tolist() == [1, 9, 60]
    for name in ("returns", "lengths", "falls", "cut", "first_actions", "greedy_returns", "arrives"):
        assert_array_equal(getattr(part, name), getattr(whole, name)[:, [0, 8, 59]])
    assert_array_equal(part.checkpoint_q[:, 1:], np.stack([early.q, whole.q], axis=1))


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"checkpoints": [0]}, "checkpoints must be a whole number from 1 to 500"),
        ({"checkpoints": [501]}, "checkpoints must be a whole number from 1 to 500"),
        ({"checkpoints": []}, "at least one"),
        ({"checkpoints": [5], "evaluations": 2}, "not both"),
    ],
)
def test_bad_checkpoints_are_refused(settings, message):
    with pytest.raises(ValueError, match=message):
        rl.control(CLIFF, rl.Sarsa(), **settings)


def test_comparisons_and_sweeps_take_any_world():
    world, agents = bandit([0, None, 1]), [rl.Sarsa(), rl.QLearning()]
    comparison = pickle.loads(pickle.dumps(rl.compare_agents(world, agents, runs=5, evaluations=2)))
    assert [census.returns.tolist() for census in comparison.censuses] == [[1] * 5] * 2
    assert rl.watch_typical(comparison).to_frame()["action"].unique().tolist() == [0, 2]
    assert_allclose(rl.sweep_agents(world, agents, "epsilon", [0.2, 1]).late.mean(axis=0), [[0.9, 0.5]] * 2, atol=0.03)


def test_no_table_holds_an_infinity():
    comparison = rl.compare_agents(CLIFF, [rl.MonteCarloControl()], runs=9, episodes=4, evaluations=2)
    assert np.isinf(comparison.trainings[0].greedy_returns).all()
    for result in (comparison, comparison.trainings[0]):
        assert "inf" not in result.to_frame().to_csv()
        assert result.to_frame()["arrives"].dropna().unique().tolist() == [0]


@pytest.mark.parametrize("kind", rl.agent_kinds())
def test_pausing_changes_nothing(kind, monkeypatch):
    unbroken = rl.control(CLIFF, kind(), runs=3, episodes=40, evaluations=3)
    monkeypatch.setattr(trainer, "WORK_BETWEEN_PAUSES", 500)
    paused = rl.control(CLIFF, kind(), runs=3, episodes=40, evaluations=3)
    for name in ("returns", "q", "greedy_returns"):
        assert_array_equal(getattr(paused, name), getattr(unbroken, name))


def test_a_single_long_run_can_be_stopped_part_way():
    def stop(done):
        assert done == 0
        raise KeyboardInterrupt

    with jobs.supervised(stop), pytest.raises(KeyboardInterrupt):
        rl.control(CLIFF, rl.Sarsa(epsilon=1), runs=1, episodes=1_000_000)


def test_control_imports_no_prediction():
    root, modules = Path(rl.__file__).parents[1], ["rlcore.experiments.studies", "rlcore.experiments.given"]
    modules += [kind.__module__ for kind in rl.agent_kinds()]
    for module in modules:
        for node in ast.parse((root / f"{module.replace('.', '/')}.py").read_text()).body:
            if isinstance(node, ast.ImportFrom) and node.module.startswith("rlcore.") and node.module not in modules:
                modules += [node.module] if (root / f"{node.module.replace('.', '/')}.py").is_file() else []
    assert "rlcore.engine.dynamics" in modules
    assert not {inspect.getmodule(each).__name__ for each in (rl.predict, rl.learn, rl.NStepTD)} & set(modules)


def test_the_kinds_are_the_exported_agents():
    exported = {each for each in vars(rl).values() if isinstance(each, type) and issubclass(each, rl.Agent)}
    assert set(rl.agent_kinds()) == exported - {rl.Agent}


def test_a_world_that_soon_ends_is_not_sized_by_the_step_cap():
    with rl.supervised(max_work=1e5):
        assert rl.control(rl.Blackjack(), rl.QLearning(), runs=1, episodes=1000).lengths.max() > 3
        with pytest.raises(rl.TooLargeError):
            rl.control(rl.RandomWalk().mdp, rl.QLearning(), runs=1, episodes=1000)


def test_an_agent_with_no_gamma_of_its_own_takes_its_worlds():
    world, agent = rl.RandomWalk(gamma=0.9).mdp, rl.QLearning(epsilon=1)
    assert rl.control(world, agent, 1).q[0] == pytest.approx(world.optimal_q())
    assert rl.watch(world, agent).q[-1] == pytest.approx(world.optimal_q())
    assert rl.control(world, rl.QLearning(epsilon=1, gamma=1), 1).q[0] == pytest.approx(rl.RandomWalk().mdp.optimal_q())


@pytest.mark.parametrize("kind", rl.agent_kinds())
def test_every_agent_takes_its_worlds_gamma(kind):
    unsaid, said = rl.compare_agents(rl.RandomWalk(gamma=0.5).mdp, [kind(), kind(gamma=0.5)], 2, 20).trainings
    assert np.array_equal(unsaid.q, said.q)

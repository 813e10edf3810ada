"""What someone who writes a new prediction rule can rely on."""

import ast
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pytest
from numba.core.errors import TypingError
from numpy.testing import assert_allclose

import rlcore as rl
from rlcore.engine.traces import trace_room, traced
from rlcore.methods.prediction import OnlineMethod, method_menu
from tests.prediction.textbook import ONLINE_METHODS, random_episodes
from tests.worlds.random_worlds import random_chain

EPISODES = [rl.Episode([0, 1, 0], [1, 2, 4]), rl.Episode([1], [8])]


def method_with(function, compiled=True, extra=lambda task: ()):
    @dataclass(frozen=True)
    class Trial(OnlineMethod):
        alpha: float = 0.5
        lam: float = 0.0
        boost: int = 3

        name, equation, rule = "Trial", "", staticmethod(function)
        bootstraps, wait, is_compiled = True, 1, compiled

        def arguments(self, task, memory, longest):
            return extra(task)

    return Trial


def td_zero(V, episode, alpha, gamma):
    for t in range(episode.T):
        s, reward, s_next = episode.step(t)
        V[s] += alpha * (reward + gamma * V[s_next] - V[s])


def two_returns(V, episode, alpha, gamma):
    whole, halved, own = episode.returns(1.0), episode.returns(0.5), episode.zeros()
    own[0] += episode.reward_sums(2, 1.0)[0]
    V[0], V[1], V[2] = whole[0], halved[0], own[0] + own[1]


def reward_at(V, episode, alpha, gamma, t):
    V[0] = episode.rewards[t]


def returns_at_every_step(V, episode, alpha, gamma):
    for t in range(episode.T):
        V[0] = episode.returns(gamma)[t]


def changes_the_rewards(V, episode, alpha, gamma):
    episode.reward_sums(1, gamma)[0] = 0.0


def treats_traces_as_a_vector(V, episode, alpha, gamma, room):
    V = traced(V, episode, room)
    V += alpha


def leaves_its_traces(V, episode, alpha, gamma, room):
    V = traced(V, episode, room)
    V.set_trace(episode.states[0], 1.0)
    V.move_by_traces(alpha)


def test_forgetting_to_clear_the_traces_is_an_error():
    with pytest.raises(ValueError, match="clear_traces"):
        rl.learn(method_with(leaves_its_traces, extra=lambda task: (trace_room(2, False),))(), EPISODES, 2)


def test_each_array_that_a_rule_asks_for_is_its_own():
    assert rl.learn(method_with(two_returns)(), EPISODES[:1], 3).tolist() == [7, 3, 3]


def test_asking_for_too_many_arrays_is_an_error():
    with pytest.raises(ValueError, match="before the loop over the steps"):
        rl.learn(method_with(returns_at_every_step)(), [rl.Episode([0] * 9, [1] * 9)], 1)


@pytest.mark.parametrize("t", [-1, 1, 3])
def test_a_step_outside_the_episode_is_an_error(t):
    assert rl.learn(method_with(reward_at, extra=lambda task: (0,))(), EPISODES, 2)[0] == 8
    with pytest.raises(IndexError, match="outside the episode"):
        rl.learn(method_with(reward_at, extra=lambda task: (t,))(), EPISODES, 2)


def test_what_a_rule_cannot_do_does_not_compile():
    with pytest.raises(TypingError, match="read-only series"):
        rl.learn(method_with(changes_the_rewards)(), EPISODES, 2)
    with pytest.raises(TypingError, match="iadd"):
        rl.learn(method_with(treats_traces_as_a_vector, extra=lambda task: (trace_room(2, False),))(), EPISODES, 2)


@pytest.mark.parametrize("compiled", [True, False])
def test_a_new_rule_is_scored_as_the_others_are(compiled):
    mine, chain = method_with(td_zero, compiled), random_chain(0).seen_as([0, 1, 2, 0, 1, 1])
    ours, theirs = rl.compare(chain, [mine(0.5), rl.NStepTD(1, 0.5)], 3, 10, max_steps=5).summaries
    assert_allclose(ours.rmse, theirs.rmse)
    swept = rl.sweep_alphas(chain, [mine(), rl.NStepTD(1)], [0.1, 0.3, 1], runs=3)
    assert_allclose(swept.scores[:, 0], swept.scores[:, 1])
    assert swept.to_frame()["boost"].dropna().tolist() == [3, 3, 3]


def test_a_new_method_is_not_taken_for_td_zero_because_its_lambda_is_0():
    idle = method_with(lambda V, episode, alpha, gamma: None, compiled=False)()
    assert_allclose(rl.sweep_alphas(rl.RandomWalk(), [idle], [0.5], runs=2, initial=0.5).rmse, np.sqrt(1 / 18))
    assert (idle.habit, idle.limit_lam, idle.looking_ahead(n=2, lam=0.3).lam) == ("updates at each step", None, 0.3)


def test_a_rule_that_notes_nothing_cannot_be_recorded():
    with pytest.raises(ValueError, match="does not note its updates"):
        rl.record(method_with(td_zero)(), EPISODES, 2)


@pytest.mark.parametrize("method", ONLINE_METHODS, ids=repr)
def test_a_methods_facts_are_true(method):
    episodes = random_episodes(1, count=8, cuts=True)
    is_td_zero = np.allclose(*(rl.learn(each, episodes, 4, 0.9) for each in (method, rl.NStepTD(1, method.alpha or 1))))
    assert method.is_td_zero == is_td_zero
    record = rl.record(method, episodes, 4, 0.9, initial=1)
    assert method.bootstraps == record.updates["bootstrapped"].any()
    assert method.has_traces == record.traces.any()


def test_a_page_gives_each_method_in_the_menu_its_n_or_lambda():
    names = {label: method.looking_ahead(n=7, lam=0.3).name for label, method in method_menu().items()}
    assert names.items() >= {("TD(0)", "TD(0)"), ("n-step TD", "7-step TD"), ("λ-return", "λ-return (λ = 0.3)")}


def test_the_engine_does_not_import_the_methods():
    trees = [ast.parse(path.read_bytes()) for path in Path(rl.__file__).parent.glob("engine/*.py")]
    modules = {node.module for tree in trees for node in ast.walk(tree) if isinstance(node, ast.ImportFrom)}
    assert "rlcore.engine.lanes" in modules
    assert not [module for module in modules if module.startswith("rlcore.methods")]

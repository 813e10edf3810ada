"""Agents learning from episodes with actions."""

import os
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose

import rlcore as rl
from rlcore.experiments.given import learn_actions

GRID = rl.Grid.from_text("...\nSCG")
# From state 0, whose other action is best, to state 1, where it takes the worse action.
EPISODE, START = rl.Episode([0, 1], [1, 2], actions=[1, 0]), [[3, 0], [4, 8]]


@pytest.mark.parametrize(
    ("agent", "first", "second"),
    [
        (rl.Sarsa(), (1 + 2) / 2, 3),
        (rl.QLearning(), (1 + 4) / 2, 3),
        (rl.ExpectedSarsa(epsilon=0.5), (1 + 3.5) / 2, 3),
        (rl.NStepSarsa(n=2), (1 + 1) / 2, 3),
        (rl.MonteCarloControl(alpha=None), 2, 2),
        (rl.SarsaLambda(lam=0.5), 1.5 - 0.25, 3),
        (rl.QLambda(lam=0.5), 2.5, 3),
    ],
    ids=lambda each: getattr(each, "name", ""),
)
def test_two_steps_by_hand(agent, first, second):
    assert_allclose(learn_actions(agent, [EPISODE], 2, 2, gamma=0.5, initial=START), [[3, first], [second, 8]])


@pytest.mark.parametrize("agent", [rl.Sarsa(), rl.ExpectedSarsa(epsilon_decay=0.9), rl.QLambda()], ids=repr)
def test_a_runs_own_episodes_teach_the_same_q(agent):
    watched = rl.watch(GRID, agent, episodes=30, checkpoints=range(1, 31))
    episodes = [rl.Episode(w.cells, np.where(w.falls, -100, -1), actions=w.actions) for w in watched.walks]
    assert_allclose(learn_actions(agent, episodes, 6, 4), watched.q[-1])


def test_a_cut_episode_bootstraps_unless_the_next_action_is_needed():
    cut = rl.Episode([0], [-1], cut_at=1, actions=[0])
    assert learn_actions(rl.QLearning(alpha=1, initial=-10), [cut], 2, 2)[0, 0] == -11
    with pytest.raises(ValueError, match="Episode 1 is cut off before its next action"):
        learn_actions(rl.Sarsa(), [EPISODE, cut], 2, 2)


def test_no_episodes_leave_q_as_it_was():
    assert_allclose(learn_actions(rl.Sarsa(), [], 2, 2, initial=START), START)


@pytest.mark.parametrize(
    ("episode", "settings", "message"),
    [
        (replace(EPISODE, actions=None), {}, "episode 0 has none"),
        (EPISODE, {"n_actions": 1}, "actions must be from 0 to 0 when n_actions is 1"),
        (EPISODE, {"n_states": 1}, "states must be from 0 to 0 when n_states is 1"),
        (EPISODE, {"n_actions": None}, "n_actions must be a whole number from 1 to 16"),
        (EPISODE, {"initial": [1, 2, 3]}, r"initial must be one number or a table of shape \(2, 2\)"),
        ([0, 1], {}, "must be an Episode"),
    ],
)
def test_bad_input_is_named(episode, settings, message):
    with pytest.raises(ValueError, match=message):
        learn_actions(rl.QLearning(), [episode], **{"n_states": 2, "n_actions": 2, **settings})


def test_the_rules_run_uncompiled_with_the_same_results():
    script = """
import rlcore as rl
from rlcore.experiments.given import learn_actions
episode = rl.Episode([0, 1, 0, 1, 1], [1, 2, 0, 4, -1], actions=[1, 0, 1, 1, 0])
results = [learn_actions(kind(), [episode] * 3, 2, 2, 0.9).tolist() for kind in rl.agent_kinds()]
results += [rl.control(rl.Grid("..\\nSG", 0.2), kind(), 2, 5).q[1, :, :2].tolist()[:2] for kind in rl.agent_kinds()]
"""
    command = [sys.executable, "-W", "error::RuntimeWarning", "-c", script + "print(results)"]
    printed = subprocess.run(command, env={**os.environ, "NUMBA_DISABLE_JIT": "1"}, capture_output=True, text=True)
    assert not printed.stderr
    exec(script, compiled := {})
    assert_allclose(eval(printed.stdout), compiled["results"], atol=1e-12)

import numpy as np
import pytest

import rlcore as rl
from rlcore.experiments.loops import loop_scene, play_from

CLIFF = rl.Grid.cliff()
RIGHT, LEFT = 1, 3


@pytest.mark.parametrize("agent", [rl.Sarsa(), rl.MonteCarloControl()], ids=lambda agent: agent.name)
def test_from_blank_values_it_is_the_first_episode_of_training(agent):
    training = rl.control(CLIFF, agent, runs=3, episodes=1, seed=5)
    walk, q = play_from(CLIFF, agent, np.zeros((48, 4)), run=2, seed=5)
    assert (walk.total, len(walk), walk.cut) == (training.returns[2, 0], training.lengths[2, 0], training.cut[2, 0])
    np.testing.assert_array_equal(q, training.q[2])


def test_only_the_agent_that_learns_as_it_goes_leaves_a_loop():
    corridor, q = rl.Grid.from_text("S.G"), np.full((3, 4), -50.0)
    q[0, RIGHT], q[1, LEFT], q[1, RIGHT] = 0, 0, -1.2
    stuck, _ = play_from(corridor, rl.MonteCarloControl(epsilon=0, max_steps=50), q)
    assert stuck.cut
    assert stuck.cells.tolist() == [0, 1] * 25
    # At α = 1, going back is worth −1 − 1 after one lap, which is below −1.2.
    free, _ = play_from(corridor, rl.Sarsa(alpha=1, epsilon=0), q)
    assert free.actions.tolist() == [RIGHT, LEFT, RIGHT, RIGHT]


def test_each_frame_of_the_scene_is_one_sarsa_update():
    scene = loop_scene(CLIFF, rl.MonteCarloControl(), rl.Sarsa(), after=20, steps=30, runs=50)
    walk, q = scene.walks[1], scene.q[1]
    for t in range(len(walk) - 1):
        move, following = (walk.cells[t], walk.actions[t]), (walk.cells[t + 1], walk.actions[t + 1])
        expected = q[t].copy()
        expected[move] += 0.5 * ((-100 if walk.falls[t] else -1) + q[t][following] - q[t][move])
        np.testing.assert_allclose(q[t + 1], expected)
    assert (scene.q[0] == q[0]).all()
    assert scene.loop.entered < scene.loop.left[1] < scene.loop.left[0]
    assert set(scene.walks[0].cells[scene.loop.entered : scene.loop.left[0]]) == set(scene.loop.moves)

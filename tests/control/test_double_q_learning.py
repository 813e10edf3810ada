import numpy as np
import pytest

import rlcore as rl
from rlcore.experiments.given import learn_actions
from rlcore.worlds.examples import maximisation_bias


def test_it_avoids_the_maximisation_bias_of_example_6_7():
    world = maximisation_bias()
    left = int(np.flatnonzero(world.dynamics.successors[:2] == 1)[0])
    single, double = (
        rl.control(world, kind(alpha=0.1), runs=3000, episodes=300).action_share(left)
        for kind in (rl.QLearning, rl.DoubleQLearning)
    )
    assert (single[19], single[290:].mean()) == pytest.approx((0.94, 0.12), abs=0.02)
    assert (double[49], double[290:].mean()) == pytest.approx((0.14, 0.07), abs=0.02)


def test_each_table_bootstraps_only_from_the_other():
    # One table learns that state 1 pays 8. Only the other can pass it back, and it picks one of its two ties.
    agent, paid, back = rl.DoubleQLearning(alpha=1), rl.Episode([1], [8], actions=[0]), rl.Episode([0], [0], 1, [0])
    padding = rl.Episode([2], [0], actions=[0])  # moves the coin's tosses along
    results = [learn_actions(agent, [padding] * k + [paid, back], 3, 2)[:2, 0].tolist() for k in range(200)]
    assert {tuple(result) for result in results} == {(0, 4), (4, 4)}
    assert results.count([4, 4]) / 200 == pytest.approx(0.25, abs=0.08)

"""A seed gives what it gave in release 0.1.2, from which these sums were recorded."""

import pytest

import rlcore as rl

GRIDS = rl.Grid.cliff(), rl.Grid.from_text(".#..G\n.....\nSC..G", slip=0.2)
# For each grid: the sums of returns, of lengths and of the final Q.
RECORDED = {
    rl.Sarsa(): [(-35835, 20589, -13186.060656), (-51412, 15574, -9075.091828)],
    rl.QLearning(): [(-39809, 17435, -10557.239723), (-48629, 14771, -3369.183357)],
    rl.ExpectedSarsa(): [(-28965, 17481, -10306.658953), (-54045, 15336, -7825.825834)],
    rl.NStepSarsa(): [(-40236, 26772, -28127.551004), (-56246, 15557, -11605.336028)],
    rl.NStepSarsa(n=7, gamma=0.9, max_steps=60): [(-40593, 30000, -14071.929506), (-54204, 20742, -6023.774739)],
    rl.MonteCarloControl(): [(-962010, 448794, -602652.882046), (-151086, 33870, -40062.492464)],
    rl.MonteCarloControl(alpha=None, visits="every", gamma=0.95, epsilon_decay=0.99): [
        (-485440, 436336, -70036.595133),
        (-508257, 340947, -18647.682044),
    ],
}


@pytest.mark.parametrize("agent", RECORDED, ids=repr)
def test_a_seed_gives_the_released_numbers(agent):
    for grid, sums in zip(GRIDS, RECORDED[agent], strict=True):
        training = rl.control(grid, agent, runs=5, episodes=100, seed=3)
        assert (training.returns.sum(), training.lengths.sum(), training.q.sum()) == pytest.approx(sums, abs=1e-5)

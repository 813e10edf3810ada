"""Small worlds that each make one point."""

import numpy as np

from rlcore import checks
from rlcore.worlds import tables
from rlcore.worlds.chain import Chain
from rlcore.worlds.mdp import MDP
from rlcore.worlds.walk import MAX_WALK_STATES, RandomWalk


def crossing_paths(dependence: float = 1.0, p_a: float = 0.25) -> Chain:
    """Paths from A and from B cross at X, which looks the same from both. Then the episode ends, paying 0 or 1.

    The chance of 1 is (1 − dependence) / 2 after A and (1 + dependence) / 2 after B, so X is Markov only at
    `dependence=0`. An episode starts in A with probability `p_a`.
    """
    lean, p_a = checks.fraction("dependence", dependence) / 2, checks.fraction("p_a", p_a)
    crossings = [[(chance, 0, 1, True), (1 - chance, 0, 0, True)] for chance in (0.5 - lean, 0.5 + lean)]
    transitions = [[(1, 2, 0, False)], [(1, 3, 0, False)], *crossings]
    chain = Chain(transitions, start=[p_a, 1 - p_a, 0, 0], state_names=["A", "B", "X after A", "X after B"])
    return chain.seen_as([0, 1, 2, 2])


def jumping_walk(n_states: int = 1000, jump: int = 100) -> Chain:
    """Sutton & Barto's Example 9.1. From the middle, each step jumps up to `jump` states to either side.

    Passing the left end pays −1 and passing the right end +1.
    """
    n, jump = checks.whole("n_states", n_states, 1, MAX_WALK_STATES), checks.whole("jump", jump, 1, MAX_WALK_STATES)
    distances = np.arange(1, jump + 1)
    landings = (np.arange(n)[:, None] + np.append(distances, -distances)).ravel()
    rewards = (landings >= n).astype(float) - (landings < 0)
    rows, chances = np.repeat(np.arange(n), 2 * jump), np.full(len(landings), 0.5 / jump)
    outcomes = tables.Outcomes(rows, chances, np.where(rewards == 0, landings, n), rewards)
    names = [str(state + 1) for state in range(n)]
    return Chain.from_dynamics(tables.tabulate(outcomes, np.empty(0), 1, (n - 1) // 2), 1.0, names)


def two_states(policy: float = 0.95, behaviour: float = 0.5) -> Chain:
    """A leads to B, where one action stays and the other ends. Nothing pays. The arguments are chances of staying."""
    world = MDP([[[(1, 1, 0, False)]], [[(1, 1, 0, False)], [(1, 0, 0, True)]]], state_names=["A", "B"])
    return world.under([[1.0, 0.0], [policy, 1 - policy]], behaviour=[[1.0, 0.0], [behaviour, 1 - behaviour]])


def steered_walk(n_states: int = 5) -> MDP:
    """The random walk, with its steps left to a policy: action 0 goes right, and 1 left."""
    return RandomWalk(n_states).mdp


def one_state_loop(p_loop: float = 0.9) -> MDP:
    """Sutton & Barto's Example 5.5. Action 0, left, comes back with `p_loop` and otherwise ends, paying 1.

    Action 1, right, ends and pays nothing.
    """
    p_loop = checks.fraction("p_loop", p_loop)
    return MDP([[[(p_loop, 0, 0, False), (1 - p_loop, 0, 1, True)], [(1, 0, 0, True)]]], state_names=["s"])


def maximisation_bias(n_actions: int = 10, mean: float = -0.1, noise: float = 1.0) -> MDP:
    """Sutton & Barto's Example 6.7. In A, action 0 goes left to B, and action 1 goes right and ends.

    Each of B's actions ends with a Gaussian reward of this mean and standard deviation.
    """
    n_actions = checks.whole("n_actions", n_actions, 1, tables.MAX_ACTIONS)
    transitions = [[[(1, 1, 0, False)], [(1, 0, 0, True)]], [[(1, 0, checks.number("mean", mean), True)]] * n_actions]
    return MDP(transitions, reward_noise=[0, checks.number("noise", noise, 0)], state_names=["A", "B"])

"""Exact answers from a grid's model. A policy gives each cell a set of greedy actions, as four bits."""

from typing import TYPE_CHECKING

import numpy as np

from rlcore import checks
from rlcore.arrays import Floats, Ints
from rlcore.engine.acting import ALL_ACTIONS
from rlcore.engine.chain import EXIT, REWARD, Chain, new_chain
from rlcore.engine.policies import evaluate

if TYPE_CHECKING:
    from rlcore.worlds.grid import Grid

_TIE = 1e-10  # relative: closer action values differ only by rounding
_MAX_IMPROVEMENTS = 1000


def epsilon_greedy(q: Floats, epsilon: float) -> Floats:
    """Action probabilities along the last axis: ε is spread over all actions, and ties share the rest."""
    q, epsilon = checks.numbers("q", q), checks.fraction("epsilon", epsilon)
    greedy = q == q.max(axis=-1, keepdims=True)
    return (1 - epsilon) * greedy / greedy.sum(axis=-1, keepdims=True) + epsilon / q.shape[-1]


def greedy_policy(q: Floats, tolerance: Floats | float = 0.0) -> Ints:
    """From (..., cells, 4) to (..., cells)."""
    actions = np.moveaxis(q, -1, 0)
    good_enough = np.maximum(np.maximum(actions[0], actions[1]), np.maximum(actions[2], actions[3])) - tolerance
    # Written so that a value which is not a number counts as a tie, and no set is ever empty.
    return np.asarray(sum((~(actions[a] < good_enough)).view(np.uint8) << a for a in range(4)), dtype=np.uint8)


def policy_returns(grid: "Grid", policies: Ints, epsilon: float = 0.0) -> Floats:
    """From (..., cells) to (...): the expected return from the start, −inf unless arrival is certain."""
    returns, _ = _evaluate(grid, policies.reshape(-1, grid.n_cells), epsilon, everywhere=False)
    return returns.reshape(policies.shape[:-1])


def _evaluate(grid: "Grid", policies: Ints, epsilon: float, everywhere: bool) -> tuple[Floats, Chain]:
    chain, returns = new_chain(grid.n_cells, grid.shape[1]), np.empty(len(policies))
    queue = np.empty(grid.n_cells, np.int64)
    evaluate(grid.model(), np.ascontiguousarray(policies, np.uint8), epsilon, everywhere, chain, queue, returns)
    return returns, chain


def best_policy(grid: "Grid", epsilon: float) -> tuple[float, Ints]:
    """The best ε-greedy policy's return, and the policy with all its ties, by policy iteration."""
    model = grid.model()
    # The first policy must be sure to arrive. It acts at random, except along one way to the goal.
    policy: Ints = np.full(grid.n_cells, ALL_ACTIONS, np.uint8)
    way = np.array(grid.route(policy.tolist()).cells)
    if grid.slip < 1:
        policy[way[:-1]] = 1 << (grid.landings().reshape(-1, 4)[way[:-1]] == way[1:, None]).argmax(axis=1)
    for _ in range(_MAX_IMPROVEMENTS):
        (value,), (_, sides, reached) = _evaluate(grid, policy[None], epsilon, everywhere=True)
        if np.isinf(value):  # beyond the range of a float
            break
        # Values are taken relative to the start's, which can be so large as to drown their differences.
        relative = np.append(np.zeros(grid.n_cells), -value)
        relative[:-1][reached] = sides[reached, REWARD] - sides[reached, EXIT] * value
        moves = (model.rewards + relative[model.successors]).reshape(-1, 4)
        q = (1 - grid.slip) * moves + grid.slip / 2 * (np.roll(moves, 1, axis=1) + np.roll(moves, -1, axis=1))
        improved = greedy_policy(q, _TIE * (1 + np.abs(q).max(axis=1)))
        settled, policy = not (policy & ~improved)[reached].any(), improved
        if settled:
            break
    return float(value), policy

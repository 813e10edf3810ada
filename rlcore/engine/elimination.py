"""Solving total(s)·V(s) = reward(s) + Σ weight(s, s′)·V(s′), where total(s) = exit(s) + Σ weight(s, s′).

Give each state in turn its `link`s and `eliminate` it, then `substitute`. Weights may be probabilities or counts.
This is Gaussian elimination in Grassmann, Taksar and Heyman's form: a pivot is a sum, never a difference, so a very
rare exit stays accurate. A row costs only its span, and links to one state, the hub, are kept out of that.
"""

from typing import NamedTuple

import numpy as np

from rlcore.arrays import Floats, Ints
from rlcore.engine.compiler import inline

REWARD, EXIT, HUB = range(3)
ALWAYS_SOLVED = 3000  # states. More fit only if each links to near neighbours.
_LOW, _HIGH = range(2)


class Solver(NamedTuple):
    row: Floats  # (n + 1,): the weights of the state in hand, and last its weight to the hub
    span: Ints  # (2,): where `row` may be other than 0
    onward: Floats  # each eliminated state's chances of moving to the states just after it, end to end
    first: Ints  # (n + 1,): where each state's part of `onward` begins
    sides: Floats  # (n, 3): the reward until, and the chances of, an exit or the hub
    hub_value: Floats  # (1,)


def new_solver(n: int) -> Solver:
    room = min(n, ALWAYS_SOLVED) ** 2 // 2
    span, first = np.array([n, 0]), np.zeros(n + 1, np.int64)
    return Solver(np.zeros(n + 1), span, np.empty(room), first, np.empty((n, 3)), np.empty(1))


@inline
def link(solver: Solver, successor: int, weight: float, hub: int) -> None:
    if successor == hub:
        solver.row[len(solver.sides)] += weight
    else:
        solver.row[successor] += weight
        solver.span[_LOW], solver.span[_HIGH] = min(solver.span[_LOW], successor), max(solver.span[_HIGH], successor)


@inline
def eliminate(solver: Solver, state: int, reward: float, exit: float, trapped: float) -> bool:
    """Rewrite a state's equation in terms of later states. Returns False if there is no room for it.

    A state that can only come back to itself is given the value `trapped`.
    """
    row, span, onward, first, sides, _ = solver
    n = len(sides)
    high, to_hub = max(span[_HIGH], state), row[n]
    for earlier in range(max(span[_LOW], 0), state):
        weight = row[earlier]
        if weight != 0:
            row[earlier] = 0.0
            begin, length = first[earlier], first[earlier + 1] - first[earlier]
            for j in range(length):  # unsigned indices need no check for wrapping round, so this loop is vectorised
                row[np.uint64(earlier + 1 + j)] += weight * onward[np.uint64(begin + j)]
            high = max(high, earlier + length)
            reward += weight * sides[earlier, REWARD]
            exit += weight * sides[earlier, EXIT]
            to_hub += weight * sides[earlier, HUB]

    pivot = exit + to_hub
    for later in range(state + 1, high + 1):
        pivot += row[np.uint64(later)]
    fits = first[state] + high - state <= len(onward)
    if pivot > 0 and fits:
        for j in range(high - state):
            onward[np.uint64(first[state] + j)] = row[np.uint64(state + 1 + j)] / pivot
        first[state + 1] = first[state] + high - state
        sides[state, REWARD], sides[state, EXIT], sides[state, HUB] = reward / pivot, exit / pivot, to_hub / pivot
    else:
        first[state + 1] = first[state]
        sides[state, REWARD], sides[state, EXIT], sides[state, HUB] = trapped, 1.0, 0.0
    for later in range(state, high + 1):
        row[np.uint64(later)] = 0.0
    row[n], span[_LOW], span[_HIGH] = 0.0, n, 0
    return fits


@inline
def substitute(solver: Solver, count: int, hub: int, trapped: float) -> None:
    """Finish solving for the first `count` states."""
    _, _, onward, first, sides, hub_value = solver
    for state in range(count - 1, -1, -1):
        reward, exit, to_hub = sides[state, REWARD], sides[state, EXIT], sides[state, HUB]
        for j in range(first[state + 1] - first[state]):
            chance = onward[np.uint64(first[state] + j)]
            if chance != 0:
                later = np.uint64(state + 1 + j)
                reward += chance * sides[later, REWARD]
                exit += chance * sides[later, EXIT]
                to_hub += chance * sides[later, HUB]
        sides[state, REWARD], sides[state, EXIT], sides[state, HUB] = reward, exit, to_hub
    hub_value[0] = sides[hub, REWARD] / sides[hub, EXIT] if sides[hub, EXIT] > 0 else trapped


@inline
def value(solver: Solver, state: int) -> float:
    reward, to_hub = solver.sides[state, REWARD], solver.sides[state, HUB]
    return reward + to_hub * solver.hub_value[0] if to_hub != 0 else reward

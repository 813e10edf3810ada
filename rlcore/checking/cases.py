"""The small episodes that a function is tried on, shortest first."""

from dataclasses import dataclass
from itertools import cycle, islice, product
from typing import NamedTuple

import numpy as np

from rlcore.arrays import Floats
from rlcore.methods.agent import Agent
from rlcore.worlds.episode import Episode

N_STATES = N_ACTIONS = 3
LONGEST_N = 512
_REWARDS = (2.0, -3.0, 5.0, 7.0, -1.0)
# Each table ends with the terminal state's row. After the first Q, one is all below 0, and one has ties for the best.
_V = [1.0, 4.0, -10.0, 0.0]
_QS = (
    [[1.0, 6.0, 3.0], [4.0, 2.0, 9.0], [8.0, 5.0, 7.0], [0.0] * 3],
    [[-9.0, -2.0, -4.0], [-1.0, -8.0, -6.0], [-5.0, -7.0, -3.0], [0.0] * 3],
    [[1.0, 6.0, 6.0], [4.0, 4.0, 4.0], [8.0, 5.0, 8.0], [0.0] * 3],
)


class Step(NamedTuple):
    state: int
    action: int
    reward: float
    next_state: int
    done: bool


@dataclass(frozen=True, eq=False)
class Case:
    table: Floats  # V or Q before the episode
    steps: tuple[Step, ...]
    alpha: float
    gamma: float

    def episode(self) -> Episode:
        states, actions, rewards, _, _ = zip(*self.steps, strict=True)
        return Episode(states, rewards, actions=actions)


def cases_for(method: object, alpha: float, n: int) -> list[Case]:
    """Some settings hide mistakes, as γ = 1 hides a forgotten γ. Where the method has one, another is tried too."""
    alphas = [alpha, 0.25] if alpha < 0.001 or alpha in (0.5, 1) else [alpha]
    discount = 0.99 if n > 20 else 0.8 if alpha == 0.9 else 0.9
    if isinstance(method, Agent):
        gammas = [method.gamma, discount] if method.gamma in (0, 1, alpha) else [method.gamma]
        paths = [(states, actions) for states in _patterns(3) for actions in _action_choices(len(states))]
    else:
        gammas = [1.0, discount]
        # State 0 comes only first, or later visits would wash out what its update shows.
        long = [(0, *islice(cycle((1, 2)), length - 1)) for length in (n, n + 1, n + 2) if length > 5]
        paths = [(states, (0,) * len(states)) for states in _patterns(5) + (long if n <= LONGEST_N else [])]
    settings = list(product(alphas, gammas, map(np.array, _QS if isinstance(method, Agent) else [_V])))
    cases = [Case(table, _steps(*path), a, gamma) for a, gamma, table in settings for path in paths]
    return sorted(cases, key=lambda case: len(case.steps))


def _patterns(longest: int) -> list[tuple[int, ...]]:
    """Every way for an episode to return to its states, which are numbered as they appear. Fewest returns first."""
    patterns: list[tuple[int, ...]] = [(0,)]
    for pattern in patterns:
        if len(pattern) < longest:
            patterns += [(*pattern, state) for state in reversed(range(min(max(pattern) + 2, N_STATES)))]
    return patterns


def _action_choices(length: int) -> list[tuple[int, ...]]:
    return list(product(range(N_ACTIONS if length < 3 else 2), repeat=length))


def _steps(states: tuple[int, ...], actions: tuple[int, ...]) -> tuple[Step, ...]:
    columns = zip(states, actions, cycle(_REWARDS), (*states[1:], N_STATES))
    return tuple(Step(*column, done=column[-1] == N_STATES) for column in columns)

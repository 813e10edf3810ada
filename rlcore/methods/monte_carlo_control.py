"""On-policy Monte Carlo control, with or without exploring starts (Sutton & Barto, sections 5.3 and 5.4)."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from rlcore import checks
from rlcore.arrays import Floats, Ints
from rlcore.engine.action_values import ActionValues
from rlcore.engine.compiler import inline
from rlcore.engine.experience import Experience
from rlcore.engine.memory import Memory
from rlcore.methods.agent import Agent, q_update
from rlcore.methods.rule import VISITS, Visits


@inline
def monte_carlo_control(
    episode: Experience,
    Q: ActionValues,
    S: Ints,
    A: Ints,
    R: Floats,
    G: Floats,
    N: Ints,
    first_visit: Ints,
    exploring_starts: bool,
    every_visit: bool,
    sample_average: bool,
    alpha: float,
    gamma: float,
) -> None:
    T, s = 0, episode.start_anywhere() if exploring_starts else episode.start()
    while episode.goes_on(s):
        a = episode.choose_any(Q, s) if exploring_starts and T == 0 else episode.choose(Q, s)  # ε-greedy
        S[T], A[T] = s, a
        R[T + 1], s = episode.take(s, a)
        T += 1
    G[T] = 0.0
    for t in range(T - 1, -1, -1):
        G[t] = R[t + 1] + gamma * G[t + 1]
        first_visit[S[t], A[t]] = t  # an earlier visit overwrites a later one
    for t in range(T):
        s, a = S[t], A[t]
        if every_visit or first_visit[s, a] == t:
            N[s, a] += 1
            Q[s, a] += (1 / N[s, a] if sample_average else alpha) * (G[t] - Q[s, a])


@dataclass(frozen=True, kw_only=True)
class MonteCarloControl(Agent):
    """The target is the return, up to the cut if there is one. `alpha=None` is the sample average.

    With `exploring_starts`, an episode begins in a random state with a random action.
    """

    alpha: float | None = 0.1
    visits: Visits = "first"
    exploring_starts: bool = False

    name = "Monte Carlo"
    rule = staticmethod(monte_carlo_control)
    can_average = True

    def __post_init__(self) -> None:
        super().__post_init__()
        checks.one_of("visits", self.visits, VISITS)
        checks.settle(
            self, exploring_starts=bool(checks.one_of("exploring_starts", self.exploring_starts, (True, False)))
        )

    @property
    def equation(self) -> str:
        average = r",\qquad \alpha = 1/N(S_t, A_t)" if self.alpha is None else ""
        return q_update("G_t") + r",\qquad G_t = R_{t+1} + \gamma R_{t+2} + \gamma^2 R_{t+3} + \dots" + average

    def arguments(self, memory: Memory) -> tuple[Any, ...]:
        arrays = *memory.new_history(), np.empty(memory.steps + 1), memory.counts, np.empty_like(memory.counts)
        switches = self.exploring_starts, self.visits == "every", self.alpha is None
        return memory.q, *arrays, *switches, self.alpha or 0.0, self.gamma

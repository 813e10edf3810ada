"""On-policy Monte Carlo control, with or without exploring starts (Sutton & Barto, sections 5.3 and 5.4)."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from rlcore import checks
from rlcore.arrays import Ints
from rlcore.engine.action_values import ActionValues
from rlcore.engine.compiler import inline
from rlcore.engine.experience import Experience
from rlcore.engine.history import History
from rlcore.engine.memory import Memory
from rlcore.methods.agent import Agent, q_update
from rlcore.methods.rule import VISITS, Visits


class Variant(NamedTuple):
    exploring_starts: bool
    every_visit: bool
    average: bool


@inline
def monte_carlo_control(
    episode: Experience, Q: ActionValues, history: History, N: Ints, variant: Variant, alpha: float, gamma: float
) -> None:
    S, A, T = history.generate(episode, Q, variant.exploring_starts)  # S₀, A₀, R₁, … ε-greedily, to the end
    G = history.returns(T, gamma)
    for t in range(T):
        s, a = S[t], A[t]
        if variant.every_visit or history.is_first_visit(s, a):
            N[s, a] += 1
            step_size = 1 / N[s, a] if variant.average else alpha
            Q[s, a] += step_size * (G[t] - Q[s, a])


@dataclass(frozen=True, kw_only=True)
class MonteCarloControl(Agent):
    """The target is the return, up to the cut if there is one. `alpha=None` is the sample average.

    With `exploring_starts`, an episode begins in a random state with a random action.
    """

    alpha: float | None = 0.1
    visits: Visits = "first"
    exploring_starts: bool = False

    name = "Monte Carlo"
    colour = "orange"
    section = 5, 4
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
        variant = Variant(self.exploring_starts, self.visits == "every", self.alpha is None)
        return memory.q, memory.new_history(), memory.counts, variant, self.alpha or 0.0, self.gamma

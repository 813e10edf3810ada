"""Monte Carlo prediction: Sutton & Barto, sections 5.1 and 6.1."""

from dataclasses import dataclass

from rlcore import checks
from rlcore.arrays import Floats
from rlcore.engine.compiler import inline
from rlcore.engine.lanes import Lanes, Pointer
from rlcore.engine.steps import Steps
from rlcore.methods.method import Method, Task
from rlcore.methods.rule import VISITS, Visits


@inline
def monte_carlo(
    V: Pointer, episode: Steps, alpha: Lanes, gamma: float, N: Floats, every_visit: bool, average: bool
) -> None:
    G = episode.returns(gamma)
    for t in range(episode.T):
        s, step_size = episode.states[t], 0.0
        if episode.ended and (every_visit or episode.is_first_visit(s)):
            N[s] += 1
            step_size = 1 / N[s] if average else alpha
            V[s] += step_size * (G[t] - V[s])
        episode.note(t, V, G[t], 0.0, step_size)  # for the replay


@dataclass(frozen=True)
class MonteCarlo(Method):
    """V(Sₜ) ← V(Sₜ) + α [Gₜ − V(Sₜ)] after the episode. `alpha=None` is the sample average, 1/N."""

    visits: Visits = "first"
    alpha: float | None = None

    rule = staticmethod(monte_carlo)

    def __post_init__(self) -> None:
        checks.one_of("visits", self.visits, VISITS)
        checks.settle(self, alpha=None if self.alpha is None else checks.fraction("alpha", self.alpha))

    @property
    def name(self) -> str:
        return "Monte Carlo" if self.visits == "first" else "Every-visit Monte Carlo"

    @property
    def equation(self) -> str:
        return (
            r"V(S_t) \leftarrow V(S_t) + \alpha\,[\,G_t - V(S_t)\,],\qquad "
            r"G_t = R_{t+1} + \gamma R_{t+2} + \gamma^2 R_{t+3} + \dots"
        ) + (r",\qquad \alpha = 1/N(S_t)" if self.alpha is None else "")

    def memory(self, task: Task) -> int:
        return task.n_states

    def arguments(self, task: Task, memory: Floats, longest: int) -> tuple[Floats, bool, bool]:
        return memory, self.visits == "every", self.alpha is None

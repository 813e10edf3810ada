"""Off-policy Monte Carlo prediction: Sutton & Barto, sections 5.5 and 5.6."""

from dataclasses import dataclass

from rlcore import checks
from rlcore.arrays import Floats
from rlcore.engine.lanes import Lanes, Pointer
from rlcore.engine.steps import Steps
from rlcore.engine.task import Task
from rlcore.methods.method import WHOLE_EPISODE, Method


def importance_sampling(V: Pointer, episode: Steps, alpha: Lanes, gamma: float, C: Floats, weighted: bool) -> None:
    G = episode.returns(gamma)
    rho = episode.ratio_products(episode.T)  # π/b, multiplied from step t to the end
    first_visit = episode.first_visits()
    for t in range(episode.T):
        s, step_size = episode.states[t], 0.0
        target, weight = (G[t], rho[t]) if weighted else (rho[t] * G[t], 1.0)
        if episode.ended and t == first_visit[s] and weight > 0:
            C[s] += weight
            step_size = weight / C[s]
            V[s] += step_size * (target - V[s])
        episode.note(t, V, target, 0.0, step_size)  # for the replay


@dataclass(frozen=True)
class ImportanceSampling(Method):
    """First-visit Monte Carlo from another policy's episodes, with each return scaled by its ratio ρ.

    The sum of ρG is divided by the number of returns or, if `weighted`, by the sum of ρ.
    """

    weighted: bool = False

    rule = staticmethod(importance_sampling)
    uses_ratios = True
    needs_ratios = True
    bootstraps = False
    wait = WHOLE_EPISODE
    habit = "waits for the end, then averages each state's returns, each scaled by its ratio"

    def __post_init__(self) -> None:
        checks.settle(self, weighted=bool(checks.one_of("weighted", self.weighted, (False, True))))

    @property
    def name(self) -> str:
        return f"{self.short_name} importance sampling"

    @property
    def short_name(self) -> str:
        return "Weighted" if self.weighted else "Ordinary"

    @property
    def colour(self) -> str:
        return "green" if self.weighted else "orange"

    @property
    def equation(self) -> str:
        total = r"\sum_t \rho_{t:T-1}" if self.weighted else "N(s)"
        return (
            rf"V(s) = \frac{{\sum_t \rho_{{t:T-1}}\,G_t}}{{{total}}},\qquad "
            r"\rho_{t:T-1} = \prod_{k=t}^{T-1} \frac{\pi(A_k \mid S_k)}{b(A_k \mid S_k)}"
        )

    def memory(self, task: Task) -> int:
        return task.n_states

    def arguments(self, task: Task, memory: Floats, longest: int) -> tuple[Floats, bool]:
        return memory, self.weighted

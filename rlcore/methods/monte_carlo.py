"""Monte Carlo prediction: Sutton & Barto, sections 5.1 and 6.1."""

from dataclasses import dataclass

from rlcore import checks
from rlcore.arrays import Floats
from rlcore.engine.lanes import Lanes, Pointer
from rlcore.engine.steps import Steps
from rlcore.engine.task import Task
from rlcore.methods.method import WHOLE_EPISODE, Target
from rlcore.methods.prediction import SHRINKING_STEP_WORK, OnlineMethod, shrinking_step
from rlcore.methods.rule import VISITS, Visits


def monte_carlo(
    V: Pointer, episode: Steps, alpha: Lanes, gamma: float, N: Floats, every_visit: bool, average: bool, power: float
) -> None:
    G, first_visit = episode.returns(gamma), episode.first_visits()
    for t in range(episode.T):
        s, step_size = episode.states[t], 0.0
        if episode.ended and (every_visit or t == first_visit[s]):
            N[s] += 1
            step_size = 1 / N[s] if average else alpha
            if power:
                step_size /= N[s] ** power
            V[s] += step_size * (G[t] - V[s])
        episode.note(t, V, G[t], 0.0, step_size)  # for the replay


@dataclass(frozen=True)
class MonteCarlo(OnlineMethod):
    """V(Sₜ) ← V(Sₜ) + α [Gₜ − V(Sₜ)] after the episode.

    `alpha=None` is the sample average, 1/N. Otherwise the step is α / Nᵖᵒʷᵉʳ at a state's Nth update.
    """

    visits: Visits = "first"
    alpha: float | None = None
    power: float = 0.0

    section = 5, 1
    rule = staticmethod(monte_carlo)
    bootstraps = False
    wait = WHOLE_EPISODE
    habit = "waits for the end, then moves each visited state towards the return that followed it"
    colour = "orange"

    def __post_init__(self) -> None:
        checks.one_of("visits", self.visits, VISITS)
        checks.settle(self, alpha=None if self.alpha is None else checks.fraction("alpha", self.alpha))
        checks.settle(self, power=checks.fraction("power", self.power))
        if self.power and self.alpha is None:
            raise ValueError("power needs a step size to shrink, such as alpha=1.0. alpha=None is always 1/N")

    @staticmethod
    def choices() -> dict[str, OnlineMethod]:
        return {"Monte Carlo": MonteCarlo(), "Every-visit Monte Carlo": MonteCarlo("every")}

    @property
    def name(self) -> str:
        return "Monte Carlo" if self.visits == "first" else "Every-visit Monte Carlo"

    @property
    def equation(self) -> str:
        return (
            rf"V(S_t) \leftarrow V(S_t) + {shrinking_step(self.power)}\,[\,G_t - V(S_t)\,],\qquad "
            r"G_t = R_{t+1} + \gamma R_{t+2} + \gamma^2 R_{t+3} + \dots"
        ) + (r",\qquad \alpha = 1/N(S_t)" if self.alpha is None else "")

    @property
    def target(self) -> Target:
        return Target()

    @property
    def limit_lam(self) -> float | None:
        return 1.0 if self.visits == "every" else None

    @property
    def can_average(self) -> bool:
        return not self.power

    @property
    def has_constant_step(self) -> bool:
        return self.alpha is not None and not self.power

    def work_per_step(self, task: Task) -> float:
        return SHRINKING_STEP_WORK if self.power else 1.0

    def memory(self, task: Task) -> int:
        return task.n_states

    def arguments(self, task: Task, memory: Floats, longest: int) -> tuple[Floats, bool, bool, float]:
        return memory, self.visits == "every", self.alpha is None, self.power

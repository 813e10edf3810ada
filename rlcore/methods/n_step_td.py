"""TD(0) and n-step TD: Sutton & Barto, sections 6.1 and 7.1, and equation 7.9."""

from dataclasses import dataclass

import numpy as np

from rlcore import checks
from rlcore.arrays import Floats
from rlcore.engine.lanes import Lanes, Pointer
from rlcore.engine.steps import Steps
from rlcore.engine.task import Task
from rlcore.methods.method import WHOLE_EPISODE, Target
from rlcore.methods.prediction import SHRINKING_STEP_WORK, OnlineMethod, shrinking_step


def n_step_td(
    V: Pointer, episode: Steps, alpha: Lanes, gamma: float, n: int, gamma_to_the: Floats, N: Floats, power: float | None
) -> None:
    rewards = episode.reward_sums(n, gamma)  # Rₜ₊₁ + γRₜ₊₂ + … + γⁿ⁻¹Rₜ₊ₙ
    rho = episode.ratio_products(n)  # 1, unless the episode is another policy's
    T, s_last = episode.T, episode.next_states[episode.T - 1]  # V(s_last) is 0, unless the episode was cut off
    for t in range(T):
        s = episode.states[t]
        estimate = gamma_to_the[n] * V[episode.states[t + n]] if t + n < T else gamma_to_the[T - t] * V[s_last]
        G = rewards[t] + estimate
        step_size = alpha * rho[t]
        if power is not None:
            N[s] += 1
            step_size /= N[s] ** power
        V[s] += step_size * (G - V[s])
        episode.note(t, V, rewards[t], estimate, step_size)  # for the replay


@dataclass(frozen=True)
class NStepTD(OnlineMethod):
    """The target is n rewards and then γⁿV(Sₜ₊ₙ). `n=1` is TD(0).

    The step is α / Nᵖᵒʷᵉʳ at a state's Nth update.
    From another policy's episodes, the update is scaled by the ratios of those n steps.
    """

    n: int = 4
    alpha: float = 0.1
    power: float = 0.0

    section = 7, 1
    rule = staticmethod(n_step_td)
    uses_ratios = True
    bootstraps = True

    def __post_init__(self) -> None:
        checks.settle(self, n=checks.whole("n", self.n, 1, WHOLE_EPISODE), alpha=checks.fraction("alpha", self.alpha))
        checks.settle(self, power=checks.fraction("power", self.power))

    @staticmethod
    def choices() -> dict[str, OnlineMethod]:
        return {"TD(0)": NStepTD(n=1), "n-step TD": NStepTD()}

    @property
    def name(self) -> str:
        return "TD(0)" if self.n == 1 else f"{self.n}-step TD"

    @property
    def equation(self) -> str:
        return self._equation(ratio="")

    @property
    def off_policy_equation(self) -> str:
        return self._equation(r"\,\rho_t" if self.n == 1 else r"\,\rho_{t:t+n-1}")

    def _equation(self, ratio: str) -> str:
        n_steps = r"R_{t+1} + \dots + \gamma^{n-1} R_{t+n} + \gamma^n V(S_{t+n})"
        target = r"R_{t+1} + \gamma V(S_{t+1})" if self.n == 1 else n_steps
        return rf"V(S_t) \leftarrow V(S_t) + {shrinking_step(self.power)}{ratio}\,[\,{target} - V(S_t)\,]"

    @property
    def wait(self) -> int:
        return self.n

    @property
    def habit(self) -> str:
        if self.n == 1:
            return "updates at each step, towards the reward plus the next state's estimate"
        return f"waits {self.n} steps or until the end, then aims at those rewards plus the estimate reached"

    @property
    def colour(self) -> str:
        return "blue" if self.n == 1 else "green"

    @property
    def target(self) -> Target:
        return Target(n=self.n)

    @property
    def limit_lam(self) -> float | None:
        return 0.0 if self.n == 1 else None

    @property
    def is_td_zero(self) -> bool:
        return self.n == 1 and not self.power

    @property
    def has_constant_step(self) -> bool:
        return not self.power

    @property
    def look_ahead(self) -> str | None:
        return None if self.n == 1 else "n"  # TD(0) is a choice of its own in a menu

    def work_per_step(self, task: Task) -> float:
        return SHRINKING_STEP_WORK if self.power else 1.0

    def memory(self, task: Task) -> int:
        return task.n_states if self.power else 0

    def arguments(self, task: Task, memory: Floats, longest: int) -> tuple[int, Floats, Floats, float | None]:
        # Given None, the rule is compiled without the branch for a power, so a constant step does not pay for it.
        return self.n, task.gamma ** np.arange(min(self.n, longest) + 1.0), memory, self.power or None

"""TD(0) and n-step TD: Sutton & Barto, sections 6.1 and 7.1, and equation 7.9."""

from dataclasses import dataclass

import numpy as np

from rlcore import checks
from rlcore.arrays import Floats
from rlcore.engine.compiler import inline
from rlcore.engine.lanes import Lanes, Pointer
from rlcore.engine.steps import Steps
from rlcore.methods.method import WHOLE_EPISODE, Method, Task


@inline
def n_step_td(V: Pointer, episode: Steps, alpha: Lanes, gamma: float, n: int, gamma_to_the: Floats) -> None:
    rewards = episode.reward_sums(n, gamma)  # Rₜ₊₁ + γRₜ₊₂ + … + γⁿ⁻¹Rₜ₊ₙ
    rho = episode.ratio_products(n)  # 1, unless the episode is another policy's
    for t in range(episode.T):
        steps = min(n, episode.T - t)
        s, s_ahead = episode.states[t], episode.next_states[t + steps - 1]
        estimate = gamma_to_the[steps] * V[s_ahead]
        G = rewards[t] + estimate
        V[s] += alpha * rho[t] * (G - V[s])
        episode.note(t, V, rewards[t], estimate, alpha)  # for the replay


@dataclass(frozen=True)
class NStepTD(Method):
    """The target is n rewards and then γⁿV(Sₜ₊ₙ). `n=1` is TD(0).

    From another policy's episodes, the update is scaled by the ratios of those n steps.
    """

    n: int = 4
    alpha: float = 0.1

    rule = staticmethod(n_step_td)
    uses_ratios = True

    def __post_init__(self) -> None:
        checks.settle(self, n=checks.whole("n", self.n, 1, WHOLE_EPISODE), alpha=checks.fraction("alpha", self.alpha))

    @property
    def name(self) -> str:
        return "TD(0)" if self.n == 1 else f"{self.n}-step TD"

    @property
    def equation(self) -> str:
        return self._equation(r"\alpha")

    @property
    def off_policy_equation(self) -> str:
        return self._equation(r"\alpha\,\rho_t" if self.n == 1 else r"\alpha\,\rho_{t:t+n-1}")

    def _equation(self, step_size: str) -> str:
        n_steps = r"R_{t+1} + \dots + \gamma^{n-1} R_{t+n} + \gamma^n V(S_{t+n})"
        target = r"R_{t+1} + \gamma V(S_{t+1})" if self.n == 1 else n_steps
        return rf"V(S_t) \leftarrow V(S_t) + {step_size}\,[\,{target} - V(S_t)\,]"

    @property
    def wait(self) -> int:
        return self.n

    def arguments(self, task: Task, memory: Floats, longest: int) -> tuple[int, Floats]:
        return self.n, task.gamma ** np.arange(min(self.n, longest) + 1.0)

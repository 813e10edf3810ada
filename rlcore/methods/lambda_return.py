"""The off-line λ-return, the forward view: Sutton & Barto, section 12.1."""

from dataclasses import dataclass

from rlcore import checks
from rlcore.arrays import Floats
from rlcore.engine.compiler import inline
from rlcore.engine.lanes import Lanes, Pointer
from rlcore.engine.look_ahead import LookAheadRoom, look_ahead, look_ahead_room
from rlcore.engine.steps import Steps
from rlcore.methods.method import Method, Task


@inline
def lambda_return(V: Pointer, episode: Steps, alpha: Lanes, gamma: float, lam: float, room: LookAheadRoom) -> None:
    # Mixing the n-step returns by (1 − λ)λⁿ⁻¹ leaves a sum of rewards and a sum of estimates.
    rewards = episode.returns(gamma * lam)  # Σₖ (γλ)ᵏ Rₜ₊ₖ₊₁
    estimates = look_ahead(V, episode, gamma, lam, room)  # Σₖ (γλ)ᵏ γ(1 − λ) V(Sₜ₊ₖ₊₁)
    for t in range(episode.T):
        s, estimate = episode.states[t], estimates.at(t)
        G = rewards[t] + estimate
        V[s] += alpha * (G - V[s])
        episode.note(t, V, rewards[t], estimate, alpha)  # for the replay


@dataclass(frozen=True)
class LambdaReturn(Method):
    """The forward view: after the episode, the target is (1 − λ) Σₙ λⁿ⁻¹ Gₜ:ₜ₊ₙ."""

    lam: float = 0.8
    alpha: float = 0.1

    equation = (
        r"V(S_t) \leftarrow V(S_t) + \alpha\,[\,G_t^\lambda - V(S_t)\,],\qquad "
        r"G_t^\lambda = (1-\lambda)\sum_n \lambda^{n-1} G_{t:t+n}"
    )
    rule = staticmethod(lambda_return)
    work_per_step = 1.5

    def __post_init__(self) -> None:
        checks.settle(self, lam=checks.fraction("lam", self.lam), alpha=checks.fraction("alpha", self.alpha))

    @property
    def name(self) -> str:
        return f"λ-return (λ = {self.lam:g})"

    def arguments(self, task: Task, memory: Floats, longest: int) -> tuple[float, LookAheadRoom]:
        return self.lam, look_ahead_room(task.n_states, longest, task.gamma * self.lam)

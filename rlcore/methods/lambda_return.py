"""The off-line λ-return, the forward view: Sutton & Barto, section 12.1."""

from dataclasses import dataclass

from rlcore import checks
from rlcore.arrays import Floats
from rlcore.engine.lanes import Lanes, Pointer
from rlcore.engine.look_ahead import LookAheadRoom, look_ahead_room, own_weights
from rlcore.engine.steps import Steps
from rlcore.engine.task import Task
from rlcore.methods.method import WHOLE_EPISODE, Target
from rlcore.methods.prediction import OnlineMethod


def lambda_return(V: Pointer, episode: Steps, alpha: Lanes, gamma: float, lam: float, room: LookAheadRoom) -> None:
    # Gₜ = Rₜ₊₁ + γ(1 − λ) V(Sₜ₊₁) + γλ Gₜ₊₁, kept in two parts: the rewards and the estimate.
    share, decay = gamma * (1 - lam), gamma * lam
    rewards = episode.returns(decay)
    own = own_weights(episode, share, gamma, room)  # the weight of V(Sₜ) in Gₜ
    begin = 0
    while begin < episode.T:
        # The recursion runs backwards to the first step of a block, from as far ahead as matters.
        end, far = min(begin + room.block, episode.T), min(begin + room.horizon, episode.T)
        estimate = gamma * V[episode.next_states[far - 1]]
        for t in range(far - 2, begin - 1, -1):
            estimate = share * V[episode.next_states[t]] + decay * estimate
        for t in range(begin, end):
            s, _, s_next = episode.step(t)
            G = rewards[t] + estimate
            change = alpha * (G - V[s])
            V[s] += change
            episode.note(t, V, rewards[t], estimate, alpha)  # for the replay
            if t + 1 < end:  # The same recursion, solved for the next step's estimate now that V(Sₜ) has changed.
                estimate = (estimate + own[t] * change - share * V[s_next]) * (1 / decay)
        begin = end


@dataclass(frozen=True)
class LambdaReturn(OnlineMethod):
    """The forward view: after the episode, the target is (1 − λ) Σₙ λⁿ⁻¹ Gₜ:ₜ₊ₙ."""

    lam: float = 0.8
    alpha: float = 0.1

    section = 12, 1
    short_name = "λ-return"
    equation = (
        r"V(S_t) \leftarrow V(S_t) + \alpha\,[\,G_t^\lambda - V(S_t)\,],\qquad "
        r"G_t^\lambda = (1-\lambda)\sum_n \lambda^{n-1} G_{t:t+n}"
    )
    rule = staticmethod(lambda_return)
    wait = WHOLE_EPISODE
    bootstraps = True
    habit = "waits for the end, then moves each visited state towards a blend of its n-step returns"
    colour = "yellow"

    def __post_init__(self) -> None:
        checks.settle(self, lam=checks.fraction("lam", self.lam), alpha=checks.fraction("alpha", self.alpha))

    @staticmethod
    def choices() -> dict[str, OnlineMethod]:
        return {"λ-return": LambdaReturn()}

    @property
    def name(self) -> str:
        return f"λ-return (λ = {self.lam:g})"

    @property
    def target(self) -> Target:
        return Target(lam=self.lam)

    @property
    def limit_lam(self) -> float:
        return self.lam

    @property
    def is_td_zero(self) -> bool:
        return self.lam == 0

    def work_per_step(self, task: Task) -> float:
        return 1.5

    def arguments(self, task: Task, memory: Floats, longest: int) -> tuple[float, LookAheadRoom]:
        return self.lam, look_ahead_room(task.n_states, longest, task.gamma * self.lam)

"""n-step SARSA (Sutton & Barto, section 7.2)."""

from dataclasses import dataclass
from typing import Any

from rlcore import checks
from rlcore.engine.action_values import ActionValues
from rlcore.engine.compiler import inline
from rlcore.engine.experience import Experience
from rlcore.engine.history import History
from rlcore.engine.jobs import TooLargeError
from rlcore.engine.memory import Memory
from rlcore.methods.agent import MAX_CAP, Agent, q_update

_MOST_TERMS = 10**9  # in all the targets of one episode, which cannot be interrupted


@inline
def n_step_sarsa(episode: Experience, Q: ActionValues, history: History, n: int, alpha: float, gamma: float) -> None:
    S, A, R = history.steps()
    t, tau = 0, 0  # the steps taken, and the step whose pair is updated next
    s = episode.start()
    a = episode.choose(Q, s)  # ε-greedy
    while episode.goes_on(s) or tau < t:
        if episode.goes_on(s):
            S[t], A[t] = s, a
            R[t + 1], s = episode.take(s, a)
            a = episode.choose(Q, s)
            t += 1
        if t - tau == n or not episode.goes_on(s):
            G = Q[s, a]  # 0 once the episode has ended
            for i in range(t, tau, -1):
                G = R[i] + gamma * G
            Q[S[tau], A[tau]] += alpha * (G - Q[S[tau], A[tau]])
            tau += 1


@dataclass(frozen=True, kw_only=True)
class NStepSarsa(Agent):
    """The target is n rewards and then γⁿ Q(Sₜ₊ₙ, Aₜ₊ₙ)."""

    n: int = 4

    name = "n-step SARSA"
    colour = "green"
    section = 7, 2
    equation = q_update(r"R_{t+1} + \dots + \gamma^{n-1} R_{t+n} + \gamma^n Q(S_{t+n}, A_{t+n})")
    rule = staticmethod(n_step_sarsa)
    needs_next_action = True

    def __post_init__(self) -> None:
        super().__post_init__()
        checks.settle(self, n=checks.whole("n", self.n, 1, MAX_CAP))
        if min(self.n, self.max_steps) * self.max_steps > _MOST_TERMS:
            raise TooLargeError(
                f"n × the steps of an episode must be at most {_MOST_TERMS:,}, not {self.n:,} × {self.max_steps:,}. "
                "Reduce n or max_steps, or use MonteCarloControl for whole returns."
            )

    def arguments(self, memory: Memory) -> tuple[Any, ...]:
        return memory.q, memory.new_history(), self.n, self.alpha, self.gamma

    def work_per_step(self) -> float:
        return 2 + min(self.n, self.max_steps) / 3

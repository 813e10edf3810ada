"""TD(λ), the backward view: Sutton & Barto, section 12.2."""

from dataclasses import dataclass
from typing import Any, Literal, TypeAlias, get_args

from rlcore import checks
from rlcore.arrays import Floats
from rlcore.engine.lanes import Lanes, Pointer
from rlcore.engine.steps import Steps
from rlcore.engine.task import Task
from rlcore.engine.traces import TraceRoom, trace_room, traced
from rlcore.methods import true_online
from rlcore.methods.prediction import OnlineMethod
from rlcore.methods.rule import Rule

Trace: TypeAlias = Literal["accumulating", "replacing", "true-online"]
TRACES: tuple[Trace, ...] = get_args(Trace)


def td_lambda(
    V: Pointer, episode: Steps, alpha: Lanes, gamma: float, lam: float, replacing: bool, room: TraceRoom
) -> None:
    V = traced(V, episode, room)
    for t in range(episode.T):
        s, reward, s_next = episode.step(t)
        estimate = gamma * V[s_next]
        delta = reward + estimate - V[s]
        V.set_trace(s, 1.0 if replacing else V.trace(s) + 1)
        V.move_by_traces(alpha * delta)  # V ← V + αδz
        V.note(episode, t, reward, estimate, alpha, 0.0)  # for the replay
        V.fade_traces(gamma * lam)  # z ← γλz
    V.clear_traces()


@dataclass(frozen=True)
class TDLambda(OnlineMethod):
    """The backward view: each TD error moves every state in proportion to its trace."""

    lam: float = 0.8
    alpha: float = 0.1
    trace: Trace = "accumulating"

    section = 12, 2
    bootstraps = True
    has_traces = True
    wait = 1
    habit = "shares each step's TD error among all recent states, by their traces"
    colour = "violet"

    def __post_init__(self) -> None:
        checks.settle(self, lam=checks.fraction("lam", self.lam), alpha=checks.fraction("alpha", self.alpha))
        checks.one_of("trace", self.trace, TRACES)

    @staticmethod
    def choices() -> dict[str, OnlineMethod]:
        return {
            "Accumulating TD(λ)": TDLambda(),
            "Replacing TD(λ)": TDLambda(trace="replacing"),
            "True online TD(λ)": TDLambda(trace="true-online"),
        }

    @property
    def name(self) -> str:
        return self.short_name.replace("λ", f"λ = {self.lam:g}")

    @property
    def short_name(self) -> str:
        kind = {"accumulating": "", "replacing": "Replacing ", "true-online": "True online "}[self.trace]
        return f"{kind}TD(λ)"

    @property
    def equation(self) -> str:
        update = {
            "accumulating": r"z \leftarrow \gamma\lambda z + x_t,\qquad V \leftarrow V + \alpha\delta_t z",
            "replacing": r"z \leftarrow \max(\gamma\lambda z,\ x_t),\qquad V \leftarrow V + \alpha\delta_t z",
            "true-online": true_online.UPDATE,
        }
        return (
            r"\begin{gathered}\delta_t = R_{t+1} + \gamma V(S_{t+1}) - V(S_t),\qquad "
            r"x_t \text{ is 1 at } S_t \text{ and 0 elsewhere}\\ " + update[self.trace] + r"\end{gathered}"
        )

    @property
    def rule(self) -> Rule:
        return true_online.true_online_td if self.trace == "true-online" else td_lambda

    @property
    def limit_lam(self) -> float | None:
        return None if self.trace == "replacing" and self.lam > 0 else self.lam

    @property
    def is_td_zero(self) -> bool:
        return self.lam == 0

    def work_per_step(self, task: Task) -> float:
        return 1.5

    def arguments(self, task: Task, memory: Floats, longest: int) -> tuple[Any, ...]:
        if self.trace == "true-online":
            return self.lam, trace_room(task.n_states, by_lane=True)
        return self.lam, self.trace == "replacing", trace_room(task.n_states, by_lane=False)

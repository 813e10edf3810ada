"""What every control agent has in common. Each one's rule is in a file of its own."""

from dataclasses import dataclass, replace
from typing import Any, ClassVar, Self

from rlcore import checks
from rlcore.engine.memory import Memory
from rlcore.engine.traced_values import with_traces
from rlcore.methods.rule import Learner

MAX_CAP = 1_000_000


def q_update(target: str) -> str:
    """The LaTeX of a move towards a target."""
    return rf"Q(S_t, A_t) \leftarrow Q(S_t, A_t) + \alpha\,[\,{target} - Q(S_t, A_t)\,]"


def traced_update(target: str) -> str:
    """The LaTeX of a move by the TD error of every pair that has a trace."""
    update = rf"Q \leftarrow Q + \alpha\,[\,{target} - Q(S_t, A_t)\,]\,z"
    return rf"z(S_t, A_t) \leftarrow 1,\qquad {update},\qquad z \leftarrow \gamma\lambda z"


@dataclass(frozen=True, kw_only=True)
class Agent(Learner):
    """Agents act ε-greedily, with ε multiplied by `epsilon_decay` each episode.

    Q starts at `initial`, and an episode is cut off after `max_steps`. With no `gamma`, it takes its world's.
    """

    alpha: float | None = 0.5
    epsilon: float = 0.1
    epsilon_decay: float = 1.0
    gamma: float | None = None
    initial: float = 0.0
    max_steps: int = 1000

    section: ClassVar[tuple[int, int]] = 99, 0  # of the book, which orders the agents
    can_average: ClassVar[bool] = False  # whether alpha may be None
    is_off_policy: ClassVar[bool] = False  # whether its target assumes the best next action
    looks_one_step: ClassVar[bool] = False  # whether it learns from one step at a time, with no traces
    needs_next_action: ClassVar[bool] = False  # whether its target holds Q(S′, A′)

    def __post_init__(self) -> None:
        checks.settle(
            self,
            alpha=None if self.alpha is None and self.can_average else checks.fraction("alpha", self.alpha),
            epsilon=checks.fraction("epsilon", self.epsilon),
            epsilon_decay=checks.fraction("epsilon_decay", self.epsilon_decay),
            gamma=None if self.gamma is None else checks.fraction("gamma", self.gamma),
            initial=checks.number("initial", self.initial),
            max_steps=checks.whole("max_steps", self.max_steps, 1, MAX_CAP),
        )

    def with_default_gamma(self, gamma: float) -> Self:
        """The agent as it learns in a world with this γ. Its own γ, if it has one, comes first."""
        return replace(self, gamma=gamma) if self.gamma is None else self

    @property
    def discount(self) -> float:
        """Its γ as a number, which is 1 if neither it nor a world has given one."""
        return 1.0 if self.gamma is None else self.gamma

    def arguments(self, memory: Memory) -> tuple[Any, ...]:
        """What the rule is called with, after the episode."""
        return memory.q, self.alpha, self.gamma

    def work_per_step(self) -> float:
        """A step's cost beside one of TD(0)."""
        return 2.0


@dataclass(frozen=True, kw_only=True)
class TraceAgent(Agent):
    """Its Q has replacing traces, which fade by γλ a step."""

    lam: float = 0.8

    def __post_init__(self) -> None:
        super().__post_init__()
        checks.settle(self, lam=checks.fraction("lam", self.lam))

    def arguments(self, memory: Memory) -> tuple[Any, ...]:
        return with_traces(memory.q, self.discount * self.lam, memory.steps), self.alpha, self.gamma

    def work_per_step(self) -> float:
        return 5.0


def agent_kinds() -> list[type[Agent]]:
    """Every agent that has been defined, in the book's order: the package's, and any of your own."""
    kinds = [Agent]
    for kind in kinds:
        kinds += kind.__subclasses__()
    return sorted((kind for kind in kinds if isinstance(vars(kind).get("name"), str)), key=lambda kind: kind.section)

"""The control agents and their settings. Their updates are in rlcore.engine.agents."""

from dataclasses import dataclass
from typing import ClassVar

from rlcore import checks
from rlcore.engine import agents as kernel
from rlcore.methods.prediction import VISITS, Visits

MAX_CAP = 1_000_000


@dataclass(frozen=True, kw_only=True)
class Agent:
    """What all agents share. They act ε-greedily, with ε multiplied by `epsilon_decay` each episode.

    Q starts at `initial`, and an episode is cut off after `max_steps`.
    """

    alpha: float | None = 0.5
    epsilon: float = 0.1
    epsilon_decay: float = 1.0
    gamma: float = 1.0
    initial: float = 0.0
    max_steps: int = 1000

    name: ClassVar[str]
    kind: ClassVar[int]

    def __post_init__(self) -> None:
        averages = self.alpha is None and self.kind == kernel.MONTE_CARLO
        checks.settle(
            self,
            alpha=None if averages else checks.fraction("alpha", self.alpha),
            epsilon=checks.fraction("epsilon", self.epsilon),
            epsilon_decay=checks.fraction("epsilon_decay", self.epsilon_decay),
            gamma=checks.fraction("gamma", self.gamma),
            initial=checks.number("initial", self.initial),
            max_steps=checks.whole("max_steps", self.max_steps, 1, MAX_CAP),
        )

    def rule(self) -> kernel.Rule:
        return kernel.Rule(self.kind, self.alpha or 0.0, self.gamma, self.initial, self.max_steps)

    def work_per_step(self) -> float:
        """A step's cost beside one of TD(0)."""
        return 2.0


@dataclass(frozen=True, kw_only=True)
class Sarsa(Agent):
    """The target is R + γ Q(S′, A′), for the action A′ that it takes next."""

    name = "SARSA"
    kind = kernel.SARSA


@dataclass(frozen=True, kw_only=True)
class QLearning(Agent):
    """The target is R + γ maxₐ Q(S′, a), whatever it does next."""

    name = "Q-learning"
    kind = kernel.Q_LEARNING


@dataclass(frozen=True, kw_only=True)
class ExpectedSarsa(Agent):
    """The target is R + γ Σₐ π(a | S′) Q(S′, a), for its own ε-greedy policy π."""

    name = "Expected SARSA"
    kind = kernel.EXPECTED_SARSA


@dataclass(frozen=True, kw_only=True)
class MonteCarloControl(Agent):
    """The target is the return, up to the cut if there is one. `alpha=None` is the sample average."""

    alpha: float | None = 0.1
    visits: Visits = "first"

    name = "Monte Carlo"
    kind = kernel.MONTE_CARLO

    def __post_init__(self) -> None:
        super().__post_init__()
        checks.one_of("visits", self.visits, VISITS)

    def rule(self) -> kernel.Rule:
        return super().rule()._replace(first_visit=self.visits == "first", average=self.alpha is None)


@dataclass(frozen=True, kw_only=True)
class NStepSarsa(Agent):
    """The target is n rewards and then γⁿ Q(Sₜ₊ₙ, Aₜ₊ₙ)."""

    n: int = 4

    name = "n-step SARSA"
    kind = kernel.N_STEP_SARSA

    def __post_init__(self) -> None:
        super().__post_init__()
        checks.settle(self, n=checks.whole("n", self.n, 1, MAX_CAP))

    def rule(self) -> kernel.Rule:
        return super().rule()._replace(n=self.n)

    def work_per_step(self) -> float:
        return 2 + min(self.n, self.max_steps) / 3


@dataclass(frozen=True, kw_only=True)
class _TraceAgent(Agent):
    lam: float = 0.8

    def __post_init__(self) -> None:
        super().__post_init__()
        checks.settle(self, lam=checks.fraction("lam", self.lam))

    def rule(self) -> kernel.Rule:
        return super().rule()._replace(lam=self.lam)

    def work_per_step(self) -> float:
        return 5.0


@dataclass(frozen=True, kw_only=True)
class SarsaLambda(_TraceAgent):
    """SARSA's TD error moves every pair in proportion to its replacing trace."""

    name = "SARSA(λ)"
    kind = kernel.SARSA_LAMBDA


@dataclass(frozen=True, kw_only=True)
class QLambda(_TraceAgent):
    """Watkins's Q(λ): Q-learning with replacing traces, cleared by an action that is not greedy."""

    name = "Q(λ)"
    kind = kernel.Q_LAMBDA

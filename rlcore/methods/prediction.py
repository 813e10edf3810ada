"""The prediction methods and their settings. Their update rules are in rlcore.engine."""

from dataclasses import dataclass
from typing import Literal, TypeAlias, get_args

from rlcore import checks
from rlcore.methods.rule import VISITS as VISITS
from rlcore.methods.rule import Visits as Visits
from rlcore.methods.rule import step_size as step_size

Trace: TypeAlias = Literal["accumulating", "replacing", "true-online"]
TRACES: tuple[Trace, ...] = get_args(Trace)
MAX_N = 10**9


@dataclass(frozen=True)
class MonteCarlo:
    """V(Sₜ) ← V(Sₜ) + α [Gₜ − V(Sₜ)] after the episode. `alpha=None` is the sample average, 1/N."""

    visits: Visits = "first"
    alpha: float | None = None

    def __post_init__(self) -> None:
        checks.one_of("visits", self.visits, VISITS)
        checks.settle(self, alpha=None if self.alpha is None else checks.fraction("alpha", self.alpha))

    @property
    def name(self) -> str:
        return "Monte Carlo" if self.visits == "first" else "Every-visit Monte Carlo"


@dataclass(frozen=True)
class NStepTD:
    """The target is n rewards and then γⁿV(Sₜ₊ₙ). `n=1` is TD(0)."""

    n: int = 4
    alpha: float = 0.1

    def __post_init__(self) -> None:
        checks.settle(self, n=checks.whole("n", self.n, 1, MAX_N), alpha=checks.fraction("alpha", self.alpha))

    @property
    def name(self) -> str:
        return "TD(0)" if self.n == 1 else f"{self.n}-step TD"


@dataclass(frozen=True)
class _LambdaMethod:
    lam: float = 0.8
    alpha: float = 0.1

    def __post_init__(self) -> None:
        checks.settle(self, lam=checks.fraction("lam", self.lam), alpha=checks.fraction("alpha", self.alpha))


@dataclass(frozen=True)
class TDLambda(_LambdaMethod):
    """The backward view: each TD error moves every state in proportion to its trace."""

    trace: Trace = "accumulating"

    def __post_init__(self) -> None:
        super().__post_init__()
        checks.one_of("trace", self.trace, TRACES)

    @property
    def name(self) -> str:
        kind = {"accumulating": "", "replacing": "Replacing ", "true-online": "True online "}[self.trace]
        return f"{kind}TD(λ = {self.lam:g})"


@dataclass(frozen=True)
class LambdaReturn(_LambdaMethod):
    """The forward view: after the episode, the target is (1 − λ) Σₙ λⁿ⁻¹ Gₜ:ₜ₊ₙ."""

    @property
    def name(self) -> str:
        return f"λ-return (λ = {self.lam:g})"


@dataclass(frozen=True)
class BatchMonteCarlo:
    """Where Monte Carlo settles if all episodes so far are replayed for ever: the mean return."""

    visits: Visits = "every"

    def __post_init__(self) -> None:
        checks.one_of("visits", self.visits, VISITS)

    @property
    def name(self) -> str:
        return "Batch Monte Carlo"


@dataclass(frozen=True)
class BatchTD:
    """Where TD(0) settles if all episodes so far are replayed for ever: the values of their model."""

    @property
    def name(self) -> str:
        return "Batch TD(0)"


OnlineMethod: TypeAlias = MonteCarlo | NStepTD | TDLambda | LambdaReturn
Method: TypeAlias = OnlineMethod | BatchMonteCarlo | BatchTD


def checked_method(method: Method) -> Method:
    return checks.instance("method", method, Method, "a prediction method, such as MonteCarlo() or NStepTD()")

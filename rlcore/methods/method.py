"""The facts that a prediction method states about itself. Tables, charts and pages read them, and never its type."""

from abc import abstractmethod
from dataclasses import dataclass, fields, replace
from functools import cache
from typing import Any, ClassVar, NamedTuple, Self

from rlcore import checks
from rlcore.engine.task import Runnable
from rlcore.methods.rule import Learner

WHOLE_EPISODE = 10**9


class Target(NamedTuple):
    """A mix of the returns of up to `n` steps, weighted as in the λ-return. The defaults give the whole return."""

    n: int = WHOLE_EPISODE
    lam: float = 1.0


@dataclass(frozen=True, eq=False)
class Method(Learner, Runnable):
    """A subclass is a frozen dataclass of its settings.

    It must state `name`, `equation`, `rule`, `bootstraps` and `wait`. The other facts have defaults that claim nothing.
    """

    uses_ratios: ClassVar[bool] = False  # whether it can learn from another policy's episodes
    needs_ratios: ClassVar[bool] = False  # whether it is of no use without them
    is_batch: ClassVar[bool] = False  # whether it solves for its values instead of making updates
    has_traces: ClassVar[bool] = False

    @property
    @abstractmethod
    def bootstraps(self) -> bool:
        """Whether its updates use estimates. Those of a Monte Carlo method use only rewards."""

    @property
    @abstractmethod
    def wait(self) -> int:
        """How many steps after a visit its update is made, or WHOLE_EPISODE if it waits for the end."""

    @property
    def waits_for_the_end(self) -> bool:
        return self.wait == WHOLE_EPISODE

    @property
    def habit(self) -> str:
        """How it learns, as the rest of a sentence that starts with its name."""
        if self.waits_for_the_end:
            return "waits for the end, then makes its updates"
        return "updates at each step" if self.wait == 1 else f"updates each state {self.wait} steps after its visit"

    @property
    def target(self) -> Target | None:
        """What each update moves a table's value towards, if that is an n-step return or a λ-return."""
        return None

    @property
    def limit_lam(self) -> float | None:
        """The λ at which `limit_values` says where it settles, or None if no λ does."""
        return None

    @property
    def is_td_zero(self) -> bool:
        """Whether these settings make it exactly TD(0) at a constant step size."""
        return False

    @property
    def has_constant_step(self) -> bool:
        """Only such a method can count as diverged. An average recovers, however far one return throws it."""
        return self.step_size is not None

    @property
    def settings(self) -> dict[str, Any]:
        """For a table's columns: every setting that its repr shows, except the step size."""
        return {name: getattr(self, name) for name in _setting_names(type(self))}

    @property
    def look_ahead(self) -> str | None:
        """The setting that says how far ahead it looks, "n" or "lam", if it has one for a page to set."""
        return next((name for name in ("lam", "n") if name in self.settings), None)

    def looking_ahead(self, n: int, lam: float) -> Self:
        """The same method with a page's n or λ, whichever it takes."""
        changes: dict[str, Any] = {self.look_ahead: n if self.look_ahead == "n" else lam} if self.look_ahead else {}
        return replace(self, **changes)


@cache
def _setting_names(kind: type) -> list[str]:
    return [each.name for each in fields(kind) if each.repr and each.name != "alpha"]


def checked_method(method: Method) -> Method:
    return checks.instance("method", method, Method, "a prediction method, such as MonteCarlo() or NStepTD()")

"""What a prediction method gives the engine.

Its rule is `rule(V, episode, alpha, gamma, *arguments)`. It changes V for one episode, whose helpers are in
rlcore.engine.steps. V has a last entry of 0 for the terminal state.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar

from rlcore import checks
from rlcore.arrays import Floats, Ints
from rlcore.engine.tally import Layout, lay_out
from rlcore.methods.rule import Learner

WHOLE_EPISODE = 10**9


@dataclass(frozen=True, eq=False)
class Task:
    """What a method is told before it learns."""

    initial: Floats  # (n_states,)
    gamma: float
    moves: Callable[[], tuple[Ints, Ints]]  # gives the state and the successor of every move that can occur
    start: int

    @property
    def n_states(self) -> int:
        return len(self.initial)

    @cached_property
    def layout(self) -> Layout:
        return lay_out(self.n_states, *self.moves(), self.start)


class Method(Learner):
    uses_ratios: ClassVar[bool] = False  # whether it can learn from another policy's episodes
    is_batch: ClassVar[bool] = False
    work_per_step: ClassVar[float] = 1.0  # beside TD(0)

    @property
    def wait(self) -> int:
        """How many steps after a visit its update is made, unless the episode ends first."""
        return WHOLE_EPISODE

    def memory(self, task: Task) -> int:
        """How many numbers the rule keeps from episode to episode, besides V. Each run starts them at 0."""
        return 0

    def arguments(self, task: Task, memory: Floats, longest: int) -> tuple[Any, ...]:
        """The rule's own, for episodes of up to `longest` steps."""
        return ()

    def work_per_reading(self, task: Task) -> float:
        """The cost of scoring the values once, in steps of TD(0)."""
        return task.n_states / 2


def checked_method(method: Method) -> Method:
    return checks.instance("method", method, Method, "a prediction method, such as MonteCarlo() or NStepTD()")

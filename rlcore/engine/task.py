"""What a prediction method is told before it learns, and what the engine needs from it in return."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, ClassVar

from rlcore.arrays import Flags, Floats, Ints
from rlcore.engine.tally import Layout, lay_out


@dataclass(frozen=True, eq=False)
class Task:
    """The problem as the learner sees it: states that share a label are one state here."""

    initial: Floats  # (n_states,)
    gamma: float
    moves: Callable[[], tuple[Ints, Ints]]  # gives the state and the successor of every move that can occur
    start: int
    labels: Ints | None = None  # for each of the world's states, the state that the learner takes it for
    terminal: Flags | None = None  # for each of the world's states, whether episodes end on arriving there
    prepared: dict[object, Any] = field(default_factory=dict)  # for what a method works out once and every run uses

    @property
    def n_states(self) -> int:
        return len(self.initial)

    @cached_property
    def layout(self) -> Layout:
        return lay_out(self.n_states, *self.moves(), self.start)


class Runnable(ABC):
    """A rule, with the memory and the arguments that it needs."""

    # A rule that is not compiled runs as plain Python in the same loop, with one step size at a time.
    is_compiled: ClassVar[bool] = True

    @property
    @abstractmethod
    def rule(self) -> Callable[..., object]:
        """`rule(V, episode, alpha, gamma, *arguments)` changes V for one episode, which is a `Steps`.

        `V[n_states]` is the terminal state's value, 0.
        """

    @property
    def step_size(self) -> float | None:
        """None for a method that has none to choose, such as the sample average."""
        return None

    def first_values(self, task: Task) -> Floats:
        """(n_states,): V before any learning."""
        return task.initial

    def memory(self, task: Task) -> int:
        """How many numbers the rule keeps from one episode to the next, besides V."""
        return 0

    def arguments(self, task: Task, memory: Floats, longest: int) -> tuple[Any, ...]:
        """The rule's arguments after gamma, for episodes of up to `longest` steps.

        `memory` is all 0. Every run starts with it as this method leaves it.
        """
        return ()

    def work_per_step(self, task: Task) -> float:
        """The cost of learning from one step, in steps of TD(0)."""
        return 1.0

    def work_per_reading(self, task: Task) -> float:
        """The cost of scoring the values once, in steps of TD(0)."""
        return task.n_states / 2

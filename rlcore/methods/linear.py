"""What the methods that learn weights for features have in common: Sutton & Barto, section 9.4."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from rlcore import checks
from rlcore.arrays import Floats
from rlcore.engine.features import Basis, Features, Weights, basis_of, weights_in
from rlcore.engine.lanes import WIDTH
from rlcore.engine.task import Task
from rlcore.methods.prediction import OnlineMethod


@dataclass(frozen=True)
class LinearMethod(OnlineMethod):
    """A state is worth x·w, where x is its row of `features`, which has shape (n_states, k).

    The first weights are the least-squares fit to the initial values. Results hold each state's x·w.
    """

    features: ArrayLike
    alpha: float = 0.02

    uses_ratios = True

    def __post_init__(self) -> None:
        checks.settle(self, features=Features.checked(self.features), alpha=checks.fraction("alpha", self.alpha))

    @property
    def settings(self) -> dict[str, Any]:
        """A table's cell has room only for the number of features."""
        return super().settings | {"features": len(Features.checked(self.features)[0])}

    def first_values(self, task: Task) -> Floats:
        return self._basis(task).first_values

    def memory(self, task: Task) -> int:
        return len(self._basis(task).first_weights) * WIDTH

    def arguments(self, task: Task, memory: Floats, longest: int) -> tuple[Weights]:
        return (weights_in(memory, self._basis(task)),)

    def work_per_step(self, task: Task) -> float:
        return 1.0 + np.diff(self._basis(task).begins).max()

    def work_per_reading(self, task: Task) -> float:
        return (task.n_states + len(self._basis(task).amounts)) / 2

    def _basis(self, task: Task) -> Basis:
        return basis_of(Features.checked(self.features), task)

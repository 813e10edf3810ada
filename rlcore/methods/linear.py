"""What the methods that learn weights for features have in common: Sutton & Barto, section 9.4."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from rlcore import checks
from rlcore.arrays import Floats
from rlcore.engine.features import Features, Weights, weights_in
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

    def weights(self, values: ArrayLike) -> Floats:
        """The weights behind a result's values: (..., n_states) gives (..., k)."""
        return Features.checked(self.features).fit(np.asarray(values, float))

    def first_values(self, task: Task) -> Floats:
        return self._rows(task) @ self._first_weights(task)

    def memory(self, task: Task) -> int:
        return self._rows(task).shape[1] * WIDTH

    def arguments(self, task: Task, memory: Floats, longest: int) -> tuple[Weights]:
        return (weights_in(memory, self._rows(task), self._first_weights(task)),)

    def work_per_step(self, task: Task) -> float:
        return 1.0 + np.count_nonzero(self._rows(task), axis=1).max()

    def work_per_reading(self, task: Task) -> float:
        return (task.n_states + np.count_nonzero(self._rows(task))) / 2

    def _first_weights(self, task: Task) -> Floats:
        return self.weights(task.initial if task.labels is None else task.initial[task.labels])

    def _rows(self, task: Task) -> Floats:
        """The features of each state that the learner can tell apart."""
        matrix, labels = Features.checked(self.features).matrix, task.labels
        if len(matrix) != (n_states := task.n_states if labels is None else len(labels)):
            raise ValueError(f"features must have {n_states} rows, one for each state, not {len(matrix)}")
        if labels is None:
            return matrix
        rows = matrix[np.unique(labels, return_index=True)[1]]
        if (rows[labels] != matrix).any():
            raise ValueError("features must be the same for states that share a label")
        return rows

"""Values that are linear in features: a state is worth x(s)·w, so an update to one state moves others too."""

from functools import cached_property
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike

from rlcore import checks
from rlcore.arrays import Floats, Ints
from rlcore.engine.jobs import require_size
from rlcore.engine.lanes import WIDTH, Lanes, Pointer, pointer, spread
from rlcore.engine.objects import with_methods
from rlcore.engine.steps import TRACE, Steps
from rlcore.engine.task import Task


class Features(tuple[tuple[float, ...], ...]):
    """A row of numbers for each state. It is a tuple, so a method that holds it can be compared, hashed and printed."""

    @classmethod
    def checked(cls, features: ArrayLike) -> Self:
        if isinstance(features, cls):
            return features
        matrix = checks.numbers("features", features)
        if matrix.ndim != 2 or matrix.size == 0:
            raise ValueError(f"features must have shape (n_states, k), with a row for each state, not {matrix.shape}")
        require_size(numbers=8 * matrix.size, reduce="states or features")
        return cls(map(tuple, matrix.tolist()))

    @cached_property
    def _hash(self) -> int:
        return super().__hash__()

    def __hash__(self) -> int:
        return self._hash  # a tuple would read all its numbers every time


class Basis(NamedTuple):
    """A task's features. Only those that are not 0 are kept, so a step costs no more than they do."""

    begins: Ints  # (n_states + 2,): where each state's features begin. The terminal state has none
    columns: Ints  # uint32
    amounts: Floats
    first_weights: Floats
    first_values: Floats


def basis_of(features: Features, task: Task) -> Basis:
    if features not in task.prepared:
        task.prepared[features] = _new_basis(np.array(features), task)
    return task.prepared[features]


def _new_basis(matrix: Floats, task: Task) -> Basis:
    labels = np.arange(task.n_states) if task.labels is None else task.labels
    if len(matrix) != len(labels):
        raise ValueError(f"features must have {len(labels)} rows, one for each state, not {len(matrix)}")
    if task.terminal is not None:
        matrix[task.terminal] = 0  # so that they are worth 0 whatever the weights
    by_label = matrix[np.unique(labels, return_index=True)[1]]
    if (by_label[labels] != matrix).any():
        raise ValueError("features must be the same for states that share a label")
    require_size(work=matrix.size * min(matrix.shape) / 5, reduce="states or features")
    weights = np.linalg.lstsq(matrix, task.initial[labels], rcond=None)[0]
    rows, columns = np.nonzero(by_label)
    begins = np.searchsorted(rows, np.arange(task.n_states + 2))
    return Basis(begins, columns.astype(np.uint32), by_label[rows, columns], weights, by_label @ weights)


@with_methods
class Weights(NamedTuple):
    """w, with each state's features x as a `Basis` holds them."""

    table: Floats  # of lanes, a row a weight
    begins: Ints
    columns: Ints
    amounts: Floats

    def value(self, s: int) -> Lanes:
        """x(s)·w"""
        w, total = pointer(self.table, 0), spread(0.0)
        for k in range(self.begins[s], self.begins[s + 1]):
            total += self.amounts[k] * w[self.columns[k]]
        return total

    def move(self, s: int, change: Lanes) -> None:
        """w ← w + change · x(s)"""
        w = pointer(self.table, 0)
        for k in range(self.begins[s], self.begins[s + 1]):
            w[self.columns[k]] += change * self.amounts[k]

    def write_values(self, V: Pointer) -> None:
        """V(s) ← x(s)·w for every state."""
        for s in range(len(self.begins) - 2):
            V[s] = self.value(s)

    def note(self, episode: Steps, t: int, V: Pointer, sampled: float, estimate: Lanes, step_size: Lanes) -> None:
        """As `Steps.note`. The state's own value has moved x·x times as far as it would have in a table."""
        if episode.is_logged(t):
            self.write_values(V)
            episode.note(t, V, sampled, estimate, step_size)
            s, squares = episode.states[t], 0.0
            for k in range(self.begins[s], self.begins[s + 1]):
                squares += self.amounts[k] * self.amounts[k]
            episode.log[episode.log_at(t) + TRACE] = squares


def weights_in(memory: Floats, basis: Basis) -> Weights:
    """`memory` has WIDTH numbers for each weight."""
    table = memory.reshape(-1, WIDTH)
    table[:] = basis.first_weights[:, None]
    return Weights(table, basis.begins, basis.columns, basis.amounts)

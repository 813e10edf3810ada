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


class Features(tuple[tuple[float, ...], ...]):
    """A row of numbers for each state. It is a tuple, so a method that holds it can be compared, hashed and printed."""

    @classmethod
    def checked(cls, features: ArrayLike) -> Self:
        if isinstance(features, cls):
            return features
        matrix = checks.numbers("features", features)
        if matrix.ndim != 2 or matrix.size == 0:
            raise ValueError(f"features must have shape (n_states, k), with a row for each state, not {matrix.shape}")
        require_size(work=matrix.size * min(matrix.shape) / 5, numbers=8 * matrix.size, reduce="states or features")
        return cls(map(tuple, matrix.tolist()))

    @cached_property
    def matrix(self) -> Floats:
        return np.array(self)

    @cached_property
    def _inverse(self) -> Floats:
        return np.linalg.pinv(self.matrix, rcond=max(self.matrix.shape) * np.finfo(float).eps)  # as lstsq does

    def fit(self, values: Floats) -> Floats:
        """The weights that come closest to these values, by least squares. If several do, the smallest."""
        return values @ self._inverse.T


@with_methods
class Weights(NamedTuple):
    """w, with each state's features x. Only those that are not 0 are kept, so a step costs no more than they do."""

    table: Floats  # of lanes, a row a weight
    begins: Ints  # (n_states + 2,): where each state's features begin. The terminal state has none
    columns: Ints  # uint32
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


def weights_in(memory: Floats, matrix: Floats, first_weights: Floats) -> Weights:
    """`memory` has WIDTH numbers for each weight."""
    table, (rows, columns) = memory.reshape(-1, WIDTH), np.nonzero(matrix)
    table[:] = first_weights[:, None]
    begins = np.searchsorted(rows, np.arange(len(matrix) + 2))
    return Weights(table, begins, columns.astype(np.uint32), matrix[rows, columns])

"""What an agent's rule keeps its values and its episode in."""

from typing import NamedTuple

import numpy as np

from rlcore.arrays import Floats, Ints
from rlcore.engine.action_values import Table
from rlcore.engine.compiler import inline
from rlcore.engine.history import History, new_history
from rlcore.engine.records import new_records


class Learned(NamedTuple):
    """All that lasts from one episode to the next, as flat arrays of whole numbers."""

    blank: Ints
    tables: tuple[Ints, ...]
    counts: Ints


@inline
def forget(learned: Learned) -> None:
    for table in learned.tables:
        for k in range(len(table)):
            table[k] = learned.blank[k]
    for k in range(len(learned.counts)):
        learned.counts[k] = 0


class Memory:
    """An agent takes from here what its rule needs. Every run starts with the tables and the counts as new."""

    def __init__(self, blank: Table, steps: int) -> None:
        self.steps, self._blank = steps, blank
        self.counts = np.zeros((len(blank.states), blank.n_actions), np.int64)
        self._tables: list[Ints] = []
        self.q = self.new_table()

    def new_table(self) -> Table:
        states = new_records(len(self._blank.states), self._blank.states.dtype)
        self._tables.append(states.view(np.int64))
        self._tables[-1][:] = self._blank.states.view(np.int64)
        return Table(states, self._blank.n_actions)

    def new_history(self) -> History:
        return new_history(self.steps, self.counts.shape)

    def values(self) -> Floats:
        """Q as it stands: (states, actions)."""
        return self.q.states["values"][:-1, : self.q.n_actions].copy()

    def learned(self) -> Learned:
        return Learned(self._blank.states.view(np.int64), tuple(self._tables), self.counts.ravel())

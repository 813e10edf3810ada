"""What an agent's rule keeps its values and its episode in."""

from typing import NamedTuple

import numpy as np

from rlcore.arrays import Flags, Floats, Ints
from rlcore.engine.action_values import Table, new_table
from rlcore.engine.compiler import inline


class Learned(NamedTuple):
    """All that lasts from one episode to the next."""

    blank: Table
    tables: tuple[Table, ...]  # Q comes first
    counts: Ints


@inline
def forget(learned: Learned) -> None:
    blank, counts = learned.blank, learned.counts
    for table in learned.tables:
        for s in range(np.uint64(len(counts))):
            table.highest[s], table.tied[s] = blank.highest[s], blank.tied[s]
            for a in range(np.uint64(counts.shape[1])):
                table.values[s, a], counts[s, a] = blank.values[s, a], 0


class Memory:
    """An agent takes from here what its rule needs. Every run starts with the tables and the counts as new."""

    def __init__(self, legal: Flags, initial: Floats | float, steps: int) -> None:
        self.steps = steps
        self.counts = np.zeros(legal.shape, np.int64)
        self._blank = new_table(legal, initial)
        self._tables: list[Table] = []
        self.q = self.new_table()

    def new_table(self) -> Table:
        self._tables.append(Table(*(array.copy() for array in self._blank)))
        return self._tables[-1]

    def new_history(self) -> tuple[Ints, Ints, Floats]:
        """Room for the states, actions and rewards of one episode."""
        return np.empty(self.steps + 1, np.uint32), np.empty(self.steps + 1, np.uint8), np.empty(self.steps + 1)

    def learned(self) -> Learned:
        return Learned(self._blank, tuple(self._tables), self.counts)

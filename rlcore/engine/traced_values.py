"""Q with replacing traces, at a fixed cost a step however many traces are live.

Within a block of steps a trace is stored without its fading, and what its value is owed is paid only when the value
is read. The end of the block pays the rest, before the scaling can cost precision.
"""

import math
from typing import Any, NamedTuple

import numpy as np

from rlcore.arrays import Floats, Ints
from rlcore.engine.action_values import Table
from rlcore.engine.objects import new_record, with_methods

SMALLEST_TRACE = 1e-8
_SMALLEST_SCALE = 2.0**-8  # which costs at most 8 of a float's 53 bits

# `k` is the step within the block, and `owed` the block's sum of α δ decays[k]. Steps before `oldest` have no trace.
_CLOCK = np.dtype([("t", np.uint32), ("oldest", np.uint32), ("k", np.uint32), ("block", np.uint32), ("owed", float)])
_TRACE = np.dtype([("stored", float), ("paid", float), ("since", np.uint32)], align=True)


@with_methods
class TracedTable(NamedTuple):
    """Read as a Table is. A pair's trace is its `stored` times decays[k]."""

    table: Table
    clock: Any  # a record of _CLOCK
    traces: Any  # (states + 1, width) of _TRACE
    live: Ints  # (states + 1,): how many of a state's actions have a trace
    states: Ints  # (steps,) uint32: the pair that each step visited
    taken: Ints  # (steps,) uint8
    decays: Floats  # by age, up to the age at which a trace is dropped

    def __getitem__(self, pair: tuple[int, int]) -> float:  # type: ignore[override]
        trace = self.traces[pair]
        return self.table.values[pair] + trace.stored * (self.clock.owed - trace.paid)

    def best(self, s: int) -> float:
        """maxₐ Q(s, a)"""
        self.catch_up(s)
        return self.table.highest[s]

    def greedy_actions(self, s: int) -> int:
        self.catch_up(s)
        return self.table.tied[s]

    def is_greedy(self, s: int, a: int) -> bool:
        return self[s, a] >= self.best(s)

    def actions(self, s: int) -> int:
        return self.table.legal[s]

    def replace_trace(self, s: int, a: int) -> None:
        """z(s, a) ← 1"""
        clock, trace = self.clock, self.traces[s, a]
        self.pay(s, a)
        self.live[s] += trace.stored == 0
        trace.stored, trace.since = 1 / self.decays[clock.k], clock.t
        self.states[clock.t], self.taken[clock.t] = s, a

    def move_and_fade_traces(self, change: float) -> None:
        """Q ← Q + change · z, and then z ← γλz"""
        clock = self.clock
        s, a = self.states[clock.t], self.taken[clock.t]
        clock.owed += self.decays[clock.k] * change
        # The latest pair's own change is made directly: rounding in the scaling would break exact ties.
        self.table.values[s, a] += change
        self.traces[s, a].paid = clock.owed
        clock.t, clock.k = clock.t + 1, clock.k + 1
        if clock.t - clock.oldest == len(self.decays):
            s, a = self.states[clock.oldest], self.taken[clock.oldest]
            if self.traces[s, a].since == clock.oldest:  # it has not been replaced
                self.drop_trace(s, a)
            clock.oldest += 1
        if clock.k == clock.block:
            for t in range(np.uint64(clock.oldest), np.uint64(clock.t)):
                self.pay(self.states[t], self.taken[t])
            for t in range(np.uint64(clock.oldest), np.uint64(clock.t)):
                trace = self.traces[self.states[t], self.taken[t]]
                trace.stored, trace.paid = self.decays[clock.t - t], 0.0
            clock.k, clock.owed = 0, 0.0

    def clear_traces(self) -> None:
        """z ← 0"""
        clock = self.clock
        for t in range(np.uint64(clock.oldest), np.uint64(clock.t)):
            self.drop_trace(self.states[t], self.taken[t])
        clock.t, clock.oldest, clock.k, clock.owed = 0, 0, 0, 0.0

    def pay(self, s: int, a: int) -> None:
        self.table.values[s, a] = self[s, a]
        self.traces[s, a].paid = self.clock.owed

    def catch_up(self, s: int) -> None:
        if self.live[s]:
            for a in range(self.traces.shape[1]):
                self.pay(s, np.uint8(a))
            self.table.rank(s)

    def drop_trace(self, s: int, a: int) -> None:
        self.table[s, a] = self[s, a]
        self.live[s] -= self.traces[s, a].stored != 0
        self.traces[s, a].stored = 0.0


def with_traces(table: Table, decay: float, steps: int) -> TracedTable:
    """For traces that fade by `decay` a step, in episodes of up to `steps`."""

    def steps_above(level: float) -> int:
        return steps + 1 if decay == 1 else min(steps + 1, int(math.log(level, decay or 1e-300)) + 1)

    clock, traces = new_record(_CLOCK), np.zeros(table.values.shape, _TRACE).view(np.recarray)
    clock.block = steps_above(_SMALLEST_SCALE)
    path = np.empty(steps, np.uint32), np.empty(steps, np.uint8)
    decays = decay ** np.arange(float(steps_above(SMALLEST_TRACE)))
    return TracedTable(table, clock, traces, np.zeros(len(traces), np.uint8), *path, decays)

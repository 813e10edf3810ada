"""Q with replacing traces, at a fixed cost a step however many traces are live.

Within a block of steps a trace is stored without its fading, and what its value is owed is paid only when the value
is read. The end of the block pays the rest, before the scaling can cost precision.
"""

import math
from functools import cache
from typing import Any, NamedTuple, Protocol

import numpy as np

from rlcore.arrays import Floats, Ints
from rlcore.engine.action_values import Readable, Table, rank
from rlcore.engine.compiler import inline
from rlcore.engine.objects import with_methods
from rlcore.engine.records import new_records, record_type

SMALLEST_TRACE = 1e-8
_SMALLEST_SCALE = 2.0**-12  # which costs at most 12 of a float's 53 bits

# `k` is the step within the block, and `owed` the block's sum of α δ decays[k]. Steps before `oldest` have no trace.
_CLOCK = record_type(t=np.uint32, oldest=np.uint32, k=np.uint32, block=np.uint32, owed=float)


class TracedValues(Readable, Protocol):
    """Q with a trace z for each pair."""

    def is_greedy(self, s: int, a: int) -> bool: ...

    def replace_trace(self, s: int, a: int) -> None:
        """z(s, a) ← 1"""

    def move_and_fade_traces(self, change: float) -> None:
        """Q ← Q + change · z, and then z ← γλz. It follows `replace_trace`."""

    def clear_traces(self) -> None:
        """z ← 0"""


@with_methods
class TracedTable(NamedTuple):
    """TracedValues. A pair's trace is what is stored for it times decays[k]."""

    states: Any  # a Table's
    traces: Any  # (states + 1,) records
    clock: Any  # a record of _CLOCK
    S: Ints  # (steps,) uint32: each step's state
    A: Ints  # (steps,) uint8: and its action
    decays: Floats  # by age, up to the age at which a trace is dropped

    def __getitem__(self, pair: tuple[int, int]) -> float:  # type: ignore[override]
        s, a = pair
        return self.states[s].values[a] + (self.clock.owed - self.traces[s].paid) * self.traces[s].stored[a]

    def best(self, s: int) -> float:
        return _up_to_date(self, s).highest

    def greedy_actions(self, s: int) -> int:
        return _up_to_date(self, s).greedy

    def actions(self, s: int) -> int:
        return self.states[s].legal

    def width(self) -> int:
        return len(self.states[0].values)

    def is_greedy(self, s: int, a: int) -> bool:
        return _up_to_date(self, s).greedy >> a & 1 == 1

    def replace_trace(self, s: int, a: int) -> None:
        self.S[self.clock.t], self.A[self.clock.t] = s, a

    def move_and_fade_traces(self, change: float) -> None:
        clock = self.clock
        t, k, oldest, s, a = clock.t, clock.k, clock.oldest, self.S[clock.t], self.A[clock.t]
        state, trace, scale = self.states[s], self.traces[s], self.decays[k]
        # The latest pair's own change is made directly: rounding in the scaling would break exact ties.
        moved = state.values[a] + (clock.owed - trace.paid) * trace.stored[a] + change
        clock.owed = owed = clock.owed + scale * change
        _pay(state, trace, owed)
        state.values[a], trace.stored[a] = moved, 1 / scale
        trace.since[a], trace.live, clock.t, clock.k = t, True, t + 1, k + 1

        if t + 1 - oldest == len(self.decays):  # the oldest trace is dropped, unless it has been replaced
            s, a, clock.oldest = self.S[oldest], self.A[oldest], oldest + 1
            _pay(self.states[s], self.traces[s], owed)
            self.traces[s].stored[a] *= self.traces[s].since[a] != oldest
        if k + 1 == clock.block:
            _end_block(self)

    def clear_traces(self) -> None:
        clock, owed = self.clock, self.clock.owed
        for t in range(np.uint64(clock.oldest), np.uint64(clock.t)):
            state, trace = self.states[self.S[t]], self.traces[self.S[t]]
            _pay(state, trace, owed)
            rank(state)
            trace.stored[self.A[t]], trace.live = 0.0, False
        clock.t, clock.oldest, clock.k, clock.owed = 0, 0, 0, 0.0


@inline
def _pay(state: Any, trace: Any, owed: float) -> None:
    due = owed - trace.paid
    for a in range(len(state.values)):
        state.values[a] += due * trace.stored[a]
    trace.paid = owed


@inline
def _up_to_date(Q: TracedTable, s: int) -> Any:
    state, trace = Q.states[s], Q.traces[s]
    if trace.live:
        _pay(state, trace, Q.clock.owed)
        rank(state)
    return state


@inline
def _end_block(Q: TracedTable) -> None:
    clock, owed, now = Q.clock, Q.clock.owed, np.uint64(Q.clock.t)
    for t in range(np.uint64(clock.oldest), now):
        _pay(Q.states[Q.S[t]], Q.traces[Q.S[t]], owed)
    for t in range(np.uint64(clock.oldest), now):
        trace = Q.traces[Q.S[t]]
        trace.stored[Q.A[t]], trace.paid = Q.decays[now - t], 0.0
    clock.k, clock.owed = 0, 0.0


@cache
def _trace_type(width: int) -> np.dtype[Any]:
    """`paid` is how much of the block's sum the state has had. Unless it is `live`, its ranking is up to date."""
    return record_type(stored=(float, width), paid=float, since=(np.uint32, width), live=bool)


def with_traces(table: Table, decay: float, steps: int) -> TracedTable:
    """For traces that fade by `decay` a step, in episodes of up to `steps`."""

    def steps_above(level: float) -> int:
        return steps + 1 if decay == 1 else min(steps + 1, int(math.log(level, decay or 1e-300)) + 1)

    clock, (count, width) = new_records(1, _CLOCK)[0], table.states["values"].shape
    clock["block"] = steps_above(_SMALLEST_SCALE)
    decays = decay ** np.arange(float(steps_above(SMALLEST_TRACE)))
    traces, visits = new_records(count, _trace_type(width)), (np.empty(steps, np.uint32), np.empty(steps, np.uint8))
    return TracedTable(table.states, traces, clock, *visits, decays)

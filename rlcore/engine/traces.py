"""State values with eligibility traces, at a fixed cost a step however many states have a trace.

Fading every trace and moving every value at each step would cost a pass over the states. Instead, within a block of
steps, all traces share one `scale` that fades, and all moves add up in one sum, `owed`. A value takes its part of that
sum when it is read. At the end of the block every value takes it for good, before the scale is small enough to cost
precision.
"""

from typing import NamedTuple

import numpy as np

from rlcore.arrays import Floats, Ints
from rlcore.engine.compiler import in_place
from rlcore.engine.lanes import Lanes, Pointer, cell, first, new_lanes, pointer, spread
from rlcore.engine.objects import made, with_methods
from rlcore.engine.steps import DRIFT, TRACE, VALUES, Steps

_SMALLEST_SCALE = 2.0**-8  # which costs at most 8 of a float's 53 bits
_LONGEST_BLOCK = 256
_LOST_IN_ROUNDING = 2.0**-72


class TraceRoom(NamedTuple):
    stored: Floats
    recency: Floats
    live: Ints


def trace_room(n_states: int, by_lane: bool) -> TraceRoom:
    """`by_lane` is for traces that depend on the step size."""
    stored = new_lanes(n_states + 1) if by_lane else np.zeros(n_states + 1)
    return TraceRoom(stored, np.zeros(n_states + 1), np.empty(n_states + 2, np.uint32))


@with_methods
class TracedStates(NamedTuple):
    """V, with a trace z for each state. V(s) is paid[s] + stored[s] · owed, and z(s) is stored[s] · scale."""

    paid: Pointer
    stored: Pointer
    owed: Pointer
    scale: Pointer
    recency: Pointer  # how much of its last visit's trace a state still has, roughly: 0 unless it is live
    live: Pointer  # the states that have a trace
    n_live: Pointer
    age: Pointer  # of the block

    def __getitem__(self, s: int) -> Lanes:  # type: ignore[override]
        return self.paid[s] + self.stored[s] * self.owed[0]

    def __setitem__(self, s: int, value: Lanes) -> None:
        self.paid[s] = value - self.stored[s] * self.owed[0]

    def trace(self, s: int) -> Lanes:
        """z(s)"""
        return self.stored[s] * self.scale[0]

    def set_trace(self, s: int, trace: Lanes) -> None:
        """z(s) ← trace"""
        unfaded = trace * (1 / self.scale[0])
        self.paid[s] -= (unfaded - self.stored[s]) * self.owed[0]
        self.stored[s] = unfaded
        self.live[self.n_live[0]] = s
        self.n_live[0] += self.recency[s] == 0
        self.recency[s] = 1.0

    def move_by_traces(self, change: Lanes) -> None:
        """V ← V + change · z"""
        self.owed[0] += change * self.scale[0]

    def fade_traces(self, decay: float) -> None:
        """z ← decay · z"""
        self.scale[0] *= decay
        self.age[0] += 1
        if self.scale[0] < _SMALLEST_SCALE or self.age[0] == _LONGEST_BLOCK:
            self.end_block(self.scale[0])

    def clear_traces(self) -> None:
        """z ← 0"""
        self.end_block(0.0)

    def end_block(self, scale: float) -> None:
        paid, stored, owed, kept = self.paid, self.stored, self.owed[0], 0
        for i in range(self.n_live[0]):
            s = self.live[i]
            fading = scale if self.recency[s] * scale > _LOST_IN_ROUNDING else 0.0
            paid[s] += stored[s] * owed
            stored[s] *= fading
            self.recency[s] *= fading
            self.live[kept] = s
            kept += fading > 0
        self.owed[0], self.scale[0], self.n_live[0], self.age[0] = spread(0.0), 1.0, kept, 0

    def note(self, episode: Steps, t: int, reward: float, estimate: Lanes, alpha: Lanes, drift: Lanes) -> None:
        """As `Steps.note`, with the traces."""
        if episode.is_logged(t):
            episode.note(t, self.paid, reward, estimate, alpha)
            at, n_states = episode.log_at(t), episode.log_states
            stored, owed, scale = self.stored, first(self.owed[0]), self.scale[0]
            episode.log[at + DRIFT] = first(drift)
            episode.log[at + TRACE] = first(stored[episode.states[t]]) * scale
            for s in range(n_states):
                episode.log[at + VALUES + s] += first(stored[s]) * owed
                episode.log[at + VALUES + n_states + s] = first(stored[s]) * scale


@in_place
def traced(V: Pointer, episode: Steps, room: TraceRoom) -> Pointer:
    """V with traces of 0. The rule must end with `clear_traces()`, which also completes the moves of V."""
    stored, recency, live = pointer(room.stored, 0), pointer(room.recency, 0), pointer(room.live, 0)
    return made(TracedStates(V, stored, cell(spread(0.0)), cell(1.0), recency, live, episode.live_traces, cell(0)))

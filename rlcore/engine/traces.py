"""Eligibility traces that read like a vector z, at a fixed cost a step however many states have one.

Within a block of steps, a trace is stored without its fading, and what its state's value is owed is added only when
that value is read. The end of the block pays the rest, before the scaling can cost precision.
"""

from typing import NamedTuple, Self

import numpy as np

from rlcore.arrays import Floats, Ints
from rlcore.engine.compiler import in_place
from rlcore.engine.lanes import Lanes, Pointer, cell, first, new_table, pointer, spread
from rlcore.engine.objects import made, with_methods
from rlcore.engine.steps import DRIFT, VALUES, Steps

_SMALLEST_SCALE = 2.0**-8  # which costs at most 8 of a float's 53 bits
_LONGEST_BLOCK = 256
_LOST_IN_ROUNDING = 2.0**-72


class TraceRoom(NamedTuple):
    stored: Floats
    recency: Floats
    live: Ints


def trace_room(n_states: int, by_lane: bool) -> TraceRoom:
    """`by_lane` is for traces that depend on the step size."""
    stored = new_table(n_states + 1) if by_lane else np.zeros(n_states + 1)
    return TraceRoom(stored, np.zeros(n_states), np.empty(n_states + 1, np.uint32))


@with_methods
class TracedValues(NamedTuple):
    """V(s) is paid[s] + stored[s] · owed."""

    paid: Pointer
    stored: Pointer
    owed: Pointer
    scale: Pointer

    def __getitem__(self, s: int) -> Lanes:  # type: ignore[override]
        return self.paid[s] + self.stored[s] * self.owed[0]

    def __setitem__(self, s: int, value: Lanes) -> None:
        self.paid[s] = value - self.stored[s] * self.owed[0]

    def __iadd__(self, multiple_of_z: Lanes) -> Self:  # type: ignore[misc]
        self.owed[0] += multiple_of_z * self.scale[0]
        return self


@with_methods
class Traces(NamedTuple):
    """z(s) is stored[s] · scale."""

    V: TracedValues
    recency: Pointer  # how much of its last visit's trace a state still has, roughly: 0 unless it is live
    live: Pointer
    n_live: Pointer
    age: Pointer  # of the block

    def __getitem__(self, s: int) -> Lanes:  # type: ignore[override]
        return self.V.stored[s] * self.V.scale[0]

    def __setitem__(self, s: int, trace: Lanes) -> None:
        paid, stored, owed, scale = self.V.paid, self.V.stored, self.V.owed[0], self.V.scale[0]
        unfaded = trace * (1 / scale)
        paid[s] -= (unfaded - stored[s]) * owed
        stored[s] = unfaded
        self.live[self.n_live[0]] = s
        self.n_live[0] += self.recency[s] == 0
        self.recency[s] = 1.0

    def __rmul__(self, amount: Lanes) -> Lanes:
        """Only for `V += amount * z`."""
        return amount

    def __imul__(self, decay: float) -> Self:  # type: ignore[misc, override]
        self.V.scale[0] *= decay
        self.age[0] += 1
        if self.V.scale[0] < _SMALLEST_SCALE or self.age[0] == _LONGEST_BLOCK:
            self.end_block(self.V.scale[0])
        return self

    def clear(self) -> None:
        self.end_block(0.0)

    def end_block(self, scale: float) -> None:
        paid, stored, owed, kept = self.V.paid, self.V.stored, self.V.owed[0], 0
        for i in range(self.n_live[0]):
            s = self.live[i]
            fading = scale if self.recency[s] * scale > _LOST_IN_ROUNDING else 0.0
            paid[s] += stored[s] * owed
            stored[s] *= fading
            self.recency[s] *= fading
            self.live[kept] = s
            kept += fading > 0
        self.V.owed[0], self.V.scale[0], self.n_live[0], self.age[0] = spread(0.0), 1.0, kept, 0

    def note(self, episode: Steps, t: int, reward: float, estimate: Lanes, alpha: Lanes, drift: Lanes) -> None:
        """As `Steps.note`, with the traces."""
        if episode.log_row + t >= 0:
            episode.note(t, self.V.paid, reward, estimate, alpha)
            at, n_states = (episode.log_row + t) * (VALUES + 2 * episode.log_states), episode.log_states
            stored, owed, scale = self.V.stored, first(self.V.owed[0]), self.V.scale[0]
            episode.log[at + DRIFT] = first(drift)
            for s in range(n_states):
                episode.log[at + VALUES + s] += first(stored[s]) * owed
                episode.log[at + VALUES + n_states + s] = first(stored[s]) * scale


Traces.__array_ufunc__ = None  # type: ignore[attr-defined]  # so that NumPy leaves `number * z` to __rmul__


@in_place
def with_traces(V: Pointer, room: TraceRoom) -> tuple[Pointer, Pointer]:
    """V, and traces of 0 to move it by. The episode must end with `z.clear()`, which pays all that V is owed."""
    traced = made(TracedValues(V, pointer(room.stored, 0), cell(spread(0.0)), cell(1.0)))
    return traced, made(Traces(traced, pointer(room.recency, 0), pointer(room.live, 0), cell(0), cell(0)))

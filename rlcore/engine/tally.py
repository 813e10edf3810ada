"""The model that transitions describe when they are counted, and its exact values."""

from typing import NamedTuple

import numpy as np

from rlcore.arrays import Floats, Ints
from rlcore.engine.elimination import Solver, eliminate, link, substitute, value
from rlcore.engine.lanes import Pointer, first, spread
from rlcore.engine.objects import with_methods

# A state's part of a tally holds these, and then a count for each successor from its lowest to its highest.
_VISITS, _REWARD, _ENDINGS, _TO_HUB, _COUNTS = range(5)
_NO_SOLUTION = (
    "Batch TD has no unique solution: the episodes are cut off, and from some states none "
    "of their transitions leads to an end. Add an episode that ends, or set gamma below 1."
)
_NO_ROOM = "Batch TD cannot solve for so many states that are linked so widely. Reduce the number of states."


class Layout(NamedTuple):
    """Where each state can lead. Moves to the hub, such as a restart, are kept apart so that the spans stay short."""

    hub: int
    lowest: Ints  # (n_states,)
    begins: Ints  # (n_states + 1,): where each state's part of a tally begins


def lay_out(n_states: int, sources: Ints, successors: Ints, hub: int) -> Layout:
    inner = (successors != n_states) & (successors != hub)
    lowest, highest = np.full(n_states, n_states), np.zeros(n_states, np.int64)
    np.minimum.at(lowest, sources[inner], successors[inner].astype(np.int64))
    np.maximum.at(highest, sources[inner], successors[inner].astype(np.int64))
    return Layout(hub, lowest, np.append(0, np.cumsum(_COUNTS + np.maximum(highest + 1 - lowest, 0))))


def solving_work(layout: Layout) -> float:
    """In steps of TD(0). Each link back from a state, or fill between, costs a pass over a row's links forwards."""
    offsets = layout.lowest - np.arange(len(layout.lowest))
    spans = np.diff(layout.begins) - _COUNTS
    forwards = (offsets + spans).max(where=spans > 0, initial=0)
    return float(3 * len(spans) + (spans.sum() + np.maximum(-offsets, 0).sum() * forwards / 4) / 4)


@with_methods
class Tally(NamedTuple):
    numbers: Floats
    layout: Layout
    solver: Solver

    def add(self, s: int, reward: float, s_next: int) -> None:
        begin = self.layout.begins[s]
        if s_next == len(self.layout.lowest):
            place = _ENDINGS
        else:
            place = _TO_HUB if s_next == self.layout.hub else _COUNTS + s_next - self.layout.lowest[s]
        self.numbers[begin + _VISITS] += 1
        self.numbers[begin + _REWARD] += reward
        self.numbers[begin + place] += 1

    def solve_for(self, V: Pointer, gamma: float) -> None:
        """Set each visited V(s) to the mean of R + γV(S′) over its transitions. The others stay as they are."""
        numbers, (hub, lowest, begins), solver = self.numbers, self.layout, self.solver
        for s in range(len(lowest)):
            begin = begins[s]
            visits, reward, endings = numbers[begin + _VISITS], numbers[begin + _REWARD], numbers[begin + _ENDINGS]
            link(solver, hub, gamma * numbers[begin + _TO_HUB], hub)
            for k in range(begins[s + 1] - begin - _COUNTS if visits else 0):
                if numbers[begin + _COUNTS + k]:
                    link(solver, lowest[s] + k, gamma * numbers[begin + _COUNTS + k], hub)
            exits = endings + (1 - gamma) * (visits - endings)
            if not eliminate(solver, s, reward if visits else first(V[s]), exits if visits else 1.0, np.nan):
                raise ValueError(_NO_ROOM)
        substitute(solver, len(lowest), hub, np.nan)
        for s in range(len(lowest)):
            solved = value(solver, s)
            if solved != solved:
                raise ValueError(_NO_SOLUTION)
            V[s] = spread(solved)

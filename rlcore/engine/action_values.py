"""The table Q, and the sets of actions that an ε-greedy choice picks from. A set has a bit for each action."""

import math
from functools import cache
from typing import Any, NamedTuple, Protocol

import numpy as np

from rlcore.arrays import Flags, Floats
from rlcore.engine.compiler import inline
from rlcore.engine.objects import with_methods
from rlcore.engine.records import new_records, record_type

_WIDTHS = (4, 8, 16)  # of a row. A rule is compiled for each, on first use


class Readable(Protocol):
    """Q, as a rule reads it. The terminal state is worth 0."""

    def __getitem__(self, pair: tuple[int, int]) -> float: ...

    def best(self, s: int) -> float:
        """maxₐ Q(s, a)"""

    def greedy_actions(self, s: int) -> int: ...

    def actions(self, s: int) -> int: ...

    def width(self) -> int: ...


class ActionValues(Readable, Protocol):
    """Q, as a rule reads and writes it."""

    def __setitem__(self, pair: tuple[int, int], value: float) -> None: ...

    def mean(self, s: int) -> float:
        """Over the actions that s has."""


@with_methods
class Table(NamedTuple):
    """ActionValues. Each write ranks its state's actions at once, so that a later choice there does not wait."""

    states: Any  # (states + 1,) records, of which the last is terminal. An action that one lacks is worth −inf
    n_actions: int

    def __getitem__(self, pair: tuple[int, int]) -> float:  # type: ignore[override]
        return self.states[pair[0]].values[pair[1]]

    def __setitem__(self, pair: tuple[int, int], value: float) -> None:
        state = self.states[pair[0]]
        state.values[pair[1]] = value
        rank(state)

    def best(self, s: int) -> float:
        return self.states[s].highest

    def mean(self, s: int) -> float:
        state, total = self.states[s], 0.0
        for a in range(len(state.values)):
            total += state.values[a] if state.values[a] > -math.inf else 0.0
        return total / state.n_legal

    def greedy_actions(self, s: int) -> int:
        return self.states[s].greedy

    def actions(self, s: int) -> int:
        return self.states[s].legal

    def width(self) -> int:
        return len(self.states[0].values)


@inline
def rank(state: Any) -> None:
    """Find the state's highest value, and the set of actions that have it."""
    row, tied = state.values, 0
    highest = _larger(_larger(row[0], row[1]), _larger(row[2], row[3]))  # in pairs, so that neither waits for the other
    for a in range(4, len(row)):
        highest = _larger(highest, row[a])
    for a in range(len(row) - 1, -1, -1):
        tied = 2 * tied + (row[a] >= highest)
    state.highest, state.greedy = highest, tied & state.legal


@inline
def _larger(one: float, other: float) -> float:
    return one if one > other else other


@cache
def _state_type(width: int) -> np.dtype[Any]:
    return record_type(values=(float, width), highest=float, greedy=np.uint32, legal=np.uint32, n_legal=float)


def new_table(legal: Flags, initial: Floats | float) -> Table:
    """From (states, actions): which actions each state has, and their first values."""
    n_states, n_actions = legal.shape
    width = next(width for width in _WIDTHS if width >= n_actions)
    values, bits = np.full((n_states + 1, width), -np.inf), 1 << np.arange(width)
    values[:-1, :n_actions], values[-1, :n_actions] = np.where(legal, initial, -np.inf), 0.0
    states, highest = new_records(n_states + 1, _state_type(width)), values.max(axis=1)
    states["values"], states["highest"] = values, highest
    states["greedy"], states["legal"] = (values == highest[:, None]) @ bits, (values > -np.inf) @ bits
    states["n_legal"] = (values > -np.inf).sum(axis=1)
    return Table(states, n_actions)


_SETS = [[a for a in range(8) if actions >> a & 1] for actions in range(256)]
_SIZES = np.array([len(members) for members in _SETS], np.uint8)
_MEMBERS = np.array([members + [0] * (8 - len(members)) for members in _SETS], np.uint8)
# Twelve slots divide evenly among one, two, three or four actions, so such a pick is one look-up.
_PICKS = np.array([[_MEMBERS[k, slot % max(_SIZES[k], 1)] for k in range(16)] for slot in range(12)])


@inline
def pick(Q: Readable, actions: int, luck: int) -> Any:
    """One of a set of Q's actions, each as likely as the next. `luck` is uniform below 2³²."""
    if Q.width() == 4:
        return _PICKS[luck * len(_PICKS) >> 32, actions]
    if Q.width() == 8:
        return _MEMBERS[actions, np.uint64(luck * np.int64(_SIZES[actions]) >> 32)]
    low, high = np.int64(actions) & 255, np.int64(actions) >> 8
    n_low, n_high = np.int64(_SIZES[low]), np.int64(_SIZES[high])
    k = luck * (n_low + n_high) >> 32
    half, k, first = (high, k - n_low, 8) if k >= n_low and high else (low, k, 0)
    return np.uint8(first + _MEMBERS[half, k])

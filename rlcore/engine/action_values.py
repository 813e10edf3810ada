"""The table Q, and the sets of actions that an ε-greedy choice picks from. A set has a bit for each action."""

import math
from typing import Any, NamedTuple

import numpy as np

from rlcore.arrays import Flags, Floats, Ints
from rlcore.engine.compiler import inline
from rlcore.engine.objects import with_methods


@with_methods
class Table(NamedTuple):
    """Q. Each write ranks its state's actions at once, so that a later choice there does not wait for it."""

    values: Floats  # (states + 1, width): −inf for an action that a state lacks. The last state is terminal
    highest: Floats  # (states + 1,)
    tied: Ints  # (states + 1,) uint16: the set of actions that have the highest value
    legal: Ints  # (states + 1,) uint16: the set of actions that a state has

    def __getitem__(self, pair: tuple[int, int]) -> float:  # type: ignore[override]
        return self.values[pair]

    def __setitem__(self, pair: tuple[int, int], value: float) -> None:
        self.values[pair] = value
        self.rank(pair[0])

    def best(self, s: int) -> float:
        """maxₐ Q(s, a)"""
        return self.highest[s]

    def mean(self, s: int) -> float:
        """Over the actions that s has."""
        total, count = 0.0, 0
        for a in range(self.values.shape[1]):
            if self.values[s, a] != -math.inf:
                total, count = total + self.values[s, a], count + 1
        return total / count

    def greedy_actions(self, s: int) -> int:
        return self.tied[s]

    def actions(self, s: int) -> int:
        return self.legal[s]

    def rank(self, s: int) -> None:
        highest, tied = _rank_four(self.values, s, np.int64(0))
        for first in range(4, self.values.shape[1], 4):
            rival, rivals = _rank_four(self.values, s, first)
            tied = tied * (highest >= rival) | (rivals << first) * (rival >= highest)
            highest = rival if rival > highest else highest
        self.highest[s], self.tied[s] = highest, tied & self.legal[s]


@inline
def _rank_four(values: Floats, s: int, first: Any) -> tuple[float, int]:
    """The highest of four values, and the set that has it. Written as a loop, this doubles the cost of a step."""
    a, b, c, d = values[s, first], values[s, first + 1], values[s, first + 2], values[s, first + 3]
    left, right = a if a > b else b, c if c > d else d
    highest = left if left > right else right
    return highest, int(a >= highest) + 2 * int(b >= highest) + 4 * int(c >= highest) + 8 * int(d >= highest)


def new_table(legal: Flags, initial: Floats | float) -> Table:
    """From (states, actions): which actions each state has, and their first values."""
    states, actions = legal.shape
    values = np.full((states + 1, 4 * math.ceil(actions / 4)), -np.inf)
    values[:-1, :actions], values[-1, :actions] = np.where(legal, initial, -np.inf), 0.0
    highest, bits = values.max(axis=1), 1 << np.arange(values.shape[1])
    tied, has = ((flags @ bits).astype(np.uint16) for flags in (values == highest[:, None], values > -np.inf))
    return Table(values, highest, tied, has)


# Twelve slots divide evenly among one, two, three or four actions.
_SLOTS = 12
_MEMBERS = [[a for a in range(4) if actions >> a & 1] or [0] for actions in range(16)]
_PICKS = np.array([(members * 16)[:16] for members in _MEMBERS], np.uint8)


@inline
def pick(actions: int, luck: int) -> int:
    """One of a set of actions, each as likely as the next. `luck` is uniform below 2³²."""
    if actions < len(_PICKS):
        return _PICKS[actions, luck * _SLOTS >> 32]
    count, rest = 0, np.int64(actions)
    while rest:
        count, rest = count + 1, rest & rest - 1
    skip, action = luck * count >> 32, -1
    while skip >= 0:
        action += 1
        skip -= actions >> action & 1
    return np.uint8(action)

"""Acting and stepping on a grid, for every agent. A pair is 4 · cell + action."""

from typing import NamedTuple

import numpy as np

from rlcore.arrays import Floats, Ints
from rlcore.engine.compiler import inline
from rlcore.engine.streams import draw, uniform

ALL_ACTIONS = 0b1111
# A set of actions is four bits. Twelve slots divide evenly among one, two, three or four of them.
_SLOTS = 12
_MEMBERS = [[a for a in range(4) if actions >> a & 1] or [0, 1, 2, 3] for actions in range(16)]
_PICKS = np.array([(members * 16)[:16] for members in _MEMBERS], dtype=np.uint8)


class Model(NamedTuple):
    """Where each move leads. The cell after the last is the terminal one."""

    successors: Ints  # (pairs,) uint32
    rewards: Floats  # (pairs,)
    start: int
    slip: float


class Table(NamedTuple):
    """Q, with each cell ranked ahead of need, so that the next step does not wait for it."""

    q: Floats  # (pairs + 4,): the terminal cell's four stay 0
    best: Floats  # (cells + 1,): the highest value in each cell
    greedy: Ints  # (cells + 1,) uint8: the set of actions that have it


@inline
def rank(table: Table, cell: int) -> None:
    q = table.q
    up, right, down, left = q[4 * cell], q[4 * cell + 1], q[4 * cell + 2], q[4 * cell + 3]
    a, b = up if up > right else right, down if down > left else left
    best = a if a > b else b
    table.best[cell] = best
    table.greedy[cell] = int(up >= best) + 2 * int(right >= best) + 4 * int(down >= best) + 8 * int(left >= best)


@inline
def choose(table: Table, cell: int, explore_below: int, bits: np.uint64) -> int:
    """The pair of an ε-greedy action, with ε = explore_below / 2³². Half the bits decide, and half pick."""
    explore = np.int64(bits >> np.uint64(32)) < explore_below
    slot = np.int64(bits & np.uint64(0xFFFFFFFF)) * _SLOTS >> 32
    return 4 * cell + int(_PICKS[ALL_ACTIONS if explore else int(table.greedy[cell]), slot])


@inline
def step(model: Model, moves: Ints, pair: int, stream: np.uint64) -> tuple[int, float, np.uint64, np.uint64]:
    """Make and count a move. Returns the new cell, the reward, the stream, and bits for the next choice."""
    if model.slip > 0:
        stream, bits = draw(stream)
        luck = uniform(bits)
        pair = pair & ~3 | (pair + int(luck < model.slip) + 2 * int(luck < model.slip / 2)) & 3
    moves[pair] += 1
    stream, bits = draw(stream)
    return int(model.successors[pair]), model.rewards[pair], stream, bits


@inline
def move_towards(table: Table, pair: int, alpha: float, target: float) -> None:
    table.q[pair] += alpha * (target - table.q[pair])
    rank(table, pair >> 2)

"""A world as flat tables, and the one way of drawing from them."""

import math
from typing import Any, NamedTuple

import numpy as np

from rlcore.arrays import Floats, Ints
from rlcore.engine.compiler import inline
from rlcore.engine.streams import draw, uniform


class Dynamics(NamedTuple):
    """A row is `state * n_actions + action`, and a chain has one action. State n_states is the terminal one."""

    first: Ints  # (rows + 1,) uint32: where each row's outcomes begin
    successors: Ints  # (outcomes,) uint32
    rewards: Floats  # (outcomes,): means
    noise: Floats  # (outcomes,): standard deviations, or empty if all are 0
    probabilities: Floats  # (outcomes,): none is 0
    cumulative: Floats  # (outcomes,): the running sum of probabilities within each row
    guide: Ints  # (outcomes,) uint32: the k-th of a row's c is its first outcome with `cumulative` above k / c
    starts: Ints  # uint32: the states that an episode can start in
    start_cumulative: Floats
    start_guide: Ints
    n_states: int
    n_actions: int
    width: int  # how many outcomes a row has, if all rows have the same probabilities, or else 0

    @property
    def certain(self) -> bool:
        return self.width == 1


@inline
def draw_start(world: Dynamics, stream: np.uint64) -> tuple[int, np.uint64]:
    index, stream = _pick(world.start_cumulative, world.start_guide, 0, len(world.starts), stream)
    return int(world.starts[index]), stream


@inline
def draw_outcome(world: Dynamics, row: int, stream: np.uint64) -> tuple[int, np.uint64]:
    """Which outcome happens. It leads to `world.successors[outcome]`."""
    if world.width == 1:
        return row, stream
    if world.width:  # this draw need not wait to learn the row, which makes a walk twice as fast
        index, stream = _pick(world.cumulative, world.guide, 0, world.width, stream)
        return row * world.width + index, stream
    first, last = world.first[np.uint64(row)], world.first[np.uint64(row + 1)]
    return _pick(world.cumulative, world.guide, np.int64(first), np.int64(last - first), stream)


@inline
def open_shocks(stream: np.uint64) -> np.uint64:
    """Noise has its own stream, so that turning it up leaves the paths as they were."""
    return draw(~stream)[1]


@inline
def draw_reward(world: Dynamics, outcome: int, shocks: np.uint64) -> tuple[float, np.uint64]:
    reward = world.rewards[outcome]
    if len(world.noise) and world.noise[outcome] > 0:  # Box-Muller
        shocks, radius = draw(shocks)
        shocks, angle = draw(shocks)
        size = math.sqrt(-2 * math.log(1 - uniform(radius)))
        reward += world.noise[outcome] * size * math.cos(2 * math.pi * uniform(angle))
    return reward, shocks


@inline
def _pick(cumulative: Floats, guide: Ints, first: Any, count: Any, stream: np.uint64) -> tuple[Any, np.uint64]:
    """One of the `count` entries from `first` on. A choice of one uses no random number."""
    if count == 1:
        return first, stream
    stream, bits = draw(stream)
    luck = uniform(bits)
    if count == 2:
        return first + (luck >= cumulative[np.uint64(first)]), stream
    if count == 3:
        return first + (luck >= cumulative[np.uint64(first)]) + (luck >= cumulative[np.uint64(first + 1)]), stream
    index = np.int64(guide[np.uint64(first + int(luck * count))])
    index += luck >= cumulative[np.uint64(index)]  # usually enough, and it leaves the processor no branch to guess
    while luck >= cumulative[np.uint64(index)]:
        index += 1
    return index, stream

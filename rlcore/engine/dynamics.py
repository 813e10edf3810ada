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
    starts: Ints  # uint32: the states that an episode can start in
    start_cumulative: Floats
    n_states: int
    n_actions: int
    certain: bool  # every row has one outcome


@inline
def draw_start(world: Dynamics, stream: np.uint64) -> tuple[int, np.uint64]:
    index, stream = _pick(world.start_cumulative, 0, len(world.starts), stream)
    return int(world.starts[index]), stream


@inline
def draw_outcome(world: Dynamics, row: int, stream: np.uint64) -> tuple[int, np.uint64]:
    """Which outcome happens. It leads to `world.successors[outcome]`."""
    if world.certain:
        return row, stream
    first = np.int64(world.first[row])
    return _pick(world.cumulative, first, np.int64(world.first[row + 1]) - first, stream)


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
def _pick(cumulative: Floats, index: Any, count: Any, stream: np.uint64) -> tuple[int, np.uint64]:
    """One of the `count` entries from `index` on, by bisection. A choice of one uses no random number."""
    if count > 1:
        stream, bits = draw(stream)
        luck = uniform(bits)
        while count > 1:
            half = count >> 1
            index += half * (luck >= cumulative[np.uint64(index + half - 1)])
            count -= half
    return index, stream

"""Eligibility traces at a fixed cost a step, however many are live.

Within a block of steps, a trace is stored without its fading, and what its value is owed is paid
only when the value is read. The end of the block pays the rest, before the scaling can cost precision.
"""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from rlcore.arrays import Floats, Ints
from rlcore.engine.compiler import inline

SMALLEST_TRACE = 1e-8
_SMALLEST_SCALE = 2.0**-8  # which costs at most 8 of a float's 53 bits
_LONGEST_BLOCK = 256


@lru_cache(maxsize=256)
def block_decays(decay: float) -> Floats:
    """1, decay, decay², … with one entry more than a block has steps."""
    powers = decay ** np.arange(_LONGEST_BLOCK + 1.0)
    return powers[: np.count_nonzero(powers[:-1] >= _SMALLEST_SCALE) + 1]


class PairTraces(NamedTuple):
    """Replacing traces for control. At step k of a block, a pair's trace is stored[pair] · decays[k]."""

    stored: Floats  # (pairs + 4,)
    paid: Floats  # (cells + 1,): how much of the block's sum of α δ decays[k] each cell has had
    decays: Floats  # by age, up to the age at which a trace is dropped
    block: int


def new_pair_traces(pairs: int, decay: float, max_steps: int) -> PairTraces:
    lifetime = max_steps if decay == 1 else min(max_steps, int(math.log(SMALLEST_TRACE, decay or 1e-300)) + 1)
    # Without fading there is nothing to rescale, and a block can be the whole episode.
    block = max_steps if decay == 1 else min(lifetime, int(math.log(_SMALLEST_SCALE, decay or 1e-300)) + 1)
    return PairTraces(np.zeros(pairs + 4), np.zeros(pairs // 4 + 1), decay ** np.arange(lifetime + 1.0), block)


@inline
def has_traces(traces: PairTraces, cell: int) -> bool:
    stored = traces.stored
    return stored[4 * cell] + stored[4 * cell + 1] + stored[4 * cell + 2] + stored[4 * cell + 3] > 0


@inline
def pay(q: Floats, traces: PairTraces, cell: int, owed: float) -> None:
    """Bring one cell's values up to date."""
    due, traces.paid[cell] = owed - traces.paid[cell], owed
    for action in range(4):
        q[4 * cell + action] += traces.stored[4 * cell + action] * due


@inline
def end_block(q: Floats, traces: PairTraces, path: Ints, oldest: int, now: int, owed: float, keep: bool) -> None:
    """Pay the pairs in path[oldest:now], and then fade their traces or clear them."""
    for t in range(max(oldest, 0), now):
        pay(q, traces, int(path[t]) >> 2, owed)
    for t in range(max(oldest, 0), now):
        traces.paid[path[t] >> 2], traces.stored[path[t]] = 0.0, traces.decays[now - t] if keep else 0.0

"""Eligibility traces at a fixed cost a step, however many are live.

Within a block of steps, a trace is stored without its fading, and what its value is owed is paid
only when the value is read. The end of the block pays the rest, before the scaling can cost precision.
"""

from functools import lru_cache

import numpy as np

from rlcore.arrays import Floats

_SMALLEST_SCALE = 2.0**-8  # which costs at most 8 of a float's 53 bits
_LONGEST_BLOCK = 256


@lru_cache(maxsize=256)
def block_decays(decay: float) -> Floats:
    """1, decay, decay², … with one entry more than a block has steps."""
    powers = decay ** np.arange(_LONGEST_BLOCK + 1.0)
    return powers[: np.count_nonzero(powers[:-1] >= _SMALLEST_SCALE) + 1]

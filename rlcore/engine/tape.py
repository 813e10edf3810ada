"""Episodes laid end to end, as the prediction kernels read them."""

from typing import NamedTuple

from rlcore.arrays import Floats, Ints


class Tape(NamedTuple):
    """State n_states is the terminal one."""

    states: Ints  # (steps,) uint32
    successors: Ints  # (steps,) uint32
    rewards: Floats  # (steps,)
    ratios: Floats  # (steps,): π/b of each step's action, or empty if the episodes are the policy's own
    bounds: Ints  # (runs * episodes + 1,): where each episode starts
    runs: int
    episodes: int
    longest: int  # steps in an episode

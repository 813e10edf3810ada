"""What lets the λ-return cost the same each step, although every update changes the targets after it.

The rule works out one target in full for each block of steps, and gets each of the others from the one before.
For that it needs to know how much a target changes when the value of its own state does.
"""

import math
from typing import NamedTuple

import numpy as np

from rlcore.arrays import Floats, Ints
from rlcore.engine.compiler import inline
from rlcore.engine.lanes import pointer
from rlcore.engine.series import Series, series
from rlcore.engine.steps import Steps

_SMALLEST_SCALE = 2.0**-8  # going forwards through a block magnifies rounding by the inverse of this
_LOST_IN_ROUNDING = 2.0**-60
_BEYOND_ANY_HORIZON = 2**32


class LookAheadRoom(NamedTuple):
    block: int  # its number of steps
    horizon: int  # how many steps ahead an estimate still matters
    decays: Floats  # (γλ)ᵏ up to the horizon, where it is 0
    weights: Floats  # for each state, its weight in the target of the step that next arrives in it
    arrivals: Ints  # that step


def look_ahead_room(n_states: int, longest: int, decay: float) -> LookAheadRoom:
    def steps_to(smallest: float) -> int:
        return longest if decay == 1 else min(longest, int(math.log(smallest, decay or 1e-300)) + 1)

    horizon = steps_to(_LOST_IN_ROUNDING)
    decays = np.append(decay ** np.arange(float(horizon)), 0.0)
    per_state = np.zeros(n_states + 1), np.full(n_states + 1, _BEYOND_ANY_HORIZON)
    return LookAheadRoom(steps_to(_SMALLEST_SCALE), horizon, decays, *per_state)


@inline
def own_weights(episode: Steps, share: float, last_share: float, room: LookAheadRoom) -> Series:
    """For each t, the weight of V(Sₜ) in the λ-return of step t. It is 0 unless the episode comes back to Sₜ.

    A step's target gives the state that it arrives in the weight `share`, and the last step's gives it `last_share`.
    """
    decays, own, horizon = pointer(room.decays, 0), episode.take_room(), room.horizon
    weights, arrivals = pointer(room.weights, 0), pointer(room.arrivals, 0)
    fresh = last_share
    for t in range(episode.T - 1, -1, -1):
        s, s_next = episode.states[t], episode.next_states[t]
        now = t - episode.serial * _BEYOND_ANY_HORIZON  # so that what earlier episodes left weighs nothing
        weights[s_next] = fresh + weights[s_next] * decays[min(arrivals[s_next] - now, horizon)]
        arrivals[s_next], fresh = now, share
        own[t] = weights[s] * decays[min(arrivals[s] - now, horizon)]
    return series(own, episode.T)

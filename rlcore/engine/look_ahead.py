"""The estimates in a λ-return, at a fixed cost a step.

They are Bₜ = γ(1 − λ) V(Sₜ₊₁) + γλ Bₜ₊₁, with B_T = V(S_T), for V as it stands at the update of step t.
B is summed once a block, as far as its weights outlast rounding, and then carried forwards, allowing for each update.
"""

import math
from typing import NamedTuple

import numpy as np

from rlcore.arrays import Floats, Ints
from rlcore.engine.compiler import in_place, inline
from rlcore.engine.lanes import Lanes, Pointer, cell, pointer, spread
from rlcore.engine.objects import made, with_methods
from rlcore.engine.steps import Steps

_SMALLEST_SCALE = 2.0**-8  # carrying B forwards magnifies its rounding by the inverse of this
_LOST_IN_ROUNDING = 2.0**-60
_BEYOND_ANY_HORIZON = 2**32


class LookAheadRoom(NamedTuple):
    decays: Floats  # (γλ)ᵏ as far as it matters, and then 0
    block: int
    own: Floats  # for each step t, the weight of V(Sₜ) in Bₜ
    weights: Floats  # for each state, its weight in B at the step that next arrives in it
    arrivals: Ints  # that step


def look_ahead_room(n_states: int, longest: int, decay: float) -> LookAheadRoom:
    def steps_to(smallest: float) -> int:
        return longest if decay == 1 else min(longest, int(math.log(smallest, decay or 1e-300)) + 1)

    decays = decay ** np.arange(steps_to(_LOST_IN_ROUNDING) + 1.0)
    decays[-1] = 0.0
    per_state = np.zeros(n_states + 1), np.full(n_states + 1, _BEYOND_ANY_HORIZON)
    return LookAheadRoom(decays, steps_to(_SMALLEST_SCALE), np.empty(longest), *per_state)


@with_methods
class LookAhead(NamedTuple):
    V: Pointer
    states: Pointer
    next_states: Pointer
    T: int
    share: float  # γ(1 − λ), the weight of each step's successor
    last_share: float  # γ, the last one's
    decays: Pointer
    horizon: int
    block: int
    own: Pointer
    age: Pointer  # of the block
    total: Pointer  # B, discounted to the start of the block
    before: Pointer  # the value of the latest step's state, before its update

    def at(self, t: int) -> Lanes:
        """Bₜ. Ask for each step in turn, and change only V(Sₜ) before the next."""
        V, k = self.V, self.age[0]
        if k == self.block:
            total, k = spread(0.0), 0
            for j in range(min(self.horizon, self.T - t - 1) if self.share else 0):
                total += self.decays[j] * V[self.next_states[t + j]]
            last = self.last_share * self.decays[min(self.horizon, self.T - t - 1)]
            total = self.share * total + last * V[self.next_states[self.T - 1]]
        else:
            change = V[self.states[t - 1]] - self.before[0]
            decay = self.decays[k - 1]
            total = self.total[0] - decay * self.share * V[self.states[t]] + decay * self.own[t - 1] * change
        self.age[0], self.total[0], self.before[0] = k + 1, total, V[self.states[t]]
        return total * (1 / self.decays[k])


@inline
def _weigh_own(episode: Steps, share: float, last_share: float, room: LookAheadRoom) -> Pointer:
    decays, own, horizon = pointer(room.decays, 0), pointer(room.own, 0), len(room.decays) - 1
    weights, arrivals = pointer(room.weights, 0), pointer(room.arrivals, 0)
    fresh = last_share
    for t in range(episode.T - 1, -1, -1):
        s, s_next = episode.states[t], episode.next_states[t]
        now = t - episode.serial * _BEYOND_ANY_HORIZON  # so that what earlier episodes left weighs nothing
        weights[s_next] = fresh + weights[s_next] * decays[min(arrivals[s_next] - now, horizon)]
        arrivals[s_next], fresh = now, share
        own[t] = weights[s] * decays[min(arrivals[s] - now, horizon)]
    return own


@in_place
def look_ahead(V: Pointer, episode: Steps, gamma: float, lam: float, room: LookAheadRoom) -> LookAhead:
    share = gamma * (1 - lam)
    estimates = LookAhead(
        V,
        episode.states,
        episode.next_states,
        episode.T,
        share,
        gamma,
        pointer(room.decays, 0),
        len(room.decays) - 1,
        room.block,
        _weigh_own(episode, share, gamma, room),
        cell(room.block),
        cell(spread(0.0)),
        cell(spread(0.0)),
    )
    return made(estimates)

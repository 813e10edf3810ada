"""Critic or group: the exact noise and bias of a policy gradient, on a walk that pays only at its end.

The walk takes an odd number of steps, each to the right with chance p, and pays R = 1 if most went right. With aₜ = 1
for right, step t estimates its gradient as (aₜ − p) times an advantage.
"""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import pandas as pd

from rlcore import checks
from rlcore.arrays import Floats
from rlcore.frames import tidy
from rlcore.stats import Moments

MAX_CREDIT_STEPS = 1001
MAX_GROUP = 1_000_000


@dataclass(frozen=True, eq=False)
class CreditMoments(Moments):
    """Of each step's estimate of its gradient from one episode. `mean`, `variance` and `truth` are each (steps,)."""

    def to_frame(self) -> pd.DataFrame:
        return tidy(("step",), true_gradient=self.truth, mean=self.mean, variance=self.variance)


def credit_moments(steps: int = 9, p: float = 0.5, insight: float = 1.0, lam: float = 0.0) -> CreditMoments:
    """When the advantage is GAE(λ).

    The critic's value is insight × the true chance of winning + (1 − insight) × the chance at the start.
    """
    steps, p = checked_steps(steps), checks.fraction("p", p)
    insight, lam = checks.fraction("insight", insight), checks.fraction("lam", lam)
    p = min(p, 1 - p)  # The mirrored walk has the same estimates, and chances near 0 are held more exactly than near 1.
    swings, coin, fading = _swings(steps, p), p * (1 - p), lam ** np.arange(steps)

    # A step's swing is how far it moves the chance of winning, so all the swings add up to R less its mean. The critic
    # sees `insight` of each swing at once, and the rest of them all in the last TD error. So step t's advantage holds
    # `unseen` of every swing, and insight × λᵏ more of the swing k steps later.
    unseen = (1 - insight) * fading[::-1]
    own = insight + unseen

    def later(weights: Floats) -> Floats:
        """For each step, the sum over k ≥ 1 of weights[k] × the mean of (aₜ − p)² × the squared swing k steps later."""
        return np.convolve(swings.later_square[::-1], np.append(0, weights[1:]))[:steps][::-1]

    # Each swing has a mean of 0 whatever came before it, so most products of two swings have a mean of 0 too.
    squares = (
        unseen**2 * (swings.earlier_square + later(np.ones(steps)))
        + 2 * unseen * (own * swings.earlier_by_own + insight * later(fading))
        + own**2 * swings.own_square
        + insight**2 * later(fading**2)
    )
    truth = np.full(steps, coin * swings.stake)
    return CreditMoments(own * truth, np.maximum(squares - (own * truth) ** 2, 0), truth)


def group_moments(steps: int = 9, p: float = 0.5, group: int = 8) -> CreditMoments:
    """When the advantage is the reward less the mean reward of the group's other episodes, as in RLOO.

    A group of 1 has no others, so its advantage is the reward alone.
    """
    others, endless = checks.whole("group", group, 1, MAX_GROUP) - 1, credit_moments(steps, p, insight=0, lam=1)
    swings, coin = _swings(len(endless.truth), min(p, 1 - p)), p * (1 - p)
    if others:  # Their mean is independent of this episode, so its noise adds to that of an endless group.
        variance = endless.variance + coin * swings.first_chance * (1 - swings.first_chance) / others
    else:  # R² = R, and the walk wins with this chance if the step goes right, or with that if it goes left.
        chance = swings.first_chance if p <= 0.5 else 1 - swings.first_chance
        right, left = chance + (1 - p) * swings.stake, chance - p * swings.stake
        variance = coin * ((1 - p) * right + p * left) - endless.truth**2
    return CreditMoments(endless.mean, variance, endless.truth)


def checked_steps(steps: int) -> int:
    if (steps := checks.whole("steps", steps, 1, MAX_CREDIT_STEPS)) % 2 == 0:
        raise ValueError(f"steps must be an odd number, so that left and right cannot tie, not {steps:,}")
    return steps


def winning_chances(steps: int, p: float) -> Floats:
    """(steps + 1, steps + 1): entry [t, k] is the chance of winning after t steps of which k went right."""
    chances = np.zeros((steps + 1, steps + 1))
    chances[steps, steps // 2 + 1 :] = 1
    for t in reversed(range(steps)):
        chances[t, : t + 1] = (1 - p) * chances[t + 1, : t + 1] + p * chances[t + 1, 1 : t + 2]
    return chances


class _Swings(NamedTuple):
    """What the moments need of the walk, whatever the critic and λ. Each array holds means of (aₜ − p)² × something."""

    first_chance: float  # of winning
    stake: float  # how much likelier a win is if one step goes right than if it goes left
    own_square: Floats  # × the square of step t's swing
    earlier_square: Floats  # × the square of the sum of the swings before step t
    earlier_by_own: Floats  # × that sum × step t's swing
    later_square: Floats  # entry j is × the square of step j's swing, which is the same for every t before j


@lru_cache(maxsize=16)
def _swings(steps: int, p: float) -> _Swings:
    q, chances, met = 1 - p, winning_chances(steps, p), np.ones(1)
    own, earlier, both, later = np.empty((4, steps))
    for t in range(steps):
        # Each of these has an entry for each number of rights so far, and `met` is the chance of that number.
        stakes, so_far = np.diff(chances[t + 1, : t + 2]), chances[t, : t + 1] - chances[0, 0]
        went_right = np.arange(t + 1) / max(t, 1)  # the chance that any one earlier step did
        # Step t's swing is (aₜ − p) × its stake, which brings in the third and fourth moments of aₜ − p.
        own[t] = (q**3 + p**3) * (met @ stakes**2)
        earlier[t] = met @ so_far**2
        both[t] = (q - p) * (met @ (so_far * stakes))
        later[t] = met @ (stakes**2 * (went_right * q**2 + (1 - went_right) * p**2))
        met = np.convolve(met, [q, p])
    return _Swings(
        chances[0, 0], chances[1, 1] - chances[1, 0], *(p * q * each for each in (own, earlier, both, later))
    )

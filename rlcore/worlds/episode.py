"""One episode of experience."""

from collections.abc import Sequence, Sized
from dataclasses import dataclass

import numpy as np

from rlcore import checks
from rlcore.arrays import Floats

MAX_EPISODE_STEPS = 1_000_000
MAX_STATES = 1_000_000


@dataclass(frozen=True)
class Episode:
    """`rewards[t]` follows `states[t]`. Then the episode ends, or is cut off on arriving in `cut_at`.

    `actions[t]`, if there are actions, is the one taken in `states[t]`.
    """

    states: Sequence[int]
    rewards: Sequence[float]
    cut_at: int | None = None
    actions: Sequence[int] | None = None

    def __post_init__(self) -> None:
        states = _per_step("states", self.states)
        checks.settle(
            self,
            states=_indices("states", states),
            rewards=tuple(_per_step("rewards", self.rewards, len(states)).tolist()),
            actions=None
            if self.actions is None
            else _indices("actions", _per_step("actions", self.actions, len(states))),
            cut_at=None if self.cut_at is None else checks.whole("cut_at", self.cut_at, 0, MAX_STATES - 1),
        )

    def __len__(self) -> int:
        return len(self.states)

    def discounted_rewards(self, gamma: float, step: int = 0) -> Floats:
        """The terms Rₜ₊₁, γRₜ₊₂, γ²Rₜ₊₃, … whose sum is the return from a step."""
        rewards = np.array(self.rewards[checks.whole("step", step, 0, len(self) - 1) :], dtype=float)
        return rewards * checks.fraction("gamma", gamma) ** np.arange(len(rewards))


def _per_step(name: str, values: Sequence[float], steps: int | None = None) -> Floats:
    length = len(checks.instance(name, values, Sized, "a list of numbers"))
    checks.whole(f"the length of {name}", length, 1, MAX_EPISODE_STEPS)
    array = checks.numbers(name, values)
    if array.ndim != 1:
        raise ValueError(f"{name} must be a flat list, with a number for each step")
    if steps not in (None, length):
        raise ValueError(f"states and {name} must be lists of the same length, not of lengths {steps} and {length}")
    return array


def _indices(name: str, values: Floats) -> tuple[int, ...]:
    if not ((values >= 0) & (values < MAX_STATES) & (values == np.floor(values))).all():
        raise ValueError(f"{name} must be whole numbers from 0 to {MAX_STATES - 1:,}")
    return tuple(values.astype(int).tolist())

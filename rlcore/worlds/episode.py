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
    """`rewards[t]` follows `states[t]`. Then the episode ends, or is cut off on arriving in `cut_at`."""

    states: Sequence[int]
    rewards: Sequence[float]
    cut_at: int | None = None

    def __post_init__(self) -> None:
        for name in ("states", "rewards"):
            length = len(checks.instance(name, getattr(self, name), Sized, "a list of numbers"))
            checks.whole(f"the length of {name}", length, 1, MAX_EPISODE_STEPS)
        states, rewards = checks.numbers("states", self.states), checks.numbers("rewards", self.rewards)
        if states.ndim != 1 or states.shape != rewards.shape:
            raise ValueError(
                "states and rewards must be flat lists of the same length, "
                f"not of lengths {len(states)} and {len(rewards)}"
            )
        if not ((states >= 0) & (states < MAX_STATES) & (states == np.floor(states))).all():
            raise ValueError(f"states must be whole numbers from 0 to {MAX_STATES - 1:,}")
        checks.settle(
            self,
            states=tuple(states.astype(int).tolist()),
            rewards=tuple(rewards.tolist()),
            cut_at=None if self.cut_at is None else checks.whole("cut_at", self.cut_at, 0, MAX_STATES - 1),
        )

    def __len__(self) -> int:
        return len(self.states)

    def discounted_rewards(self, gamma: float, step: int = 0) -> Floats:
        """The terms Rₜ₊₁, γRₜ₊₂, γ²Rₜ₊₃, … whose sum is the return from a step."""
        rewards = np.array(self.rewards[checks.whole("step", step, 0, len(self) - 1) :], dtype=float)
        return rewards * checks.fraction("gamma", gamma) ** np.arange(len(rewards))

"""The random walk."""

from dataclasses import dataclass
from functools import lru_cache
from string import ascii_uppercase

import numpy as np
from numpy.typing import ArrayLike

from rlcore import checks
from rlcore.arrays import Floats
from rlcore.worlds.chain import Chain
from rlcore.worlds.mdp import MDP
from rlcore.worlds.tables import Outcomes, tabulate

MAX_WALK_STATES = 1001


@dataclass(frozen=True)
class RandomWalk:
    """A row of states. Each step goes right with `p_right`, else left; leaving an end pays its reward.

    Leaving ends the episode or, on a continuing walk, leads back to the start.
    `reward_noise` is the standard deviation of Gaussian noise on every step's reward.
    """

    n_states: int = 5
    left_reward: float = 0.0
    right_reward: float = 1.0
    p_right: float = 0.5
    reward_noise: float = 0.0
    gamma: float = 1.0
    continuing: bool = False

    def __post_init__(self) -> None:
        checks.settle(
            self,
            n_states=checks.whole("n_states", self.n_states, 1, MAX_WALK_STATES),
            left_reward=checks.number("left_reward", self.left_reward),
            right_reward=checks.number("right_reward", self.right_reward),
            p_right=checks.fraction("p_right", self.p_right),
            reward_noise=checks.number("reward_noise", self.reward_noise, 0),
            gamma=checks.fraction("gamma", self.gamma),
            continuing=bool(checks.one_of("continuing", self.continuing, (False, True))),
        )
        if self.continuing and self.gamma == 1:
            raise ValueError("gamma must be from 0 to below 1 on a continuing walk, or its values are infinite")

    @property
    def start(self) -> int:
        return self.n_states // 2

    @property
    def state_names(self) -> list[str]:
        """Letters while they last, numbers from 1 on a longer walk."""
        if self.n_states <= len(ascii_uppercase):
            return list(ascii_uppercase[: self.n_states])
        return [str(state + 1) for state in range(self.n_states)]

    @property
    def mdp(self) -> MDP:
        """The walk with a choice in each state: action 0 steps right, and 1 left."""
        return _mdp(self)

    @property
    def chain(self) -> Chain:
        return _chain(self)

    def seen_as(self, labels: ArrayLike) -> Chain:
        return self.chain.seen_as(labels)

    def in_groups(self, groups: int) -> Chain:
        return self.chain.in_groups(groups)

    def true_values(self) -> Floats:
        """(n_states,), from the Bellman equation V = r + γ P V."""
        return self.chain.true_values()

    def expected_steps(self) -> Floats:
        """(n_states,): the mean length of an episode from each state."""
        return self.chain.expected_steps()

    def value_range(self, initial: float) -> tuple[float, float]:
        """The least and greatest of the true values, the exits' rewards and an initial value."""
        landmarks = [*self.true_values(), self.left_reward, self.right_reward, initial]
        return float(min(landmarks)), float(max(landmarks))


@lru_cache(maxsize=256)
def _mdp(walk: RandomWalk) -> MDP:
    n = walk.n_states
    successors, rewards = np.arange(n)[:, None] + np.array([1, -1]), np.zeros((n, 2))
    successors[-1, 0] = successors[0, 1] = walk.start if walk.continuing else n
    rewards[-1, 0], rewards[0, 1] = walk.right_reward, walk.left_reward
    outcomes = Outcomes(np.arange(2 * n), np.ones(2 * n), successors.ravel(), rewards.ravel())
    dynamics = tabulate(outcomes, np.full(2 * n, walk.reward_noise), 2, walk.start)
    return MDP.from_dynamics(dynamics, walk.gamma, walk.state_names)


@lru_cache(maxsize=256)
def _chain(walk: RandomWalk) -> Chain:
    return walk.mdp.under([walk.p_right, 1 - walk.p_right])

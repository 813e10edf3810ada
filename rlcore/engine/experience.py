"""An episode as an agent's rule meets it: played out in a world, or given step by step."""

from typing import Any, NamedTuple, Protocol

import numpy as np

from rlcore.arrays import Flags, Floats, Ints
from rlcore.engine.action_values import Readable, pick
from rlcore.engine.compiler import inline
from rlcore.engine.dynamics import Dynamics, draw_outcome, draw_reward, draw_start
from rlcore.engine.objects import with_methods
from rlcore.engine.records import record_type
from rlcore.engine.streams import draw

NOW = record_type(
    stream=np.uint64,
    shocks=np.uint64,
    t=np.uint64,
    end=np.uint64,
    epsilon=float,
    explore_below=int,
    total=float,
    falls=int,
)


class Experience(Protocol):
    def start(self) -> int:
        """The first state."""

    def start_anywhere(self) -> int:
        """A random state, for an exploring start."""

    def goes_on(self, s: int) -> bool:
        """s is not terminal, and the episode has not been cut off."""

    def choose(self, Q: Readable, s: int) -> int:
        """An ε-greedy action."""

    def choose_any(self, Q: Readable, s: int) -> int:
        """A random action."""

    def take(self, s: int, a: int) -> tuple[float, int]:
        """The reward and the next state."""

    def epsilon(self) -> float:
        """The chance of a random action in this episode."""

    @property
    def now(self) -> Any:
        """A record of NOW."""


@inline
def _two_draws(now: Any) -> tuple[Any, Any]:
    """Two numbers, each uniform below 2³²."""
    now.stream, bits = draw(now.stream)
    return np.int64(bits >> np.uint64(32)), np.int64(bits & np.uint64(0xFFFFFFFF))


@inline
def heads(episode: Experience) -> bool:
    """A fair coin."""
    return _two_draws(episode.now)[0] < 2**31


@inline
def argmax(episode: Experience, Q: Readable, s: int) -> int:
    """argmaxₐ Q(s, a), with ties broken at random. It is for a target: `choose` gives the action to take."""
    return pick(Q, Q.greedy_actions(s), _two_draws(episode.now)[1])


@with_methods
class Played(NamedTuple):
    """The agent chooses, and the world answers."""

    now: Any  # a record of NOW
    world: Dynamics
    is_fall: Flags  # (outcomes,)
    anywhere: Ints  # uint32: the states of an exploring start
    outcomes: Ints  # (max_steps,) uint32: what has happened in this episode
    explored: Flags  # (max_steps + 1,): whether each of its actions was picked at random

    def start(self) -> int:
        s, self.now.stream = draw_start(self.world, self.now.stream)
        return s

    def start_anywhere(self) -> int:
        return self.anywhere[_two_draws(self.now)[0] * len(self.anywhere) >> 32]

    def goes_on(self, s: int) -> bool:
        return s != self.world.n_states and self.now.t < self.now.end

    def choose(self, Q: Readable, s: int) -> int:
        """With probability ε any action, and otherwise any of the greedy ones."""
        chance, luck = _two_draws(self.now)
        self.explored[self.now.t] = explores = chance < self.now.explore_below
        any_action, greedy_actions = Q.actions(s), Q.greedy_actions(s)
        return pick(Q, any_action if explores else greedy_actions, luck)

    def choose_any(self, Q: Readable, s: int) -> int:
        self.explored[self.now.t] = True
        return pick(Q, Q.actions(s), _two_draws(self.now)[1])

    def take(self, s: int, a: int) -> tuple[float, int]:
        now, world = self.now, self.world
        # Most worlds need no draw: each action has one outcome, and its reward has no noise.
        drawn = s * world.n_actions + a
        if world.width != 1:
            drawn, now.stream = draw_outcome(world, drawn, now.stream)
        outcome: Any = np.uint64(drawn)
        reward = world.rewards[outcome]
        if len(world.noise) > 0:
            reward, now.shocks = draw_reward(world, outcome, now.shocks)
        self.outcomes[now.t] = outcome
        now.t += np.uint64(1)
        now.total += reward
        now.falls += self.is_fall[outcome]
        return reward, world.successors[outcome]

    def epsilon(self) -> float:
        return self.now.epsilon


@with_methods
class Given(NamedTuple):
    """Every choice has been made already. Each episode has a last row for where it stopped."""

    now: Any  # a record of NOW, in which t is the row
    states: Ints  # (rows,) uint32
    taken: Ints  # (rows,) uint8
    rewards: Floats  # (rows,)

    def start(self) -> int:
        return self.states[self.now.t]

    def goes_on(self, s: int) -> bool:
        return self.now.t < self.now.end

    def choose(self, Q: Readable, s: int) -> int:
        return self.taken[self.now.t]

    def take(self, s: int, a: int) -> tuple[float, int]:
        reward = self.rewards[self.now.t]
        self.now.t += np.uint64(1)
        return reward, self.states[self.now.t]

    def start_anywhere(self) -> int:
        return self.start()

    def choose_any(self, Q: Readable, s: int) -> int:
        return self.choose(Q, s)

    def epsilon(self) -> float:
        return self.now.epsilon

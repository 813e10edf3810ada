"""A Markov reward process: a world under a fixed policy."""

from collections.abc import Iterable
from functools import cached_property
from typing import Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from rlcore import checks
from rlcore.arrays import Flags, Floats, Ints
from rlcore.engine.dynamics import Dynamics
from rlcore.engine.jobs import require_size
from rlcore.exact.equations import bellman, linear, mean_rewards, row_sums, solve
from rlcore.exact.graphs import steps_from, trapping_state
from rlcore.reading.chains import read_chain
from rlcore.worlds import tables
from rlcore.worlds.model import Model

STRETCH_STEPS = 100  # what stands for an episode on a continuing chain, unless max_steps is given
_REMOTE = 1e-11


class Chain(Model):
    """`transitions[state]` lists (probability, next_state, reward, ends).

    A state that only loops to itself for nothing is terminal. `start` is a state, or a probability for each.
    `reward_noise` is the standard deviation of Gaussian noise on the reward: one number, or one for each state.
    Episodes come from `dynamics`. If those follow another policy than the one whose values are wanted, `ratios` holds
    π/b for each outcome.
    """

    actions: Ints | None = None  # (outcomes,): the action behind each, if the chain came from an MDP
    ratios: Floats | None = None  # (outcomes,)
    labels: Ints | None = None  # (n_states,) uint32: what the learner sees of each state, numbered from 0

    def __init__(
        self,
        transitions: tables.Table,
        start: ArrayLike = 0,
        gamma: float = 1.0,
        reward_noise: ArrayLike = 0.0,
        state_names: Iterable[str] | None = None,
    ) -> None:
        listed = tables.state_entries(transitions)
        names = tables.checked_names(state_names, len(listed))
        outcomes = tables.read_outcomes(listed, len(listed), lambda state: f"state {names[state]}")
        noise = tables.checked_noise(reward_noise, (len(listed),))[outcomes.rows]
        outcomes, terminal = tables.end_at_terminals(outcomes, noise, np.ones((len(listed), 1), bool))
        self._adopt(tables.tabulate(outcomes, noise, 1, start), gamma, names, terminal)

    @classmethod
    def from_text(cls, text: str, gamma: float = 1.0) -> Self:
        """A row a transition: from, to, probability, reward. The first state starts, and one with no row ends."""
        reading = read_chain(checks.instance("text", text, str, "a string"))
        return cls(reading.transitions, gamma=gamma, state_names=reading.state_names)

    @classmethod
    def from_dynamics(
        cls,
        dynamics: Dynamics,
        gamma: float,
        state_names: list[str],
        actions: Ints | None = None,
        ratios: Floats | None = None,
        terminal: Flags | None = None,
    ) -> Self:
        """For builders whose tables are already checked."""
        chain = object.__new__(cls)
        chain.actions, chain.ratios = actions, ratios
        chain._adopt(dynamics, gamma, state_names, np.zeros(len(state_names), bool) if terminal is None else terminal)
        return chain

    def _adopt(self, dynamics: Dynamics, gamma: float, state_names: list[str], terminal: Flags) -> None:
        self.dynamics, self.gamma = dynamics, checks.fraction("gamma", gamma)
        self.state_names, self.terminal = state_names, terminal
        # The behaviour takes every action that the policy does, so if the policy is sure to end, both are.
        if self.gamma == 1 and (trap := self.trap()) is not None:
            raise ValueError(
                f"An episode that reaches state {trap} never ends, so at γ = 1 it has no "
                "value. Give it a way to end, or use a γ below 1."
            )

    def trap(self) -> str | None:
        """The name of a state on a loop that the policy never leaves, or None if it is sure to end from every state."""
        taken, n = self.probabilities > 0, self.n_states
        tails, heads = self.sources[taken], self.dynamics.successors[taken]
        if not (endless := np.isinf(steps_from(np.array([n]), heads, tails, n)[:-1])).any():
            return None
        met = endless & self.reachable
        return self.state_names[trapping_state(met if met.any() else endless, tails, heads)]

    def __repr__(self) -> str:
        return f"<Chain of {self.n_states} states, gamma={self.gamma}>"

    def seen_as(self, labels: ArrayLike) -> Self:
        """The same chain, for a learner who cannot tell apart the states that share a label."""
        items = np.asarray(self._in_order("labels", labels), dtype=object)
        given = np.array(items.tolist()) if items.shape == (self.n_states,) and not pd.isna(items).any() else items
        is_whole = given.dtype.kind in "iuf" and bool(np.isfinite(given).all() and (given == np.floor(given)).all())
        if given.shape != (self.n_states,) or not (is_whole or given.dtype.kind in "Ub"):
            raise ValueError(f"labels must be {self.n_states} whole numbers or names, one a state")
        # A learner always knows that an episode has ended, so terminal states get a last label of their own.
        kinds, numbers = np.unique(given[~self.terminal], return_inverse=True)
        seen = np.full(self.n_states, len(kinds), np.uint32)
        seen[~self.terminal] = numbers
        return self._with(labels=seen)

    def in_groups(self, groups: int) -> Self:
        """Seen as this many groups of neighbouring states, as even in size as can be. Terminal states are in none."""
        places = np.cumsum(~self.terminal)
        return self.seen_as((places - 1) * checks.whole("groups", groups, 1, places[-1]) // places[-1])

    @property
    def scored(self) -> Flags:
        """(n_states,): the states that errors are measured over: those that episodes reach, unless terminal."""
        return self.reachable & ~self.terminal

    def first_values(self, initial: ArrayLike) -> Floats:
        """(n_states,), from one first guess or one for each state. A terminal state is worth 0 whatever the guess."""
        return np.where(self.terminal, 0.0, checks.per_state("initial", initial, self.n_states))

    @property
    def n_labels(self) -> int:
        """How many values the learner keeps."""
        return self.n_states if self.labels is None else int(self.labels.max()) + 1

    @property
    def probabilities(self) -> Floats:
        """(outcomes,): under the policy whose values are wanted."""
        return self.dynamics.probabilities if self.ratios is None else self.dynamics.probabilities * self.ratios

    def mean(self, per_outcome: Floats) -> Floats:
        """(n_states,): the expectation, over one step of the policy, of an amount for each outcome."""
        return row_sums(self.dynamics, self.probabilities * per_outcome)

    def noise_variance(self) -> Floats:
        """(n_states,): what noise adds to the variance of one step's reward."""
        return self.mean(self.dynamics.noise**2) if len(self.dynamics.noise) else np.zeros(self.n_states)

    def transition_matrix(self) -> Floats:
        """(n_states, n_states). What a row lacks of 1 is the chance of ending."""
        n = self.n_states
        require_size(numbers=n * n, reduce="states")
        flat = np.bincount(self.sources * (n + 1) + self.dynamics.successors, self.probabilities, n * (n + 1))
        return flat.reshape(n, n + 1)[:, :n].astype(float)

    def accumulate(self, per_step: Floats, discount: float) -> Floats:
        """From each state, the expected discounted sum of an amount that each state pays."""
        return solve(bellman(self.dynamics, self.probabilities, np.array(per_step, float), discount), self.start)

    def true_values(self) -> Floats:
        """(n_states,), from the Bellman equation V = r + γ P V."""
        return self._true_values.copy()

    @cached_property
    def _true_values(self) -> Floats:
        return self.accumulate(mean_rewards(self.dynamics, self.probabilities), self.gamma)

    def expected_steps(self) -> Floats:
        """(n_states,): the mean length of an episode from each state, infinite if it may never end."""
        return np.where(self.terminal, 0.0, self._expected_steps)

    @cached_property
    def _expected_steps(self) -> Floats:
        return solve(bellman(self.dynamics, self.dynamics.probabilities, np.ones(self.n_states), 1.0), self.start)

    def episode_length(self) -> float:
        """The mean length of a sampled episode."""
        return self.from_start(self._expected_steps)

    @cached_property
    def continuing(self) -> bool:
        """Whether an episode may go on for ever."""
        return bool(np.isinf(self.episode_length()))

    @cached_property
    def carries_on(self) -> bool:
        """Whether each stretch of a continuing chain begins where the last one stopped, rather than at a start.

        It does only if every state that episodes reach can be reached from every other, or some would be left for good.
        """
        if not self.continuing:
            return False
        start, arrows = np.array([self.start]), (self.sources, self.dynamics.successors)
        there_and_back = steps_from(start, *arrows, self.n_states) + steps_from(start, *arrows[::-1], self.n_states)
        return bool(np.isfinite(there_and_back[:-1][self.reachable]).all())

    def visit_weights(self) -> Floats:
        """(n_states,): the long-run share of steps that are taken from each state, or 0 if it is not scored."""
        return self._visit_weights.copy()

    @cached_property
    def _visit_weights(self) -> Floats:
        world, sources = self.dynamics, self.sources
        inner = (world.successors < self.n_states) & self.reachable[sources]
        # A chain that never ends is given a remote chance of ending, so that the long run outweighs the start.
        weights = world.probabilities[inner] * (1 - _REMOTE * (self.episode_length() > 1 / _REMOTE))
        visits = solve(linear(world.successors[inner], sources[inner], weights, self.start_probabilities), self.start)
        visits[self.terminal] = 0
        return visits / (visits.sum() or 1)

    def value_range(self, initial: float) -> tuple[float, float]:
        """The least and greatest of the true values, the rewards and an initial value."""
        landmarks = np.concatenate([self._true_values, self.dynamics.rewards, [initial]])
        return float(landmarks.min()), float(landmarks.max())

    @cached_property
    def own_variance(self) -> Floats:
        """(n_states,): of the return, in the policy's own episodes."""
        world, truth = self.dynamics, self._true_values
        td_errors = world.rewards + self.gamma * np.append(truth, 0.0)[world.successors] - truth[self.sources]
        return self.accumulate(self.mean(td_errors**2) + self.noise_variance(), self.gamma**2)

    def divergence_bound(self, initial: Floats) -> float:
        """A run has diverged once its RMS error passes this: 10 times the problem's own scale."""
        scale = max(np.abs(self.value_range(0.0)).max(), np.abs(initial).max())
        if len(self.dynamics.noise):
            scale += 3 * np.sqrt(self.accumulate(self.noise_variance(), self.gamma**2).max())
        # Small rewards that cancel on average can still add up to large returns.
        return float(10 * max(scale, np.sqrt(self.own_variance.max())))

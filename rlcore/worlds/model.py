"""What an MDP and a chain have in common."""

from functools import cached_property
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from rlcore.arrays import Flags, Floats, Ints
from rlcore.engine.dynamics import Dynamics
from rlcore.exact.graphs import steps_from
from rlcore.worlds.tables import start_tables


class Model:
    """A model never changes, so what follows from its tables is worked out once."""

    dynamics: Dynamics
    gamma: float
    state_names: list[str]
    # (n_states,): the states that were written as looping to themselves for nothing. In `dynamics`, a move to one of
    # them is an ending. An episode that starts in one is a single step that pays nothing.
    terminal: Flags

    @property
    def n_states(self) -> int:
        return self.dynamics.n_states

    @property
    def start_probabilities(self) -> Floats:
        """(n_states,)"""
        chances = np.zeros(self.n_states)
        chances[self.dynamics.starts] = np.diff(self.dynamics.start_cumulative, prepend=0.0)
        return chances

    @cached_property
    def start(self) -> int:
        """The likeliest start."""
        return int(self.start_probabilities.argmax())

    @property
    def sources(self) -> Ints:
        """(outcomes,): the row of `dynamics` that each outcome belongs to."""
        return np.repeat(np.arange(len(self.dynamics.first) - 1), np.diff(self.dynamics.first))

    @cached_property
    def reachable(self) -> Flags:
        """(n_states,): whether an episode can take a step from each state."""
        world = self.dynamics
        steps = steps_from(world.starts, self.sources // world.n_actions, world.successors, self.n_states)
        return np.isfinite(steps[:-1])

    def starting_in(self, state: ArrayLike) -> Self:
        """The same with another start: a state, its name, or a probability for each."""
        if isinstance(state, str):
            if state not in self.state_names:
                raise ValueError(f"There is no state named {state!r}. The names are in `state_names`.")
            state = self.state_names.index(state)
        return self._with(dynamics=self.dynamics._replace(**start_tables(state, self.n_states)))

    def from_start(self, per_state: Floats) -> float:
        """The mean of an amount over the states that episodes start in."""
        starts = self.dynamics.starts
        return float(per_state[starts] @ self.start_probabilities[starts])

    def _in_order(self, name: str, per_state: ArrayLike) -> ArrayLike:
        """A pandas Series that is indexed by the states' names, put in their order. Anything else is in order."""
        if not isinstance(per_state, pd.Series):
            return per_state
        named = per_state.rename(index=str)
        if sorted(named.index) == sorted(self.state_names):
            return named.loc[self.state_names]
        if any(isinstance(key, str) and key in self.state_names for key in per_state.index):
            raise ValueError(f"The index of {name} names states, so it must name each of the {self.n_states} once")
        return per_state

    def _with(self, **changes: Any) -> Self:
        """A copy that has forgotten what was worked out."""
        other, kind = object.__new__(type(self)), type(self)
        for name, value in (vars(self) | changes).items():
            if not isinstance(getattr(kind, name, None), cached_property):
                setattr(other, name, value)
        return other

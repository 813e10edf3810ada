"""A finite Markov decision process."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from rlcore import checks
from rlcore.arrays import Flags, Floats, Ints
from rlcore.engine.dynamics import Dynamics
from rlcore.exact.planning import Plan, UnboundedError, plan
from rlcore.exact.policies import action_sets, policy_returns
from rlcore.worlds import environments, tables
from rlcore.worlds.chain import Chain
from rlcore.worlds.model import Model

_PLACEHOLDER = [(1.0, 0, 0.0, True)]  # fills the row of an action that a state lacks


class MDP(Model):
    """`transitions[state][action]` lists (probability, next_state, reward, ends), as Gymnasium's `P` does.

    A state may leave actions out, and one that only loops to itself for nothing is terminal. `start` is a state, or a
    probability for each. `reward_noise` is the standard deviation of Gaussian noise on the reward: one number, or one
    for each state and action. `gamma` is for its exact values and its chains, and for an agent with no γ of its own.
    """

    legal: Flags  # (n_states, n_actions)
    marks: tables.Marks | None = None  # if the world has a map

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
        states = [
            tables.entries(f"the list of actions of state {name}", actions, tables.MAX_ACTIONS)
            for name, actions in zip(names, listed, strict=True)
        ]
        n_actions = max(map(len, states))
        rows = [row for actions in states for row in actions + [None] * (n_actions - len(actions))]
        offered = [row is not None and not (isinstance(row, list | tuple) and not row) for row in rows]
        legal = np.array(offered, bool).reshape(len(states), n_actions)
        if not (has_action := legal.any(axis=1)).all():
            state = has_action.argmin()
            raise ValueError(
                f"There is no action in state {names[state]}. "
                f"If it is terminal, give it one that loops to itself for nothing: [[(1, {state}, 0, False)]]."
            )
        outcomes = tables.read_outcomes(
            [row if is_offered else _PLACEHOLDER for row, is_offered in zip(rows, offered, strict=True)],
            len(states),
            lambda row: f"state {names[row // n_actions]}, action {row % n_actions}",
        )
        noise = tables.checked_noise(reward_noise, legal.shape)[outcomes.rows]
        outcomes, self.terminal = tables.end_at_terminals(outcomes, noise, legal)
        self.dynamics, self.legal = tables.tabulate(outcomes, noise, n_actions, start), legal
        self.gamma, self.state_names = checks.fraction("gamma", gamma), names

    @classmethod
    def from_dynamics(
        cls, dynamics: Dynamics, gamma: float, state_names: list[str], marks: tables.Marks | None = None
    ) -> Self:
        """For builders whose tables are already checked, and whose states have every action and are not terminal."""
        world = object.__new__(cls)
        world.dynamics, world.gamma, world.state_names = dynamics, gamma, state_names
        world.legal = np.ones((dynamics.n_states, dynamics.n_actions), bool)
        world.terminal, world.marks = np.zeros(dynamics.n_states, bool), marks
        return world

    @staticmethod
    def from_gymnasium(env: Any, gamma: float = 1.0) -> "MDP":
        """From an environment that publishes its table: FrozenLake, CliffWalking or Taxi. Its step cap is left out."""
        inner = environments.unwrapped(env)
        world = MDP(inner.P, inner.initial_state_distrib, gamma)
        world.marks = environments.lake_marks(inner)
        return world

    def __repr__(self) -> str:
        return f"<MDP of {self.n_states} states and {self.n_actions} actions, gamma={self.gamma}>"

    @property
    def n_actions(self) -> int:
        return self.dynamics.n_actions

    @cached_property
    def legal_sets(self) -> Ints:
        """(n_states,) uint16: each state's actions, a bit each."""
        return action_sets(self.legal)

    def under(self, policy: ArrayLike, behaviour: ArrayLike | None = None) -> Chain:
        """The chain that a policy makes of this world. With a `behaviour`, that other policy makes the episodes.

        Each is (n_states, n_actions) probabilities, one row of them for every state, or one action a state. A list that
        could be either of the last two is a row of probabilities. What it says of a terminal state does not matter.
        """
        world, rows = self.dynamics, self.sources
        wanted = followed = self._checked_policy("policy", policy)
        if behaviour is not None:
            followed = self._checked_policy("behaviour", behaviour)
            if (uncovered := (wanted > 0) & (followed == 0)).any():
                raise ValueError(
                    f"The behaviour never takes {self._name(uncovered.argmax())}, but the policy does, "
                    "so its episodes cannot show what follows. Give that action some probability."
                )
        chances = followed[rows] * world.probabilities
        outcomes = tables.Outcomes(rows // self.n_actions, chances, world.successors, world.rewards)
        dynamics, taken = tables.tabulate(outcomes, world.noise, 1, self.start_probabilities), rows[chances > 0]
        ratios = None if behaviour is None else wanted[taken] / followed[taken]
        actions = (taken % self.n_actions).astype(np.uint8)
        return Chain.from_dynamics(dynamics, self.gamma, self.state_names, actions, ratios, self.terminal)

    def best_return(self, epsilon: float = 0.0) -> float:
        """The exact expected return from the start of the best ε-greedy policy: undiscounted, and with no step cap.

        It is +inf if a loop gains reward for ever, and −inf if every policy may lose for ever.
        """
        try:
            values = plan(self, 1.0, checks.fraction("epsilon", epsilon), self.reachable).values
        except UnboundedError:
            return np.inf
        if np.isneginf(values[self.dynamics.starts]).any():
            return -np.inf
        self._require_settled(values, self.dynamics.starts)
        return self.from_start(values)

    def optimal_q_return(self, epsilon: float) -> float:
        """The exact return of acting ε-greedily on the optimal Q, which is where Q-learning ends up."""
        epsilon = checks.fraction("epsilon", epsilon)
        try:
            return float(policy_returns(self, action_sets(plan(self, 1.0, 0.0, self.reachable).best), epsilon))
        except UnboundedError:
            return np.inf

    def optimal_q(self) -> Floats:
        """(n_states, n_actions), at the world's γ. An action that a state lacks is worth −inf."""
        return self._optimum.q.copy()

    def optimal_policy(self) -> Floats:
        """(n_states, n_actions) probabilities, shared evenly among the best actions."""
        return self._optimum.best / self._optimum.best.sum(axis=1, keepdims=True)

    @cached_property
    def _optimum(self) -> Plan:
        optimum = plan(self, self.gamma, 0.0, np.ones(self.n_states, bool))
        self._require_settled(optimum.values, np.arange(self.n_states))
        return optimum

    def _require_settled(self, values: Floats, states: Ints) -> None:
        if (unsettled := np.isnan(values[states])).any():
            raise ValueError(
                f"State {self.state_names[states[unsettled.argmax()]]} has no best return without a discount: at best "
                "it may reach an endless loop whose gains and losses cancel, so the sum never settles."
            )

    def _checked_policy(self, name: str, policy: ArrayLike) -> Floats:
        """(rows,)"""
        given, shape = checks.numbers(name, self._in_order(name, policy)), self.legal.shape
        if given.shape == shape[:1] and (given == np.floor(given)).all() and not self._fits_as_row(given):
            if (unknown := ((given < 0) | (given >= self.n_actions)) & ~self.terminal).any():
                raise ValueError(
                    f"The {name} takes action {given[unknown][0]:g} in state {self.state_names[unknown.argmax()]}, "
                    f"but actions are numbered from 0 to {self.n_actions - 1}"
                )
            given = (given[:, None] == np.arange(self.n_actions)).astype(float)
        if given.shape not in (shape, shape[1:]):
            raise ValueError(
                f"{name} must have shape {shape}, a probability for each state and action, or be one row of "
                f"{self.n_actions} probabilities, or {self.n_states} whole numbers, an action a state, "
                f"not shape {given.shape}"
            )
        evenly = self.legal / self.legal.sum(axis=1, keepdims=True)
        chances = np.where(self.terminal[:, None], evenly, given).ravel()
        if (lacking := (chances != 0) & ~self.legal.ravel()).any():
            raise ValueError(f"The {name} takes {self._name(lacking.argmax())}, which has no such action")
        states = np.arange(chances.size) // self.n_actions
        return tables.checked_probabilities(chances, states, lambda s: f"the {name} in state {self.state_names[s]}")

    def _fits_as_row(self, whole: Floats) -> bool:
        """Whether whole numbers are the probabilities of always taking one action, which every state has."""
        is_row = len(whole) == self.n_actions and whole.min() >= 0 and whole.sum() == 1
        return bool(is_row and (self.legal[:, whole.argmax()] | self.terminal).all())

    def _name(self, row: np.intp) -> str:
        return f"action {row % self.n_actions} in state {self.state_names[row // self.n_actions]}"

"""A finite Markov decision process."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from rlcore import checks
from rlcore.arrays import Flags, Floats, Ints
from rlcore.engine.dynamics import Dynamics
from rlcore.exact.graphs import steps_from
from rlcore.exact.planning import Plan, UnboundedError, plan
from rlcore.exact.policies import action_sets, policy_returns
from rlcore.worlds import tables
from rlcore.worlds.chain import Chain
from rlcore.worlds.model import Model

_PLACEHOLDER = [(1.0, 0, 0.0, True)]  # fills the row of an action that a state lacks


class MDP(Model):
    """`transitions[state][action]` lists (probability, next_state, reward, ends), as Gymnasium's `P` does.

    A state may leave actions out. `start` is a state, or a probability for each. `reward_noise` is the standard
    deviation of Gaussian noise on the reward: one number, or one for each state and action. `gamma` is for the values
    of the world's chains; an agent has its own.
    """

    legal: Flags  # (n_states, n_actions)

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
            raise ValueError(
                f"There is no action in state {names[has_action.argmin()]}. "
                "If it is terminal, give it one that ends: [[(1, 0, 0, True)]]."
            )
        outcomes = tables.read_outcomes(
            [row if is_offered else _PLACEHOLDER for row, is_offered in zip(rows, offered, strict=True)],
            len(states),
            lambda row: f"state {names[row // n_actions]}, action {row % n_actions}",
        )
        noise = tables.checked_noise(reward_noise, legal.shape)[outcomes.rows]
        self.dynamics, self.legal = tables.tabulate(outcomes, noise, n_actions, start), legal
        self.gamma, self.state_names = checks.fraction("gamma", gamma), names

    @classmethod
    def from_dynamics(cls, dynamics: Dynamics, gamma: float, state_names: list[str]) -> Self:
        """For builders whose tables are already checked, and offer every action in every state."""
        world = object.__new__(cls)
        world.dynamics, world.gamma, world.state_names = dynamics, gamma, state_names
        world.legal = np.ones((dynamics.n_states, dynamics.n_actions), bool)
        return world

    @staticmethod
    def from_gymnasium(env: Any, gamma: float = 1.0) -> "MDP":
        """From an environment that publishes its table: FrozenLake, CliffWalking or Taxi. Its step cap is left out."""
        inner = getattr(env, "unwrapped", env)
        if not (hasattr(inner, "P") and hasattr(inner, "initial_state_distrib")):
            raise ValueError(
                "env must be a Gymnasium environment with a table `P` and an `initial_state_distrib`, "
                f"such as FrozenLake, CliffWalking or Taxi, not {type(inner).__name__}"
            )
        if getattr(inner, "fickle_passenger", False):
            raise ValueError("Taxi's table leaves its fickle passenger out. Make it with fickle_passenger=False.")
        return MDP(inner.P, inner.initial_state_distrib, gamma)

    def __repr__(self) -> str:
        return f"<MDP of {self.n_states} states and {self.n_actions} actions, gamma={self.gamma}>"

    @property
    def n_actions(self) -> int:
        return self.dynamics.n_actions

    @cached_property
    def legal_sets(self) -> Ints:
        """(n_states,) uint16: each state's actions, a bit each."""
        return action_sets(self.legal)

    @cached_property
    def reachable(self) -> Flags:
        """(n_states,): whether any policy can get there from a start."""
        world = self.dynamics
        steps = steps_from(world.starts, self.sources // self.n_actions, world.successors, self.n_states)
        return np.isfinite(steps[:-1])

    def under(self, policy: ArrayLike, behaviour: ArrayLike | None = None) -> Chain:
        """The chain that a policy makes of this world. With a `behaviour`, that other policy makes the episodes.

        Each is (n_states, n_actions) probabilities, or (n_actions,) for the same in every state.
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
        return Chain.from_dynamics(dynamics, self.gamma, self.state_names, actions, ratios)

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
        chances, shape = checks.numbers(name, policy), self.legal.shape
        if chances.shape not in (shape, shape[1:]):
            raise ValueError(
                f"{name} must have shape {shape}, a probability for each state and action, not {chances.shape}"
            )
        chances = np.broadcast_to(chances, shape).ravel()
        if (lacking := (chances != 0) & ~self.legal.ravel()).any():
            raise ValueError(f"The {name} takes {self._name(lacking.argmax())}, which has no such action")
        states = np.arange(chances.size) // self.n_actions
        return tables.checked_probabilities(chances, states, lambda s: f"the {name} in state {self.state_names[s]}")

    def _name(self, row: np.intp) -> str:
        return f"action {row % self.n_actions} in state {self.state_names[row // self.n_actions]}"

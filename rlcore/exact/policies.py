"""Greedy and ε-greedy policies, and their exact returns. A greedy policy is a set of actions a state, a bit each."""

from functools import reduce
from typing import Protocol

import numpy as np
from numpy.typing import ArrayLike

from rlcore import checks
from rlcore.arrays import Flags, Floats, Ints
from rlcore.engine.dynamics import Dynamics
from rlcore.engine.evaluation import Equations
from rlcore.exact.equations import bellman, mean_rewards, solve_policies


class Decisions(Protocol):
    """What planning reads of an MDP."""

    dynamics: Dynamics
    legal: Flags

    @property
    def sources(self) -> Ints: ...

    @property
    def start_probabilities(self) -> Floats: ...


def epsilon_greedy(q: ArrayLike, epsilon: float) -> Floats:
    """Action probabilities along the last axis: ε is spread over all actions, and ties share the rest.

    An action worth −inf is one that its state lacks, and gets nothing.
    """
    given, epsilon = np.asarray(q, dtype=object), checks.fraction("epsilon", epsilon)
    legal = given != -np.inf
    values = np.where(legal, checks.numbers("q", np.where(legal, given, 0)), -np.inf)
    if values.ndim == 0 or not legal.any(axis=-1).all():
        raise ValueError("q must hold a finite value for at least one action in each state")
    greedy = values == values.max(axis=-1, keepdims=True)
    return (1 - epsilon) * greedy / greedy.sum(axis=-1, keepdims=True) + epsilon * legal / legal.sum(-1, keepdims=True)


def action_sets(flags: Flags) -> Ints:
    """From (..., n_actions) to (...)."""
    return (flags @ (1 << np.arange(flags.shape[-1]))).astype(np.uint16)


def greedy_policy(q: Floats, legal: Flags | None = None) -> Ints:
    """From (..., n_states, n_actions) to (..., n_states)."""
    actions = np.moveaxis(q if legal is None else np.where(legal, q, -np.inf), -1, 0)
    best = reduce(np.maximum, actions)
    policy = np.zeros(best.shape, np.uint16)
    for action, values in enumerate(actions):
        # Written so that a value which is not a number counts as a tie, and no set is ever empty.
        policy |= ~(values < best) * np.uint16(1 << action)
    return policy


def return_equations(world: Decisions, gamma: float) -> Equations:
    dynamics = world.dynamics
    rewards = mean_rewards(dynamics, dynamics.probabilities)
    return bellman(dynamics, dynamics.probabilities, rewards, gamma, action_sets(world.legal))


def policy_returns(world: Decisions, policies: Ints, epsilon: float = 0.0) -> Floats:
    """From (..., n_states) to (...): the expected undiscounted return from the start, −inf unless it is sure to end."""
    equations, starts = return_equations(world, 1.0), world.dynamics.starts
    sets = policies.reshape(-1, world.dynamics.n_states) & equations.legal_sets
    values = solve_policies(equations, sets, epsilon, starts, trapped=-np.inf).values
    return (values * world.start_probabilities[starts]).sum(axis=1).reshape(policies.shape[:-1])

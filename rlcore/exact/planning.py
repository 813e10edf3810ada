"""The best ε-greedy policy of any MDP, by policy iteration.

Without a discount, a policy may never end. A loop whose every step pays 0 on average is worth 0, and is planned for as
the choice to stop. A loop that gains makes the best return +inf. Any other loop is worth −inf, even one whose gains and
losses cancel, since its sum never settles.
"""

from typing import NamedTuple

import numpy as np

from rlcore.arrays import Flags, Floats, Ints
from rlcore.exact.equations import row_sums, solve_policies
from rlcore.exact.graphs import steps_from
from rlcore.exact.policies import Decisions, return_equations

_TIE = 1e-10  # relative: closer action values differ only by rounding
_STOP = -1


class Plan(NamedTuple):
    values: Floats  # (n_states,)
    q: Floats  # (n_states, n_actions); −inf for an action that the state lacks
    best: Flags  # (n_states, n_actions): the greedy actions, with all their ties


class UnboundedError(ValueError):
    """Some policy gains reward for ever."""


def plan(world: Decisions, gamma: float, epsilon: float, among: Flags) -> Plan:
    """Plan for the states `among`, which must hold all that they lead to. The others are worth −inf."""
    return _Planner(world, gamma, epsilon).plan(among)


class _Planner:
    def __init__(self, world: Decisions, gamma: float, epsilon: float) -> None:
        self.world, self.legal, self.sources = world.dynamics, world.legal, world.sources
        self.gamma, self.epsilon, self.equations = gamma, epsilon, return_equations(world, gamma)
        self.rewards = self.equations.amounts.reshape(self.legal.shape)

    def plan(self, among: Flags) -> Plan:
        everything, stopping = self.legal & among[:, None], np.full(len(among), _STOP)
        if self.gamma < 1:
            return self.improve(np.where(among, self.legal.argmax(axis=1), _STOP), everything)
        resting = self.resting(among)
        safe, steps = self.safe_actions(among, resting)
        if (among & ~safe.any(axis=1)).any() and self.rewards.max() > 0:
            self.improve(stopping, everything)  # raises if a loop with no way out gains
        # The first policy must be sure to end or stop, so it takes the action most likely to come closer to that.
        closer = steps[self.world.successors] < steps[self.sources // self.world.n_actions]
        hopeful = np.where(safe, self.expect(closer.astype(float)), -1).argmax(axis=1)
        return self.improve(np.where(safe.any(axis=1) & ~resting, hopeful, _STOP), safe)

    def expect(self, per_outcome: Floats) -> Floats:
        """(n_states, n_actions): the mean of an amount over each action's outcomes."""
        return row_sums(self.world, self.world.probabilities * per_outcome).reshape(self.legal.shape)

    def explored(self, per_action: Floats) -> Floats:
        """What choosing each action comes to, when a random one is taken instead with probability ε."""
        at_random = per_action.mean(axis=1, where=self.legal, keepdims=True)
        return (1 - self.epsilon) * per_action + self.epsilon * at_random

    def staying_in(self, states: Flags) -> Flags:
        """The actions of these states that are sure to lead to one of them, or to the end."""
        leaves = ~np.append(states, True)[self.world.successors]
        return self.legal & states[:, None] & (self.explored(self.expect(leaves.astype(float))) == 0)

    def resting(self, states: Flags) -> Flags:
        """The states from which a policy can go on at no cost or gain."""
        free = self.explored(self.rewards) == 0
        while ((kept := (free & self.staying_in(states)).any(axis=1)) != states).any():
            states = kept
        return states

    def safe_actions(self, states: Flags, resting: Flags) -> tuple[Flags, Floats]:
        """The actions after which a policy can be sure to end or stop, and each state's fewest steps to that."""
        ends = np.flatnonzero(np.append(resting, True))
        while True:
            safe = self.staying_in(states)
            usable = safe.ravel()[self.sources]
            arrows = self.world.successors[usable], self.sources[usable] // self.world.n_actions
            steps = steps_from(ends, *arrows, len(states))
            if ((kept := np.isfinite(steps[:-1])) == states).all():
                return safe, steps
            states = kept

    def improve(self, actions: Ints, allowed: Flags) -> Plan:
        """Change an action only for a strictly better one: then no loop is entered unless it gains."""
        n, live = len(actions), allowed.any(axis=1)
        wanted, tried = np.append(self.world.starts[0], np.arange(n)), set[int]()
        least_gain = _TIE / 100 * np.abs(self.rewards).max()
        while hash(actions.tobytes()) not in tried:
            tried.add(hash(actions.tobytes()))
            sets = np.where(actions == _STOP, 0, 1 << actions.clip(0))
            answers = solve_policies(self.equations, sets[None], self.epsilon, wanted, trapped=np.nan)
            base, values = answers.values[0, 0], answers.values[0, 1:]
            if not np.isfinite(values).all():
                if len(tried) > 1:
                    raise UnboundedError("This world has no best policy at γ = 1: some loop gains reward for ever")
                return Plan(np.full(n, -np.inf), np.full(allowed.shape, -np.inf), self.legal)  # too low for a float
            # Values are taken relative to the start's, which can be so large as to drown their differences.
            ahead = np.append(answers.leads[1:], -base)[self.world.successors]
            q = self.rewards + self.gamma * self.expect(ahead) - (1 - self.gamma) * base
            tie = least_gain + _TIE * np.abs(q).max(axis=1, where=allowed, initial=0)
            worth = np.where(allowed, self.explored(q), -np.inf)
            held = np.where(actions == _STOP, -base, worth[np.arange(n), actions])
            actions = np.where(worth.max(axis=1) > held + tie, worth.argmax(axis=1), actions)
        q = np.where(allowed, q, -np.inf)
        best = self.legal & (q >= (q.max(axis=1) - tie)[:, None])
        return Plan(np.where(live, values, -np.inf), q + base, best)

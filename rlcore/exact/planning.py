"""The best ε-greedy policy of any MDP, by policy iteration.

Without a discount, a policy may never end. A loop whose every step pays 0 on average is worth 0, and is planned for as
the choice to stop. A loop that gains makes the best return +inf, and one that loses is worth −inf. The sum round a loop
whose gains and losses cancel never settles, so it is no choice, and a state with no better one has no value: NaN.
"""

from typing import NamedTuple

import numpy as np

from rlcore.arrays import Flags, Floats, Ints
from rlcore.engine.evaluation import Answers
from rlcore.exact.equations import row_sums, solve_policies
from rlcore.exact.graphs import neighbours, steps_from
from rlcore.exact.policies import Decisions, return_equations

_TIE = 1e-10  # relative: closer action values differ only by rounding
_STOP = -1
_PATIENCE = 8  # rounds of improvement between tries at a short cut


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
        resting = self.resting(everything & (self.explored(self.rewards) == 0))
        safe, steps = self.safe_actions(among, resting)
        sure = safe.any(axis=1)
        # The first policy must be sure to end or stop, so it takes the action most likely to come closer to that.
        found = self.improve(np.where(sure & ~resting, self.approaching(steps, safe), _STOP), safe)
        if (among & ~sure).any() and self.rewards.max() > 0:
            # With leave to stop anywhere, a loop that gains raises, and one that cancels is as good as the best.
            relaxed = self.improve(stopping, everything)
            level = self.explored(np.where(everything, relaxed.q, 0)) - relaxed.values[:, None]
            cancelling = self.resting(everything & (level >= -_TIE * np.abs(self.rewards).max()))
            found.values[self.safe_actions(among, cancelling)[0].any(axis=1) & ~sure] = np.nan
        return found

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

    def resting(self, free: Flags) -> Flags:
        """The states from which a policy can go on by the `free` actions alone."""
        return np.asarray(self.lasting(free & self.staying_in(np.asarray(free.any(axis=1)))).any(axis=1))

    def lasting(self, actions: Flags) -> Flags:
        """These actions, less any that may lead to a state that is left with none."""
        n_actions, kept = self.world.n_actions, actions.copy()
        # Exploring takes any action, so then all of a state's actions stand or fall together.
        taken = (actions.any(axis=1, keepdims=True) & self.legal if self.epsilon else actions).ravel()[self.sources]
        rows_into = neighbours(self.world.successors[taken], self.sources[taken], len(actions) + 1)
        lost = np.flatnonzero(~actions.any(axis=1)).tolist()
        for state in lost:
            for row in rows_into(state):
                before, action = divmod(row, n_actions)
                if kept[before].any():
                    kept[before, slice(None) if self.epsilon else action] = False
                    lost += [] if kept[before].any() else [before]
        return kept

    def safe_actions(self, states: Flags, resting: Flags) -> tuple[Flags, Floats]:
        """The actions after which a policy can be sure to end or stop, and each state's fewest steps to that."""
        while True:
            safe = self.lasting(self.staying_in(states))
            steps = self.steps_to(np.append(resting, True), safe)
            if ((kept := np.isfinite(steps[:-1])) == states).all():
                return safe, steps
            states = kept

    def steps_to(self, goals: Flags, actions: Flags) -> Floats:
        """(n_states + 1,): the fewest steps, by these actions, that can lead to one of the goals."""
        usable = actions.ravel()[self.sources]
        arrows = self.world.successors[usable], self.sources[usable] // self.world.n_actions
        return steps_from(np.flatnonzero(goals), *arrows, len(actions))

    def approaching(self, steps: Floats, actions: Flags) -> Ints:
        """For each state, the one of these actions that is likeliest to leave fewer steps."""
        closer = steps[self.world.successors] < steps[self.sources // self.world.n_actions]
        return np.where(actions, self.expect(closer.astype(float)), -1).argmax(axis=1)

    def evaluate(self, actions: Ints) -> Answers:
        """The start's value, and then each state's."""
        sets = np.where(actions == _STOP, 0, 1 << actions.clip(0))
        wanted = np.append(self.world.starts[0], np.arange(len(actions)))
        return solve_policies(self.equations, sets[None], self.epsilon, wanted, trapped=np.nan)

    def improve(self, actions: Ints, allowed: Flags) -> Plan:
        """Change an action only for a strictly better one: then no loop is entered unless it gains."""
        n, live = len(actions), allowed.any(axis=1)
        tried = set[int]()
        least_gain = _TIE / 100 * np.abs(self.rewards).max()
        while hash(actions.tobytes()) not in tried:
            tried.add(hash(actions.tobytes()))
            answers = self.evaluate(actions)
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
            better = worth.max(axis=1) > held + tie
            actions = np.where(better, worth.argmax(axis=1), actions)
            if len(tried) % _PATIENCE == 0 and better.any():
                # Where moves are free, news spreads by only a state a round. So try sending all ties towards it.
                tied = allowed & (worth >= (held - tie)[:, None])
                steps = self.steps_to(np.append(better, False), tied)
                eager = np.where(np.isfinite(steps[:-1]) & ~better, self.approaching(steps, tied), actions)
                if hash(eager.tobytes()) not in tried and (self.evaluate(eager).values[0, 1:] >= values - tie).all():
                    actions = eager
        q = np.where(allowed, q, -np.inf)
        best = self.legal & (q >= (q.max(axis=1) - tie)[:, None])
        return Plan(np.where(live, values, -np.inf), q + base, best)

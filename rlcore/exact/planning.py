"""The best ε-greedy policy of any MDP, by policy iteration.

Without a discount, a policy may never end. A loop whose every step pays 0 on average is worth 0, and is planned for as
the choice to stop. A loop that gains makes the best return +inf, and one that loses is worth −inf. The sum round a loop
whose gains and losses cancel never settles, so it is no choice, and a state with no better one has no value: NaN.
"""

from typing import NamedTuple

import numpy as np

from rlcore.arrays import Flags, Floats, Ints
from rlcore.engine.evaluation import Answers, Equations
from rlcore.engine.jobs import in_blocks, pause, require_size
from rlcore.exact.equations import row_sums, solve_policies, without_rounding
from rlcore.exact.graphs import neighbours, steps_from
from rlcore.exact.policies import Decisions, return_equations

_TIE = 1e-12  # Two sums that are closer than this share of their terms' total size differ only by rounding.
_UNDERFLOW = 1e-300
_STOP = -1
_PATIENCE = 8  # rounds of improvement between tries at a short cut


class Plan(NamedTuple):
    values: Floats  # (n_states,)
    q: Floats  # (n_states, n_actions); −inf for an action that the state lacks
    best: Flags  # (n_states, n_actions): the greedy actions, with all their ties


class _Review(NamedTuple):
    """Of one policy."""

    values: Floats  # (n_states,)
    slack: Floats  # (n_states,): how far rounding may have moved each value
    q: Floats  # (n_states, n_actions)
    gains: Floats  # (n_states, n_actions): of each action over the policy's own, and exactly 0 for a tie


class UnboundedError(ValueError):
    """Some policy gains reward for ever."""


def plan(world: Decisions, gamma: float, epsilon: float, among: Flags) -> Plan:
    """Plan for the states `among`, which must hold all that they lead to. The others are worth −inf."""
    [found] = in_blocks(lambda _: _Planner(world, gamma, epsilon).plan(among), 1, work=0, numbers=0)  # so it can pause
    return found


class _Planner:
    def __init__(self, world: Decisions, gamma: float, epsilon: float) -> None:
        self.world, self.legal, self.sources = world.dynamics, world.legal, world.sources
        self.gamma, self.epsilon, self.equations = gamma, epsilon, return_equations(world, gamma)
        self.rewards = self.equations.amounts.reshape(self.legal.shape)
        self.sizes, self.work = self.expect(np.abs(self.world.rewards)), 0.0

    def count_round(self) -> None:
        """How many rounds a plan takes is not known beforehand, so its size is checked as it goes."""
        self.work += 30 * len(self.sources) + 100 * len(self.legal)
        require_size(work=self.work, numbers=4 * len(self.sources) + 12 * self.legal.size, reduce="states")
        pause()

    def plan(self, among: Flags) -> Plan:
        everything, stopping = self.legal & among[:, None], np.full(len(among), _STOP)
        if self.gamma < 1:
            return self.improve(np.where(among, self.legal.argmax(axis=1), _STOP), everything)
        free = without_rounding(self.explored(self.rewards), self.explored(np.abs(self.rewards))) == 0
        resting = self.resting(everything & free)
        safe, steps = self.safe_actions(among, resting)
        sure = safe.any(axis=1)
        # The first policy must be sure to end or stop, so it takes the action most likely to come closer to that.
        found = self.improve(np.where(sure & ~resting, self.approaching(steps, safe), _STOP), safe)
        if (among & ~sure).any() and self.rewards.max() > 0:
            # With leave to stop anywhere, a loop that gains raises, and one that cancels is as good as the best.
            cancelling = self.resting(everything & self.improve(stopping, everything).best)
            found.values[self.safe_actions(among, cancelling)[0].any(axis=1) & ~sure] = np.nan
        return found

    def expect(self, per_outcome: Floats) -> Floats:
        """(n_states, n_actions): the mean of an amount over each action's outcomes."""
        return row_sums(self.world, self.world.probabilities * per_outcome).reshape(self.legal.shape)

    def explored(self, per_action: Floats) -> Floats:
        """What choosing each action comes to, when a random one is taken instead with probability ε."""
        at_random = per_action.mean(axis=-1, where=self.legal, keepdims=True)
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
        # Waiting on the spot brings no end closer. Leaving it out lets one round find a whole row of doomed states.
        moves = self.expect((self.world.successors != self.sources // self.world.n_actions).astype(float)) > 0
        while True:
            self.count_round()
            useful = self.lasting(self.staying_in(states) & (moves | resting[:, None]))
            steps = self.steps_to(np.append(resting, True), useful)
            if ((kept := np.isfinite(steps[:-1])) == states).all():
                return self.staying_in(states), steps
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

    def evaluate(self, actions: Ints, equations: Equations) -> Answers:
        """For the start, and then each state."""
        self.count_round()
        sets = np.where(actions == _STOP, 0, 1 << actions.clip(0))
        wanted = np.append(self.world.starts[0], np.arange(len(actions)))
        return solve_policies(equations, sets[None], self.epsilon, wanted, trapped=np.nan)

    def values(self, actions: Ints) -> Floats:
        return self.evaluate(actions, self.equations).values[0, 1:]

    def review(self, actions: Ints) -> _Review | None:
        """None if the policy's values are not finite.

        Values are measured both from 0 and from the start's value, since either may be so large as to drown a
        difference. Each comparison uses the one that adds up smaller terms, and so has less rounding.
        """
        answers = self.evaluate(actions, self.equations)
        if not np.isfinite(answers.values).all():
            return None
        if self.world.rewards.min() < 0 < self.world.rewards.max():
            unsigned = self.evaluate(actions, self.equations._replace(amounts=self.sizes.ravel()))
        else:
            unsigned = Answers(*map(np.abs, answers))
        q, worths = self.look_ahead(self.rewards, answers, -1)
        sizes, own = self.look_ahead(self.sizes, unsigned, +1)[1], np.s_[:, np.arange(len(actions)), actions, None]
        gains, doubts = worths[..., :-1] - worths[own], _TIE * (sizes[..., :-1] + sizes[own]) + _UNDERFLOW
        gains = np.where(np.abs(gains) > doubts, gains, 0)
        gains = np.where(doubts[0] <= doubts[1], gains[0], gains[1])
        return _Review(answers.values[0, 1:], _TIE * unsigned.values[0, 1:] + _UNDERFLOW, q, gains)

    def look_ahead(self, rewards: Floats, answers: Answers, sign: int) -> tuple[Floats, Floats]:
        """Q, and (2, n_states, n_actions + 1): the worth of choosing each action, and last of stopping.

        The second of the two has `sign` × the start's value added.
        """
        shift, (until_start, ends_first) = sign * answers.values[0, 0], answers.excursions[:, 1:]
        ahead = np.append(answers.values[0, 1:], 0), np.append(until_start + ends_first * shift, shift)
        q, shifted = (rewards + self.gamma * self.expect(each[self.world.successors]) for each in ahead)
        worths = np.zeros((2, len(q), self.world.n_actions + 1))
        worths[..., :-1], worths[1, :, _STOP] = self.explored(np.array([q, shifted + (1 - self.gamma) * shift])), shift
        return q, worths

    def improve(self, actions: Ints, allowed: Flags) -> Plan:
        """Change an action only for a strictly better one: then no loop is entered unless it gains."""
        n, live = len(actions), allowed.any(axis=1, keepdims=True)
        tried = set[int]()
        while hash(actions.tobytes()) not in tried:
            tried.add(hash(actions.tobytes()))
            if (review := self.review(actions)) is None:
                if len(tried) > 1:
                    raise UnboundedError("This world has no best policy at γ = 1: some loop gains reward for ever")
                return Plan(np.full(n, -np.inf), np.full(allowed.shape, -np.inf), self.legal)  # too low for a float
            last, gains = review, np.where(allowed, review.gains, -np.inf)
            better = gains.max(axis=1) > 0
            actions = np.where(better, gains.argmax(axis=1), actions)
            if len(tried) % _PATIENCE == 0 and better.any():
                for ways in (gains >= 0, allowed):
                    leap, review = self.short_cut(actions, better, ways, review)
                    actions = actions if hash(leap.tobytes()) in tried else leap
        best = np.where(live, gains >= 0, self.legal)
        return Plan(np.where(live.ravel(), last.values, -np.inf), np.where(allowed, last.q, -np.inf), best)

    def short_cut(self, actions: Ints, better: Flags, ways: Flags, review: _Review) -> tuple[Ints, _Review]:
        """News of a `better` action spreads by only a state a round. So send other states to it, where that helps them.

        They go by the actions in `ways`. States that its good outcomes lead through are left as they are.
        """
        world, states = self.world, self.sources // self.world.n_actions
        outcomes = world.rewards + self.gamma * np.append(review.values, 0)[world.successors]
        good = (actions[states] == self.sources % world.n_actions) & (outcomes >= review.q.ravel()[self.sources])
        beyond = np.isfinite(steps_from(np.flatnonzero(better), states[good], world.successors[good], len(actions)))
        steps = self.steps_to(np.append(better, False), ways & ~beyond[:-1, None])
        eager = np.where(np.isfinite(steps[:-1]) & ~better, self.approaching(steps, ways), actions)
        mixed = np.where(self.values(eager) > review.values + review.slack, eager, actions)
        if (mixed != actions).any() and ((values := self.values(mixed)) >= review.values - review.slack).all():
            return mixed, review._replace(values=values)
        return actions, review

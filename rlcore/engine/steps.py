"""One episode, as a prediction rule sees it."""

from typing import NamedTuple

from rlcore.engine.lanes import Lanes, Pointer, first
from rlcore.engine.objects import with_methods

# A row of the log holds these, then each state's value, then each state's trace.
LOG_COLUMNS = ("sampled", "bootstrapped", "step_size", "drift")
SAMPLED, BOOTSTRAPPED, STEP_SIZE, DRIFT, VALUES = range(5)


@with_methods
class Steps(NamedTuple):
    """Step t, from 0 to T − 1, leaves `states[t]`, is paid `rewards[t]` and arrives in `next_states[t]`."""

    T: int
    ended: bool  # or else it was cut off
    states: Pointer
    rewards: Pointer
    next_states: Pointer
    ratios: Pointer  # only if off_policy
    off_policy: bool
    is_read: bool  # whether anyone looks at the values after this episode

    # Room for the helpers below.
    serial: int
    last_seen: Pointer  # for each state, the serial of an episode
    sums: Pointer
    products: Pointer  # all 1 to begin with

    log: Pointer
    log_row: int  # of step 0. A step whose row is negative is not logged
    log_states: int

    def step(self, t: int) -> tuple[int, float, int]:
        """Sₜ, Rₜ₊₁ and Sₜ₊₁."""
        return self.states[t], self.rewards[t], self.next_states[t]

    def is_first_visit(self, s: int) -> bool:
        """True the first time that it is asked of a state in this episode."""
        is_first = self.last_seen[s] != self.serial
        self.last_seen[s] = self.serial
        return is_first

    def returns(self, gamma: float) -> Pointer:
        """For each t, Rₜ₊₁ + γRₜ₊₂ + … to the last step."""
        total = 0.0
        for t in range(self.T - 1, -1, -1):
            total = self.rewards[t] + gamma * total
            self.sums[t] = total
        return self.sums

    def reward_sums(self, n: int, gamma: float) -> Pointer:
        """For each t, Rₜ₊₁ + γRₜ₊₂ + … + γⁿ⁻¹Rₜ₊ₙ, or fewer terms near the end.

        With the episode cut into blocks of n, those are the rest of t's own block and the start of the next.
        So a step costs the same for any n, and nothing is subtracted.
        """
        if n == 1:
            return self.rewards
        rewards, sums, reach = self.rewards, self.sums, self.T
        begin = 0
        while begin < reach:
            edge, ahead, discount = min(begin + n, reach), 0.0, 1.0
            for t in range(begin, edge):
                sums[t] = ahead
                if t + n < reach:
                    ahead, discount = ahead + discount * rewards[t + n], discount * gamma
            rest, discount = 0.0, 1.0
            for t in range(edge - 1, begin - 1, -1):
                rest, discount = rewards[t] + gamma * rest, discount * gamma
                sums[t] = rest + discount * sums[t]
            begin = edge
        return sums

    def ratio_products(self, n: int) -> Pointer:
        """For each t, ρₜρₜ₊₁ … ρₜ₊ₙ₋₁, or fewer factors near the end. In blocks too, so that nothing is divided."""
        begin = 0
        while self.off_policy and begin < self.T:
            edge, ahead, rest = min(begin + n, self.T), 1.0, 1.0
            for t in range(begin, edge):
                self.products[t] = ahead
                if t + n < self.T:
                    ahead *= self.ratios[t + n]
            for t in range(edge - 1, begin - 1, -1):
                rest *= self.ratios[t]
                self.products[t] *= rest
            begin = edge
        return self.products

    def note(self, t: int, V: Pointer, sampled: float, bootstrapped: Lanes, step_size: Lanes) -> None:
        """Keep the update of step t for a replay, if one is being made."""
        if self.log_row + t >= 0:
            at = (self.log_row + t) * (VALUES + 2 * self.log_states)
            self.log[at + SAMPLED] = sampled
            self.log[at + BOOTSTRAPPED] = first(bootstrapped)
            self.log[at + STEP_SIZE] = first(step_size)
            for s in range(self.log_states):
                self.log[at + VALUES + s] = first(V[s])

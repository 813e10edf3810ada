"""One episode, as a prediction rule sees it."""

from typing import NamedTuple

from rlcore.arrays import Floats
from rlcore.engine.lanes import Lanes, Pointer, first, pointer
from rlcore.engine.objects import with_methods
from rlcore.engine.series import Series, series, unchecked, writable_series

# A row of the log holds these, then 1 if the rule noted that step, then each state's value, then each state's trace.
LOG_COLUMNS = ("sampled", "bootstrapped", "step_size", "drift", "trace")
SAMPLED, BOOTSTRAPPED, STEP_SIZE, DRIFT, TRACE, IS_NOTED, VALUES = range(7)

MOST_SERIES = 8
_NO_ROOM = (
    f"A rule can ask an episode for at most {MOST_SERIES} arrays, such as its returns. "
    "Ask for each one once, before the loop over the steps."
)


@with_methods
class Steps(NamedTuple):
    """Step t, from 0 to T − 1, leaves `states[t]`, is paid `rewards[t]` and arrives in `next_states[t]`.

    These arrays, and those that the methods return, have an entry for each step. Reading past them is an error.
    """

    T: int
    ended: bool  # or else it was cut off
    states: Series
    rewards: Series
    next_states: Series
    ratios: Series  # π/b of each step's action: all 1 unless the episode is another policy's
    off_policy: bool
    is_read: bool  # whether anyone looks at the values after this episode
    serial: int  # different for each episode of a tape

    # Kernels cannot allocate, so the methods below work in this room.
    visited_at: Pointer
    spare: Floats
    spare_used: Pointer
    live_traces: Pointer  # how many states have one, which must be none when the rule returns

    log: Pointer
    log_row: int  # of step 0. A step whose row is negative is not logged
    log_states: int

    def step(self, t: int) -> tuple[int, float, int]:
        """Sₜ, Rₜ₊₁ and Sₜ₊₁."""
        return self.states[t], self.rewards[t], self.next_states[t]

    def first_visits(self) -> Pointer:
        """For each state that the episode visits, the step of its first visit."""
        states = unchecked(self.states)
        for t in range(self.T - 1, -1, -1):
            self.visited_at[states[t]] = t
        return self.visited_at

    def zeros(self) -> Series:
        """A new array with a 0 for each step, for the rule's own use."""
        numbers = self.take_room()
        for t in range(self.T):
            numbers[t] = 0.0
        return writable_series(numbers, self.T)

    def take_room(self) -> Pointer:
        """Room for a number a step, which nothing else will use during this episode."""
        used = self.spare_used[0]
        if used == MOST_SERIES:
            raise ValueError(_NO_ROOM)
        self.spare_used[0] = used + 1
        return pointer(self.spare, used * self.T)

    def returns(self, gamma: float) -> Series:
        """For each t, Rₜ₊₁ + γRₜ₊₂ + … to the last step."""
        rewards, sums, total = unchecked(self.rewards), self.take_room(), 0.0
        for t in range(self.T - 1, -1, -1):
            total = rewards[t] + gamma * total
            sums[t] = total
        return series(sums, self.T)

    def reward_sums(self, n: int, gamma: float) -> Series:
        """For each t, Rₜ₊₁ + γRₜ₊₂ + … + γⁿ⁻¹Rₜ₊ₙ, or fewer terms near the end.

        With the episode cut into blocks of n steps, those rewards are the rest of t's block and the start of the next.
        So a step costs the same for any n, and no precision is lost by subtracting.
        """
        if n == 1:
            return self.rewards
        if n >= self.T:
            return self.returns(gamma)
        rewards, sums, begin = unchecked(self.rewards), self.take_room(), 0
        while begin < self.T:
            edge, ahead, discount = min(begin + n, self.T), 0.0, 1.0
            for t in range(begin, edge):
                sums[t] = ahead
                if t + n < self.T:
                    ahead, discount = ahead + discount * rewards[t + n], discount * gamma
            rest, discount = 0.0, 1.0
            for t in range(edge - 1, begin - 1, -1):
                rest, discount = rewards[t] + gamma * rest, discount * gamma
                sums[t] = rest + discount * sums[t]
            begin = edge
        return series(sums, self.T)

    def ratio_products(self, n: int) -> Series:
        """For each t, ρₜρₜ₊₁ … ρₜ₊ₙ₋₁, or fewer factors near the end. It works in blocks too, as a ratio may be 0."""
        if n == 1 or not self.off_policy:
            return self.ratios
        ratios, products, begin = unchecked(self.ratios), self.take_room(), 0
        while begin < self.T:
            edge, ahead, rest = min(begin + n, self.T), 1.0, 1.0
            for t in range(begin, edge):
                products[t] = ahead
                if t + n < self.T:
                    ahead *= ratios[t + n]
            for t in range(edge - 1, begin - 1, -1):
                rest *= ratios[t]
                products[t] *= rest
            begin = edge
        return series(products, self.T)

    def is_logged(self, t: int) -> bool:
        return self.log_row + t >= 0

    def log_at(self, t: int) -> int:
        """Where step t's row of the log begins."""
        return (self.log_row + t) * (VALUES + 2 * self.log_states)

    def note(self, t: int, V: Pointer, sampled: float, bootstrapped: Lanes, step_size: Lanes) -> None:
        """Keep the update of step t for a replay, if one is being made. Its target is sampled + bootstrapped."""
        if self.is_logged(t):
            at = self.log_at(t)
            self.log[at + SAMPLED] = sampled
            self.log[at + BOOTSTRAPPED] = first(bootstrapped)
            self.log[at + STEP_SIZE] = first(step_size)
            self.log[at + TRACE] = self.log[at + IS_NOTED] = 1.0
            for s in range(self.log_states):
                self.log[at + VALUES + s] = first(V[s])

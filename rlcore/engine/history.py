"""An episode's steps, kept for the agents that learn from them later."""

from typing import NamedTuple

import numpy as np

from rlcore.arrays import Floats, Ints
from rlcore.engine.action_values import Readable
from rlcore.engine.experience import Experience
from rlcore.engine.lanes import Pointer, pointer
from rlcore.engine.objects import with_methods


@with_methods
class History(NamedTuple):
    """Step t takes action A[t] in state S[t], and is paid R[t + 1]."""

    S: Ints  # uint32
    A: Ints  # uint8
    R: Floats
    G: Floats
    last_seen: Ints  # (states, actions): the serial of an episode
    serial: Ints  # (1,): this episode's

    def steps(self) -> tuple[Pointer, Pointer, Pointer]:
        """S, A and R."""
        return pointer(self.S, 0), pointer(self.A, 0), pointer(self.R, 0)

    def generate(self, episode: Experience, Q: Readable, exploring_start: bool) -> tuple[Pointer, Pointer, int]:
        """Play a whole episode ε-greedily. Returns S, A and its length."""
        S, A, R = self.steps()
        T, s = 0, episode.start_anywhere() if exploring_start else episode.start()
        while episode.goes_on(s):
            a = episode.choose_any(Q, s) if exploring_start and T == 0 else episode.choose(Q, s)
            S[T], A[T] = s, a
            R[T + 1], s = episode.take(s, a)
            T += 1
        self.serial[0] += 1
        return S, A, T

    def returns(self, T: int, gamma: float) -> Pointer:
        """For each t, Rₜ₊₁ + γRₜ₊₂ + … to the last step."""
        G, R, total = pointer(self.G, 0), pointer(self.R, 0), 0.0
        for t in range(T - 1, -1, -1):
            G[t] = total = R[t + 1] + gamma * total
        return G

    def is_first_visit(self, s: int, a: int) -> bool:
        """True the first time that it is asked of a pair in this episode."""
        if self.last_seen[s, a] == self.serial[0]:
            return False
        self.last_seen[s, a] = self.serial[0]
        return True


def new_history(steps: int, pairs: tuple[int, ...]) -> History:
    """For episodes of up to `steps`."""
    visits = np.empty(steps, np.uint32), np.empty(steps, np.uint8)
    return History(*visits, np.empty(steps + 1), np.empty(steps), np.zeros(pairs, np.int64), np.zeros(1, np.int64))

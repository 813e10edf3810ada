"""Which states lead to which."""

import math
from collections.abc import Callable

import numpy as np

from rlcore.arrays import Flags, Floats, Ints


def neighbours(tails: Ints, heads: Ints, size: int) -> Callable[[int], list[int]]:
    """A look-up of the heads of the arrows from each tail below `size`, once each."""
    span = int(heads.max(initial=0)) + 1
    arrows = np.sort(tails.astype(np.int64) * span + heads)
    arrows = arrows[np.diff(arrows, prepend=-1) > 0]
    first, onward = np.searchsorted(arrows, np.arange(size + 1) * span).tolist(), arrows % span
    return lambda tail: onward[first[tail] : first[tail + 1]].tolist()


def steps_from(roots: Ints, tails: Ints, heads: Ints, n_states: int) -> Floats:
    """(n_states + 1,): the fewest arrows, each from a tail to its head, from any root to each state or the terminal.

    It is infinite where there is no way.
    """
    size = n_states + 1
    onward = neighbours(tails, heads, size)
    steps, frontier = [math.inf] * size, roots.tolist()
    for root in frontier:
        steps[root] = 0
    for state in frontier:
        if len(frontier) == size:
            break
        for head in onward(state):
            if steps[head] == math.inf:
                steps[head] = steps[state] + 1
                frontier.append(head)
    return np.array(steps, float)


def trapping_state(endless: Flags, tails: Ints, heads: Ints) -> int:
    """One of the `endless` states, which lead only to each other, that can be reached again from wherever it leads."""
    before, left, trap = neighbours(heads, tails, len(endless)), endless.tolist(), 0
    # Cross out a state and all that lead to it. The last one to be picked leads to none that was crossed out earlier.
    for candidate in range(len(left)):
        if left[candidate]:
            trap, frontier, left[candidate] = candidate, [candidate], False
            for state in frontier:
                for tail in before(state):
                    if left[tail]:
                        left[tail] = False
                        frontier.append(tail)
    return trap

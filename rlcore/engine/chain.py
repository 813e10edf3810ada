"""Solving a Markov reward chain whose states link only to near neighbours, or back to the start."""

from typing import NamedTuple

import numpy as np

from rlcore.arrays import Flags, Floats
from rlcore.engine.compiler import inline

REWARD, EXIT, RESTART = range(3)


class Chain(NamedTuple):
    """Weights are probabilities or counts: a row needs no normalising."""

    links: Floats  # (n, 2 * reach + 1): [i, reach + j - i] is the weight of moving from i to j
    sides: Floats  # (n, 3): weighted reward, weight of ending, weight of jumping to the start
    active: Flags  # (n,): the other rows are ignored


def new_chain(n: int, reach: int) -> Chain:
    return Chain(np.empty((n, 2 * reach + 1)), np.empty((n, 3)), np.empty(n, bool))


@inline
def solve(chain: Chain) -> bool:
    """Turn each row of `sides` into what follows from that state up to an exit or a restart.

    Returns False if some state leads to neither. Pivots are sums, never differences (the
    Grassmann-Taksar-Heyman form of Gaussian elimination), so a very rare exit stays accurate.
    """
    links, sides, active = chain
    n, reach = len(links), links.shape[1] // 2
    for k in range(n):
        if not active[k]:
            continue
        ahead = min(reach, n - 1 - k)
        pivot = sides[k, EXIT] + sides[k, RESTART]
        for j in range(1, ahead + 1):
            pivot += links[k, reach + j]
        if pivot == 0:
            return False
        links[k, reach] = 1 / pivot
        for i in range(1, ahead + 1):
            if active[k + i] and links[k + i, reach - i] > 0:
                through = links[k + i, reach - i] / pivot
                for j in range(1, ahead + 1):
                    links[k + i, reach - i + j] += through * links[k, reach + j]
                for side in range(3):
                    sides[k + i, side] += through * sides[k, side]
    for k in range(n - 1, -1, -1):
        if active[k]:
            for j in range(1, min(reach, n - 1 - k) + 1):
                if links[k, reach + j] > 0:
                    for side in range(3):
                        sides[k, side] += links[k, reach + j] * sides[k + j, side]
            for side in range(3):
                sides[k, side] *= links[k, reach]
    return True

"""The exact return of ε-greedy policies on a grid."""

import math

from rlcore.arrays import Floats, Ints
from rlcore.engine.acting import Model
from rlcore.engine.chain import EXIT, RESTART, REWARD, Chain, solve
from rlcore.engine.compiler import kernel


@kernel
def evaluate(
    model: Model, policies: Ints, epsilon: float, everywhere: bool, chain: Chain, queue: Ints, returns: Floats
) -> None:
    """Each policy's expected return from the start, or −inf unless it is certain to arrive.

    `policies` is (count, cells): each cell's set of greedy actions. Only the cells that a policy can
    reach are solved, or with `everywhere` all that any policy can. `chain` keeps the last solution.
    """
    links, sides, active = chain
    terminal, reach = len(links), links.shape[1] // 2
    for index in range(len(policies)):
        for cell in range(terminal):
            active[cell] = cell == model.start
        queue[0], head, tail = model.start, 0, 1
        while head < tail:
            cell, head = queue[head], head + 1
            for j in range(2 * reach + 1):
                links[cell, j] = 0.0
            sides[cell, REWARD] = sides[cell, EXIT] = sides[cell, RESTART] = 0.0
            greedy = int(policies[index, cell])
            ties = (greedy & 1) + (greedy >> 1 & 1) + (greedy >> 2 & 1) + (greedy >> 3)
            for move in range(4):
                sideways = (greedy >> (move + 1) % 4 & 1) + (greedy >> (move + 3) % 4 & 1)
                aimed = (1 - model.slip) * (greedy >> move & 1) + model.slip / 2 * sideways
                p = (1 - epsilon) * aimed / ties + epsilon / 4
                if p == 0 and not everywhere:
                    continue
                successor = int(model.successors[4 * cell + move])
                sides[cell, REWARD] += p * model.rewards[4 * cell + move]
                if successor == terminal:
                    sides[cell, EXIT] += p
                elif successor == model.start:
                    sides[cell, RESTART] += p
                else:
                    links[cell, reach + successor - cell] += p
                    if not active[successor]:
                        active[successor], queue[tail], tail = True, successor, tail + 1
        arrives = solve(chain) and sides[model.start, EXIT] > 0
        returns[index] = sides[model.start, REWARD] / sides[model.start, EXIT] if arrives else -math.inf

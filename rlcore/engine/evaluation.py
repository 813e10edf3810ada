"""The exact values of policies, on any world."""

from typing import NamedTuple

from rlcore.arrays import Floats, Ints
from rlcore.engine.compiler import inline, kernel
from rlcore.engine.elimination import EXIT, REWARD, Solver, eliminate, link, substitute, value


class Equations(NamedTuple):
    """For each row, V = amount + Σ weight · V(successor). Rows are laid out as in `Dynamics`."""

    first: Ints  # (rows + 1,) uint32
    successors: Ints  # (links,) uint32; the terminal state is passed over
    weights: Floats  # (links,)
    amounts: Floats  # (rows,)
    exits: Floats  # (rows,): what the weights lack of 1
    legal_sets: Ints  # (n_states,) uint16


class Answers(NamedTuple):
    values: Floats  # (policies, wanted)
    # (2, wanted), for the last policy: the reward until it ends or reaches the first wanted state, and the chance
    # that it ends before that.
    excursions: Floats


@inline
def _size(actions: int) -> int:
    size = 0
    while actions:
        size, actions = size + 1, actions & (actions - 1)
    return size


@kernel
def evaluate(
    equations: Equations,
    policies: Ints,
    epsilon: float,
    trapped: float,
    wanted: Ints,
    solver: Solver,
    queue: Ints,
    found: Ints,
    answers: Answers,
) -> bool:
    """Solve for the wanted states under each ε-greedy policy. Returns False if the solver runs out of room.

    `policies` is (count, n_states): each state's set of greedy actions, a bit each. A state with none is worth 0.
    `found` must hold −1 for each state, and has a last entry for the terminal state, which must not.
    """
    first, successors, weights, amounts, exits, legal_sets = equations
    terminal = len(legal_sets)
    n_actions = len(amounts) // terminal
    for index in range(len(policies)):
        policy = policies[index]
        # Only the states that the policy can reach matter. Searching breadth first puts neighbours close together.
        count = head = 0
        for root in wanted:
            if found[root] < 0:
                found[root], queue[count], count = count, root, count + 1
            while head < count:
                state, head = queue[head], head + 1
                taken = legal_sets[state] if epsilon > 0 and policy[state] else policy[state]
                for action in range(n_actions):
                    if taken >> action & 1:
                        for k in range(first[state * n_actions + action], first[state * n_actions + action + 1]):
                            if weights[k] != 0 and found[successors[k]] < 0:
                                found[successors[k]], queue[count], count = count, successors[k], count + 1

        hub = count - 1  # the farthest states are eliminated first, and the first wanted state last
        for place in range(count):
            state = queue[hub - place]
            greedy, legal = int(policy[state]), int(legal_sets[state])
            amount, exit = 0.0, 0.0 if greedy else 1.0
            if greedy:
                exploiting, exploring = (1 - epsilon) / _size(greedy), epsilon / _size(legal) if epsilon else 0.0
                for action in range(n_actions):
                    chance = exploiting * (greedy >> action & 1) + exploring * (legal >> action & 1)
                    if chance > 0:
                        row = state * n_actions + action
                        amount, exit = amount + chance * amounts[row], exit + chance * exits[row]
                        for k in range(first[row], first[row + 1]):
                            if weights[k] != 0 and successors[k] != terminal:
                                link(solver, hub - found[successors[k]], chance * weights[k], hub)
            if not eliminate(solver, place, amount, exit, trapped):
                return False
        substitute(solver, count, hub, trapped)

        for k in range(len(wanted)):
            place = hub - found[wanted[k]]
            answers.values[index, k] = value(solver, place)
            answers.excursions[0, k], answers.excursions[1, k] = solver.sides[place, REWARD], solver.sides[place, EXIT]
        for k in range(count):
            found[queue[k]] = -1
    return True

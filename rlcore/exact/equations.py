"""Bellman equations: setting them up, and the one way of solving them."""

import inspect

import numpy as np

from rlcore.arrays import Floats, Ints
from rlcore.engine.dynamics import Dynamics
from rlcore.engine.elimination import ALWAYS_SOLVED, new_solver
from rlcore.engine.evaluation import Answers, Equations, evaluate
from rlcore.engine.jobs import TooLargeError

_ROUNDING = 1e-14
_NOT_WORTH_COMPILING = 64  # links: plain Python takes a millisecond, and spares a new server's first page over a second


def row_sums(world: Dynamics, per_outcome: Floats) -> Floats:
    return np.add.reduceat(per_outcome, world.first[:-1])


def mean_rewards(world: Dynamics, probabilities: Floats) -> Floats:
    """(rows,). That of a fair bet is exactly 0, though 0.6 × −2 + 0.4 × 3 is not in floating point."""
    terms = probabilities * world.rewards
    return without_rounding(row_sums(world, terms), row_sums(world, np.abs(terms)))


def without_rounding(sums: Floats, sizes: Floats) -> Floats:
    """With 0 for each sum that is only rounding, given the total size of its terms."""
    return np.where(np.abs(sums) <= _ROUNDING * sizes, 0.0, sums)


def bellman(
    world: Dynamics, probabilities: Floats, amounts: Floats, discount: float, legal_sets: Ints | None = None
) -> Equations:
    """V = amount + discount · Σ probability · V(successor), for probabilities that sum to 1 in each row."""
    exits = 1 - discount + discount * row_sums(world, probabilities * (world.successors == world.n_states))
    legal_sets = np.ones(world.n_states, np.uint16) if legal_sets is None else legal_sets
    return Equations(world.first, world.successors, discount * probabilities, amounts, exits, legal_sets)


def linear(sources: Ints, targets: Ints, weights: Floats, amounts: Floats) -> Equations:
    """V(source) = amount + Σ weight · V(target), for any weights that are not negative."""
    n, order = len(amounts), np.argsort(sources, kind="stable")
    first = np.searchsorted(sources[order], np.arange(n + 1)).astype(np.uint32)
    exits = 1.0 - np.bincount(sources, weights * (targets < n), n)
    return Equations(first, targets[order].astype(np.uint32), weights[order], amounts, exits, np.ones(n, np.uint16))


def solve_policies(equations: Equations, policies: Ints, epsilon: float, wanted: Ints, trapped: float) -> Answers:
    """The wanted states' values under each policy. Where the sum never settles, the value is `trapped`."""
    n = len(equations.legal_sets)
    answers = Answers(np.empty((len(policies), len(wanted))), np.empty((2, len(wanted))))
    queue, found = np.empty(n, np.int64), np.full(n + 1, -1)
    found[n] = 0
    policies, wanted = np.ascontiguousarray(policies, np.uint16), wanted.astype(np.int64)
    is_tiny = len(policies) * len(equations.weights) <= _NOT_WORTH_COMPILING
    run = inspect.unwrap(evaluate) if is_tiny else evaluate
    with np.errstate(all="ignore"):  # infinite values are answers too
        solved = run(equations, policies, float(epsilon), trapped, wanted, new_solver(n), queue, found, answers)
    if not solved:
        raise TooLargeError(
            f"This world's {n:,} states are too many to solve exactly. The limit is {ALWAYS_SOLVED:,}, "
            "unless each state leads only to near neighbours."
        )
    return answers


def solve(equations: Equations, hub: int, trapped: float = np.inf) -> Floats:
    """(n_states,), where there is no choice of action. It is quickest if `hub` is the state that most jumps lead to."""
    wanted = np.append(hub, np.arange(len(equations.legal_sets)))
    return solve_policies(equations, equations.legal_sets[None], 0.0, wanted, trapped).values[0, 1:]

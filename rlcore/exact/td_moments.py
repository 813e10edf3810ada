"""The exact bias and variance of TD(0)'s values after every episode.

With x = [V − centre, 1] for any fixed centre, each step multiplies x by a matrix, and so does an episode. The variance
that an episode adds is the sum of its steps' surprises: how far each one, by where it leads and what it pays, moves the
x that is expected at the episode's end. A symmetric matrix, such as E[x xᵀ], is held as its upper triangle.
"""

from typing import NamedTuple

import numpy as np

from rlcore.arrays import Floats
from rlcore.engine.jobs import require_size
from rlcore.exact.paths import Arrow, elimination_plan, sum_over_paths
from rlcore.worlds.chain import Chain

_FAR = 100  # values this far from the centre put rounding errors of about 10⁻¹² into a variance


class _Step(NamedTuple):
    chance: float
    matrix: Floats  # what it multiplies x by, on average
    jolt: Floats  # the standard deviation that its reward adds to x


def td_moments(chain: Chain, alpha: float, episodes: int, gap: Floats) -> tuple[Floats, Floats]:
    """Each is (episodes + 1, n_states), from values that start `gap` above the truth."""
    require_size(work=episodes * (2000 + chain.n_states**4 / 50), reduce="episodes or states")
    truth = chain.true_values()
    bias, variance = _about(truth, chain, alpha, episodes, gap)
    if np.abs(gap).max() > _FAR:  # so values that are still near their first guess are centred on that
        moved, early_variance = _about(truth + gap, chain, alpha, episodes, 0 * gap)
        variance = np.where(np.abs(moved) < np.abs(bias), early_variance, variance)
    return bias, variance


def _about(centre: Floats, chain: Chain, alpha: float, episodes: int, gap: Floats) -> tuple[Floats, Floats]:
    """The mean and variance of V − centre, which starts at `gap`."""
    n = chain.n_states
    i, j = np.triu_indices(n + 1)
    steps = _steps(chain, alpha, centre)
    onward = _mean_matrices(steps, n)
    surprises = _surprises(steps, onward)
    carried = _squared(onward[-1:]) + surprises
    means, variances, diagonal = *np.empty((2, episodes + 1, n + 1)), np.flatnonzero(i == j)
    mean, covariance = np.append(gap, 1.0), np.zeros(len(i))
    for done in range(episodes + 1):
        means[done], variances[done] = mean, covariance[diagonal]
        mean, covariance = onward[-1] @ mean, carried @ covariance + surprises @ (mean[i] * mean[j])
    return means[:, :n], variances[:, :n]


def _steps(chain: Chain, alpha: float, centre: Floats) -> dict[Arrow, _Step]:
    """For each move that can happen. State n is the end, and every episode begins with a move from n + 1 to a start."""
    n, world, sources = chain.n_states, chain.dynamics, chain.sources
    td_errors = world.rewards + (chain.gamma * np.append(centre, 0.0)[world.successors] - centre[sources])
    noise, one = world.noise if len(world.noise) else np.zeros(len(sources)), np.eye(n + 1)
    steps = {(n + 1, s): _Step(chain.start_probabilities[s], one, 0 * one[s]) for s in world.starts.tolist()}
    for s, successor in set(zip(sources.tolist(), world.successors.tolist(), strict=True)):
        if chain.reachable[s]:
            these = (sources == s) & (world.successors == successor)
            chances = world.probabilities[these]
            td_error = chances @ td_errors[these] / chances.sum()
            spread = chances @ ((td_errors[these] - td_error) ** 2 + noise[these] ** 2) / chances.sum()
            matrix = one.copy()
            matrix[s] += alpha * (td_error * one[n] + chain.gamma * (successor < n) * one[successor] - one[s])
            steps[s, successor] = _Step(chances.sum(), matrix, alpha * spread**0.5 * one[s])
    return steps


def _mean_matrices(steps: dict[Arrow, _Step], n: int) -> Floats:
    """(n + 2, n + 1, n + 1): from each state, the mean of what the rest of the episode multiplies x by."""
    moves, at_end = np.zeros((n + 2, n + 1, n + 2, n + 1)), np.zeros((n + 2, n + 1, n + 1))
    for (s, successor), step in steps.items():
        moves[s, :, successor] = step.chance * step.matrix.T
    at_end[n], size = np.eye(n + 1), (n + 2) * (n + 1)
    solved = np.linalg.solve(np.eye(size) - moves.reshape(size, size), at_end.reshape(size, n + 1))
    return solved.reshape(at_end.shape).transpose(0, 2, 1)


def _surprises(steps: dict[Arrow, _Step], onward: Floats) -> Floats:
    """The map from E[x xᵀ] before an episode to the covariance that the episode adds."""
    n = len(onward) - 2
    size, origin = (n + 1) * (n + 2) // 2, n + 1

    def effects(step: _Step, after: Floats, less: Floats | float = 0.0) -> Floats:
        """Two matrices whose squares add up to the step's: one for where it leads, and one for what it pays."""
        pays = np.outer(after @ step.jolt, onward[n, n])
        return np.sqrt(step.chance) * np.array([after @ step.matrix - less, pays])

    def squared_arrow(s: int, head: int) -> Floats:
        if head != n:
            return _squared(effects(steps[s, head], onward[n]))
        own = [effects(step, onward[successor], onward[s]) for (tail, successor), step in steps.items() if tail == s]
        return _squared(np.concatenate(own))

    # A path carries E[x xᵀ] to some state, and a last arrow to n takes the surprise of the step from there.
    arrows = {*steps} | {(s, n) for s, _ in steps}
    plan = elimination_plan(arrows, range(n))
    require_size(work=plan.products * size**3 / 50, numbers=plan.held * size**2, reduce="states or transitions")
    return sum_over_paths(plan, arrows, squared_arrow)[origin, n]


def _squared(matrices: Floats) -> Floats:
    """The map from a symmetric X to the sum of A X Aᵀ over these matrices A."""
    i, j = np.triu_indices(matrices.shape[1])
    products = matrices[:, i].transpose(1, 2, 0) @ matrices[:, j].transpose(1, 0, 2)
    return products[:, i, j] + (i != j) * products[:, j, i]

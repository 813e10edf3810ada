"""The mean and variance of estimates after every episode, with no sampling."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from rlcore import checks
from rlcore.arrays import Floats
from rlcore.engine.jobs import MAX_EPISODES, require_size
from rlcore.experiments.targets import target_moments
from rlcore.frames import tidy
from rlcore.methods.prediction import LambdaReturn, Method, MonteCarlo, NStepTD, TDLambda, checked_method
from rlcore.stats import Moments
from rlcore.worlds.walk import RandomWalk

MAX_EXACT_TD_STATES = 25


@dataclass(frozen=True, eq=False)
class ExactMoments(Moments):
    """`mean` and `variance` are (episodes + 1, n_states)."""

    def to_frame(self) -> pd.DataFrame:
        return tidy(("episode", "state"), true_value=self.truth, mean=self.mean, variance=self.variance)


def why_not_exact(walk: RandomWalk, method: Method) -> str | None:
    """None if `exact_moments` can answer."""
    if walk.continuing:
        return "exact moments need a walk that ends, not a continuing one"
    match method:
        case MonteCarlo(visits="first"):
            return None
        case NStepTD(n=1) | TDLambda(lam=0) | LambdaReturn(lam=0):
            if walk.n_states <= MAX_EXACT_TD_STATES:
                return None
            return f"exact moments of TD(0) need n_states from 1 to {MAX_EXACT_TD_STATES}, not {walk.n_states}"
    return f"exact moments are known only for first-visit Monte Carlo and TD(0), not for {method!r}"


def exact_moments(walk: RandomWalk, method: Method, episodes: int = 10, initial: ArrayLike = 0.5) -> ExactMoments:
    """For first-visit Monte Carlo and for TD(0), on a walk that ends."""
    if reason := why_not_exact(checks.instance("walk", walk, RandomWalk, "a RandomWalk"), checked_method(method)):
        raise ValueError(f"{reason}; simulate with predict or compare")
    episodes, truth = checks.whole("episodes", episodes, 0, MAX_EPISODES), walk.true_values()
    gap = checks.per_state("initial", initial, walk.n_states) - truth
    require_size(numbers=4 * episodes * walk.n_states, reduce="episodes or states")
    if isinstance(method, MonteCarlo):
        bias, mse = _monte_carlo(walk, method, episodes, gap)
    else:
        assert isinstance(method, NStepTD | TDLambda | LambdaReturn)
        require_size(work=episodes * walk.n_states**4 / 50, reduce="episodes or states")
        bias, mse = _td(walk, method.alpha, episodes, gap)
    return ExactMoments(truth + bias, np.maximum(mse - bias**2, 0), truth)


def _monte_carlo(walk: RandomWalk, method: MonteCarlo, episodes: int, gap: Floats) -> tuple[Floats, Floats]:
    """An episode visits a state with probability p, and the return that follows is independent of that."""
    visits = walk.accumulate(np.eye(walk.n_states), 1.0)
    p = np.clip(visits[walk.start] / visits.diagonal(), 0, 1)
    spread = target_moments(walk, method, 0.0).variance
    k = np.arange(episodes + 1)[:, None]
    if (alpha := method.alpha) is not None:
        kept = (1 - p * alpha * (2 - alpha)) ** k
        return gap * (1 - p * alpha) ** k, kept * gap**2 + (1 - kept) * spread * alpha / (2 - alpha)
    unvisited, mean_reciprocal = (1 - p) ** k, np.zeros((episodes + 1, walk.n_states))
    for done in range(1, episodes + 1):  # E[1/N, or 0 if N = 0] for a binomial number of visits N
        mean_reciprocal[done] = (1 - p) * mean_reciprocal[done - 1] + (1 - unvisited[done]) / done
    return gap * unvisited, unvisited * gap**2 + spread * mean_reciprocal


def _td(walk: RandomWalk, alpha: float, episodes: int, gap: Floats) -> tuple[Floats, Floats]:
    """A step maps x = [V − truth, 1] linearly, so an episode maps the upper triangle of E[x xᵀ] linearly."""
    n = walk.n_states
    i, j = np.triu_indices(n + 1)
    episode_map, x = _episode_map(walk, alpha), np.append(gap, 1.0)
    moments, wanted = x[i] * x[j], np.array([np.flatnonzero(j == n)[:n], np.flatnonzero(i == j)[:n]])
    history = np.empty((2, episodes + 1, n))
    for done in range(episodes + 1):
        history[:, done] = moments[wanted]
        moments = episode_map @ moments
    return history[0], history[1]


def _episode_map(walk: RandomWalk, alpha: float) -> Floats:
    """Sum the step maps over all paths, by eliminating the states from each end towards the start."""
    n, truth = walk.n_states, np.append(walk.true_values(), 0.0)
    successors, rewards, probabilities = walk.moves()
    i, j = np.triu_indices(n + 1)
    identity = np.eye(len(i))

    def step(s: int, side: int) -> Floats:
        successor, a = successors[s, side], np.eye(n + 1)
        a[s, s] -= alpha
        a[s, n] = alpha * (rewards[s, side] + walk.gamma * truth[successor] - truth[s])
        if successor < n:
            a[s, successor] += alpha * walk.gamma
        moved, squared = np.flatnonzero((i == s) | (j == s)), identity.copy()
        left, right = a[i[moved]], a[j[moved]]
        squared[moved] = left[:, i] * right[:, j] + (i != j) * left[:, j] * right[:, i]
        squared[(i == s) & (j == s), -1] += (alpha * walk.reward_noise) ** 2
        return probabilities[s, side] * squared

    leaves, loops = np.zeros_like(identity), np.zeros_like(identity)
    for side, states in enumerate((range(walk.start), range(n - 1, walk.start, -1))):
        # From arriving one state further out: the map up to the exit, and the map up to coming back.
        out, back = identity, np.zeros_like(identity)
        for s in states:
            outward = step(s, side)
            stay = np.linalg.inv(identity - back @ outward)
            out, back = out @ outward @ stay, step(s, 1 - side) @ stay
        outward = step(walk.start, side)
        leaves, loops = leaves + out @ outward, loops + back @ outward
    return leaves @ np.linalg.inv(identity - loops)

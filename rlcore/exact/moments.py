"""The mean and variance of estimates after every episode, with no sampling."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from rlcore import checks
from rlcore.arrays import Floats
from rlcore.engine.jobs import MAX_EPISODES, require_size
from rlcore.exact.paths import elimination_plan, sum_over_paths
from rlcore.exact.variance import return_variance
from rlcore.frames import names, tidy
from rlcore.methods.lambda_return import LambdaReturn
from rlcore.methods.method import Method, checked_method
from rlcore.methods.monte_carlo import MonteCarlo
from rlcore.methods.n_step_td import NStepTD
from rlcore.methods.td_lambda import TDLambda
from rlcore.stats import Moments
from rlcore.worlds.chain import Chain
from rlcore.worlds.models import ChainLike, as_chain

MAX_EXACT_TD_STATES = 25


@dataclass(frozen=True, eq=False)
class ExactMoments(Moments):
    """`mean` and `variance` are (episodes + 1, n_states)."""

    state_names: list[str]

    def to_frame(self) -> pd.DataFrame:
        moments = {"true_value": self.truth, "mean": self.mean, "variance": self.variance}
        return tidy(("episode",), state=names(self.state_names), **moments)


def why_not_exact(walk: ChainLike, method: Method) -> str | None:
    """None if `exact_moments` can answer."""
    chain = as_chain(walk)
    if np.isinf(chain.expected_steps()).any():
        return "exact moments need a walk that ends, not a continuing one"
    if chain.labels is not None or chain.ratios is not None:
        return "exact moments need states that can be told apart, and the policy's own episodes"
    match method:
        case MonteCarlo(visits="first"):
            return None
        case NStepTD(n=1) | TDLambda(lam=0) | LambdaReturn(lam=0):
            if chain.n_states <= MAX_EXACT_TD_STATES:
                return None
            return f"exact moments of TD(0) need n_states from 1 to {MAX_EXACT_TD_STATES}, not {chain.n_states}"
    return f"exact moments are known only for first-visit Monte Carlo and TD(0), not for {method!r}"


def exact_moments(walk: ChainLike, method: Method, episodes: int = 10, initial: ArrayLike = 0.5) -> ExactMoments:
    """For first-visit Monte Carlo and for TD(0), on a chain that ends."""
    chain = as_chain(walk)
    if reason := why_not_exact(chain, checked_method(method)):
        raise ValueError(f"{reason}; simulate with predict or compare")
    episodes, truth = checks.whole("episodes", episodes, 0, MAX_EPISODES), chain.true_values()
    gap = chain.first_values(initial) - truth
    require_size(numbers=4 * episodes * chain.n_states, reduce="episodes or states")
    if isinstance(method, MonteCarlo):
        bias, mse = _monte_carlo(chain, method, episodes, gap)
    else:
        assert isinstance(method, NStepTD | TDLambda | LambdaReturn)
        require_size(work=episodes * chain.n_states**4 / 50, reduce="episodes or states")
        bias, mse = _td(chain, method.alpha, episodes, gap)
    return ExactMoments(truth + bias, np.maximum(mse - bias**2, 0), truth, list(chain.state_names))


def _monte_carlo(chain: Chain, method: MonteCarlo, episodes: int, gap: Floats) -> tuple[Floats, Floats]:
    """An episode visits a state with probability p, and the return that follows is independent of that."""
    require_size(work=chain.n_states**3 / 50, numbers=4 * chain.n_states**2, reduce="states")
    visits = np.linalg.inv(np.eye(chain.n_states) - chain.transition_matrix())
    p = np.clip(chain.start_probabilities @ visits / visits.diagonal(), 0, 1)
    spread = return_variance(chain)
    k = np.arange(episodes + 1)[:, None]
    if (alpha := method.alpha) is not None:
        kept = (1 - p * alpha * (2 - alpha)) ** k
        return gap * (1 - p * alpha) ** k, kept * gap**2 + (1 - kept) * spread * alpha / (2 - alpha)
    unvisited, mean_reciprocal = (1 - p) ** k, np.zeros((episodes + 1, chain.n_states))
    for done in range(1, episodes + 1):  # E[1/N, or 0 if N = 0] for a binomial number of visits N
        mean_reciprocal[done] = (1 - p) * mean_reciprocal[done - 1] + (1 - unvisited[done]) / done
    return gap * unvisited, unvisited * gap**2 + spread * mean_reciprocal


def _td(chain: Chain, alpha: float, episodes: int, gap: Floats) -> tuple[Floats, Floats]:
    """A step maps x = [V − truth, 1] linearly, so an episode maps the upper triangle of E[x xᵀ] linearly."""
    n = chain.n_states
    i, j = np.triu_indices(n + 1)
    episode_map, x = _episode_map(chain, alpha), np.append(gap, 1.0)
    moments, wanted = x[i] * x[j], np.array([np.flatnonzero(j == n)[:n], np.flatnonzero(i == j)[:n]])
    history = np.empty((2, episodes + 1, n))
    for done in range(episodes + 1):
        history[:, done] = moments[wanted]
        moments = episode_map @ moments
    return history[0], history[1]


def _episode_map(chain: Chain, alpha: float) -> Floats:
    """The sum, over all paths from a start to the end, of the product of their steps' maps."""
    n, world, sources, truth = chain.n_states, chain.dynamics, chain.sources, np.append(chain.true_values(), 0.0)
    td_errors = world.rewards + chain.gamma * truth[world.successors] - truth[sources]
    noise = world.noise if len(world.noise) else np.zeros(len(sources))
    i, j = np.triu_indices(n + 1)
    origin = n + 1

    def step(s: int, successor: int) -> Floats:
        if s == origin:
            return chain.start_probabilities[successor] * np.eye(len(i))
        these = (sources == s) & (world.successors == successor)
        chances = world.probabilities[these]
        td_error = np.average(td_errors[these], weights=chances)
        spread = np.average((td_errors[these] - td_error) ** 2 + noise[these] ** 2, weights=chances)
        a = np.eye(n + 1)
        a[s, s] -= alpha
        a[s, n] = alpha * td_error
        if successor < n:
            a[s, successor] += alpha * chain.gamma
        moved, squared = np.flatnonzero((i == s) | (j == s)), np.eye(len(i))
        left, right = a[i[moved]], a[j[moved]]
        squared[moved] = left[:, i] * right[:, j] + (i != j) * left[:, j] * right[:, i]
        squared[(i == s) & (j == s), -1] += alpha**2 * spread
        return chances.sum() * squared

    arrows = {*zip(sources.tolist(), world.successors.tolist(), strict=True)}
    arrows |= {(origin, start) for start in world.starts.tolist()}
    plan = elimination_plan(arrows, range(n))
    require_size(work=plan.products * len(i) ** 3 / 50, numbers=plan.held * len(i) ** 2, reduce="states or transitions")
    return sum_over_paths(plan, arrows, step)[origin, n]

"""The mean and variance of estimates after every episode, with no sampling."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from rlcore import checks
from rlcore.arrays import Floats
from rlcore.engine.jobs import MAX_EPISODES, require_size
from rlcore.exact.td_moments import td_moments
from rlcore.exact.variance import return_variance
from rlcore.frames import names, tidy
from rlcore.methods.method import Method, checked_method
from rlcore.methods.monte_carlo import MonteCarlo
from rlcore.stats import Moments
from rlcore.worlds.chain import Chain
from rlcore.worlds.models import ChainLike, as_chain

MAX_EXACT_TD_STATES = 25
_SURE = 1 - 1e-13  # a chance above this differs from 1 only by rounding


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
    if chain.continuing:
        return "exact moments need a walk that ends, not a continuing one"
    if chain.labels is not None or chain.ratios is not None:
        return "exact moments need states that can be told apart, and the policy's own episodes"
    if method.settings.get("power"):
        return "exact moments need a constant step size or the sample average, so power must be 0"
    if not (method.is_td_zero or (isinstance(method, MonteCarlo) and method.visits == "first")):
        return f"exact moments are known only for first-visit Monte Carlo and TD(0), not for {method!r}"
    if method.is_td_zero and chain.n_states > MAX_EXACT_TD_STATES:
        return f"exact moments of TD(0) need n_states from 1 to {MAX_EXACT_TD_STATES}, not {chain.n_states}"
    return None


def exact_moments(walk: ChainLike, method: Method, episodes: int = 10, initial: ArrayLike = 0.5) -> ExactMoments:
    """For first-visit Monte Carlo and for TD(0), on a chain that ends.

    A variance is summed from its parts. A mean square less a squared mean would lose it beside a large error.
    """
    chain = as_chain(walk)
    if reason := why_not_exact(chain, checked_method(method)):
        raise ValueError(f"{reason}; simulate with predict or compare")
    episodes, truth = checks.whole("episodes", episodes, 0, MAX_EPISODES), chain.true_values()
    gap = chain.first_values(initial) - truth
    require_size(numbers=4 * episodes * chain.n_states, reduce="episodes or states")
    if method.is_td_zero:
        bias, variance = td_moments(chain, method.step_size or 0.0, episodes, gap)
    else:
        bias, variance = _monte_carlo(chain, method.step_size, episodes, gap)
    return ExactMoments(truth + bias, np.maximum(variance, 0), truth, list(chain.state_names))


def _monte_carlo(chain: Chain, alpha: float | None, episodes: int, gap: Floats) -> tuple[Floats, Floats]:
    """The bias and variance. An episode visits a state with chance p, and its return from there is independent."""
    require_size(work=chain.n_states**3 / 50, numbers=4 * chain.n_states**2, reduce="states")
    visits = np.linalg.inv(np.eye(chain.n_states) - chain.transition_matrix() * chain.reachable[:, None])
    p = chain.start_probabilities @ visits / visits.diagonal()
    p = np.where(p > _SURE, 1, p.clip(0) * chain.reachable)
    spread, k = return_variance(chain), np.arange(episodes + 1)[:, None]
    if alpha is None:
        unvisited, mean_reciprocal = (1 - p) ** k, np.zeros((episodes + 1, chain.n_states))
        for done in range(1, episodes + 1):  # E[1/N, or 0 if N = 0] for a binomial number of visits N
            mean_reciprocal[done] = (1 - p) * mean_reciprocal[done - 1] + (1 - unvisited[done]) / done
        return gap * unvisited, unvisited * (1 - unvisited) * gap**2 + spread * mean_reciprocal
    # Each episode keeps a share of the variance, and adds some by whether it visits and some by its return.
    bias, variance = gap * (1 - p * alpha) ** k, np.zeros((episodes + 1, chain.n_states))
    kept, added = 1 - p * alpha * (2 - alpha), p * alpha**2 * ((1 - p) * bias**2 + spread)
    for done in range(episodes):
        variance[done + 1] = kept * variance[done] + added[done]
    return bias, variance

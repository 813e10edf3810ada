"""The variance of one return, from the policy's own episodes or from another's."""

import numpy as np

from rlcore.arrays import Floats
from rlcore.exact.equations import linear, solve
from rlcore.exact.graphs import steps_from
from rlcore.worlds.chain import Chain
from rlcore.worlds.models import ChainLike, as_chain

# Where the sums only just fail to settle, rounding would otherwise leave a huge number in place of infinity.
_PAST_ROUNDING = 1 + 1e-14


def return_variance(chain: ChainLike) -> Floats:
    """(n_states,): the variance of the return G from each state, or with a behaviour, of ρG. That may be infinite."""
    chain = as_chain(chain, "chain")
    if chain.ratios is None or (chain.ratios == 1).all():
        return chain.own_variance.copy()
    if (trap := chain.trap()) is not None:
        raise ValueError(f"A whole episode's ratio needs an end, and the policy may never end from state {trap}")
    squares = _mean_square(chain, chain.probabilities * chain.ratios * _PAST_ROUNDING)
    # Where the two policies agree from here on, the variance may be too small beside the mean to survive a subtraction.
    sources, n = chain.sources, chain.n_states
    to_a_ratio = steps_from(np.unique(sources[chain.ratios != 1]), chain.dynamics.successors, sources, n)[:-1]
    return np.where(np.isinf(to_a_ratio), chain.own_variance, np.maximum(squares - chain.true_values() ** 2, 0))


def _mean_square(chain: Chain, weights: Floats) -> Floats:
    """E[ρ²G²]. Squaring ρ weighs each outcome by π²/b, and G = R + γG′ brings in E[ρ²] and E[ρ²G] of the next state."""
    world, gamma, n, taken = chain.dynamics, chain.gamma, chain.n_states, weights > 0
    squares = (world.rewards**2 + (world.noise**2 if len(world.noise) else 0))[taken]
    sources, successors = chain.sources[taken], world.successors[taken]
    rewards, weights = world.rewards[taken], weights[taken]

    def summed(per_outcome: Floats, discounts: Floats | float) -> Floats:
        """(n_states + 1,): the weighted sum of an amount over all the outcomes that follow."""
        amounts = np.bincount(sources, weights * per_outcome, n).astype(float)
        return np.append(solve(linear(sources, successors, weights * discounts, amounts), chain.start), 0.0)

    ends = (successors == n).astype(float)
    rho = summed(ends, 1.0)[successors] + ends
    finite = np.isfinite(rho)
    rho = np.where(finite, rho, 0.0)
    rho_g = summed(rewards * rho, gamma * finite)[successors] * finite
    own = np.where(finite | (squares == 0), squares * rho + 2 * gamma * rewards * rho_g, np.inf)
    # However the ratios grow, they multiply 0 once no reward can follow.
    pays = np.isfinite(steps_from(np.unique(sources[squares > 0]), successors, sources, n))
    return summed(own, gamma**2 * pays[successors])[:-1]

"""Where TD settles when that is not the truth: when states look alike, or when it takes a cut for an ending."""

import numpy as np
from numpy.typing import ArrayLike

from rlcore import checks
from rlcore.arrays import Floats
from rlcore.engine.jobs import require_size
from rlcore.exact.equations import linear, solve
from rlcore.worlds.chain import STRETCH_STEPS, Chain
from rlcore.worlds.episode import MAX_EPISODE_STEPS
from rlcore.worlds.models import ChainLike, as_chain

_NO_CHANCE = 1e-100


def limit_values(chain: ChainLike, lam: float = 0.0) -> Floats:
    """(n_states,): where accumulating TD(λ) settles as α shrinks. At λ = 1 every-visit Monte Carlo does too.

    With Φ marking each state's label and D its visits, the labels' values w solve ΦᵀD(I − γλP)⁻¹[(I − γP)Φw − r] = 0.
    A label that no episode visits learns nothing, and is given the mean of its states' true values.
    """
    chain, lam = as_chain(chain, "chain"), checks.fraction("lam", lam)
    labels, truth, n = chain.labels, chain.true_values(), chain.n_states
    if labels is None:
        return truth
    if chain.ratios is not None:
        raise ValueError("limit_values needs the policy's own episodes: from another's, shared values may never settle")
    require_size(work=n**3 / 50, numbers=6 * n * n, reduce="states")
    features, visits = np.eye(chain.n_labels)[labels], chain.visit_weights()
    if chain.continuing and not chain.carries_on:  # the learner sees only the first steps of the long run
        visits = np.add(*_visits_within(chain, STRETCH_STEPS))
    onward = chain.gamma * chain.transition_matrix()
    # r = (I − γP)V, so each state's mean TD error is (I − γP)(V − Φw).
    columns = np.column_stack([features, truth])
    errors = np.linalg.solve(np.eye(n) - lam * onward, columns - onward @ columns)

    seen = visits @ features
    visited, weights = seen > 0, truth @ features / features.sum(axis=0)
    updates = ((features[:, visited] * visits[:, None]) / seen[visited]).T @ errors
    weights[visited] = np.linalg.solve(updates[:, :-1][:, visited], updates[:, -1])
    return weights[labels]


def cut_as_ending_values(chain: ChainLike, max_steps: int, initial: ArrayLike = 0.5) -> Floats:
    """(n_states,): where TD(0) settles as α shrinks, if it wrongly uses 0 for the value after a cut at `max_steps`.

    Only the visits to a state that come before an episode's last allowed step look ahead, so V = r + γ · their share
    of its visits · PV. A state that no episode leaves in time keeps its `initial` value.
    """
    chain, max_steps = as_chain(chain, "chain"), checks.whole("max_steps", max_steps, 1, MAX_EPISODE_STEPS)
    world, sources, initial = chain.dynamics, chain.sources, chain.first_values(initial)
    if chain.continuing or chain.labels is not None:
        raise ValueError("cut_as_ending_values needs a chain that ends, and whose states can be told apart")
    before_last, at_last = _visits_within(chain, max_steps)
    visited = (visits := before_last + at_last) > 0
    discounts = chain.gamma * before_last / np.where(visited, visits, 1)
    amounts = np.where(visited, chain.mean(world.rewards), initial)
    return solve(linear(sources, world.successors, discounts[sources] * chain.probabilities, amounts), chain.start)


def _visits_within(chain: Chain, max_steps: int) -> tuple[Floats, Floats]:
    """Each state's mean number of visits in an episode cut at `max_steps`: before its last allowed step, and at it."""
    world, sources, n = chain.dynamics, chain.sources, chain.n_states
    require_size(work=max_steps * (2000 + 2 * len(sources)), reduce="max_steps or states")
    before_last, at_last = np.zeros(n), chain.start_probabilities
    for _ in range(max_steps - 1):
        before_last += at_last
        at_last = np.bincount(world.successors, at_last[sources] * world.probabilities, n + 1)[:n].astype(float)
        if at_last.sum() < _NO_CHANCE:
            break
    return before_last, at_last

"""Where learning settles when states look alike."""

import numpy as np

from rlcore import checks
from rlcore.arrays import Floats
from rlcore.engine.jobs import require_size
from rlcore.worlds.models import ChainLike, as_chain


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
    onward = chain.gamma * chain.transition_matrix()
    # r = (I − γP)V, so each state's mean TD error is (I − γP)(V − Φw).
    columns = np.column_stack([features, truth])
    errors = np.linalg.solve(np.eye(n) - lam * onward, columns - onward @ columns)

    seen = visits @ features
    visited, weights = seen > 0, truth @ features / features.sum(axis=0)
    updates = ((features[:, visited] * visits[:, None]) / seen[visited]).T @ errors
    weights[visited] = np.linalg.solve(updates[:, :-1][:, visited], updates[:, -1])
    return weights[labels]

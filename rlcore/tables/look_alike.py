"""Tables of learning where several states share one value."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

import rlcore as rl
from rlcore.arrays import Floats
from rlcore.tables.learning import error_table
from rlcore.words import curve_name

_A = 0


def settled(chain: rl.Chain, method: rl.Method) -> Floats:
    """Where every-visit Monte Carlo, batch TD(0) or accumulating TD(λ) settles."""
    lam = method.lam if isinstance(method, rl.TDLambda) else float(not isinstance(method, rl.BatchTD))
    return rl.limit_values(chain, lam)


def limits(chain: rl.Chain, methods: Sequence[rl.Method]) -> pd.DataFrame:
    """A row a method: where it settles at the first state, and its limit's RMS error, weighted by visits."""
    truth, rows = chain.true_values(), []
    for method in methods:
        values = settled(chain, method)
        rows.append((curve_name(method), values[_A], truth[_A], np.sqrt(chain.visit_weights() @ (values - truth) ** 2)))
    return pd.DataFrame(rows, columns=["method", "first_state", "its_truth", "limit"])


def errors_and_limits(comparison: rl.Comparison, limits: pd.DataFrame) -> pd.DataFrame:
    return error_table(comparison).merge(limits[["method", "limit"]])


def first_state_by_episode(comparison: rl.Comparison) -> pd.DataFrame:
    """Each method's estimate of the first state, with low and high one standard deviation across runs."""
    rows = []
    for summary in comparison.summaries:
        mean, spread = summary.moments.mean[:, _A], np.sqrt(summary.moments.variance[:, _A])
        band = {"mean": mean, "low": mean - spread, "high": mean + spread, "truth": summary.moments.truth[_A]}
        rows.append(pd.DataFrame({"method": curve_name(summary.method), "after": comparison.episodes} | band))
    return pd.concat(rows, ignore_index=True)


def staircases(chain: rl.Chain, methods: Sequence[rl.Method]) -> pd.DataFrame:
    """A row for each group of a walk's states and each method: the group's ends, and where its value settles."""
    assert chain.labels is not None
    _, first, size = np.unique(chain.labels, return_index=True, return_counts=True)
    ends = {"first": first + 1, "last": first + size}
    rows = [
        pd.DataFrame({"method": curve_name(method), **ends, "value": settled(chain, method)[first]})
        for method in methods
    ]
    return pd.concat(rows, ignore_index=True)


def truth_by_state(chain: rl.Chain) -> pd.DataFrame:
    return pd.DataFrame({"state": np.arange(chain.n_states) + 1, "truth": chain.true_values()})

"""Error against step size, for each look-ahead."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

import rlcore as rl
from rlcore.tables.learning import error_table

WEIGHTS_SHOWN = 24


def step_size_errors(sweep: rl.AlphaSweep, first: int, labels: Sequence[str]) -> pd.DataFrame:
    """For the methods from index `first` on, a frame each. The error is missing where a run diverged."""
    rows = slice(first, first + len(labels))
    errors = sweep.rmse[rows]
    frame, column = np.indices(errors.shape).reshape(2, -1)
    is_lost = np.isinf(errors)
    columns = {
        "frame": frame,
        "label": np.array(labels)[frame],
        "alpha": sweep.alphas[column],
        "error": np.where(is_lost, np.nan, errors).ravel(),
        "diverged": sweep.diverged[rows].ravel(),
        "is_best": column == errors.argmin(axis=1)[frame],
        "starts_diverging": (is_lost.cumsum(axis=1) == 1).ravel() & is_lost.ravel(),
    }
    return pd.DataFrame(columns)


def best_step_sizes(errors: pd.DataFrame) -> pd.DataFrame:
    """From `step_size_errors`: a row a method."""
    return errors.loc[errors["is_best"], ["frame", "label", "alpha", "error"]].reset_index(drop=True)


def best_by_reach(by_n: pd.DataFrame, by_lambda: pd.DataFrame, lambda_name: str) -> pd.DataFrame:
    """From `best_step_sizes`, with how far each looks on average: n, or 1 / (1 − λ). λ = 1 has no such number."""
    mixes = by_lambda[by_lambda["label"].astype(float) < 1]
    reach = (1 / (1 - mixes["label"].astype(float))).round(6)
    tables = [
        by_n.assign(method="n-step TD", label="n = " + by_n["label"], reach=by_n["label"].astype(float), frame=-1),
        mixes.assign(method=lambda_name, label="λ = " + mixes["label"], reach=reach),
    ]
    return pd.concat(tables, ignore_index=True)


def lambda_weights(lambdas: Sequence[float]) -> pd.DataFrame:
    """The λ-return's weight on each n-step target, (1 − λ)λⁿ⁻¹, with all the longer ones in a last row."""
    n, tables = np.arange(1, WEIGHTS_SHOWN + 2), []
    for frame, lam in enumerate(lambdas):
        weights = [*((1 - lam) * lam ** (n[:-1] - 1)), lam**WEIGHTS_SHOWN]
        tables.append(pd.DataFrame({"frame": frame, "n": n, "weight": weights, "mean_n": 1 / (1 - lam)}))
    return pd.concat(tables, ignore_index=True)


def labelled_errors(comparison: rl.Comparison, first: int, labels: Sequence[str]) -> pd.DataFrame:
    """`error_table` for the methods from index `first` on, under these names."""
    tables = [
        error_table(replace(comparison, summaries=[summary])).assign(method=label)
        for summary, label in zip(comparison.summaries[first:], labels, strict=False)
    ]
    return pd.concat(tables, ignore_index=True)


def reach_table(walk: rl.RandomWalk, methods: Sequence[rl.Method], labels: Sequence[str]) -> pd.DataFrame:
    """The values that each method, in a frame of its own, learns from one walk straight to the right end."""
    states = list(range(walk.start, walk.n_states))
    episode = rl.Episode(states, [0.0] * (len(states) - 1) + [walk.right_reward])
    tables = [
        pd.DataFrame({"frame": frame, "label": label, "state": walk.state_names[walk.start :], "value": values[states]})
        for frame, (method, label) in enumerate(zip(methods, labels, strict=True))
        for values in [rl.learn(method, [episode], n_states=walk.n_states, initial=0.0)]
    ]
    return pd.concat(tables, ignore_index=True)

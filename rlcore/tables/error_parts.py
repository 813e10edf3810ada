"""Mean squared error, split into bias² and variance."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

import rlcore as rl
from rlcore import stats
from rlcore.arrays import Floats, Ints
from rlcore.experiments.targets import Targets

_POINTS, _DOTS = 100, 10
_CLEAR_RISE, _VISIBLE_ERROR = 1.05, 1e-4


def target_parts(targets: Targets, labels: Sequence[str], chosen: str) -> pd.DataFrame:
    bias = targets.moments.bias
    return _parts(labels, bias**2, targets.moments.variance).assign(
        bias=bias, is_chosen=[label == chosen for label in labels]
    )


def learned_parts(comparison: rl.Comparison, labels: Sequence[str]) -> pd.DataFrame:
    """Of the learned values, averaged over states and episodes. They are missing where a run diverged."""
    moments = [summary.moments for summary in comparison.summaries]
    return _parts(labels, *np.array([((m.bias[1:] ** 2).mean(), m.variance[1:].mean()) for m in moments]).T)


def final_parts(estimates: pd.DataFrame) -> pd.DataFrame:
    """From `estimate_table`."""
    return _parts(estimates["method"].tolist(), estimates["bias_squared"].to_numpy(), estimates["variance"].to_numpy())


def episode_parts(
    comparison: rl.Comparison, moments: Sequence[stats.Moments | None], states: list[int]
) -> pd.DataFrame:
    """After each episode, averaged over `states`. A method with exact `moments` also has its simulated error."""
    tables = []
    for summary, exact in zip(comparison.summaries, moments, strict=True):
        own = exact or summary.moments
        squared_bias, variance = (part[:, states].mean(axis=1) for part in (own.bias**2, own.variance))
        total, last = squared_bias + variance, len(variance) - 1
        lowest = int(total.argmin())
        dips = bool(exact) and lowest > 0 and total[-1] > _CLEAR_RISE * total[lowest] + _VISIBLE_ERROR
        shown = np.union1d(_spaced(last, _POINTS), [lowest])
        has_dot = np.isin(shown, _spaced(last, _DOTS)) & bool(exact)
        columns = {
            "method": summary.method.name,
            "episode": shown,
            "bias_squared": squared_bias[shown],
            "variance": variance[shown],
            "mean_squared_error": total[shown],
            "simulated": np.where(has_dot, summary.moments.mse[shown][:, states].mean(axis=1), np.nan),
            "is_dip": (shown == lowest) & dips,
        }
        tables.append(pd.DataFrame(columns))
    return pd.concat(tables, ignore_index=True)


def turning_points(parts: pd.DataFrame) -> pd.DataFrame:
    """The rows of `episode_parts` for each method's dip, if it has one, and its last episode."""
    return parts[parts["is_dip"] | (parts["episode"] == parts["episode"].max())].reset_index(drop=True)


def bias_sources(from_guess: stats.Moments, from_truth: stats.Moments, state: int) -> pd.DataFrame:
    """TD's update is linear in its values. So its bias is what it has from a true start, plus what the guess adds."""
    shown = _spaced(len(from_guess.mean) - 1, _POINTS)
    total, own = from_guess.bias[shown, state], from_truth.bias[shown, state]
    sources = {"first guess": total - own, "latest steps": own, "sum": total}
    tables = [pd.DataFrame({"source": name, "episode": shown, "bias": bias}) for name, bias in sources.items()]
    return pd.concat(tables, ignore_index=True)


def step_directions(walk: rl.RandomWalk, state: int) -> pd.DataFrame:
    """Which way steps from a state go. An episode's last one never comes back, so it points to the end reached."""
    ends_right = replace(walk, gamma=1.0, left_reward=0.0, right_reward=1.0).true_values()[state]
    rows = [
        {"steps": steps, "direction": direction, "share": share}
        for steps, right in (("all", walk.p_right), ("an episode's last", ends_right))
        for direction, share in (("left", 1 - right), ("right", right))
    ]
    return pd.DataFrame(rows)


def moments_of(comparison: rl.Comparison, method: int = 0) -> stats.Moments:
    return comparison.summaries[method].moments


def _parts(labels: Sequence[str], squared_bias: Floats, variance: Floats) -> pd.DataFrame:
    columns = {"frame": np.arange(len(labels)), "label": labels, "bias_squared": squared_bias, "variance": variance}
    return pd.DataFrame(columns | {"mean_squared_error": squared_bias + variance})


def _spaced(last: int, points: int) -> Ints:
    return np.unique(np.rint(np.linspace(0, last, points + 1)).astype(int))

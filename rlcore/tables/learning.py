"""Tables of a comparison of prediction methods."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

import rlcore as rl
from rlcore import checks, stats
from rlcore.arrays import Floats, Ints
from rlcore.experiments.predict import Summary
from rlcore.naming import distinct_names

_FRAMES = 20
_POINTS = 45


def frame_episodes(episodes: int) -> Ints:
    """The episode counts that a scrubber stops at: closer together early on, where the values move fastest."""
    return np.unique(np.rint(episodes * np.linspace(0, 1, _FRAMES + 1) ** 2).astype(int))


def estimates_table(comparison: rl.Comparison, state_names: Sequence[str]) -> pd.DataFrame:
    """Each method's estimates across runs, with low and high one standard deviation from their mean."""
    names = _names(comparison)
    shown = frame_episodes(len(comparison.steps) - 1)
    moments = [summary.moments for summary in comparison.summaries]
    mean, spread = np.array([m.mean[shown] for m in moments]), np.sqrt([m.variance[shown] for m in moments])
    method, frame, state = np.indices(mean.shape).reshape(3, -1)
    columns = {
        "frame": frame,
        "episodes": comparison.episodes[shown][frame],
        "method": np.array(names)[method],
        "state": np.array(state_names)[state],
        "mean": mean.ravel(),
        "low": (mean - spread).ravel(),
        "high": (mean + spread).ravel(),
        "truth": moments[0].truth[state],
    }
    return pd.DataFrame(columns)


def error_table(comparison: rl.Comparison, stretch: int = 1) -> pd.DataFrame:
    """Each method's RMS error, with its quartiles across runs, up to the episode before a run first diverges.

    `stretch` is the number of steps that stand for an episode where there are none.
    """
    named = zip(_names(comparison), comparison.summaries, strict=True)
    return pd.concat(
        [_error_rows(name, each, comparison.episodes * stretch) for name, each in named], ignore_index=True
    )


def step_label(method: rl.Method) -> str:
    if method.step_size is None:
        return "α = 1/N"
    return f"α = {method.step_size:g}" + (f" / N^{power:g}" if (power := method.settings.get("power")) else "")


def spread_apart(heights: Floats, gap: float) -> Floats:
    """Heights for labels, in the same order and about the same place, but at least `gap` apart."""
    order, gaps = np.argsort(heights), gap * np.arange(len(heights))
    slack = heights[order] - gaps
    middle = (np.maximum.accumulate(slack) + np.minimum.accumulate(slack[::-1])[::-1]) / 2
    return (np.maximum(middle, min(heights.min(), gap / 2)) + gaps)[np.argsort(order)]


def _names(comparison: rl.Comparison) -> list[str]:
    """As `hues_of` has them."""
    checks.instance("comparison", comparison, rl.Comparison, "a result of rl.compare")
    return distinct_names((summary.method for summary in comparison.summaries), short=True)


def _error_rows(name: str, summary: Summary, after: Ints) -> pd.DataFrame:
    last = int(np.isfinite(summary.rmse).all(axis=0).sum()) - 1
    frames = frame_episodes(summary.rmse.shape[1] - 1)
    shown = np.union1d(np.rint(last * np.linspace(0, 1, _POINTS + 1) ** 1.5).astype(int), frames[frames <= last])
    errors = summary.rmse[:, shown]
    low, high = stats.quantiles(errors, (0.25, 0.75))
    columns = {"method": name, "after": after[shown], "error": errors.mean(axis=0)}
    marks = {
        "diverges": (shown == last) & bool(summary.diverged),
        "frame": np.where(np.isin(shown, frames), np.searchsorted(frames, shown), np.nan),
    }
    return pd.DataFrame(columns | {"low": low, "high": high} | marks)

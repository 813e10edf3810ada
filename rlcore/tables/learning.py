"""Tables of a comparison of prediction methods."""

from collections.abc import Sequence
from itertools import groupby

import numpy as np
import pandas as pd

import rlcore as rl
from rlcore import checks, stats
from rlcore.arrays import Floats, Ints
from rlcore.experiments.predict import Summary
from rlcore.naming import distinct_names
from rlcore.words import short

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
    return pd.concat(_error_curves(comparison, stretch), ignore_index=True)


def step_size_table(comparison: rl.Comparison) -> pd.DataFrame:
    """`error_table` for a few methods at several step sizes each, with where to label each curve."""
    summaries, rows = comparison.summaries, []
    curves = _error_curves(comparison)
    ends, top = np.array([curve["error"].iloc[-1] for curve in curves]), max(curve["error"].max() for curve in curves)
    for summary, curve, height in zip(summaries, curves, spread_apart(ends, top / 17), strict=True):
        family = [other for other in summaries if type(other.method) is type(summary.method)]
        label_at = np.where(curve["after"] == len(comparison.steps) - 1, height, np.nan)
        strength = family.index(summary) / max(len(family) - 1, 1)
        rows.append(curve.assign(step_size=step_label(summary.method), strength=strength, label_at=label_at))
    return pd.concat(rows, ignore_index=True)


def final_errors(comparison: rl.Comparison) -> pd.DataFrame:
    """A row a method: its mean error after the last episode, and the share of its runs that diverged."""
    rows = [
        (s.method.name, step_label(s.method), np.nan if s.diverged else s.rmse[:, -1].mean(), s.diverged)
        for s in comparison.summaries
    ]
    return pd.DataFrame(rows, columns=["method", "step_size", "error", "diverged"])


def experience(comparison: rl.Comparison) -> pd.DataFrame:
    """One row: a run's episodes, its mean number of steps, and the share of episodes that were not cut off."""
    episodes = len(comparison.steps) - 1
    row = {"episodes": episodes, "steps": comparison.steps[-1], "share_ended": comparison.finished[-1] / episodes}
    return pd.DataFrame([row])


def leads(comparison: rl.Comparison) -> pd.DataFrame:
    """Of two methods, who is ahead when: a row for each stretch between crossings of their mean errors.

    A stretch is judged on all its episodes together, since of many one is always clear by chance.
    """
    first, second = comparison.summaries
    rows = []
    if not (first.diverged or second.diverged):
        differences = first.rmse - second.rmse
        first_is_behind = differences.mean(axis=0) > 0
        for behind, group in groupby(range(1, len(first_is_behind)), first_is_behind.__getitem__):
            episodes = list(group)
            is_clear = bool(stats.clear_sign(differences[:, episodes].mean(axis=1)))
            rows.append(((second if behind else first).method.name, episodes[0], episodes[-1], is_clear))
    return pd.DataFrame(rows, columns=["leader", "since", "until", "is_clear"])


def walk_table(walk: rl.RandomWalk) -> pd.DataFrame:
    """The states between the two ends, which are labelled with their rewards."""
    labels = [short(walk.left_reward), *walk.state_names, f"+{short(walk.right_reward)}"]
    places = np.arange(len(labels))
    truth = [0.0, *walk.true_values(), 0.0]
    return pd.DataFrame({"place": places, "label": labels, "is_end": places % places[-1] == 0, "truth": truth})


def step_label(method: rl.Method) -> str:
    return "α = 1/N" if (alpha := method.step_size) is None else f"α = {alpha:g}"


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


def _error_curves(comparison: rl.Comparison, stretch: int = 1) -> list[pd.DataFrame]:
    named = zip(_names(comparison), comparison.summaries, strict=True)
    return [_error_rows(name, summary, comparison.episodes * stretch) for name, summary in named]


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

"""How targets and estimates pile up over many runs, and their bias and variance."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

import rlcore as rl
from rlcore import stats
from rlcore.arrays import Floats
from rlcore.methods.prediction import OnlineMethod

_BINS = 41
_REACH = 3  # standard deviations; the end bars take all beyond
_ROOM_FOR_A_LABEL = 0.25  # of the axis


def target_table(
    walk: rl.RandomWalk, methods: Sequence[OnlineMethod], state: int, guess: float, learned: Sequence[float]
) -> pd.DataFrame:
    """Each method's target, exactly. In each frame the values have come a share `learned` from guess to truth."""
    rows = [
        {"frame": frame, "method": method.name} | moments_row(rl.target_moments(walk, method, values).at(state))
        for frame, values in enumerate(rl.partly_learned(walk, guess, share) for share in learned)
        for method in methods
    ]
    return pd.DataFrame(rows)


def sample_frames(
    walk: rl.RandomWalk,
    methods: Sequence[OnlineMethod],
    state: int,
    guess: float,
    learned: Sequence[float],
    runs: int,
    seed: int = 0,
) -> list[list[Floats]]:
    """The targets of `target_table`, by frame and method, sampled on the same walks."""
    frames = (rl.partly_learned(walk, guess, share) for share in learned)
    return [[rl.sample_targets(walk, method, state, values, runs, seed) for method in methods] for values in frames]


def target_piles(
    frames: Sequence[Sequence[Floats]],
    walk: rl.RandomWalk,
    methods: Sequence[OnlineMethod],
    state: int,
    guess: float,
    learned: Sequence[float],
) -> pd.DataFrame:
    """From `sample_frames`. Where a method has only two targets, each is labelled."""
    tables = []
    for frame, (samples, share) in enumerate(zip(frames, learned, strict=True)):
        values, span = rl.partly_learned(walk, guess, share), _span(samples, walk.value_range(guess))
        for method, targets in zip(methods, samples, strict=True):
            sources = _sources(walk, method, state, values)
            bars = _two_bars(targets, sources, span) if sources else _bars(targets, span)
            tables.append(bars.assign(frame=frame, method=method.name))
    return pd.concat(tables, ignore_index=True)


def estimate_table(comparison: rl.Comparison, state: int, exact: Sequence[stats.Moments] = ()) -> pd.DataFrame:
    """Each method's last estimate of a state: from its `exact` moments if they are given, or else from its runs."""
    moments = exact or [summary.moments for summary in comparison.summaries]
    rows = [
        {"frame": 0, "method": summary.method.name} | moments_row(own.at(-1, state))
        for summary, own in zip(comparison.summaries, moments, strict=True)
    ]
    return pd.DataFrame(rows)


def estimate_piles(
    comparison: rl.Comparison, state: int, span: tuple[float, float], above: pd.DataFrame | None = None
) -> pd.DataFrame:
    """To share an axis with the targets that stand `above`, give their `target_table`."""
    samples = {summary.method.name: summary.final[:, state] for summary in comparison.summaries}
    span = _span(list(samples.values()), span)
    tables = [_bars(estimates, span).assign(frame=0, method=name) for name, estimates in samples.items()]
    table = pd.concat(tables, ignore_index=True)
    if above is None:
        return table
    mean, spread = above["mean"], above["variance"] ** 0.5
    return table.assign(axis_low=min(span[0], *(mean - spread)), axis_high=max(span[1], *(mean + spread)))


def moments_row(moments: stats.Moments) -> dict[str, float]:
    numbers = {"truth": moments.truth, "mean": moments.mean, "bias": moments.bias, "variance": moments.variance}
    numbers |= {"bias_squared": moments.bias**2, "mean_squared_error": moments.mse}
    return {name: float(number) for name, number in numbers.items()}


def _span(samples: Sequence[Floats], least: tuple[float, float]) -> tuple[float, float]:
    lows = (max(each.min(), each.mean() - _REACH * each.std()) for each in samples)
    highs = (min(each.max(), each.mean() + _REACH * each.std()) for each in samples)
    return min(least[0], *lows), max(least[1], *highs)


def _bars(samples: Floats, span: tuple[float, float]) -> pd.DataFrame:
    centres, shares = stats.histogram(samples, *span, _BINS)
    return _bar_table(centres[shares > 0], shares[shares > 0], span)


def _two_bars(targets: Floats, sources: dict[float, str], span: tuple[float, float]) -> pd.DataFrame:
    places = np.array(sorted(sources))
    shares = np.bincount(np.abs(targets[:, None] - places).argmin(axis=1), minlength=len(places)) / len(targets)
    is_crowded = 0 < np.ptp(places) < _ROOM_FOR_A_LABEL * (span[1] - span[0])
    sides = ["right", "left"] if is_crowded else "center"
    return _bar_table(places, shares, span).assign(label=[sources[place] for place in places], align=sides)


def _bar_table(places: Floats, shares: Floats, span: tuple[float, float]) -> pd.DataFrame:
    width = (span[1] - span[0]) / (_BINS - 1)
    columns = {"value": places, "share": shares, "width": width, "label": "", "align": "center"}
    return pd.DataFrame(columns | {"axis_low": span[0], "axis_high": span[1]})


def _sources(walk: rl.RandomWalk, method: OnlineMethod, state: int, values: Floats) -> dict[float, str]:
    """What a target is made of, if it is one thing after going left and another after going right."""
    ends = [(walk.left_reward, "left end"), (walk.right_reward, "right end")]
    if walk.reward_noise:
        return {}
    if isinstance(method, rl.MonteCarlo) and walk.gamma == 1:
        return dict(ends)
    if not (isinstance(method, rl.NStepTD) and method.n == 1):
        return {}
    guesses = [(walk.gamma * value, f"guess for {name}") for value, name in zip(values, walk.state_names, strict=True)]
    (left, left_name), _, (right, right_name) = [ends[0], *guesses, ends[1]][state : state + 3]
    return {left: left_name, right: right_name} if left != right else {left: f"{left_name} or {right_name}"}

"""What a result's own chart shows: a curve for each method, and a title that says how they compare."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

import rlcore as rl
from rlcore import stats
from rlcore.arrays import Floats, Ints
from rlcore.experiments.studies import late_mean
from rlcore.methods.rule import Learner
from rlcore.naming import distinct_names
from rlcore.words import count, listed, percent, short

MOST_CURVES = 40
_POINTS = 110  # on a curve, so that the most curves stay within Altair's 5,000 rows
_SINGLE_RUNS = 10
_WINDOWS = 50


@dataclass(frozen=True, eq=False)
class Curve:
    learner: Learner
    name: str
    x: Floats | Ints
    samples: Floats  # (runs, points): infinite where a run has diverged
    remark: str = ""  # which follows its name in the label
    dots: tuple[int, ...] = ()  # the points to stress

    @cached_property
    def mean(self) -> Floats:
        return self.samples.mean(axis=0)

    @property
    def label(self) -> str:
        return f"{self.name}: {self.remark}" if self.remark else self.name


@dataclass(frozen=True, eq=False)
class Picture:
    curves: list[Curve]
    title: str
    across: str
    up: str
    span: tuple[float, float]  # of the upright axis. A curve may leave it
    notes: list[str]
    levels: dict[str, float] = field(default_factory=dict)  # exact values, by label
    log_x: bool = False
    log_y: bool = False

    @property
    def single_runs(self) -> Floats:
        """(runs, points): drawn behind a lone curve, where there is room for them."""
        return _single_runs(self.curves)


def picture_of(result: object) -> Picture:
    match result:
        case rl.Prediction():
            return _errors([result.method], [result.rmse], result.episodes)
        case rl.Comparison(summaries=summaries):
            return _errors([each.method for each in summaries], [each.rmse for each in summaries], result.episodes)
        case rl.AlphaSweep():
            return _step_sizes(result)
        case rl.Training():
            return _returns([result])
        case rl.AgentComparison():
            return _returns(result.trainings)
    raise ValueError(f"There is no chart of a {type(result).__name__}")


def _errors(methods: Sequence[rl.Method], errors: Sequence[Floats], episodes: Ints) -> Picture:
    """Each of `errors` is (runs, checkpoints)."""
    curves, names = [], _names(methods)
    for method, name, rmse in zip(methods, names, errors, strict=True):
        kept, share = _spaced(len(episodes), crowding=1.5), np.isinf(rmse[:, -1]).mean()
        remark = f"diverges in {percent(share)} of runs" if share else ""
        curves.append(Curve(method, name, episodes[kept], rmse[:, kept], remark))

    last = np.array([rmse[:, -1] for rmse in errors])
    after = f"after {count(episodes[-1], 'episode')}"
    if np.isinf(last).any(axis=1).all():
        title = f"{names[0]} diverges" if len(names) == 1 else "Every method diverges"
    elif len(names) == 1:
        title = f"{names[0]} has an error of {_rounded(last.mean())} {after}"
    else:
        title = f"{_verdict(names, last, 'has the lowest error', 'have the same error')} {after}"

    steady = [curve for curve in curves if not curve.remark]
    drawn = _finite(*(curve.mean for curve in steady), _single_runs(steady if len(curves) == 1 else []))
    top = max(drawn.max(initial=0), (1.0 if steady else 3.0) * _finite(*(c.mean[:1] for c in curves)).max(initial=0))
    low = drawn.min(initial=top)
    log_y = bool(top * 1e-9 < low < top / 50)  # or the late errors would be lost along the axis
    span = (low / 1.2, 1.2 * top) if log_y else (0.0, 1.05 * top or 1.0)
    notes = [_runs_note(curves)]
    return Picture(curves, title, "Episodes", "RMS error", span, notes, log_x=_is_geometric(episodes), log_y=log_y)


def _step_sizes(sweep: rl.AlphaSweep) -> Picture:
    order, names, curves = np.argsort(sweep.alphas), _names(sweep.methods, swept="alpha"), []
    alphas, scores = sweep.alphas[order], sweep.scores[:, :, order]
    best = scores.mean(axis=0).argmin(axis=1)
    for k, (method, name) in enumerate(zip(sweep.methods, names, strict=True)):
        kept = np.union1d(_spaced(len(alphas)), best[k])
        lost = alphas[np.isinf(scores[:, k]).any(axis=0)]
        remark = f"diverges from α = {lost[0]:g}" if len(lost) else ""
        dots = () if method.step_size is None else (int(kept.searchsorted(best[k])),)
        curves.append(Curve(method, name, alphas[kept], scores[:, k, kept], remark, dots))

    at_best = scores[:, np.arange(len(names)), best].T
    lowest, winner = at_best.mean(axis=1), int(at_best.mean(axis=1).argmin())
    if np.isinf(lowest).all():
        title = "Some runs diverge at every step size"
    elif len(names) > 1:
        title = f"{_verdict(names, at_best, 'has the lowest error', 'have the same error')} when each has its best α"
    elif sweep.methods[0].step_size is None:
        title = f"{names[0]} has no step size to choose"
    else:
        title = f"{names[0]} has its lowest error at α = {alphas[best[winner]]:g}"

    # Curves climb steeply once α is too large. The axis stops soon after they pass where they began.
    drawn = _finite(*(curve.mean for curve in curves), _single_runs(curves))
    starts = _finite(*(curve.mean[:1] for curve in curves))
    top = min(drawn.max(initial=0), 1.3 * max(starts.max(initial=0), 1.5 * _finite(lowest).max(initial=0)))
    notes = [_runs_note(curves), "A dot marks the best step size."]
    return Picture(curves, title, "Step size α", "RMS error, averaged over the episodes", (0, 1.05 * top or 1), notes)


def _returns(trainings: Sequence[rl.Training]) -> Picture:
    agents, episodes = [training.agent for training in trainings], trainings[0].episodes
    names, has_gaps = _names(agents), len(episodes) < episodes[-1]
    window = 1 if has_gaps else max(1, len(episodes) // _WINDOWS)
    kept = window - 1 + _spaced(len(episodes) - window + 1)
    curves = [
        Curve(training.agent, name, episodes[kept], stats.smooth(training.returns, window)[:, kept])
        for training, name in zip(trainings, names, strict=True)
    ]

    late = np.array([each.returns[:, -1] if has_gaps else late_mean(each.returns) for each in trainings])
    when = f"in episode {episodes[-1]:,}" if has_gaps else "late in training"
    if len(names) == 1:
        title = f"{names[0]} earns {_rounded(late.mean())} {'' if has_gaps else 'an episode '}{when}"
    else:
        title = f"{_verdict(names, -late, 'earns the most', 'earn the same')} {when}"

    levels = {}
    if not any(getattr(agent, "exploring_starts", False) for agent in agents):  # whose episodes start elsewhere
        with suppress(ValueError):  # the world may be too large to solve, or have no best return
            levels = {"the best policy": best} if np.isfinite(best := trainings[0].grid.best_return()) else {}

    # The first episodes can be so bad that they would flatten the rest.
    drawn = np.array([curve.mean for curve in curves])
    top, late_low = max([drawn.max(), *levels.values()]), drawn[:, len(kept) // 2 :].min()
    if len(runs := _single_runs(curves)):
        drawn = np.vstack([drawn, runs])
        top, late_low = max(top, runs.max()), min(late_low, np.quantile(runs[:, len(kept) // 2 :], 0.05))
    low = max(drawn.min(), late_low - 2 * (top - late_low)) if top > late_low else drawn.min()
    margin = (top - low) / 25 or 1.0
    notes = [_runs_note(curves), *[f"Each point averages {window:,} episodes."] * (window > 1)]
    span = low - margin, top + margin
    return Picture(curves, title, "Episode", "Return", span, notes, levels, log_x=_is_geometric(episodes))


def _names(learners: Sequence[Learner], swept: str | None = None) -> list[str]:
    if len(learners) > MOST_CURVES:
        raise ValueError(f"A chart has room for {MOST_CURVES} methods, not {len(learners)}. Use .to_frame() instead.")
    return distinct_names(learners, swept=swept)


def _verdict(names: Sequence[str], costs: Floats, wins: str, tie: str) -> str:
    """`costs` is (methods, runs), and the lowest wins if it is clear of the next, run for run."""
    first, second = np.argsort(costs.mean(axis=1), kind="stable")[:2]
    if np.isinf(costs[second]).any() or stats.clear_sign(costs[second] - costs[first]):
        return f"{names[first]} {wins}"
    if len(names) > 2:
        return "There is no clear winner"
    is_tie = np.allclose(costs[first], costs[second], rtol=1e-9, atol=0)
    return f"{listed(names)} {tie if is_tie else 'are too close to call'}"


def _spaced(points: int, crowding: float = 1.0) -> Ints:
    """Indices from the first point to the last. With `crowding` above 1, they are closer together early on."""
    if points <= _POINTS:
        return np.arange(points)
    return np.unique(np.rint((points - 1) * np.linspace(0, 1, _POINTS) ** crowding).astype(int))


def _single_runs(curves: Sequence[Curve]) -> Floats:
    if len(curves) == 1 and len(curves[0].samples) > 1:
        return curves[0].samples[:_SINGLE_RUNS]
    return np.empty((0, len(curves[0].x) if curves else 0))


def _runs_note(curves: Sequence[Curve]) -> str:
    runs = len(curves[0].samples)
    if singles := len(_single_runs(curves)):
        return f"The bold line is the mean of {runs:,} runs, and the thin lines are {singles} of them."
    return "Each line is one run." if runs == 1 else f"Each line is the mean of {runs:,} runs."


def _is_geometric(episodes: Ints) -> bool:
    """Whether checkpoints lie as 10, 100 and 1,000 do."""
    return len(episodes) > 2 and bool(np.median(episodes) < episodes[-1] / 5)


def _finite(*arrays: Floats) -> Floats:
    values = np.concatenate([np.empty(0), *map(np.ravel, arrays)])
    return values[np.isfinite(values)]


def _rounded(value: float) -> str:
    return short(float(f"{value:.3g}"), 6)

"""What agents earn in an episode: as they train, with and without their random moves, and at each α or ε."""

import math
from collections.abc import Sequence
from typing import Any

import altair as alt
import numpy as np
import pandas as pd

import rlcore as rl
from rlcore import stats
from rlcore.arrays import Floats
from rlcore.charts.curves import labelled_curves, with_labels
from rlcore.charts.palette import NEUTRAL
from rlcore.charts.parts import DASHED, PLAIN, Chart, Hues, Span, Table, haloed, heading, in_hue, layered, steady
from rlcore.experiments.studies import late_mean
from rlcore.frames import finite

BEST = "best at this ε"
_EXPLORING, _GREEDY = "while exploring", "with no random moves"
_POINTS, _DOTS = 60, 125
_LOG_TICKS = sorted([0, *(sign * digit * 10**power for sign in (-1, 1) for power in range(6) for digit in (1, 2, 5))])


def centre(samples: Floats, median: bool) -> Floats:
    return stats.median(samples) if median else samples.mean(axis=0)


def return_span(grid: rl.Grid) -> Span:
    """What an axis of returns holds at least, so that it stays still."""
    best = grid.best_return() if math.isfinite(grid.best_return()) else grid.step_reward
    return (round(7.5 * best, 2), 0) if best < 0 else (0, round(best, 2))


def late_results(comparison: rl.AgentComparison, median: bool = False) -> pd.DataFrame:
    """A row an agent: the last fifth of training, and the last greedy policy, which has no return if it may not end."""
    rows = [
        {
            "agent": training.agent.name,
            "earns": float(centre(late_mean(training.returns), median)),
            "falls": float(centre(late_mean(training.falls), median)),
            "steps": float(centre(late_mean(training.lengths), median)),
            "share_cut_off": late_mean(training.cut).mean(),
            "median_greedy_return": float(finite(stats.median(census.returns))),
            "share_never_ending": np.isinf(census.returns).mean(),
            "share_mostly_arriving": (census.goal_chances > 0.5).mean(),
        }
        for training, census in zip(comparison.trainings, comparison.censuses, strict=True)
    ]
    return pd.DataFrame(rows)


def training_curves(
    comparison: rl.AgentComparison, title: str, window: int, median: bool, span: Span, log: bool
) -> pd.DataFrame:
    """The first episodes would flatten the rest, so a curve starts once it enters the span."""
    curves = [_smoothed(training, window, median) for training in comparison.trainings]
    lowest = _lowest(curves, span)
    curves = [curve[curve["value"].cummax() >= lowest] for curve in curves]
    return _labelled(curves, span, log).assign(title=title)


def sweep_curves(
    grid: rl.Grid, sweep: rl.AgentSweep, titles: Sequence[str], median: bool, span: Span, log: bool
) -> pd.DataFrame:
    """Panels `early` and `late`. The best that any agent could earn is a curve too, unless ε fades."""
    agent, panels = sweep.agents[0], []
    epsilons = sweep.settings if sweep.parameter == "epsilon" else [agent.epsilon] * len(sweep.settings)
    best = np.array([grid.best_return(epsilon) for epsilon in epsilons])
    for panel, title, returns in zip(("early", "late"), titles, (sweep.early, sweep.late), strict=True):
        values = {each.name: centre(returns[:, index], median) for index, each in enumerate(sweep.agents)}
        if agent.epsilon_decay == 1 and np.isfinite(best).all():
            values[BEST] = best
        curves = [pd.DataFrame({"method": name, "at": sweep.settings, "value": each}) for name, each in values.items()]
        panels.append(_labelled(curves, span, log).assign(panel=panel, title=title))
    return pd.concat(panels, ignore_index=True)


def earnings_chart(
    table: Table, hues: Hues, across: str, span: Span, log: bool, height: int, panel: str = ""
) -> alt.LayerChart:
    """Of `training_curves`, or of one panel of `sweep_curves`, on a scale that holds both."""
    x = alt.X("at:Q", title=across).scale(nice=False, zero=not panel).axis(format=PLAIN, grid=False, tickCount=4)
    only = f"datum.panel == '{panel}'" if panel else "true"
    layers = [
        layer.transform_filter(only) for layer in labelled_curves(table, x, _earned(log), {**hues, BEST: NEUTRAL})
    ]
    return layered(*layers, _extent(table), steady(table, y=span), heading(table, only=only), height=height)


def cost_table(
    comparison: rl.AgentComparison, titles: Sequence[str], window: int, median: bool, span: Span
) -> pd.DataFrame:
    """For each agent: single episodes of a typical run, what all its runs earn, and what their greedy policies would.

    What lies below the chart is drawn at its foot if it is an episode, and otherwise left out.
    """
    curves = [_smoothed(training, window, median) for training in comparison.trainings]
    lowest, parts = _lowest(curves, span), []
    for index, (training, census) in enumerate(zip(comparison.trainings, comparison.censuses, strict=True)):
        some = slice(None, None, -math.ceil(len(training.episodes) / _DOTS))
        earned, falls = training.returns[census.run, some], training.falls[census.run, some]
        episodes = {"kind": np.where(falls, "fall", "episode"), "at": training.episodes[some]}
        greedy = pd.DataFrame({"at": training.checkpoints, "value": stats.median(training.greedy_returns)})
        own = [pd.DataFrame(episodes).assign(value=earned.clip(lowest))]
        for kind, curve in ((_EXPLORING, curves[index]), (_GREEDY, greedy)):
            shown = curve.assign(kind=kind, value=curve["value"].where(curve["value"] >= lowest))
            own.append(shown.assign(label=np.where(shown.index == shown["value"].last_valid_index(), kind, "")))
        if (earned < lowest).any():
            own.append(pd.DataFrame({"kind": "foot", "value": [lowest]}))
        parts.append(pd.concat(own).assign(method=training.agent.name, title=titles[index]))
    return pd.concat(parts, ignore_index=True).assign(lowest=lowest)


def cost_chart(table: Table, name: str, hue: str, span: Span, labelled: bool, height: int) -> alt.LayerChart:
    x = alt.X("at:Q", title="Episodes").scale(nice=False, zero=True).axis(format=",d", grid=False, tickCount=4)
    only = f"datum.method == '{name}'"
    own = Chart(table).transform_filter(only).encode(x, _earned(False, padding=18), color=in_hue(hue))
    is_greedy = f"datum.kind == '{_GREEDY}'"
    episodes = own.transform_filter("datum.kind == 'episode' || datum.kind == 'fall'")
    shape, size = (
        alt.ExprRef(f"datum.kind == 'fall' ? {a} : {b}") for a, b in (("'triangle-down'", "'circle'"), (70, 22))
    )
    last_fall = (
        own.transform_filter("datum.kind == 'fall' && datum.value > datum.lowest")
        .transform_aggregate(at="max(at)", value="max(value)")
        .transform_filter("isValid(datum.at)")
    )
    foot = own.transform_filter("datum.kind == 'foot'").mark_text(text="or worse", align="right", dy=12)
    last_rows = own.transform_filter("datum.label")
    ends = last_rows.encode(text="label:N")
    layers: list[Any] = [
        episodes.mark_point(shape=shape, size=size, filled=True, opacity=0.5),
        own.transform_filter(f"datum.kind == '{_EXPLORING}'").mark_line(strokeWidth=2.5),
        own.transform_filter(is_greedy).mark_line(strokeWidth=2, strokeDash=DASHED).encode(color=in_hue()),
        foot.encode(x=alt.value("width")),
    ]
    labels = [
        ends.transform_filter(is_greedy).mark_text(align="right", dy=-11, fontWeight=600).encode(color=in_hue()),
        *haloed(ends.transform_filter(f"!({is_greedy})"), align="right", dy=24, fontWeight=600),
        last_fall.mark_text(text="episodes with a fall", align="right", dy=-14).encode(x=alt.value("width")),
    ]
    layers += labels * labelled
    gap = last_rows.transform_aggregate(value="max(value)", low="min(value)", curves="count()", at="max(at)")
    gap = gap.transform_filter("datum.curves == 2")
    layers.append(gap.mark_rule(strokeWidth=4, xOffset=6, x2Offset=6).encode(y2="low:Q"))
    layers += [gap.mark_text(text="the cost", align="left", baseline="top", dx=12, fontWeight=600)] * labelled
    return layered(*layers, _extent(table), steady(table, y=span), heading(table, hue=hue, only=only), height=height)


def _earned(log: bool, padding: int = 6) -> alt.Y:
    ticks = alt.Axis(format=PLAIN, values=_LOG_TICKS if log else alt.Undefined, tickCount=5, labelOverlap="greedy")
    scale = alt.Scale(type="symlog" if log else "linear", nice=False, zero=False, padding=padding)
    return alt.Y("value:Q", title="Return" + " (log scale)" * log, scale=scale, axis=ticks)


def _extent(table: Table) -> alt.Chart:
    """Unseen, so that charts of parts of one table share a scale."""
    ends = Chart(table).transform_aggregate(least="min(value)", most="max(value)")
    return ends.mark_rule(opacity=0).encode(y="least:Q", y2="most:Q")


def _smoothed(training: rl.Training, window: int, median: bool) -> pd.DataFrame:
    """It starts with its first full window, unless that would leave little."""
    episodes = len(training.episodes)
    first = window - 1 if 5 * window <= episodes else 0
    kept = np.unique(np.linspace(first, episodes - 1, _POINTS).round().astype(int))
    values = centre(stats.smooth(training.returns, window)[:, kept], median)
    return pd.DataFrame({"method": training.agent.name, "at": training.episodes[kept], "value": values})


def _lowest(curves: Sequence[pd.DataFrame], span: Span) -> float:
    """Low enough for the second half of every curve."""
    return float(min(span[0], *(1.5 * curve["value"][len(curve) // 2 :].min() for curve in curves)))


def _labelled(curves: Sequence[pd.DataFrame], span: Span, log: bool) -> pd.DataFrame:
    """Labels are spaced evenly on the scale that draws them."""
    curves = [
        curve.assign(label=curve["method"], height=_symlog(curve["value"]) if log else curve["value"])
        for curve in curves
    ]
    table = with_labels(curves, "height", float(np.ptp(_symlog(span) if log else span))).drop(columns="height")
    at = table["label_at"]
    return table.assign(label_at=np.sign(at) * np.expm1(at.abs())) if log else table


def _symlog(values: Any) -> Any:
    return np.sign(values) * np.log1p(np.abs(values))

"""Bias², variance and their sum after every episode: exact where that is known, and simulated."""

from typing import Any

import numpy as np
import streamlit as st

import rlcore as rl
from rlcore import stats
from rlcore.arrays import Floats
from rlcore.old_ui.calls import Call
from rlcore.old_ui.charts.axis import Axis
from rlcore.old_ui.charts.plot import Plot
from rlcore.old_ui.charts.plot_spec import DASHED, DOTTED
from rlcore.old_ui.charts.walks import episode_axis, error_scale
from rlcore.old_ui.controls import Settings
from rlcore.old_ui.details import Details
from rlcore.old_ui.palette import hue_of, named
from rlcore.old_ui.rules import ERROR_PARTS, rule_of
from rlcore.old_ui.text import count, fixed, percent
from rlcore.old_ui.views.bias_variance.setup import ALL_STATES, comparison_of, exact_of, methods_of
from rlcore.old_ui.walk_controls import step_label, walk_of

PART_STYLES: dict[str, dict[str, Any]] = {
    "bias² + var.": {"strokeWidth": 3.0},
    "variance": {"dash": DOTTED},
    "bias²": {"dash": DASHED},
}
_DOTS = 12
_CLEAR_RISE = 1.05


def error_parts(moments: stats.Moments) -> Floats:
    """In the order of PART_STYLES."""
    return np.array([moments.mse, moments.variance, moments.bias**2])


def show(s: Settings) -> Details:
    walk, simulation = walk_of(s), comparison_of(s, s.horizon)
    states = slice(None) if s.which == ALL_STATES else [walk.state_names.index(s.which)]
    scale, episodes = error_scale(walk, s.initial) ** 2, np.arange(s.horizon + 1)
    y = Axis("Squared error (log scale)", scale / 2e4, scale / 2, log=True, format=".4~f")
    dots = np.unique(np.linspace(0, s.horizon, _DOTS + 1).round().astype(int))
    calls: list[Call[Any]] = [simulation]
    for column, summary in zip(st.columns(2), simulation.result.summaries, strict=True):
        method, hue, exact = summary.method, hue_of(summary.method), exact_of(s, summary.method, s.horizon)
        curves = simulated = error_parts(summary.moments)[..., states].mean(axis=-1)
        if exact:
            calls.append(exact)
            curves = error_parts(exact.result)[..., states].mean(axis=-1)
        note = f"Lines: exact. Dots: {s.runs:,} simulated runs." if exact else f"Lines: simulated, {s.runs:,} runs."
        title = f"{method.name}, {step_label(method)}"
        plot = Plot(episode_axis(s.horizon), y, title, note, hue=hue, height=350, gutter=78)
        for (part, style), curve, points in zip(PART_STYLES.items(), curves, simulated, strict=True):
            plot.line(part, episodes, curve, label=part, hue=hue, **style)
            if exact:
                plot.line(f"{part}, simulated", dots, points[dots], strokeWidth=0.0, dot=22)
        with column:
            plot.draw(f"Bias squared, variance and their sum by episode for {method.name}")
            st.markdown(_sentence(method, curves, exact is not None))
    return Details([ERROR_PARTS, *map(rule_of, methods_of(s))], calls)


def _sentence(method: rl.Method, curves: Floats, is_exact: bool) -> str:
    total, _, squared_bias = curves
    sentence = f"After {count(len(total) - 1, 'episode')}, {named(method)}'s error is "
    sentence += fixed(total[-1], 4) if is_exact else f"about {fixed(total[-1], 4)} (simulated)"
    if total[-1] >= 5e-5:
        sentence += f", and {percent(min(squared_bias[-1] / total[-1], 1))} of it is bias²"
    best = int(total.argmin())
    if is_exact and best > 0 and total[-1] > _CLEAR_RISE * total[best] + 1e-4:
        sentence += f". It was lowest, {fixed(total[best], 4)}, at episode {best}, and rose again"
    return f"{sentence}."

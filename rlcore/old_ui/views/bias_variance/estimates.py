"""The distribution of each method's estimate of one state, over many runs."""

import numpy as np
import streamlit as st

import rlcore as rl
from rlcore import stats
from rlcore.arrays import Floats
from rlcore.old_ui.charts.axis import Axis
from rlcore.old_ui.charts.plot import Plot
from rlcore.old_ui.charts.walks import HISTOGRAM_HEIGHT, draw_histogram, error_scale, value_axis
from rlcore.old_ui.controls import Settings
from rlcore.old_ui.details import Details
from rlcore.old_ui.palette import hue_of, named
from rlcore.old_ui.rules import ERROR_PARTS, rule_of
from rlcore.old_ui.text import count, fixed
from rlcore.old_ui.views.bias_variance.setup import comparison_of, exact_of, methods_of, step_size_notice
from rlcore.old_ui.views.verdicts import lowest
from rlcore.old_ui.walk_controls import step_label, walk_of

_VISIBLE_BIAS = 0.0005


def show(s: Settings) -> Details:
    walk, methods, simulation = walk_of(s), methods_of(s), comparison_of(s, s.episodes)
    state = walk.state_names.index(s.state)
    estimates = np.stack([summary.final[:, state] for summary in simulation.result.summaries], axis=1)
    simulated = stats.Moments.of(estimates, walk.true_values()[state])
    # Exact figures where there are any: by chance alone, one sample in twenty shows a bias that is not there.
    exact = [call for method in methods if (call := exact_of(s, method, s.episodes))]
    if is_exact := len(exact) == len(methods):
        moments = [call.result.at(-1, state) for call in exact]
        errors, variances, squares = np.array([(m.bias, m.variance, m.mse) for m in moments]).T[:, None]
    else:
        moments, errors = [simulated.at(0), simulated.at(1)], estimates - simulated.truth
        variances, squares = (estimates - simulated.mean) ** 2, errors**2

    *columns, last = st.columns([5, 5, 3])
    axis = value_axis(walk, s.initial, "Estimate")
    for column, method, samples, own in zip(columns, methods, estimates.T, moments, strict=True):
        with column:
            title = f"{method.name}, {step_label(method)}, after {count(s.episodes, 'episode')}"
            draw_histogram(samples, own, axis, hue_of(method), title, f"The distribution of {method.name}'s estimate")
    with last:
        top = error_scale(walk, s.initial) ** 2 / 2 / (1 + s.episodes) ** 0.9
        _draw_parts(methods, moments, top, "Error, exact" if is_exact else "Error, simulated")

    names = [named(method) for method in methods]
    st.markdown(
        f"For V({s.state}), {_biases(names, errors)}. As for noise, {lowest(names, variances, 'variance', 4)}. "
        f"In all, {lowest(names, squares, 'error', 4)}. {step_size_notice(s)}"
    )
    return Details([ERROR_PARTS, *map(rule_of, methods)], [simulation, *exact])


def _biases(names: list[str], errors: Floats) -> str:
    """`errors` is (runs, 2), or one row of exact biases."""
    bias = errors.mean(axis=0)
    biased = (np.abs(bias) >= _VISIBLE_BIAS) & (len(errors) == 1 or stats.clear_sign(errors) != 0)
    if not biased.any():
        return "neither method shows a clear bias"
    if not biased.all():
        which = int(biased.argmax())
        return f"{names[which]} is biased by {fixed(bias[which])} and {names[1 - which]} shows no clear bias"
    return f"both are biased, and in size {lowest(names, errors * np.sign(bias), 'bias')}"


def _draw_parts(methods: list[rl.Method], moments: list[stats.Moments], top: float, title: str) -> None:
    # A cut bar would misstate the shares of bias² and variance. Doubling keeps the axis still for small changes.
    while 0.9 * top < max(own.mse for own in moments):
        top *= 2
    axes = Axis.of_labels("Method", ["Monte Carlo", "TD"]), Axis("Mean squared error", 0, top)
    plot = Plot(*axes, title, "Solid: bias². Pale: variance.", height=HISTOGRAM_HEIGHT)
    for x, (method, own) in enumerate(zip(methods, moments, strict=True)):
        squared_bias, total, hue = float(own.bias**2), float(own.mse), hue_of(method)
        plot.bars(x, squared_bias, 0.6, hue=hue, opacity=0.95, tip=f"bias² {fixed(squared_bias, 4)}")
        plot.bars(x, total, 0.6, squared_bias, hue=hue, opacity=0.35, tip=f"variance {fixed(float(own.variance), 4)}")
        plot.texts.add(x=x, y=total, dy=-8, text=fixed(total, 4), fontWeight=600)
    plot.draw("Each method's mean squared error, split into bias squared and variance")

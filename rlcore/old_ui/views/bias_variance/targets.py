"""One update's target, for each look-ahead, beside the estimates that such updates lead to."""

from dataclasses import replace

import numpy as np
import streamlit as st

import rlcore as rl
from rlcore import stats
from rlcore.experiments.targets import TargetMethod
from rlcore.old_ui.calls import Call
from rlcore.old_ui.charts.axis import Axis
from rlcore.old_ui.charts.plot import Plot
from rlcore.old_ui.charts.walks import HISTOGRAM_HEIGHT, draw_histogram, error_scale, value_axis
from rlcore.old_ui.controls import Settings
from rlcore.old_ui.details import Details
from rlcore.old_ui.palette import hue_of
from rlcore.old_ui.rules import ERROR_PARTS, rule_of
from rlcore.old_ui.text import count, fixed
from rlcore.old_ui.views.bias_variance.by_episode import PART_STYLES, error_parts
from rlcore.old_ui.walk_controls import walk_of

FULL = "full"
LOOK_AHEADS: dict[str, dict[str, TargetMethod]] = {
    "n": {str(n): rl.NStepTD(n) for n in (1, 2, 3, 4, 5, 6, 8, 12, 16, 32, 64)} | {FULL: rl.MonteCarlo("every")},
    "λ": {f"{lam:g}": rl.LambdaReturn(lam) for lam in (0, 0.2, 0.4, 0.6, 0.7, 0.8, 0.85, 0.9, 0.95, 0.98, 1)},
}


def show(s: Settings) -> Details:
    walk, family = walk_of(s), LOOK_AHEADS[s.by]
    labels, state = list(family), walk.state_names.index(s.source)
    chosen = labels.index(s.ahead)
    names = ["the full return" if label == FULL else f"{s.by} = {label}" for label in labels]
    method = replace(family[labels[chosen]], alpha=s.td_alpha)
    values = Call("values", rl.partly_learned, walk, s.guess, s.learned / 100).as_argument
    exact = Call("targets", rl.targets, walk, list(family.values()), state, values)
    samples = Call("samples", rl.sample_targets, walk, method, state, values, runs=s.runs, seed=s.seed)
    learning = Call("comparison", rl.compare, walk, [method], s.runs, s.episodes, initial=values, seed=s.seed)
    moments, hue = exact.result.moments, hue_of(method)
    truth, estimates = moments.truth[0], learning.result.summaries[0].final[:, state]

    left, middle, right = st.columns(3)
    with left:
        y = Axis("Squared error", 0, error_scale(walk, s.guess) ** 2 / 3)
        y = replace(y, high=max(y.high, 1.1 * (s.guess - truth) ** 2))
        plot = Plot(Axis.of_labels(s.by, labels), y, "The target's error", "Exact", height=HISTOGRAM_HEIGHT, gutter=78)
        for (part, style), curve in zip(PART_STYLES.items(), error_parts(moments), strict=True):
            plot.line(part, np.arange(len(labels)), curve, label=part, hue=hue, **style)
        plot.upright(names[chosen], chosen, dash=0, strokeWidth=1.0)
        plot.draw(f"The target's bias squared, variance and their sum against {s.by}")
    with middle:
        title, axis = f"One target from {s.source}", value_axis(walk, s.guess, "Target")
        draw_histogram(samples.result, moments.at(chosen), axis, hue, title, "The distribution of the target", top=1.0)
    with right:
        title, axis = f"V({s.source}) after {count(s.episodes, 'episode')}", replace(axis, title="Estimate")
        simulated = stats.Moments.of(estimates, truth)
        draw_histogram(estimates, simulated, axis, hue, f"{title}, simulated", "The distribution of the estimate")

    st.markdown(
        f"With {names[chosen]}, the target's exact bias is {fixed(moments.bias[chosen])} and its variance "
        f"{fixed(moments.variance[chosen])}.{_crossing(s.by, names, moments)}{_even_trade(moments)} "
        f"An estimate moves a share α of the way to each target: at α = {s.td_alpha:g} its variance is "
        f"{fixed(estimates.var(), 4)}."
    )
    return Details([ERROR_PARTS, rule_of(method)], [exact, samples, learning])


def _even_trade(moments: stats.Moments) -> str:
    is_even = np.ptp(moments.mse) < 1e-9 < np.ptp(moments.variance)
    return " Here looking further only trades one for the other: their sum stays the same." if is_even else ""


def _crossing(symbol: str, names: list[str], moments: stats.Moments) -> str:
    if np.abs(moments.bias).max() < 1e-9:
        return f" No {symbol} gives a biased target."
    bias_leads = moments.bias**2 > moments.variance
    if (index := stats.last_change(bias_leads)) and not bias_leads[-1]:
        return f" Variance overtakes bias² between {names[index - 1]} and {names[index]}."
    return ""

"""Both methods at several step sizes at once."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import streamlit as st

import rlcore as rl
from rlcore.experiments.predict import Summary
from rlcore.methods.prediction import step_size
from rlcore.ui.calls import Call
from rlcore.ui.charts.plot import Plot
from rlcore.ui.charts.plot_spec import DOTTED
from rlcore.ui.charts.walks import add_error_curve, episode_axis, error_axis
from rlcore.ui.controls import Settings
from rlcore.ui.details import Details
from rlcore.ui.palette import hue_of, named
from rlcore.ui.rules import rule_of
from rlcore.ui.text import BadInputError, count
from rlcore.ui.views.verdicts import at_the_end, divergences
from rlcore.ui.walk_controls import alpha_of, method_of, step_label, walk_of


def _names(summaries: Sequence[Summary]) -> list[str]:
    return [f"{named(summary.method)} at {step_label(summary.method)}" for summary in summaries]


def show(s: Settings) -> Details:
    if not (s.mc_alphas and s.td_alphas):
        raise BadInputError("Choose at least one step size for each method.")
    walk, mc_alphas = walk_of(s), sorted(map(alpha_of, s.mc_alphas), key=lambda alpha: alpha or 0)
    methods: list[rl.Method] = [rl.MonteCarlo(s.visits, alpha) for alpha in mc_alphas]
    methods += [method_of(s.td, s, alpha) for alpha in sorted(s.td_alphas)]
    call = Call("comparison", rl.compare, walk, methods, s.runs, episodes=s.episodes, initial=s.initial, seed=s.seed)
    summaries = call.result.summaries
    families = summaries[: len(mc_alphas)], summaries[len(mc_alphas) :]
    for column, family in zip(st.columns(2), families, strict=True):
        method, axes = family[0].method, (episode_axis(s.episodes), error_axis(walk, s.initial, s.episodes))
        note = f"Mean of {s.runs} runs. A stronger line is a larger constant α."
        plot = Plot(*axes, method.name, note, hue=hue_of(method), height=340, gutter=70)
        for summary, strength in zip(family, np.linspace(1, 0.4, len(family))[::-1], strict=True):
            style: dict[str, Any] = {"opacity": strength, "strokeWidth": 0.8 + 2 * strength}
            style = style if step_size(summary.method) else {"dash": DOTTED}  # 1/N has no place in the order
            add_error_curve(plot, summary, step_label(summary.method), **style)
        with column:
            plot.draw(f"{method.name}'s error by episode at each step size")
    best = [min(family, key=lambda summary: summary.rmse[:, -1].mean()) for family in families]
    others = [summary for summary in summaries if summary not in best]
    when = f"After {count(s.episodes, 'episode')}, with each at the best of its step sizes"
    st.markdown(at_the_end(best, _names(best), when) + divergences(_names(others), others))
    return Details([rule_of(method) for method in methods], [call])

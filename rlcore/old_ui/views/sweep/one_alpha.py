"""Learning curves for several n and λ at one step size."""

from dataclasses import replace

import streamlit as st

import rlcore as rl
from rlcore.old_ui.calls import Call
from rlcore.old_ui.charts.plot import Plot
from rlcore.old_ui.charts.walks import add_error_curve, episode_axis, error_axis
from rlcore.old_ui.controls import Settings
from rlcore.old_ui.details import Details
from rlcore.old_ui.palette import ramp
from rlcore.old_ui.rules import rule_of
from rlcore.old_ui.views.verdicts import at_the_end
from rlcore.old_ui.walk_controls import LAMBDA_METHODS, walk_of

NS = (1, 2, 4, 8, 16)
LAMBDAS = (0.0, 0.2, 0.5, 0.8, 1.0)


def show(s: Settings) -> Details:
    walk, lambda_method = walk_of(s, n_states=s.curve_states), LAMBDA_METHODS[s.method]
    families: dict[str, dict[str, rl.Method]] = {
        "n-step TD": {f"n = {n}": rl.NStepTD(n, s.alpha) for n in NS},
        s.method: {f"λ = {lam:g}": replace(lambda_method, lam=lam, alpha=s.alpha) for lam in LAMBDAS},
    }
    methods = [method for family in families.values() for method in family.values()]
    size = {"runs": s.curve_runs, "episodes": s.curve_episodes, "initial": s.curve_initial, "seed": s.seed}
    call = Call("comparison", rl.compare, walk, methods, **size)
    results = iter(call.result.summaries)
    axes = episode_axis(s.curve_episodes), error_axis(walk, s.curve_initial, s.curve_episodes)
    for column, (title, family) in zip(st.columns(2), families.items(), strict=True):
        plot = Plot(
            *axes, title, f"Mean of {s.curve_runs} runs. The walk pays 1 at its right end.", height=370, gutter=70
        )
        summaries = [next(results) for _ in family]
        for name, summary, hue in zip(family, summaries, ramp(len(family)), strict=True):
            add_error_curve(plot, summary, name, hue=hue)
        with column:
            plot.draw(f"Error by episode for {title}")
            st.markdown(at_the_end(summaries, [f"**{name}**" for name in family]))
    return Details([rule_of(rl.NStepTD()), rule_of(lambda_method)], [call])

"""Monte Carlo and TD when episodes are cut off at a step cap, and when they never end."""

import numpy as np
import streamlit as st

import rlcore as rl
from rlcore.old_ui.calls import Call
from rlcore.old_ui.charts.axis import Axis
from rlcore.old_ui.charts.plot import Plot
from rlcore.old_ui.charts.walks import SPREAD_NOTE, add_error_curve, draw_estimates, error_axis
from rlcore.old_ui.controls import Settings
from rlcore.old_ui.details import Details
from rlcore.old_ui.palette import MONTE_CARLO, TD, named
from rlcore.old_ui.rules import rule_of
from rlcore.old_ui.text import percent
from rlcore.old_ui.views.verdicts import at_the_end
from rlcore.old_ui.walk_controls import monte_carlo_of, walk_of

_STRETCHES = 50
_HEIGHT = 340
_NEARLY_ALL = 0.99


def show_capped(s: Settings) -> Details:
    return _compare(s, walk_of(s), s.episodes, s.cap)


def show_continuing(s: Settings) -> Details:
    walk = walk_of(s, gamma=s.endless_gamma, continuing=True)
    return _compare(s, walk, _STRETCHES, s.steps // _STRETCHES)


def _compare(s: Settings, walk: rl.RandomWalk, episodes: int, cap: int) -> Details:
    methods: list[rl.Method] = [monte_carlo_of(s), rl.NStepTD(1, s.td_alpha)]
    size = {"runs": s.runs, "episodes": episodes, "initial": s.initial, "seed": s.seed, "max_steps": cap}
    call = Call("comparison", rl.compare, walk, methods, **size)
    summaries, steps, used = call.result.summaries, call.result.steps, call.result.finished[-1] / episodes

    left, middle, right = st.columns([5, 5, 2.2])
    with left:
        draw_estimates(walk, summaries, s.initial, _HEIGHT - 30, cap if walk.continuing else None)
    with middle:
        x, y = Axis("Steps of experience", 0, steps[-1], format=",d", whole=True), error_axis(walk, s.initial, episodes)
        plot = Plot(x, y, "Error by experience", SPREAD_NOTE, height=_HEIGHT, gutter=84)
        for summary, name in zip(summaries, ("Monte Carlo", "TD"), strict=True):
            add_error_curve(plot, summary, name, steps, spread=True)
        plot.draw("Each method's error against steps of experience")
    with right:
        y = Axis("Share", 0, 1.1, format=".0%")
        plot = Plot(Axis.of_labels("Method", ["MC", "TD"]), y, "Episodes used", height=_HEIGHT)
        shares, tips = np.array([used, 1.0]), [percent(used), percent(1.0)]
        plot.bars([0, 1], shares, 0.6, hue=[MONTE_CARLO, TD], tip=tips)
        plot.texts.add(x=[0, 1], y=shares, dy=-8, text=tips, fontWeight=600)
        plot.draw("The share of episodes that each method learns from")

    when = f"After {steps[-1]:,.0f} steps" if walk.continuing else ""
    st.markdown(f"{_usage(methods, used, walk.continuing)} {at_the_end(summaries, when=when)}")
    return Details([rule_of(method) for method in methods], [call])


def _usage(methods: list[rl.Method], used: float, continuing: bool) -> str:
    monte_carlo, td = map(named, methods)
    if continuing:
        return (
            f"Leaving an end pays and leads back to the start, so no episode is ever complete. {monte_carlo} never "
            f"updates, while {td} updates at every step."
        )
    if used == 0:
        return (
            f"No episode ends within the cap, so {monte_carlo} never updates, and {td} never reaches an exit's reward."
        )
    if used == 1:
        return "Every episode ends within the cap, so both methods use them all."
    unfair = ", and the quick ones are not a fair sample" if used < _NEARLY_ALL else ""
    return (
        f"{percent(used).capitalize()} of episodes end within the cap. {monte_carlo} can use only those{unfair}. "
        f"{td} learns from every step."
    )

"""The forward view beside the backward view, and accumulating TD(1) beside Monte Carlo."""

import numpy as np
import pandas as pd
import streamlit as st

import rlcore as rl
from rlcore.old_ui.calls import Call
from rlcore.old_ui.charts.axis import Axis
from rlcore.old_ui.charts.plot import Plot
from rlcore.old_ui.controls import Settings
from rlcore.old_ui.details import Details
from rlcore.old_ui.palette import MONTE_CARLO, hue_of
from rlcore.old_ui.rules import rule_of
from rlcore.old_ui.text import fixed, percent
from rlcore.old_ui.walk_controls import scene_of, walk_of

_FORWARD, _BACKWARD = hue_of(rl.LambdaReturn()), hue_of(rl.TDLambda())
_ALPHAS = tuple(round(0.1 * k, 1) for k in range(1, 11))
_RUNS, _EPISODES = 500, 10
_HEIGHT = 320


def show(s: Settings) -> Details:
    scene = scene_of(s).as_argument
    views = Call("views", rl.forward_backward, scene, lam=s.lam, alpha=s.alpha)
    at_one = Call("views_at_one", rl.forward_backward, scene, lam=1.0, alpha=s.alpha)
    methods: list[rl.Method] = [rl.TDLambda(1.0), rl.MonteCarlo("every", 0.1)]
    size = {"runs": _RUNS, "episodes": _EPISODES, "initial": s.initial, "seed": s.seed}
    sweep = Call("errors", rl.sweep_alphas, walk_of(s), methods, _ALPHAS, **size)
    # At λ = 1 and α = 1 the changes are about their largest, which gives an axis that holds still.
    widest = Call("widest", rl.forward_backward, scene, lam=1.0, alpha=1.0).result["forward"]
    reach = 0.75 * widest.abs().max() or 1.0
    y = Axis(
        "Total change in value", -reach if widest.min() < 0 else -reach / 20, reach if widest.max() > 0 else reach / 8
    )

    st.markdown(
        "The **forward view** waits, and moves each state towards its λ-return. "
        "The **backward view** hands each TD error back along the traces."
    )
    left, right = st.columns(2)
    forward = ("forward", "forward view", _FORWARD)
    with left:
        gap = _draw_pair(
            views.result, y, "Values frozen through the episode", forward, ("backward", "backward view", _BACKWARD)
        )
        st.markdown(f"With accumulating traces and frozen values, the two views {_agreement(gap)}.")
    with right:
        gap = _draw_pair(
            views.result, y, "Backward view updating online", forward, ("online", "backward view", _BACKWARD)
        )
        st.markdown(f"Once values move during the episode, they {_agreement(gap)}.")
    left, right = st.columns(2)
    with left:
        pair = ("monte_carlo", "every-visit Monte Carlo", MONTE_CARLO), ("online", "TD(1)", _BACKWARD)
        gap = _draw_pair(at_one.result, y, "Is online accumulating TD(1) Monte Carlo?", *pair)
        st.markdown(f"On this episode they {_agreement(gap)}.")
    with right:
        _draw_divergence(sweep.result)
    return Details([rule_of(rl.LambdaReturn(s.lam)), rule_of(rl.TDLambda(s.lam))], [views, at_one, sweep])


def _agreement(gap: float) -> str:
    return "**agree to rounding**" if gap < 1e-9 else f"**differ by up to {gap:.2g}**"


def _draw_pair(changes: pd.DataFrame, y: Axis, title: str, *pair: tuple[str, str, str]) -> float:
    """Each of the pair is a column, its name and its colour. Returns the largest gap between them."""
    note = f"Left bars: {pair[0][1]}. Right bars: {pair[1][1]}."
    plot = Plot(Axis.of_labels("State", list(changes["state"])), y, title, note, height=_HEIGHT)
    for offset, (column, name, hue) in zip((-0.19, 0.19), pair, strict=True):
        x, values = np.arange(len(changes)) + offset, changes[column].to_numpy()
        plot.bars(x, values, 0.36, hue=hue, tip=[f"{name}: {fixed(value, 4)}" for value in values])
        if len(x) <= 7:
            tops = y.drawable(np.clip(values, 0, 0.92 * y.high), 0)
            texts = [fixed(value) + y.arrow(value) for value in values]
            plot.texts.add(x=x, y=tops, dy=-8, text=texts, fontSize=11, limit=0.09, hue=hue)
    plot.draw(f"{title}: {pair[0][1]} beside {pair[1][1]}")
    return float((changes[pair[0][0]] - changes[pair[1][0]]).abs().max())


def _draw_divergence(sweep: rl.AlphaSweep) -> None:
    x, y = Axis("Step size α", 0.05, 1.0), Axis("Share of runs", -0.03, 1.0, format=".0%")
    plot = Plot(x, y, "Runs that diverge", f"Of {_RUNS} runs, within {_EPISODES} episodes.", height=_HEIGHT, gutter=84)
    for method, shares, name in zip(sweep.methods, sweep.diverged, ("TD(1)", "Monte Carlo"), strict=True):
        plot.line(name, sweep.alphas, shares, label=name, hue=hue_of(method), dot=30)
    plot.draw("The share of runs that diverge at each step size")
    td, monte_carlo = sweep.diverged[:, _ALPHAS.index(0.5)]
    st.markdown(f"At α = 0.5, TD(1) diverges in {percent(td)} of runs, and Monte Carlo in {percent(monte_carlo)}.")

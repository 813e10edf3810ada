"""Accumulating beside replacing traces, through one episode."""

import numpy as np
import streamlit as st

import rlcore as rl
from rlcore.old_ui.calls import Call
from rlcore.old_ui.charts.axis import Axis
from rlcore.old_ui.charts.plot import Plot
from rlcore.old_ui.charts.plot_spec import DASHED
from rlcore.old_ui.controls import Settings
from rlcore.old_ui.details import Details
from rlcore.old_ui.palette import hue_of
from rlcore.old_ui.rules import rule_of
from rlcore.old_ui.text import count, fixed
from rlcore.old_ui.walk_controls import scene_of


def show(s: Settings) -> Details:
    methods = [rl.TDLambda(s.lam, trace="accumulating"), rl.TDLambda(s.lam, trace="replacing")]
    call = Call("replay", rl.replay, scene_of(s).as_argument, methods)
    episode, names = call.result.scene.episode, call.result.scene.state_names
    visits, steps = np.bincount(episode.states), np.arange(len(episode))
    states = np.flatnonzero(visits)
    # A row has room for the largest trace that any λ can give, so that it holds still as λ moves.
    unit, x = 0.9 / visits.max(), Axis("Step", -0.5, len(episode) - 0.5, format="d", whole=True)
    y = Axis("State", -0.1, len(states), labels=[names[state] for state in states.tolist()])
    st.markdown("A state's trace is its share of each new TD error. It rises at a visit, and fades by γλ a step.")
    for column, method, record in zip(st.columns(2), methods, call.result.records, strict=True):
        effect = "adds 1 to the state's trace" if method is methods[0] else "resets the state's trace to 1"
        note = f"A visit {effect}. Dashed: a trace of 1."
        plot = Plot(x, y, f"{method.trace.capitalize()} traces", note, height=340)
        step, row = np.nonzero(record.traces[:, states] > 0.005)
        traces = record.traces[step, states[row]]
        tips = [f"Trace {fixed(trace, 2)}" for trace in traces]
        is_visit = np.array(episode.states)[step] == states[row]
        plot.bars(
            steps[step], row + unit * traces, 0.85, row, hue=hue_of(method), opacity=0.5 + 0.45 * is_visit, tip=tips
        )
        for base in range(len(states)):
            plot.line("A trace of 1", [x.low, x.high], [base + unit] * 2, dash=DASHED, strokeWidth=0.7, dot=-1)
        with column:
            plot.draw(f"Each state's {method.trace} trace at each step")

    piled = call.result.records[0].traces
    state, peak = int(piled.max(axis=0).argmax()), piled.max()
    st.markdown(
        f"{names[state]} is visited {count(visits[state], 'time')}, and its accumulating trace piles up to "
        f"**{fixed(peak, 2)}**, which multiplies its step size. A replacing trace never passes 1."
        if peak >= 1.005
        else "No state is revisited before its trace has faded, so there is no visible difference between the two."
    )
    return Details([rule_of(method) for method in methods], [call])

"""Typed episodes: their graph, what each method makes of them, and their replay."""

import numpy as np
import pandas as pd
import streamlit as st

import rlcore as rl
from rlcore.old_ui.calls import Call
from rlcore.old_ui.charts.axis import Axis
from rlcore.old_ui.charts.diagram import Diagram
from rlcore.old_ui.charts.plot import Plot
from rlcore.old_ui.charts.walks import panel_axis
from rlcore.old_ui.controls import Settings
from rlcore.old_ui.details import Details
from rlcore.old_ui.palette import hue_of, named
from rlcore.old_ui.rules import rule_of
from rlcore.old_ui.text import BadInputError, fixed, plain, short, users_input
from rlcore.old_ui.views.one_episode import replay
from rlcore.old_ui.views.one_episode.arithmetic import brief
from rlcore.old_ui.walk_controls import METHODS, method_of, step_label

_MOST_DRAWN_STATES = 12
_HEIGHT = 280


def log_of(s: Settings) -> Call[rl.EpisodeLog]:
    call = Call("log", rl.parse_episodes, s.text)
    with users_input():
        _ = call.result
    return call


def episode_count(s: Settings) -> int:
    try:
        return len(log_of(s).result.episodes)
    except BadInputError:
        return 1


def show_replay(s: Settings) -> Details:
    scene = Call("scene", rl.typed_scene, log_of(s).as_argument, s.number - 1, s.typed_gamma, s.typed_initial)
    return replay.show(s, scene)


def show_values(s: Settings) -> Details:
    log = log_of(s)
    methods: list[rl.Method] = [rl.BatchMonteCarlo(), rl.BatchTD(), rl.MonteCarlo("first"), rl.MonteCarlo("every")]
    methods += [method_of(name, s, s.alpha) for name in METHODS]
    call = Call("worked", rl.work_through, log.as_argument, methods, gamma=s.typed_gamma, initial=s.typed_initial)
    moves, names = Call("moves", rl.transitions, log.as_argument), log.result.state_names
    left, right = st.columns(2)
    with left:
        _draw_graph(moves.result, names)
    with right:
        _draw_batch(call.result)
    st.markdown(_sentence(call.result))
    labels = [method.name + (f", {step_label(method)}" if hasattr(method, "alpha") else "") for method in methods]
    table = pd.DataFrame(call.result.values, pd.Index(labels, name="Method"), [f"V({name})" for name in names])
    st.dataframe(table, height="content", alt="Every method's values after all the episodes")
    return Details([rule_of(method) for method in methods], [call, moves])


def _draw_graph(moves: pd.DataFrame, names: list[str]) -> None:
    if len(names) > _MOST_DRAWN_STATES:
        places = np.array([*names, "(end)"], dtype=object)
        table = moves.assign(state=places[moves["state"]], successor=places[moves["successor"]])
        st.dataframe(table, hide_index=True, height=_HEIGHT, alt="The transitions, too many to draw")
        return
    n = len(names)
    angles = np.pi * (1 + 2 * np.arange(n + 1) / (n + 1))
    x, y = 0.5 + 0.38 * np.cos(angles), 0.57 + 0.32 * np.sin(angles)
    diagram = Diagram(_HEIGHT, radius=20 if n < 7 else 15, across=5, widest=440)
    diagram.heading("Transitions: times seen × mean reward")
    diagram.nodes.add(x=x[:n], y=y[:n], text=names, tip=names)
    diagram.nodes.add(x=x[n], y=y[n], text="end", tip="The terminal state", shape="square")
    for state, successor, times, reward in moves.itertuples(index=False):
        text = f"{times} × {short(reward, 2)}"
        if state == successor:
            diagram.notes.add(x=x[state], y=y[state], dy=-29, text=f"↻ {text}")
        else:
            diagram.arrows.add(x=x[state], y=y[state], x2=x[successor], y2=y[successor], text=text, aside=4.0)
    diagram.draw("The graph of the typed transitions")


def _draw_batch(worked: rl.Worked) -> None:
    values, names = worked.values[:2], [brief(name) for name in worked.log.state_names]
    (x, positions), low, high = panel_axis(names), min(0, values.min()), max(0, values.max())
    margin = 0.25 * (high - low) or 1.0
    plot = Plot(x, Axis("Value", low - margin * (low < 0) / 2, high + margin), "Where each settles", height=_HEIGHT)
    for method, row, at in zip(worked.methods, values, positions, strict=False):
        tips = [short(value, 3) for value in row]
        plot.bars(at, row, 0.7, hue=hue_of(method), tip=tips)
        plot.texts.add(x=at[0] - 0.4, y=plot.y.high, text=method.name, hue=hue_of(method), align="left", fontWeight=600)
        if len(at) <= _MOST_DRAWN_STATES // 2:
            plot.texts.add(x=at, y=np.maximum(row, 0), dy=-8, text=tips)
    plot.draw("Batch Monte Carlo's values beside batch TD's")


def _sentence(worked: rl.Worked) -> str:
    (monte_carlo, td), (first, second) = worked.values[:2], map(named, worked.methods[:2])
    state = int(np.abs(monte_carlo - td).argmax())
    if fixed(monte_carlo[state]) == fixed(td[state]):
        return f"{first} and {second} agree on every state, to three decimals."
    return (
        f"They disagree most about **{plain(brief(worked.log.state_names[state]))}**. {first} says "
        f"{short(monte_carlo[state], 3)}, the mean of the returns that followed it. {second} says "
        f"{short(td[state], 3)}, from what its successors are worth over all the episodes."
    )

"""Where Monte Carlo and TD settle on typed episodes, and why they differ."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
import streamlit as st

import rlcore as rl
from rlcore.charts.joined import joined_arrows, joined_states, moves_table
from rlcore.charts.palette import MONTE_CARLO, TD
from rlcore.charts.returns import gaps_table, mean_of, returns_chart, returns_table
from rlcore.tables.learning import step_label
from rlcore.ui.answer import Answer, Onward
from rlcore.ui.calls import Call
from rlcore.ui.pictures import Picture
from rlcore.ui.tab import Preset, Tab
from rlcore.ui.text import NAMED_MONTE_CARLO, NAMED_TD, plain, users_input
from rlcore.ui.views.graphs import arrows_listed, graph_picture, listed_table
from rlcore.ui.views.one_episode import EXAMPLE_6_4, under_box
from rlcore.ui.views.one_episode import OneEpisode as S
from rlcore.ui.views.one_episode.returns import Verdict, cut_note, verdict_on
from rlcore.ui.views.typed_box import readable
from rlcore.ui.walk_settings import METHODS

_BATCH = rl.BatchMonteCarlo(), rl.BatchTD()
_MOST_BESIDE, _MOST_DRAWN = 6, 16  # states
_ONWARD = Onward("Which makes more of the same episodes, on average?", "random_walk?walk_tab=batch")


def show(s: S) -> Answer:
    log = readable(s, s.log())
    worked = Call("worked", rl.work_through, log.as_argument, list(_BATCH), s.typed_gamma, s.typed_initial)
    with users_input():  # episodes that were all cut may leave TD nowhere to settle
        _ = worked.result
    return _every_method(s, log) if s.look == "table" else _cause(s, log, worked)


def _cause(s: S, log: Call[rl.EpisodeLog], worked: Call[rl.Worked]) -> Answer:
    settled = Call("settled", gaps_table, worked.as_argument)
    verdict, n_states = verdict_on(s, settled.result), len(settled.result)
    title, mean = f"Monte Carlo uses only what followed {verdict.name}", mean_of(verdict.visits, verdict.written[0])
    lines = Call("returns", returns_table, log.as_argument, s.typed_gamma, verdict.state, "every", title, mean)
    returns = Picture(Call("returns_chart", returns_chart, lines.as_argument, MONTE_CARLO), "The returns of one state")
    moves = Call("moves", moves_table, log.as_argument)
    rows: list[list[Any]] = [[returns, listed_table(moves, "The moves that TD joins up")]]
    if n_states <= _MOST_DRAWN:
        states = Call("graph_states", joined_states, worked.as_argument, 1, verdict.state)
        arrows = Call("graph_arrows", joined_arrows, log.as_argument, verdict.state)
        title, height = "TD joins all the steps into one graph", 340 if n_states <= 9 else 480
        graph = graph_picture("graph", states, arrows, title, hue=TD, height=height)
        rows = [[returns, graph]] if n_states <= _MOST_BESIDE else [[returns], [graph]]
        rows.append([arrows_listed(moves, len(arrows.result), beside=len(rows) == 1)])
    return Answer(
        _sentence(verdict),
        rows,
        verdict=verdict,
        finding="Each method replays the episodes until its values settle." + cut_note(log.result),
        onward=_ONWARD,
        methods=_BATCH,
        numbers=[settled],
        data=[moves],
    )


def _sentence(verdict: Verdict) -> str:
    name, (monte_carlo, td) = f"**{plain(verdict.name)}**", verdict.written
    if not verdict.visits:
        return (
            f"No episode that ended passes through {name}, so {NAMED_MONTE_CARLO} keeps its first guess, "
            f"**{monte_carlo}**. "
            f"{NAMED_TD} says **{td}**. It can use any step out of a state, even in an episode that was cut short."
        )
    opening = (
        f"{NAMED_MONTE_CARLO} says that {name} is worth **{monte_carlo}**, and {NAMED_TD} says **{td}**."
        if verdict.differ
        else f"Here both say that {name} is worth **{td}**."
    )
    return (
        f"{opening} {NAMED_MONTE_CARLO} averages the returns that followed it. "
        f"{NAMED_TD} asks where it leads, and values those states by all the episodes."
    )


def _every_method(s: S, log: Call[rl.EpisodeLog]) -> Answer:
    methods = [*_BATCH, rl.MonteCarlo("first"), rl.MonteCarlo("every"), *(s.method_named(m, s.alpha) for m in METHODS)]
    worked = Call("one_pass", rl.work_through, log.as_argument, methods, s.typed_gamma, s.typed_initial)
    tables = [Call("every_method", every_method_table, worked.as_argument)]
    shown = Call("merged", merged_table, worked.as_argument, s.typed_initial).result
    rows: list[list[Any]] = [
        [partial(st.dataframe, shown, hide_index=True, height="content", alt="The values after all the episodes")]
    ]
    finding = "Methods with several steps or a λ blend TD(0) with Monte Carlo. " * (len(shown) > len(METHODS))
    if log.result.action_names:
        kinds = (rl.MonteCarloControl, rl.Sarsa, rl.QLearning)
        agents = [kind(alpha=s.alpha, gamma=s.typed_gamma, initial=s.typed_initial) for kind in kinds]
        tables.append(Call("action_values", action_values_table, log.as_argument, agents))
        rows.append([listed_table(tables[-1], "The action values after all the episodes")])
        finding += "The second table has three agents' action values. An untried action keeps the first guess."
    return Answer(
        "Batch methods replay the episodes until values settle. The others see each once, in order, "
        "so what TD learns about a state reaches the states before it only when they are visited again.",
        rows,
        finding=finding.strip() + cut_note(log.result),
        onward=_ONWARD,
        methods=methods,
        numbers=tables,
    )


def every_method_table(worked: rl.Worked) -> pd.DataFrame:
    labels = [method.name + ("" if method.is_batch else f", {step_label(method)}") for method in worked.methods]
    columns = [f"V({name})" for name in worked.log.state_names]
    return pd.DataFrame(worked.values, pd.Index(labels, name="method"), columns).reset_index()


def merged_table(worked: rl.Worked, first_guess: float) -> pd.DataFrame:
    """The first guess, and then the methods. Those with one step size share a row if they all agree."""
    table = every_method_table(worked).set_index("method")
    steps = [method.name if method.is_batch else step_label(method) for method in worked.methods]
    parts = [pd.DataFrame(first_guess, ["First guess"], table.columns)]
    for step in dict.fromkeys(steps):
        rows = table[np.array(steps) == step]
        if len(rows) > 1 and np.allclose(rows, rows.iloc[0], rtol=1e-9, atol=0):
            has_td = any(m.bootstraps for m, its in zip(worked.methods, steps, strict=True) if its == step)
            parts.append(rows.head(1).set_axis([f"Monte Carlo{' and TD alike' * has_td}, {step}"]))
        else:
            parts.append(rows)
    return pd.concat(parts).rename_axis("method").reset_index()


def action_values_table(log: rl.EpisodeLog, agents: Sequence[rl.Agent]) -> pd.DataFrame:
    """Each agent's Q for the actions that were tried, after the episodes in order.

    A cut episode lacks the next action that SARSA's last target needs, so SARSA's column is then empty.
    """
    tried = sorted({pair for e in log.episodes for pair in zip(e.states, e.actions or (), strict=True)})
    states, actions = np.array(tried).T
    columns = {"state": np.array(log.state_names)[states], "action": np.array(log.action_names)[actions]}
    for agent in agents:
        if agent.needs_next_action and log.n_cut:
            columns[agent.name] = np.full(len(tried), np.nan)
        else:
            q = rl.learn(agent, log.episodes, len(log.state_names), n_actions=len(log.action_names))
            columns[agent.name] = q[states, actions]
    return pd.DataFrame(columns)


BATCH = Tab(
    "batch",
    "Where they settle",
    lambda s: "What does each method learn?" if s.look == "table" else "Why can they disagree on the same episodes?",
    show,
    [S.state, S.typed_gamma, S.alpha],
    [S.look, S.n, S.lam, S.typed_initial],
    book=[
        Preset(
            "Example 6.4",
            f"{NAMED_MONTE_CARLO} says that A is worth **0**, the one return that followed it. "
            f"{NAMED_TD} says **0.75**, "
            "because A leads to B, and all eight episodes show what B is worth.",
            S.text.at(EXAMPLE_6_4),
            claim=lambda verdict: (verdict.name, verdict.written) == ("A", ["0", "0.75"]),
        )
    ],
    box=S.text,
    under_box=under_box,
    topics="batch certainty equivalence you are the predictor homework",
)

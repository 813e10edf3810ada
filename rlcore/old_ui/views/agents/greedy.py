"""What each agent earns while exploring, beside what its greedy policy would earn."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import streamlit as st

import rlcore as rl
from rlcore import stats
from rlcore.old_ui.charts.axis import Axis
from rlcore.old_ui.charts.plot import Plot
from rlcore.old_ui.charts.walks import episode_axis
from rlcore.old_ui.controls import Settings
from rlcore.old_ui.details import Details
from rlcore.old_ui.palette import hue_of, named
from rlcore.old_ui.text import fixed, percent
from rlcore.old_ui.views.agents.returns import (
    GUTTER,
    add_optimal,
    add_runs,
    band_note,
    earnings,
    return_axis,
    training_notices,
    training_plot,
)
from rlcore.old_ui.views.agents.setup import comparison_of, details_of

_EVALUATIONS = 20
_HEIGHT = 340
_SMALL_HEIGHT = 220


def show(s: Settings, grid: rl.Grid) -> Details:
    call = comparison_of(s, grid, _EVALUATIONS)
    trainings = call.result.trainings
    left, right = st.columns(2)
    with left:
        training_plot(s, trainings, _HEIGHT, on_optimal_q=True).draw("Each agent's return while training")
    with right:
        _greedy_plot(s, trainings).draw("The exact return of each agent's greedy policy")
    st.markdown(" ".join([earnings(s, trainings), *map(_greedy_sentence, trainings)]) + training_notices(s, trainings))
    _draw_measures(s, trainings)
    return details_of(s, call)


def _greedy_plot(s: Settings, trainings: Sequence[rl.Training]) -> Plot:
    grid, note = trainings[0].grid, "Exact. The median run. Off the bottom: very slow, or never arrives."
    axes = episode_axis(s.episodes), return_axis(grid)
    plot = Plot(*axes, "Return of the greedy policy", note, height=_HEIGHT, gutter=GUTTER)
    for training in trainings:
        returns, name = np.maximum(training.greedy_returns, 100 * plot.y.low), training.agent.name
        plot.line(name, training.checkpoints, stats.median(returns), label=name, hue=hue_of(training.agent), dot=20)
    add_optimal(plot, grid)
    return plot


def _greedy_sentence(training: rl.Training) -> str:
    final = training.greedy_returns[:, -1]
    median, arrives = float(stats.median(final)), percent(float(np.isfinite(final).mean()))
    earns = f", with a median return of {fixed(median, 1)}" if np.isfinite(median) else ""
    return f"{named(training.agent)}'s last greedy policy arrives in {arrives} of runs{earns}."


def _draw_measures(s: Settings, trainings: Sequence[rl.Training]) -> None:
    def small(y: Axis, title: str, note: str) -> Plot:
        return Plot(episode_axis(s.episodes), y, title, note, height=_SMALL_HEIGHT, gutter=GUTTER)

    share, smoothed = Axis("Share of runs", -0.03, 1.03, format=".0%"), f"over a window of {s.window}"
    arrivals = small(share, "Greedy policies that arrive", "Arrival must be certain.")
    cuts = small(share, "Episodes cut off", f"At the cap of {s.cap:,} steps, {smoothed}.")
    falls = small(Axis("Falls an episode", -0.03, 1.5), "Falls", f"{band_note(s)}, {smoothed}.")
    steps = Axis("Steps (log scale)", 1, 1.3 * s.cap, log=True, format=",d")
    lengths = small(steps, "Episode length", f"{band_note(s)}, {smoothed}.")
    episodes = np.arange(1.0, s.episodes + 1)
    for training in trainings:
        agent = training.agent
        style: dict[str, Any] = {"label": agent.name, "hue": hue_of(agent)}
        arrivals.line(agent.name, training.checkpoints, np.isfinite(training.greedy_returns).mean(axis=0), **style)
        cuts.line(agent.name, episodes, stats.smooth(training.cut.mean(axis=0), s.window), **style)
        add_runs(falls, s, agent, episodes, stats.smooth(training.falls, s.window))
        add_runs(lengths, s, agent, episodes, stats.smooth(training.lengths.astype(float), s.window))
    charts = {"Falls": falls, "Greedy policies that arrive": arrivals, "Episode length": lengths, "Cut episodes": cuts}
    for column, (name, plot) in zip([*st.columns(2), *st.columns(2)], charts.items(), strict=True):
        with column:
            plot.draw(f"{name}, by episode")

"""Early and late performance against the step size or the exploration rate."""

from collections.abc import Sequence

import numpy as np
import streamlit as st

import rlcore as rl
from rlcore.experiments.studies import EARLY_EPISODES, late_episodes
from rlcore.old_ui.calls import Call
from rlcore.old_ui.charts.axis import Axis
from rlcore.old_ui.charts.plot import Plot
from rlcore.old_ui.charts.plot_spec import DASHED
from rlcore.old_ui.controls import Settings
from rlcore.old_ui.details import Details
from rlcore.old_ui.palette import named
from rlcore.old_ui.views.agents.returns import (
    GUTTER,
    add_optimal,
    add_runs,
    band_note,
    caveats,
    centre,
    earns_most,
    return_axis,
    span,
)
from rlcore.old_ui.views.agents.setup import agents_of, details_of
from rlcore.old_ui.walk_controls import step_label

_ALPHAS = (0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1.0)
_EPSILONS = (0.0, 0.01, 0.03, 0.05, 0.1, 0.15, 0.2, 0.3, 0.4)


def _step_sizes(agents: Sequence[rl.Agent]) -> str:
    """Monte Carlo has its own."""
    labels = {isinstance(agent, rl.MonteCarloControl): step_label(agent) for agent in agents}
    if len(set(labels.values())) == 1:
        return step_label(agents[0])
    return f"{labels[False]} (Monte Carlo: {labels[True]})"


def show(s: Settings, grid: rl.Grid) -> Details:
    agents, size = agents_of(s), {"runs": s.runs, "episodes": s.episodes, "seed": s.seed}
    if s.swept == "α":
        call = Call("sweep", rl.sweep_agents, grid, agents, "alpha", _ALPHAS, **size)
        x, held, epsilons = Axis("Step size α", 0.1, 1.0), f"ε = {s.epsilon:g}", [s.epsilon] * len(_ALPHAS)
    else:
        call = Call("sweep", rl.sweep_agents, grid, agents, "epsilon", _EPSILONS, **size)
        x, held, epsilons = Axis("Exploration ε", 0.0, _EPSILONS[-1]), _step_sizes(agents), list(_EPSILONS)
    sweep, bound = call.result, [grid.best_return(epsilon) for epsilon in epsilons]
    phases = {
        "Early": (span(range(min(EARLY_EPISODES, s.episodes))), sweep.early),
        "Late": (span(late_episodes(s.episodes)), sweep.late),
    }
    for column, (phase, (episodes, returns)) in zip(st.columns(2), phases.items(), strict=True):
        title = f"{phase}: {episodes}, at {held}"
        plot = Plot(x, return_axis(grid), title, f"{band_note(s)}. Dashed: exact.", height=360, gutter=GUTTER)
        for index, agent in enumerate(agents):
            add_runs(plot, s, agent, sweep.settings, returns[:, index], dot=25)
        add_optimal(plot, grid)
        if s.decay == 1 and any(epsilons):
            plot.line("Best ε-greedy", sweep.settings, bound, label="best ε-greedy", dash=DASHED, strokeWidth=1.2)
        best = centre(s, returns).argmax(axis=1)
        names = [f"{named(agent)} ({s.swept} = {sweep.settings[k]:g})" for agent, k in zip(agents, best, strict=True)]
        with column:
            plot.draw(f"{phase} return against {s.swept}")
            whose = "its" if len(agents) == 1 else "their"
            st.markdown(f"At {whose} best, {earns_most(s, names, returns[:, np.arange(len(agents)), best])}")
    if notice := caveats(s, sweep.late_cut.mean(axis=0)):
        st.markdown(notice)
    return details_of(s, call)

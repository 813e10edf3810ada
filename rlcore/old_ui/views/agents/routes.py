"""Each agent's greedy route, and what it earns while training."""

from collections.abc import Sequence

import numpy as np
import streamlit as st

import rlcore as rl
from rlcore import stats
from rlcore.experiments.studies import late_episodes, late_mean
from rlcore.old_ui.charts.boards import Boards
from rlcore.old_ui.charts.canvas import Clicks
from rlcore.old_ui.controls import Settings
from rlcore.old_ui.details import Details
from rlcore.old_ui.palette import hue_of, named
from rlcore.old_ui.text import fixed
from rlcore.old_ui.views.agents.returns import centre, earnings, route_shares, training_notices, training_plot
from rlcore.old_ui.views.agents.setup import comparison_of, details_of
from rlcore.worlds.grid import FALL_REWARD

_LEAST_EXPLORATION = 0.005


def boards_for(s: Settings, rows: Sequence[str]) -> Boards:
    return Boards(rows, max(len(s.agents), 1), largest=30)


def show(s: Settings, grid: rl.Grid, clicks: Clicks | None = None) -> Details:
    call = comparison_of(s, grid)
    trainings, censuses = call.result.trainings, call.result.censuses
    boards = boards_for(s, grid.rows)
    for panel, (training, census) in enumerate(zip(trainings, censuses, strict=True)):
        boards.title(panel, f"{training.agent.name}: a typical greedy route", hue_of(training.agent))
        boards.note(panel, f"Runs: {route_shares(census, most=3 if len(trainings) < 3 else 2)}")
        boards.path(panel, census.route, census.fate, hue_of(training.agent))
    boards.draw("Each agent's greedy route on the grid", clicks=clicks)
    training_plot(s, trainings, height=235).draw("Each agent's return by episode, and the exact best returns")
    st.markdown(earnings(s, trainings) + _why(s, call.result) + training_notices(s, trainings))
    return details_of(s, call)


def _why(s: Settings, comparison: rl.AgentComparison) -> str:
    """The page's paradox, when the numbers show it: the better policy earns less, because it falls more."""
    trainings, late = comparison.trainings, late_episodes(s.episodes).start
    greedy = [float(stats.median(census.returns)) for census in comparison.censuses]
    earned = [late_mean(training.returns) for training in trainings]
    planner, earner = int(np.argmax(greedy)), int(np.argmax([centre(s, each) for each in earned]))
    falls = [late_mean(training.falls) for training in trainings]
    clear = stats.clear_sign(np.stack([earned[earner] - earned[planner], falls[planner] - falls[earner]], axis=1))
    if not (greedy[planner] > greedy[earner] > -np.inf and (clear > 0).all()):
        return ""
    cost_of_falls = -FALL_REWARD * np.mean(falls[planner] - falls[earner])
    if s.epsilon * s.decay**late < _LEAST_EXPLORATION or 2 * cost_of_falls < np.mean(earned[earner] - earned[planner]):
        return ""
    return (
        f" Yet {named(trainings[planner].agent)} has the better greedy policy, {fixed(greedy[planner], 1)} against "
        f"{fixed(greedy[earner], 1)}. It earns less because it falls more while exploring: "
        f"{100 * falls[planner].mean():.0f} times in 100 episodes, against {100 * falls[earner].mean():.0f}."
    )

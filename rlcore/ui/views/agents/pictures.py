"""The boards and curves that the agents' tabs share."""

import math
from collections.abc import Sequence
from typing import Any
from urllib.parse import urlencode

import pandas as pd

import rlcore as rl
from rlcore.charts.agents import agent_curves
from rlcore.charts.boards import routes_board
from rlcore.charts.palette import hue_of
from rlcore.charts.parts import Span
from rlcore.tables.agents import return_curves
from rlcore.tables.boards import late_ways, tiles_table
from rlcore.ui.answer import Onward, Row
from rlcore.ui.calls import Call
from rlcore.ui.pictures import Picture
from rlcore.ui.views.agents.settings import AgentSettings

_AROUND_A_BOARD = 66
_ONE_STEP = {kind.name for kind in (rl.Sarsa, rl.ExpectedSarsa, rl.QLearning, rl.DoubleQLearning)}


def board_height(s: AgentSettings, tallest: int) -> int:
    rows, columns = s.grid().result.shape
    width = s.room / min(len(s.agents), 2) - 10
    return round(_AROUND_A_BOARD + min(rows * min(width / columns, 70), max(tallest, 11 * rows)))


def in_pairs(boards: Sequence[Picture]) -> list[Row]:
    """An odd one out keeps the size of the others."""
    padded: Row = [*boards, lambda: None] if len(boards) == 3 else boards
    return [padded[first : first + 2] for first in range(0, len(padded), 2)]


def route_boards(s: AgentSettings, comparison: Call[rl.AgentComparison]) -> list[Row]:
    shape = s.grid().result.shape
    height = board_height(s, 156 if shape[0] <= 6 else 200)
    tiles, boards = Call("tiles", tiles_table, s.grid().as_argument), []
    for index, agent in enumerate(s.learners()):
        ways = Call(f"ways_{index + 1}", late_ways, comparison.as_argument, index)
        look = shape, hue_of(agent), agent.name, height
        chart = Call(f"board_{index + 1}", routes_board, ways.as_argument, tiles.as_argument, *look)
        boards.append(Picture(chart, f"The greedy route and last episodes of {agent.name}, on the grid"))
    return in_pairs(boards)


def band_note(s: AgentSettings) -> str:
    return f"Median of {s.runs} runs, and quartiles." if s.by_median else f"Mean of {s.runs} runs, ± 1 standard error."


def returns_note(s: AgentSettings) -> list[str]:
    return [band_note(s), "Dashed: best possible." + " Dotted: best at this ε." * (s.decay == 1)]


def returns_table(s: AgentSettings, comparison: Call[rl.AgentComparison]) -> Call[pd.DataFrame]:
    lowest = _return_span(s.grid().result)[0]
    cut_at = lowest if lowest < 0 and not _needs_log_scale(s) else None
    return Call("returns", return_curves, comparison.as_argument, s.window, s.by_median, cut_at)


def training_curves(s: AgentSettings, table: Call[pd.DataFrame], **options: Any) -> Picture:
    return curves(s, table, "training", "What each episode earns while training", returns_note(s), **options)


def curves(
    s: AgentSettings, table: Call[pd.DataFrame], panel: str, title: str, note: Sequence[str], **options: Any
) -> Picture:
    """Of returns, unless the options give another span."""
    hues = {agent.name: hue_of(agent) for agent in s.learners()}
    options = {"span": _return_span(s.grid().result), "log": _needs_log_scale(s), **options}
    return Picture(Call(f"{panel}_chart", agent_curves, table.as_argument, hues, panel, title, note, **options), title)


def _needs_log_scale(s: AgentSettings) -> bool:
    """Where steps cost much, an agent that looks further ahead can lose a hundred times what the others do."""
    return _return_span(s.grid().result)[0] <= -20 and not _ONE_STEP.issuperset(s.agents)


def _return_span(grid: rl.Grid) -> Span:
    best = grid.best_return() if math.isfinite(grid.best_return()) else grid.step_reward
    return (round(7.5 * best, 2), round(0.8 * best, 2)) if best < 0 else (0, round(best, 2))


def onward_tab(s: AgentSettings, question: str, tab: str) -> Onward:
    """The same page and settings."""
    query = s.changed(type(s).tab.at(tab)).link() | {s.key("tab"): [tab]}
    return Onward(question, f"{s.page}?{urlencode(query, doseq=True)}")

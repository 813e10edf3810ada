"""The visitor's map: typed as text, or painted on the agents' own boards."""

from functools import partial

import streamlit as st

import rlcore as rl
from rlcore.old_ui.charts.canvas import Clicks
from rlcore.old_ui.controls import Settings
from rlcore.old_ui.details import Details
from rlcore.old_ui.text import BadInputError, users_input
from rlcore.old_ui.views.agents import routes
from rlcore.reading import maps

BRUSHES = {"Wall": maps.WALL, "Cliff": maps.CLIFF, "Start": maps.START, "Goal": maps.GOAL}


def grid_of(s: Settings) -> rl.Grid:
    with users_input():
        return rl.Grid.from_text(s.map, s.slip)


def _paint(s: Settings, cell: int) -> None:
    # The click arrives with the next run, in which the text or the brush may have changed too.
    text, brush = (st.session_state[s.key(name)] for name in ("map", "brush"))
    if text == s.map:
        st.session_state[s.key("map")] = maps.paint(text, cell, BRUSHES[brush])


def show(s: Settings) -> Details:
    clicks = Clicks(s.key("board"), partial(_paint, s))
    with users_input():
        rows = maps.read_rows(s.map)
    try:
        return routes.show(s, grid_of(s), clicks)
    except (BadInputError, rl.TooLargeError):
        # Painting passes through maps with no way to a goal, so the boards must stay where they were.
        board = routes.boards_for(s, rows)
        board.title(0, "Click a cell to paint it", "gray")
        board.draw("Your map", clicks=clicks)
        raise

"""What the views of typed episodes share."""

from collections.abc import Sequence
from functools import partial

import pandas as pd
import streamlit as st

import rlcore as rl
from rlcore.charts.parts import Hues
from rlcore.charts.returns import returns_and_values
from rlcore.reading.lines import MAX_CHARACTERS
from rlcore.tables.typed import return_dots, value_marks
from rlcore.ui.answer import Row
from rlcore.ui.calls import Call
from rlcore.ui.pictures import Picture
from rlcore.ui.views.one_episode.settings import OneEpisode
from rlcore.ui.views.typed_box import Reading, draw_under_box
from rlcore.words import short

_MOST_STATES = 10


def under_box(s: OneEpisode) -> None:
    def read() -> Reading:
        log = s.log().result
        names = {"States": log.state_names, "Actions": log.action_names, "Terminal": log.terminal_names}
        return Reading(log.summary, names, log.skipped, log.table)

    draw_under_box(s, OneEpisode.text, read, MAX_CHARACTERS)


def distinguished(one: float, other: float) -> tuple[str, str]:
    """Two numbers that differ, with enough decimals to show it."""
    decimals = next((d for d in range(3, 12) if short(one, d) != short(other, d)), 12)
    return short(one, decimals), short(other, decimals)


def table_row(table: Call[pd.DataFrame], alt: str) -> Row:
    return [partial(st.dataframe, table.result, hide_index=True, alt=alt)]


def returns_picture(
    s: OneEpisode, worked: Call[rl.Worked], by_gap: Sequence[int], hues: Hues, title: str, note: str, by_visit: bool
) -> Picture:
    """Of many states, it keeps those where the two methods differ most."""
    states = sorted(by_gap[:_MOST_STATES])
    marks = Call("values", value_marks, worked.as_argument, list(hues), states)
    dots = Call("returns", return_dots, s.log().as_argument, s.typed_gamma, states, by_visit)
    if len(states) < len(by_gap):
        title = f"The {len(states)} states where they differ most"
    height = max(340, 130 + 56 * len(states))
    chart = Call("returns_chart", returns_and_values, marks.as_argument, dots.as_argument, hues, title, note, height)
    return Picture(chart, "The returns that followed each state, and two methods' values")

"""A graph of states, as a picture."""

from collections.abc import Callable
from functools import partial
from typing import Any

import pandas as pd
import streamlit as st

from rlcore.charts.graph import ROOM_FOR_A_LABEL, graph
from rlcore.charts.graph_layout import MOST_LABELS, placed_states, routed_arrows
from rlcore.ui.calls import Call
from rlcore.ui.pictures import Picture

_NARROWEST = 256  # pixels: no picture is narrower


def graph_picture(
    name: str, states: Call[pd.DataFrame], arrows: Call[pd.DataFrame], title: str, weight: float = 1, **options: Any
) -> Picture:
    """`options` are those of rlcore.charts.graph.graph."""
    placed = Call(f"{name}_places", placed_states, states.as_argument, arrows.as_argument)
    routed = Call(f"{name}_curves", routed_arrows, placed.as_argument, arrows.as_argument)
    return Picture(
        Call(f"{name}_chart", graph, placed.as_argument, routed.as_argument, title, **options), title, weight
    )


def listed_table(table: Call[pd.DataFrame], alt: str) -> Callable[[], Any]:
    return partial(st.dataframe, table.result, hide_index=True, alt=alt)


def arrows_listed(table: Call[pd.DataFrame], arrows: int, beside: bool = False) -> Callable[[], None]:
    """The table of a graph's arrows. It is hidden where the picture above it has room for all their labels."""

    room = ROOM_FOR_A_LABEL * arrows

    def draw() -> None:
        if room <= _NARROWEST:
            return
        with st.container(key="room").container(key="arrows"):
            listed_table(table, "Every arrow of the graph")()
        if arrows <= MOST_LABELS:
            # Only the browser knows the width. A graph that is `beside` a picture has half a row, except on a phone.
            rule = f"(width >= {2 * room + 16 if beside else room}px) or ((width >= {room}px) and (width >= 85vw))"
            hidden = f"@container {rule} {{ .st-key-arrows {{ display: none; }} }}"
            st.html(f"<style>.st-key-room {{ container-type: inline-size; }} {hidden}</style>")

    return draw

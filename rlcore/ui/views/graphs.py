"""A graph of states, as a picture."""

from typing import Any

import pandas as pd

from rlcore.charts.graph import graph
from rlcore.tables.graph import placed_states, routed_arrows
from rlcore.ui.calls import Call
from rlcore.ui.pictures import Picture


def graph_picture(
    name: str, states: Call[pd.DataFrame], arrows: Call[pd.DataFrame], title: str, weight: float = 1, **options: Any
) -> Picture:
    """`options` are those of rlcore.charts.graph.graph."""
    placed = Call(f"{name}_places", placed_states, states.as_argument, arrows.as_argument)
    routed = Call(f"{name}_curves", routed_arrows, placed.as_argument, arrows.as_argument)
    return Picture(
        Call(f"{name}_chart", graph, placed.as_argument, routed.as_argument, title, **options), title, weight
    )

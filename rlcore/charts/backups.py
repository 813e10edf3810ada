"""One small tree of what can happen next, with the part of it that a method's update looks at."""

import altair as alt
import pandas as pd

from rlcore.charts.palette import FAINT
from rlcore.charts.parts import Chart, Table, haloed, heading, in_hue, layered

DEPTH = 3


def backup_table(paths: list[str], note: str) -> pd.DataFrame:
    """A row a node. A path is a string of L and R from the root, and `note` names the end of the last path."""
    nodes = [""]
    for node in nodes:
        nodes += [node + turn for turn in "LR" if len(node) < DEPTH]
    rows = [
        {
            "x": _across(node),
            "y": -len(node),
            "from_x": _across(node[:-1]),
            "from_y": -len(node[:-1]),
            "is_end": len(node) == DEPTH,
            "is_used": any(path.startswith(node) for path in paths),
            "is_source": node in paths,
            "note": note if node == paths[-1] else "" if node else "the state to update",
        }
        for node in nodes
    ]
    return pd.DataFrame(rows)


def _across(node: str) -> float:
    return sum((1 if turn == "R" else -1) / 2**depth for depth, turn in enumerate(node, 1))


def backup_chart(table: Table, title: str, hue: str) -> alt.LayerChart:
    x, y = alt.X("x:Q", axis=None).scale(domain=[-1, 1]), alt.Y("y:Q", axis=None).scale(domain=[-DEPTH - 0.5, 0.3])
    layers = []
    for is_used, colour, width in (("!datum.is_used", FAINT, 1), ("datum.is_used", hue, 4)):
        part = Chart(table).transform_filter(is_used).encode(x, y, color=in_hue(colour))
        layers.append(part.mark_rule(strokeWidth=width).encode(x2="from_x:Q", y2="from_y:Q"))
    shape = alt.when("datum.is_end").then(alt.value("square")).otherwise(alt.value("circle"))
    nodes = Chart(table).encode(x, y, shape=shape)
    used, ground = nodes.transform_filter("datum.is_used").encode(color=in_hue(hue)), alt.ExprRef("background")
    notes = Chart(table).encode(x, y, text="note:N", color=in_hue(hue))
    return layered(
        *layers,
        nodes.mark_point(size=200, opacity=1, fill=ground, strokeWidth=1).encode(color=in_hue(FAINT)),
        used.mark_point(size=260, opacity=1, fill=ground, strokeWidth=3),
        used.transform_filter("datum.is_source").mark_point(size=260, opacity=1, filled=True),
        *haloed(notes.transform_filter("!datum.is_end"), align="left", dx=14, dy=-6),
        *haloed(notes.transform_filter("datum.is_end"), dy=22),
        heading(table, title, hue),
        height=270,
    )

"""One walk's chance of winning, above the credit that a group and a critic give to each of its steps."""

from typing import Any

import altair as alt
import numpy as np
import pandas as pd

from rlcore.charts.palette import TD
from rlcore.charts.parts import DASHED, Chart, Table, haloed, heading, in_hue, layered, steady, truth_line

_STEP = alt.Scale(nice=False, zero=True)
_UNSEEN = alt.Axis(title=None, labels=False, ticks=False, grid=False, domain=False)
_ROOMY = "width / datum.steps >= 34"
# The three charts stand one above another, so their axes take the same room.
_SAME_ROOM: dict[str, Any] = {"minExtent": 58, "maxExtent": 58, "title": None}


def close_walk(steps: int, seed: int) -> list[int]:
    """The first sampled walk that is still open in its last quarter: 1 for each step right, 0 for each step left."""
    rng = np.random.default_rng(seed)
    while True:
        rights = rng.integers(2, size=steps)
        early = rights[: 3 * steps // 4]
        if max(early.sum(), len(early) - early.sum()) <= steps // 2:
            return rights.tolist()


def chance_table(credit: pd.DataFrame) -> pd.DataFrame:
    """A row for the start and one after each step. After the last, the critic's value gives way to the reward."""
    reward = credit["next_chance"].iloc[-1]
    columns = {"taken": np.arange(len(credit) + 1), "chance": [*credit["chance"], reward]}
    title = f"One walk, which {'wins' if reward else 'loses'}, and its chance of winning"
    return pd.DataFrame(columns | {"critic": [*credit["value"], reward], "title": title})


def chance_chart(table: Table) -> alt.LayerChart:
    y = alt.Y("chance:Q").scale(domain=[0, 1], padding=5).axis(format="%", values=[0, 0.5, 1], **_SAME_ROOM)
    rows = Chart(table).encode(alt.X("taken:Q", axis=_UNSEEN, scale=_STEP), y)
    first = rows.transform_filter("datum.taken == 0")
    return layered(
        truth_line(rows),
        rows.mark_line(strokeDash=DASHED, strokeWidth=3).encode(y="critic:Q", color=in_hue(TD)),
        *haloed(first.encode(color=in_hue()), text="true chance", align="left", dy=-22),
        *haloed(first.encode(color=in_hue(TD)), text="the critic's guess", align="left", dy=14),
        heading(table),
        height=150,
    )


def credit_bars(credit: pd.DataFrame, column: str, title: str) -> pd.DataFrame:
    step = credit["step"].to_numpy()
    places = {"begins": step + 0.15, "ends": step + 0.85, "middle": step + 0.5, "steps": len(credit)}
    went = np.where(credit["right"], "right", "left")
    return pd.DataFrame({"step": step + 1, "went": went, "credit": credit[column], "title": title} | places)


def credit_chart(table: Table, hue: str) -> alt.LayerChart:
    """Each bar is named by the way that its step went, on the other side of the axis."""
    y = alt.Y("credit:Q").scale(nice=False).axis(values=[-0.5, 0, 0.5], format=".1~f", **_SAME_ROOM)
    rows = Chart(table).encode(color=in_hue(hue))
    names = rows.transform_calculate(name=f"{_ROOMY} ? datum.went : datum.went == 'right' ? '→' : '←'")
    zero = Chart(table).transform_aggregate(steps="max(steps)").transform_calculate(start="0")
    return layered(
        rows.mark_rect().encode(alt.X("begins:Q", axis=_UNSEEN, scale=_STEP), y, x2="ends:Q", y2=alt.datum(0)),
        names.transform_filter("width / datum.steps >= 11")
        .mark_text(dy=alt.ExprRef("datum.credit < 0 ? -10 : 11"))
        .encode(x="middle:Q", y=alt.datum(0), text="name:N", color=in_hue()),
        zero.mark_rule(opacity=0.5).encode(x="start:Q", x2="steps:Q", y=alt.datum(0), color=in_hue()),
        steady(table, y=(-0.6, 0.6)),
        heading(table, hue=hue),
        height=125,
    )

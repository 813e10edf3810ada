"""Prediction methods as they learn: their estimates, and their error."""

from collections.abc import Sequence
from typing import Any

import altair as alt
import pandas as pd

from rlcore import checks
from rlcore.charts.parts import (
    DOTTED,
    IN_FRAME,
    PLAIN,
    TIGHT,
    Chart,
    Hues,
    Span,
    Table,
    by_hue,
    hover_targets,
    in_hue,
    number_tip,
    per_frame,
    scrubbed,
    steady,
    titled,
)
from rlcore.words import listed

_ROUND_TICKS = "test(/^[0.]*[125][0,]*$/, datum.label) ? datum.label : ''"
_ESTIMATE_TIPS: list[Any] = ["method:N", "state:N", number_tip("mean", "estimate"), number_tip("truth", "true value")]


def estimates_listed(table: Table, hues: Hues, span: Span, titles: Sequence[str]) -> alt.LayerChart:
    """Each method's estimates beside the true values, with a row for each state and a title for each frame."""
    _check_table(table, hues, "estimates_table", "frame", "method", "state", "mean", "low", "high", "truth")
    names = alt.Y("state:N", sort=None, title="State").axis(labelLimit=120, labelOverlap="parity", grid=True)
    shown = Chart(table).transform_filter(IN_FRAME).encode(names)
    by_method = shown.encode(
        color=by_hue(hues), yOffset=alt.YOffset("method:N", sort=list(hues)), tooltip=_ESTIMATE_TIPS
    )
    chart = titled(
        by_method.mark_rule(strokeWidth=3, opacity=0.4).encode(x="low:Q", x2="high:Q"),
        by_method.mark_circle(size=70, opacity=1).encode(alt.X("mean:Q", title="Value", scale=TIGHT)),
        shown.mark_tick(thickness=2).encode(x="truth:Q", color=in_hue()),
        steady(table, x=span),
        title=per_frame(titles),
        note="Tick: true value. Bar: ± 1 s.d. across runs.",
    )
    return scrubbed(chart, len(titles))


def error_curves(
    table: Table,
    hues: Hues,
    span: Span,
    frames: int = 0,
    title: str = "Error while learning",
    across: str = "Episodes",
    limits: bool = False,
    height: int = 340,
) -> alt.LayerChart:
    """Columns: method, after, error, low, high, diverges. The error is on a log scale, so that late gaps show.

    With `frames`, dots follow the scrubber through the `frame` column. With `limits`, the `limit` column is dotted.
    """
    _check_table(table, hues, "error_table", "method", "after", "error", "low", "high", "diverges")
    scale, ticks = alt.Scale(type="log", nice=False), alt.Axis(format=PLAIN, labelExpr=_ROUND_TICKS)
    curves = _curves(table, hues, across, alt.Y("error:Q", title="RMS error (log scale)", scale=scale, axis=ticks))
    floor = span[0] / 20  # a log scale has no place for an error of 0
    curves = curves.transform_calculate(**{key: f"max(datum.{key}, {floor})" for key in ("error", "low", "high")})
    layers = [
        curves.mark_area(opacity=0.18).encode(y="low:Q", y2="high:Q"),
        curves.mark_line(),
        *_marks(curves, across),
    ]
    floored = curves.transform_joinaggregate(last="max(after)").transform_filter(
        f"datum.after == datum.last && datum.error <= {floor}"
    )
    layers.append(floored.mark_text(text="at or near 0", align="right", dy=-9))
    note = ["Line: mean of the runs. Band: their middle half."]
    if limits:
        layers.append(
            curves.transform_filter(f"datum.limit > {floor}").mark_line(strokeDash=DOTTED).encode(y="limit:Q")
        )
        note.append("Dotted: the error of the exact limit.")
    if frames:
        layers.append(curves.transform_filter(IN_FRAME).mark_circle(size=130, opacity=1))
    chart = titled(*layers, steady(table, y=span), title=title, note=note, height=height)
    return scrubbed(chart, frames) if frames else chart


def _check_table(table: Table, hues: Hues, maker: str, *columns: str) -> None:
    """Vega-Lite draws nothing, and says nothing, when a column or a colour is missing."""
    if isinstance(table, alt.NamedData):  # a page sends its rows later
        return
    checks.instance("table", table, pd.DataFrame, f"a DataFrame from {maker}(comparison)")
    if missing := [column for column in columns if column not in table]:
        raise ValueError(f"The table lacks {listed(map(repr, missing))}. Make it with {maker}(comparison).")
    if missing := [name for name in table["method"].unique() if name not in hues]:
        raise ValueError(f"hues has no colour for {listed(missing)}. Give hues_of the comparison's own methods.")


def _curves(table: Table, hues: Hues, across: str, error: alt.Y) -> alt.Chart:
    after = alt.X("after:Q", title=across).scale(nice=False).axis(format=",d", tickMinStep=1, grid=False)
    return Chart(table).encode(after, error, by_hue(hues))


def _marks(curves: alt.Chart, across: str) -> list[alt.Chart]:
    crosses = curves.transform_filter("datum.diverges").mark_text(text="✕ diverges", align="left", dy=-8)
    return [
        crosses,
        hover_targets(curves, "method:N", number_tip("after", across, ",d"), number_tip("error", "error")),
    ]

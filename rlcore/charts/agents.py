"""What agents earn, by episode or by a setting."""

from collections.abc import Sequence

import altair as alt

from rlcore.charts.parts import (
    DASHED,
    DOTTED,
    PLAIN,
    Chart,
    Hues,
    Span,
    Table,
    by_hue,
    hover_targets,
    in_hue,
    number_tip,
    steady,
    titled,
)

_ACROSS = {"episode": "Episode", "alpha": "Step size α", "epsilon": "Exploration ε"}
_LOG_TICKS = [0, *(sign * digit * 10**power for sign in (-1, 1) for power in range(6) for digit in (1, 2, 5))]


def agent_curves(
    table: Table,
    hues: Hues,
    panel: str,
    title: str,
    note: Sequence[str],
    span: Span,
    measure: str = "Return",
    across: str = "episode",
    log: bool = False,
    legend: bool = True,
    height: int = 340,
) -> alt.LayerChart:
    """Columns: panel, agent, `across`, value, low, high, and perhaps best (dashed) and best_exploring (dotted).

    The axis holds every panel of the table, so that panels side by side share it. ✕ stands for a missing value.
    """
    ticks = alt.Axis(format=PLAIN, values=sorted(_LOG_TICKS) if log else alt.Undefined, labelOverlap="greedy")
    scale = alt.Scale(type="symlog" if log else "linear", nice=False, zero=False, padding=6)
    y = alt.Y("value:Q", title=measure + " (log scale)" * log, scale=scale, axis=ticks)
    steps = 1 if across == "episode" else 0.05
    x = alt.X(f"{across}:Q", title=_ACROSS[across]).scale(nice=False, zero=across == "episode")
    x = x.axis(format=PLAIN, grid=False, tickMinStep=steps, tickCount=6)
    shown = Chart(table).transform_filter(f"datum.panel == '{panel}'").encode(x)
    colour = by_hue(hues, "agent", legend)
    curves = shown.encode(y, colour)
    few = curves.transform_joinaggregate(points="count()", groupby=["agent"]).transform_filter("datum.points <= 20")
    missing = (
        shown.transform_filter("!isValid(datum.value) || isNaN(datum.value)")
        .mark_text(text="✕", baseline="bottom", dy=alt.ExprRef(f"-11 * indexof({list(hues)}, datum.agent)"))
        .encode(y=alt.value("height"), color=colour)
    )
    limits = [
        shown.transform_filter(f"isValid(datum.{limit}) && datum.agent == '{next(iter(hues))}'")
        .mark_line(strokeDash=dash, strokeWidth=1.5)
        .encode(y=f"{limit}:Q", color=in_hue(), tooltip=[number_tip(limit, limit.replace("_", " while "))])
        for limit, dash in (("best", DASHED), ("best_exploring", DOTTED))
    ]
    extent = (
        Chart(table)
        .transform_fold(["value", "low", "high"], as_=["edge", "at"])
        .transform_aggregate(least="min(at)", most="max(at)")
        .mark_rule(opacity=0)
        .encode(y="least:Q", y2="most:Q")
    )
    return titled(
        curves.mark_line(),
        curves.transform_filter("isValid(datum.low)").mark_area(opacity=0.18).encode(y="low:Q", y2="high:Q"),
        few.mark_circle(size=36, opacity=1),
        missing,
        *limits,
        hover_targets(curves, "agent:N", number_tip(across, _ACROSS[across]), number_tip("value", measure)),
        extent,
        steady(table, y=span),
        title=title,
        note=note,
        height=height,
    )

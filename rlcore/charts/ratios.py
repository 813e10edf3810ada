"""One episode of another policy's, with its ratios multiplying."""

import json
from collections.abc import Sequence
from typing import Any

import altair as alt

from rlcore.charts.palette import FAINT, MONTE_CARLO, TD
from rlcore.charts.parts import (
    DASHED,
    NOW,
    PLAIN,
    Chart,
    Table,
    by_hue,
    hover_targets,
    in_hue,
    number_tip,
    scrubbed,
    steady,
    titled,
)

_SO_FAR, _THIS_STEP = f"datum.step <= {NOW} + 1", f"datum.step == {NOW} + 1"
_STEP = alt.X("step:Q", title="Step").scale(nice=False, padding=14).axis(format="d", tickMinStep=1, grid=False)
_STEP_TIPS: list[Any] = [
    "step:Q",
    "state:N",
    "action:N",
    number_tip("ratio", "ratio", ".3~r"),
    number_tip("product", "product so far", ".3~g"),
]
_WEIGHTS = {"Monte Carlo: all multiplied": MONTE_CARLO, "TD: one ratio": TD}


def episode_path(table: Table, state_names: Sequence[str], steps: int) -> alt.LayerChart:
    """Columns: those of `ratio_steps`. The steps' ratios stand in a row above them, where there is room."""
    names = ["left: 0", *state_names, "right: +1"]
    top = len(state_names) + len(names) / 9
    place = alt.Y("place:Q", title="State", scale=alt.Scale(domain=[-1, top], nice=False, padding=10))
    place = place.axis(
        values=list(range(-1, len(names) - 1)), tickCount=len(names), labelExpr=f"{json.dumps(names)}[datum.value + 1]"
    )
    moves = Chart(table).transform_calculate(
        before="datum.step - 1", half="datum.step - 0.5", between="(datum.place + datum.reaches) / 2"
    )
    lines, now = (
        moves.encode(x="before:Q", y="place:Q", x2="step:Q", y2="reaches:Q"),
        moves.transform_filter(_THIS_STEP),
    )
    ratios = (
        moves.transform_filter(f"(width - 28) / {steps} >= 22 ? {_SO_FAR} : {_THIS_STEP}")
        .transform_calculate(shown="replace(format(datum.ratio, '.2~r'), /^0/, '')")
        .mark_text(fontSize=11, fontWeight=600)
        .encode(x="half:Q", y=alt.datum(top), text="shown:N", color=in_hue(TD))
    )
    chart = titled(
        now.mark_rect(opacity=0.1).encode(x="before:Q", x2="step:Q", color=in_hue(TD)),
        lines.mark_rule(opacity=0.4).encode(y=place, color=in_hue(FAINT)),
        lines.transform_filter(_SO_FAR).mark_rule(strokeWidth=2.5, strokeCap="round").encode(color=in_hue()),
        now.mark_circle(size=170, opacity=1).encode(_STEP, y="reaches:Q", color=in_hue()),
        ratios,
        hover_targets(moves.encode(x="half:Q", y="between:Q"), *_STEP_TIPS),
        title="The behaviour's episode, and each step's ratio",
        note="ρ = the policy's chance of the step ÷ the behaviour's.",
    )
    return scrubbed(chart, steps, "Step")


def ratio_products(table: Table, steps: int) -> alt.LayerChart:
    """Columns: those of `ratio_steps`."""
    monte_carlo, td = _WEIGHTS
    every = Chart(table).transform_calculate(before="datum.step - 1")
    shown, colour = every.transform_filter(_SO_FAR), by_hue(_WEIGHTS)
    products = shown.transform_calculate(method=repr(monte_carlo)).encode(color=colour)
    ratios = shown.transform_calculate(method=repr(td)).encode(x="step:Q", y="ratio:Q", color=colour)
    weight = alt.Y("product:Q", title="Weight").axis(format=PLAIN)
    chart = titled(
        Chart(table)
        .transform_aggregate(rows="count()")
        .mark_rule(strokeDash=DASHED)
        .encode(y=alt.datum(1), color=in_hue()),
        products.mark_rule(strokeWidth=2.5).encode(x="before:Q", y="product_before:Q", x2="step:Q", y2="product:Q"),
        products.transform_filter(_THIS_STEP).mark_circle(size=170, opacity=1).encode(x="step:Q", y="product:Q"),
        ratios.mark_circle(size=min(60, 2400 / steps + 8), opacity=1),
        # These span the whole episode, so the axes hold still while it plays.
        hover_targets(every.encode(_STEP, weight), *_STEP_TIPS),
        hover_targets(every.encode(x="step:Q", y="ratio:Q"), *_STEP_TIPS),
        steady(table, x=(0, 1), y=(0, 2)),
        title="How much it counts",
        note="Dashed: 1, as if the policy had walked it.",
    )
    return scrubbed(chart, steps, "Step")

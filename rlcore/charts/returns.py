"""The returns of given episodes: what each is made of, and what methods make of them."""

from typing import Any

import altair as alt

from rlcore.charts.palette import MONTE_CARLO, NEUTRAL
from rlcore.charts.parts import Chart, Hues, Table, by_hue, haloed, in_hue, number_tip, titled
from rlcore.charts.powers import VALUE_TICKS


def returns_and_values(marks: Table, dots: Table, hues: Hues, title: str, note: str, height: int) -> alt.LayerChart:
    """Marks: state, method, value, label, is_above. Dots: state, first, value, times."""
    y = alt.Y("state:N", sort=None, title="State").axis(labelLimit=170, grid=True, ticks=False, domain=False)
    x = alt.X("value:Q", title="Return").scale(zero=False, nice=False, padding=26)
    x = x.axis(labelExpr=VALUE_TICKS, tickCount=4, grid=False)
    side = "(datum.is_above ? -1 : 1)"
    key = alt.Legend(orient="top", title=None, symbolSize=130, symbolStrokeWidth=0, labelLimit=260, offset=4)
    values = Chart(marks).encode(x, y, by_hue(hues).legend(key))
    shape = alt.Shape("method:N", legend=key).scale(domain=list(hues), range=["triangle-down", "triangle-up"])
    pointers = values.mark_point(filled=True, opacity=1, size=110, yOffset=alt.ExprRef(f"{side} * 15")).encode(
        shape,
        tooltip=["state:N", "method:N", alt.Tooltip("label:N", title="value")],
    )
    labels = haloed(values.encode(text="label:N"), align="left", dx=9, dy=alt.ExprRef(f"{side} * 17"), fontWeight=700)
    tips: list[Any] = ["state:N", number_tip("value", "return", ".6~r"), "times:Q"]
    seen = Chart(dots).encode(x, y, color=in_hue(), tooltip=tips)
    counts = seen.transform_filter("datum.times > 1 && datum.times < 100").transform_joinaggregate(
        crowd="count()", groupby=["state"]
    )
    return titled(
        pointers,
        seen.transform_filter("datum.first").mark_circle(size=alt.ExprRef("datum.times > 1 ? 300 : 130"), opacity=0.8),
        seen.transform_filter("!datum.first").mark_point(size=420, opacity=0.9, strokeWidth=1.5),
        counts.transform_filter("datum.first && datum.crowd <= 8")
        .mark_text(fill=alt.ExprRef("background"), fontWeight=700, fontSize=11)
        .encode(text="times:Q", color=alt.Undefined),
        *labels,
        title=title,
        note=note,
        height=height,
    )


def return_sums(table: Table, title: str, note: str, height: int) -> alt.LayerChart:
    """Columns: visit, first, step, label, is_sum. A row for each visit, with the rewards that follow it."""
    cells = Chart(table).encode(
        alt.X("step:N", sort=None, title="Later rewards, × γ a step").axis(labelAngle=0, ticks=False, domain=False),
        alt.Y("visit:N", sort=None, title="Visit").axis(labelLimit=170, ticks=False, domain=False),
        tooltip=["visit:N", "step:N", alt.Tooltip("label:N", title="reward or return")],
    )
    box: dict[str, Any] = {
        "height": alt.ExprRef("min(bandwidth('y') - 4, 34)"),
        "width": alt.ExprRef("bandwidth('x') - 3"),
        "cornerRadius": 4,
    }
    strength = alt.when("datum.is_sum").then(alt.value(0.5)).otherwise(alt.value(0.18))
    firsts, revisits = cells.transform_filter("datum.first"), cells.transform_filter("!datum.first")
    return titled(
        cells.mark_rect(opacity=0),  # first, so that it sets the order of the visits
        firsts.mark_bar(**box).encode(color=in_hue(MONTE_CARLO), opacity=strength),
        revisits.mark_bar(**box, filled=False, strokeWidth=1.2).encode(color=in_hue(NEUTRAL)),
        cells.mark_text(fontWeight=alt.ExprRef("datum.is_sum ? 700 : 400"), limit=alt.ExprRef("bandwidth('x')")).encode(
            text="label:N", color=in_hue()
        ),
        title=title,
        note=note,
        height=height,
    )

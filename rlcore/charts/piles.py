"""Targets or estimates over many runs, with their bias and variance drawn above them."""

import altair as alt

from rlcore.charts.palette import FAINT
from rlcore.charts.parts import (
    DASHED,
    IN_FRAME,
    Chart,
    Table,
    haloed,
    in_hue,
    number_tip,
    scrubbed,
    steady,
    titled,
)

# Pixels from the top. The bars stop below these rows, so that nothing crosses a label.
_VARIANCE_ROW, _BIAS_ROW, _BARS_TOP = 19, 36, 60
_COUNTED = {"Target": "walks", "Estimate": "runs"}
_LEANS_RIGHT = "datum.bias > -5e-4"


def pile(
    bars: Table,
    moments: Table,
    method: str | None,
    hue: str,
    title: str,
    of: str = "Target",
    note: str = "",
    frames: int = 1,
    height: int = 340,
) -> alt.LayerChart:
    """One method's rows, on scales that hold every method's. With no method, the tables hold only one.

    `bars`: frame, method, value, share, width, label, align, axis_low, axis_high.
    `moments`: frame, method, truth, mean, bias, variance.
    """
    shown = " && ".join([f"datum.method == {method!r}" if method else "true", IN_FRAME if frames > 1 else "true"])
    own = Chart(bars).transform_filter(shown).encode(x="value:Q", y="share:Q", color=in_hue(hue))
    columns = (
        own.transform_calculate(left="datum.value - 0.45 * datum.width", right="datum.value + 0.45 * datum.width")
        .mark_rect()
        .encode(x="left:Q", x2="right:Q", y2=alt.datum(0))
        .encode(
            tooltip=[
                number_tip("value", f"{of.lower()}, about"),
                number_tip("share", f"share of {_COUNTED[of]}", ".1%"),
            ]
        )
    )
    labels = haloed(own.transform_filter("datum.label").encode(text="label:N"), dy=-8, align=alt.ExprRef("datum.align"))
    spreads = Chart(moments).transform_calculate(
        low="datum.mean - sqrt(datum.variance)", high="datum.mean + sqrt(datum.variance)"
    )
    x = alt.X("low:Q", title=f"{of}. Dot: average. Line: ± √variance").scale(nice=False, zero=False, padding=24)
    y = alt.Y("share:Q", title=f"% of {_COUNTED[of]}").scale(nice=False, rangeMax=_BARS_TOP)
    every_bar = (
        Chart(bars)
        .transform_aggregate(low="min(axis_low)", high="max(axis_high)", share="max(share)", label="max(label)")
        .transform_calculate(share="ceil(4 * datum.share + (datum.label && datum.share < 0.75 ? 0.3 : 0)) / 4")
        .mark_rule(opacity=0)
        .encode(
            x.axis(grid=False, tickCount=6),
            y.axis(format=".0%", values=[0, 0.5, 1], grid=False, minExtent=44),
            x2="high:Q",
        )
    )
    unseen = [every_bar, spreads.mark_rule(opacity=0).encode(x="low:Q", x2="high:Q"), steady(bars, y=(0, 0.5))]
    floor = Chart(bars).transform_aggregate(rows="count()").mark_rule().encode(y=alt.datum(0), color=in_hue(FAINT))
    layers = [*unseen, floor, *_bias_and_variance(spreads.transform_filter(shown), hue), columns, *labels]
    chart = titled(*layers, title=title, note=note, height=height)
    return scrubbed(chart, frames) if frames > 1 else chart


def _bias_and_variance(moments: alt.Chart, hue: str) -> list[alt.Chart]:
    moments = moments.transform_calculate(
        variance_label="'variance ' + format(datum.variance, '.4~f')",
        bias_label="abs(datum.bias) < 5e-4 ? 'no bias' : 'bias ' + format(datum.bias, '+.3f')",
        truth_label="'truth ' + format(datum.truth, '.3~f')",
    )
    spread = moments.encode(x="mean:Q", y=alt.value(_VARIANCE_ROW), color=in_hue(hue))
    bias = spread.encode(y=alt.value(_BIAS_ROW))
    truth = bias.encode(x="truth:Q", color=in_hue())

    def by_lean(right: object, left: object) -> alt.ExprRef:
        return alt.ExprRef(f"{_LEANS_RIGHT} ? {right!r} : {left!r}")

    arrow = bias.transform_filter("abs(datum.bias) >= 5e-4")
    return [
        spread.mark_rule(strokeWidth=5, opacity=0.35, strokeCap="round").encode(x="low:Q", x2="high:Q"),
        spread.mark_circle(size=70, opacity=1).encode(tooltip=[number_tip("mean", "mean")]),
        spread.mark_text(baseline="bottom", dy=-5, fontWeight=600).encode(text="variance_label:N"),
        truth.mark_rule(strokeDash=DASHED, strokeWidth=1.5).encode(y=alt.value(_BIAS_ROW - 7), y2=alt.value("height")),
        truth.mark_text(align=by_lean("right", "left"), dx=by_lean(-6, 6)).encode(text="truth_label:N"),
        arrow.mark_rule(strokeWidth=2).encode(x2="truth:Q"),
        arrow.mark_point(shape=by_lean("triangle-right", "triangle-left"), filled=True, opacity=1, size=70),
        bias.mark_text(align=by_lean("left", "right"), dx=by_lean(8, -8), fontWeight=600).encode(text="bias_label:N"),
    ]

"""Error against step size and look-ahead."""

from collections.abc import Sequence

import altair as alt

from rlcore.charts.look_aheads import look_ahead_hues
from rlcore.charts.palette import MONTE_CARLO
from rlcore.charts.parts import (
    DASHED,
    DOTTED,
    IN_FRAME,
    PLAIN,
    Chart,
    Hues,
    Span,
    Table,
    by_hue,
    haloed,
    hover_targets,
    in_hue,
    number_tip,
    per_frame,
    scrubbed,
    state_axis,
    steady,
    titled,
)
from rlcore.tables.sweeps import WEIGHTS_SHOWN

_TIPS = [number_tip("alpha", "step size α"), number_tip("error", "RMS error")]
_DIVERGED = number_tip("diverged", "runs that diverged", ".0%")


def step_size_curves(
    table: Table,
    monte_carlo: Table,
    symbol: str,
    labels: Sequence[str],
    last_alpha: float,
    span: Span,
    chosen: int | None = None,
) -> alt.LayerChart:
    """Columns: frame, label, alpha, error, diverged, is_best, starts_diverging.

    The `chosen` curve is bold, or else the scrubber's. Curves leave by the top, where they are worse than not
    learning. The least errors in `monte_carlo`, by first and by every visit, are level lines.
    """
    key = alt.Legend(title=symbol, orient="right", symbolOpacity=1, offset=8, rowPadding=1, titlePadding=2)
    hues = look_ahead_hues(symbol, labels)
    colour = alt.Color("label:N", legend=key).scale(domain=list(hues), range=list(hues.values()))
    rows = (
        Chart(table)
        .transform_filter(f"datum.alpha <= {last_alpha}")
        .encode(
            alt.X("alpha:Q", title="Step size α").scale(domain=[0, last_alpha]).axis(grid=False, tickCount=5), colour
        )
    )
    curves = rows.encode(alt.Y("error:Q", title="RMS error").scale(domain=list(span), nice=False).axis(tickCount=6))
    name, in_view = alt.Tooltip("label:N", title=symbol), f"isValid(datum.error) && datum.error <= {span[1]}"
    titles = [f"A curve for each {symbol}. Bold: {symbol} = {label}" for label in labels]
    levels = (
        Chart(monte_carlo)
        .transform_calculate(visits="split(datum.label, ',')[0]")
        .transform_aggregate(error="min(error)", groupby=["visits"])
        .mark_rule(strokeWidth=2)
        .encode(
            strokeDash=alt.when("datum.visits == 'first-visit'").then(alt.value(DOTTED)).otherwise(alt.value(DASHED))
        )
    )
    picked = IN_FRAME if chosen is None else f"datum.frame == {chosen}"
    chart = titled(
        curves.mark_line(clip=True, strokeWidth=1.2, opacity=0.45),
        levels.encode(y="error:Q", color=in_hue(MONTE_CARLO), tooltip=["visits:N", _TIPS[1]]),
        curves.transform_filter(picked).mark_line(clip=True, strokeWidth=4),
        curves.transform_filter("datum.is_best")
        .mark_circle(opacity=1)
        .encode(size=alt.when(picked).then(alt.value(200)).otherwise(alt.value(45))),
        hover_targets(curves.transform_filter(in_view), name, *_TIPS),
        rows.transform_filter("datum.starts_diverging")
        .mark_text(text="✕", fontSize=14, dy=-7)
        .encode(y=alt.datum(span[1]), tooltip=[name, _TIPS[0], _DIVERGED]),
        title=per_frame(titles) if chosen is None else titles[chosen],
        note=[
            "Dot: best α. Dotted: first-visit Monte Carlo's best.",
            "Dashed: every-visit's best, like n = 512. ✕ diverges.",
        ],
        height=370,
    )
    return scrubbed(chart, len(labels), symbol) if chosen is None else chart


def error_heat(table: Table, symbol: str, span: Span, title: str) -> alt.LayerChart:
    """The columns of `step_size_curves`. Errors beyond the span take the colour of its end."""
    alpha = alt.X("alpha:O", title="Step size α (closer together near 0)").axis(
        labelAngle=0, labelOverlap="greedy", labelSeparation=8
    )
    cells = Chart(table).encode(alpha, alt.Y("label:N", title=symbol, sort=alt.SortField("frame", "descending")))
    key = alt.Legend(title="RMS error", orient="top", titleOrient="left", gradientThickness=10, tickCount=4, offset=6)
    shade = alt.Color("error:Q", legend=key).scale(scheme="viridis", reverse=True, domain=list(span), clamp=True)
    name = alt.Tooltip("label:N", title=symbol)
    return titled(
        cells.transform_filter("isValid(datum.error)").mark_rect().encode(color=shade, tooltip=[name, *_TIPS]),
        cells.transform_filter("datum.diverged > 0")
        .mark_text(text="✕")
        .encode(color=in_hue(), tooltip=[name, _TIPS[0], _DIVERGED]),
        cells.transform_filter("datum.is_best").mark_circle(size=70, opacity=1, color="white", stroke="black"),
        title=title,
        note="Brighter is better. Dot: a row's best α. ✕ diverged.",
        height=400,
    )


def mix_of_targets(table: Table, hue: str, titles: Sequence[str]) -> alt.LayerChart:
    """Columns: frame, n, weight, mean_n. The last n stands for all the longer ones."""
    more = WEIGHTS_SHOWN + 1
    ticks = alt.Axis(
        grid=False, values=[1, 5, 10, 15, 20, more], labelExpr=f"datum.value + (datum.value == {more} ? '+' : '')"
    )
    n = alt.X("left:Q", title="The target that looks n steps ahead", axis=ticks).scale(
        domain=[0.4, more + 0.6], nice=False
    )
    weight = alt.Y("weight:Q", title="Weight in the blend").scale(rangeMax=22).axis(format=".0%", tickCount=5)
    shown = Chart(table).transform_filter(IN_FRAME)
    bars = shown.transform_calculate(left="datum.n - 0.42", right="datum.n + 0.42").mark_rect()
    mean = (
        shown.transform_filter("datum.n == 1")
        .transform_calculate(at=f"min(datum.mean_n, {more})", text="'average n = ' + format(datum.mean_n, '.1~f')")
        .encode(x="at:Q", y=alt.value(16), color=in_hue())
    )
    tips = ["n:Q", number_tip("weight", "weight", ".1%")]
    side = alt.ExprRef(f"datum.at > {more / 2} ? 'right' : 'left'")
    chart = titled(
        bars.encode(n, weight, x2="right:Q", y2=alt.datum(0), color=in_hue(hue), tooltip=tips),
        mean.mark_rule(strokeDash=DASHED, strokeWidth=2).encode(y2=alt.value("height")),
        mean.mark_text(align=side, baseline="bottom", dy=-2, fontWeight=600).encode(text="text:N"),
        steady(table, y=(0, 0.25)),
        title=per_frame(titles),
        note="Each bar is λ times as tall as the one before.",
        height=370,
    )
    return scrubbed(chart, len(titles), "λ")


def error_by_reach(table: Table, hues: Hues, frames: int) -> alt.LayerChart:
    """Columns: method, label, reach, alpha, error, frame."""
    reach = alt.X("reach:Q", title="Steps ahead, on average: n, or 1 / (1 − λ)").scale(
        type="log", base=2, padding=30, nice=False
    )
    error = alt.Y("error:Q", title="RMS error").scale(zero=False, padding=24).axis(tickCount=6)
    curves = Chart(table).encode(
        reach.axis(format=PLAIN, grid=False, values=[2**k for k in range(10)]), error, by_hue(hues)
    )
    now = curves.transform_filter(IN_FRAME)
    chart = titled(
        curves.mark_line(point={"size": 45}).encode(tooltip=[alt.Tooltip("label:N", title="setting"), *_TIPS]),
        now.mark_circle(size=240, opacity=1),
        *haloed(now.encode(text="label:N"), dy=20, fontWeight=600),
        title="n and λ, each at its best step size",
        note="Mean over the episodes and runs.",
        height=370,
    )
    return scrubbed(chart, frames, "λ")


def reward_reach(table: Table, hues: Hues, titles: Sequence[str]) -> alt.LayerChart:
    """Columns: frame, label, state, value."""
    shown = Chart(table).transform_filter(IN_FRAME).encode(state_axis("The states passed, on the way to the reward →"))
    value, tips = (
        alt.Y("value:Q", title="Value gained").axis(tickCount=5, grid=False),
        ["state:N", number_tip("value", "gain")],
    )
    chart = titled(
        shown.mark_bar().encode(value, by_hue(hues, "label", legend=False), tooltip=tips),
        shown.mark_circle(size=60, opacity=1).encode(y=alt.datum(0), color=in_hue()),
        steady(table, y=(0, 0.5)),
        title=per_frame(titles),
        note="One walk goes straight to the right end, which pays 1.",
    )
    return scrubbed(chart, len(titles), "n")

"""Learning from another policy's episodes: what the ratios do to the estimates."""

from collections.abc import Sequence

import altair as alt

from rlcore.charts.palette import FAINT, MONTE_CARLO, VIOLET
from rlcore.charts.parts import (
    DASHED,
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
    steady,
    titled,
)
from rlcore.charts.powers import ten_to_the


def estimate_dots(table: Table, hues: Hues, span: Span, title: str) -> alt.LayerChart:
    """Columns: method, estimate, scatter, truth. An estimate beyond the span is a triangle at its edge."""
    value = alt.Y("estimate:Q", title="Value", scale=alt.Scale(domain=span, clamp=True, nice=False))
    method = alt.X("method:N", sort=list(hues), title="Method").scale(paddingInner=0.4, paddingOuter=0.2)
    beyond = f"datum.estimate > {span[1]} ? 'triangle-up' : datum.estimate < {span[0]} ? 'triangle-down' : 'circle'"
    dots = (
        Chart(table)
        .mark_point(filled=True, size=40, opacity=0.6, shape=alt.ExprRef(beyond))
        .encode(method.axis(labelAngle=0), value, by_hue(hues, legend=False), xOffset="scatter:Q")
        .encode(tooltip=["method:N", number_tip("estimate", "estimate"), number_tip("truth", "true value")])
    )
    truth = Chart(table).mark_rule(strokeDash=DASHED, strokeWidth=1.5).encode(y="mean(truth):Q", color=in_hue())
    note = ["A dot for each run. ▲ is off the scale.", "Dashed: the policy's true value."]
    return titled(dots, truth, title=title, note=note, height=380)


def variance_curve(table: Table, hues: Hues) -> alt.LayerChart:
    """Columns: method, behaviour, variance, is_infinite, is_chosen."""
    behaviour = alt.X("behaviour:Q", title="Behaviour's chance of right", scale=alt.Scale(domain=[0, 1]))
    points = Chart(table).encode(x="behaviour:Q", color=by_hue(hues))
    infinite = points.transform_filter("datum.is_infinite")
    walls = infinite.transform_calculate(left="datum.behaviour - 0.025", right="datum.behaviour + 0.025")
    # A log scale has no place for a variance of 0.
    finite = points.transform_filter("!datum.is_infinite").transform_calculate(
        power="log(max(datum.variance, 1e-4)) / LN10"
    )
    tips = ["method:N", number_tip("behaviour", "behaviour"), number_tip("variance", "variance", ",.3~r")]
    chosen = points.transform_filter("datum.is_chosen").mark_rule(strokeWidth=1.5)
    return titled(
        walls.mark_rect(opacity=0.14).encode(x="left:Q", x2="right:Q"),
        infinite.mark_text(fontSize=15, fontWeight=700).encode(y=alt.value(10), text=alt.value("∞")),
        chosen.encode(y=alt.value(20), y2=alt.value("height"), color=in_hue()),
        finite.mark_line(point={"size": 40}).encode(behaviour.axis(grid=False), _powers("Variance"), tooltip=tips),
        steady(table, y=(-2, 2.3)),
        title="Exact variance of ρ × target",
        note="TD's is at the true values. Upright line: your setting.",
        height=380,
    )


def factors_by_length(table: Table, factors: Sequence[str]) -> alt.LayerChart:
    """Columns: steps, factor, power. The last of the three `factors` is the product of the others."""
    steps = alt.X("steps:Q", title="Steps in the episode", scale=TIGHT).axis(grid=False, format="d")
    colour = by_hue(dict(zip(factors, (VIOLET, FAINT, MONTE_CARLO), strict=True)), "factor")
    lines = Chart(table).transform_calculate(size="pow(10, datum.power)").encode(x="steps:Q", y="power:Q", color=colour)
    width = alt.ExprRef(f"datum.factor == {factors[-1]!r} ? 4 : 2")
    return titled(
        lines.mark_line(strokeWidth=width).encode(steps, _powers("Size")),
        hover_targets(lines, "steps:Q", "factor:N", number_tip("size", "size", ".3~g")),
        title="What winning episodes of each length add",
        note="The variance is finite only if orange ends up falling.",
        height=380,
    )


def _powers(title: str) -> alt.Y:
    """The `power` column, labelled as powers of ten. These span more than a log scale can label."""
    label = f"abs(datum.value) <= 4 ? format(pow(10, datum.value), '{PLAIN}') : {ten_to_the('datum.value')}"
    return alt.Y("power:Q", title=f"{title} (log scale)", scale=TIGHT).axis(labelExpr=label, tickMinStep=1, tickCount=6)


def errors_by_episode(table: Table, hues: Hues, title: str, note: str) -> alt.LayerChart:
    """Columns: method, after, value, exact. A log scale has no place for 0, so the smallest errors lie on its floor."""
    rows = Chart(table).transform_calculate(power="log(max(datum.value, 1e-5)) / LN10")
    curves = rows.encode(_episodes(log=True), _powers("Mean squared error"), by_hue(hues))
    exact = rows.transform_filter("datum.exact > 0").transform_calculate(power="log(datum.exact) / LN10")
    tips = "method:N", number_tip("after", "episodes", ",d"), number_tip("value", "mean squared error", ".3~r")
    return titled(
        curves.mark_line(strokeWidth=2.5),
        exact.mark_line(strokeDash=DASHED, strokeWidth=1.5).encode(x="after:Q", y="mean(power):Q", color=in_hue()),
        hover_targets(curves, *tips),
        title=title,
        note=note,
        height=380,
    )


def _episodes(log: bool) -> alt.X:
    after = alt.X("after:Q", title="Episodes (log scale)" if log else "Episodes")
    decades = "test(/^1[0,]*$/, datum.label) ? datum.label : ''"
    after = after.scale(type="log" if log else "linear", nice=False)
    return after.axis(format=",d", grid=False, labelExpr=decades if log else "datum.label")


def lines_by_episode(
    table: Table,
    hues: Hues,
    span: Span,
    title: str,
    note: str,
    measure: str,
    log: bool = False,
    format: str = ".3~f",
    height: int = 380,
) -> alt.LayerChart:
    """Columns: method, after, value, exact."""
    value = alt.Y("value:Q", title=measure).axis(format=format).scale(nice=False)
    curves = Chart(table).encode(x="after:Q", y="value:Q", color=by_hue(hues))
    exact = Chart(table).encode(x="after:Q", y="mean(exact):Q", color=in_hue())
    tips = "method:N", number_tip("after", "episodes", ",d"), number_tip("value", measure.lower(), format)
    return titled(
        curves.mark_line(strokeWidth=2.5).encode(_episodes(log), value),
        exact.mark_line(strokeDash=DASHED, strokeWidth=1.5),
        hover_targets(curves, *tips),
        steady(table, y=span),
        title=title,
        note=note,
        height=height,
    )

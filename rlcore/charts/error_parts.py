"""Mean squared error, split into bias² (solid) and variance (pale)."""

from collections.abc import Sequence

import altair as alt

from rlcore.charts.palette import FAINT, NEUTRAL, PINK
from rlcore.charts.parts import (
    IN_FRAME,
    PLAIN,
    Chart,
    Hues,
    Table,
    by_hue,
    hover_targets,
    in_hue,
    number_tip,
    scrubbed,
    steady,
    titled,
)

_ERROR = "Mean squared error"
_TALL = 370
_TIPS = [
    number_tip("bias_squared", "bias²", ".4~f"),
    number_tip("variance", "variance", ".4~f"),
    number_tip("mean_squared_error", "their sum", ".4~f"),
]
_EPISODES = alt.X("episode:Q", title="Episodes").scale(nice=False).axis(format=",d", tickMinStep=1, grid=False)


def parts_bars(
    table: Table,
    hues: Hues,
    across: str,
    title: str,
    note: str | Sequence[str] = (),
    is_scrubbed: bool = False,
    cap: float | None = None,
    height: int = 340,
) -> alt.LayerChart:
    """Columns: frame, label, bias_squared, variance, mean_squared_error. `hues` has a colour for each label.

    The scrubber's bar is outlined, or else the one that an is_chosen column picks. A bar that would dwarf the rest is
    cut at `cap`, under an arrow.
    """
    x = alt.X("label:N", title=across).scale(domain=list(hues))
    rows = Chart(table).encode(x.axis(labelAngle=0, labelFlush=False, labelOverlap="greedy"))
    cut = rows.transform_calculate(top=_at_most("datum.mean_squared_error", cap))
    y = alt.Y("top:Q", title=_ERROR).scale(rangeMax=16).axis(format=PLAIN, tickCount=5, grid=False)
    bars = _stacked(cut, "bias_squared", cap).mark_bar().encode(y="low:Q", y2="high:Q", tooltip=["label:N", *_TIPS])
    picked = IN_FRAME if is_scrubbed else "datum.is_chosen !== false"
    is_cut = "datum.top < datum.mean_squared_error"
    totals = (
        cut.transform_filter(f"isValid(datum.variance) && ({picked} || {is_cut})")
        .transform_calculate(total=f"{picked} ? format(datum.mean_squared_error, '.2~r') : ''")
        .transform_calculate(total=f"datum.total + ({is_cut} ? '↑' : '')")
        .mark_text(dy=-9, fontWeight=600)
        .encode(y, text="total:N", color=in_hue())
    )
    lost = rows.transform_filter("!isValid(datum.variance)").mark_text(text="✕ diverges", angle=270, align="left", dx=6)
    layers = [
        totals,
        bars.encode(color=by_hue(hues, "label", legend=False)),
        lost.encode(y=alt.datum(0), color=in_hue()),
    ]
    outline = cut.transform_filter(IN_FRAME if is_scrubbed else "datum.is_chosen").mark_bar(
        filled=False, strokeWidth=2.5
    )
    layers.append(outline.encode(y="top:Q", y2=alt.datum(0), color=in_hue()))
    chart = titled(*layers, title=title, note=note, height=height).resolve_scale(color="independent")
    return scrubbed(chart, len(hues)) if is_scrubbed else chart


def parts_by_episode(table: Table, method: str, hue: str, top: float, note: str) -> alt.LayerChart:
    """One method's rows of: method, episode, bias_squared, variance, mean_squared_error, simulated, is_dip.

    The first errors would flatten the later ones. So the axis ends at `top`, or above every method's last error.
    """
    scaled = (
        Chart(table)
        .transform_joinaggregate(last="max(episode)")
        .transform_calculate(final="datum.episode == datum.last ? datum.mean_squared_error : 0")
        .transform_joinaggregate(final="max(final)")
        .transform_calculate(top=f"max({top}, 1.5 * datum.final)")
    )
    own = scaled.transform_filter(alt.FieldEqualPredicate(field="method", equal=method)).encode(
        _EPISODES, color=in_hue(hue)
    )
    y = alt.Y("top:Q", title=_ERROR).scale(nice=False).axis(format=PLAIN, tickCount=5)
    in_view = own.transform_filter("datum.mean_squared_error <= datum.top").encode(y="mean_squared_error:Q")
    dip = in_view.transform_filter("datum.is_dip").encode(color=in_hue())
    return titled(
        scaled.transform_aggregate(top="max(top)").mark_rule(opacity=0).encode(y),
        _stacked(own, "variance", "datum.top").mark_area().encode(y="low:Q", y2="high:Q"),
        own.transform_filter("isValid(datum.simulated) && datum.simulated <= datum.top")
        .mark_circle(size=22, opacity=1)
        .encode(y="simulated:Q", color=in_hue()),
        dip.mark_point(shape="triangle-down", filled=True, opacity=1, size=90, yOffset=-9),
        hover_targets(in_view, "episode:Q", *_TIPS),
        title=f"{method}'s error",
        note=[note, "The top is cut off. ▼ marks a dip."],
        height=_TALL,
    )


def bias_by_source(table: Table, hue: str, title: str, note: str) -> alt.LayerChart:
    """Columns: source, episode, bias. The sources are first guess, latest steps and sum."""
    hues = {"first guess": NEUTRAL, "latest steps": PINK, "sum": hue}
    colour = by_hue(hues, "source").legend(orient="top", title=None, symbolOpacity=1, offset=4, columnPadding=6)
    curves = Chart(table).encode(_EPISODES, alt.Y("bias:Q", title="Bias").axis(tickCount=6), colour)
    width = alt.when("datum.source == 'sum'").then(alt.value(3.5)).otherwise(alt.value(1.5))
    return titled(
        curves.transform_filter("datum.source != 'sum'").mark_area(opacity=0.15).encode(y2=alt.datum(0)),
        curves.mark_line().encode(strokeWidth=width),
        hover_targets(curves, "source:N", "episode:Q", number_tip("bias", "bias")),
        steady(table, y=(-0.05, 0.05)),
        title=title,
        note=note,
        height=_TALL,
    )


def direction_bars(table: Table, title: str) -> alt.LayerChart:
    """Columns: steps, direction, share."""
    bars = Chart(table).encode(
        alt.X("direction:N", title="Direction").axis(labelAngle=0),
        alt.Y("share:Q", title="Share of steps")
        .scale(domain=[0, 1.06], nice=False)
        .axis(format=".0%", tickCount=2, grid=False),
        by_hue({"all": FAINT, "an episode's last": PINK}, "steps"),
        xOffset="steps:N",
    )
    return titled(
        bars.mark_bar().encode(tooltip=["steps:N", "direction:N", number_tip("share", "share", ".1%")]),
        bars.mark_text(dy=-8, fontWeight=600).encode(text=alt.Text("share:Q", format=".0%")),
        title=title,
        note="A last step heads for the end reached.",
        height=_TALL,
    )


def _stacked(chart: alt.Chart, lower: str, cap: float | str | None) -> alt.Chart:
    """A row for each part, from `low` to `high`."""
    key = alt.Legend(
        orient="top", title=None, symbolType="square", symbolFillColor=FAINT, symbolStrokeWidth=0, offset=4
    )
    return (
        chart.transform_calculate(parts="['bias_squared', 'variance']")
        .transform_flatten(["parts"], ["column"])
        .transform_calculate(
            part="datum.column == 'variance' ? 'faint: variance' : 'solid: bias²'",
            low=_at_most(f"datum.column == '{lower}' ? 0 : datum.{lower}", cap),
            high=_at_most(f"datum.column == '{lower}' ? datum.{lower} : datum.mean_squared_error", cap),
        )
        .encode(
            opacity=alt.Opacity("part:O", legend=key).scale(domain=["solid: bias²", "faint: variance"], range=[1, 0.32])
        )
    )


def _at_most(expression: str, cap: float | str | None) -> str:
    return expression if cap is None else f"min({expression}, {cap})"

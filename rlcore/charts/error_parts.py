"""Mean squared error, split into bias² (solid) and variance (pale)."""

from collections.abc import Sequence

import altair as alt

from rlcore.charts.palette import FAINT
from rlcore.charts.parts import (
    IN_FRAME,
    PLAIN,
    Chart,
    Hues,
    Table,
    by_hue,
    in_hue,
    number_tip,
    scrubbed,
    titled,
)

_ERROR = "Mean squared error"
_TIPS = [
    number_tip("bias_squared", "bias²", ".4~f"),
    number_tip("variance", "variance", ".4~f"),
    number_tip("mean_squared_error", "their sum", ".4~f"),
]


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

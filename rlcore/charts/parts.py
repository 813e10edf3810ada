"""What the charts share.

A chart's function reads its options and never its table's rows. So a page builds each spec once, on a table that is
only a name, and a slider sends the browser new rows for the chart that it already has.
"""

import json
from collections.abc import Mapping, Sequence
from typing import Any, Self, TypeAlias

import altair as alt
import pandas as pd

from rlcore.charts.palette import NEUTRAL

Table: TypeAlias = pd.DataFrame | alt.NamedData
Hues: TypeAlias = Mapping[str, str]
Span: TypeAlias = tuple[float, float]

TRUTH_WIDTH = 2
DASHED, DOTTED = [6, 4], [2, 3]
# Plain decimals at any size: 10 and 0.001, never 1e+1.
PLAIN = ",~r"
TIGHT = alt.Scale(nice=False, zero=False)
# The frame in view, in an expression, and the filter that keeps its rows.
NOW = "now"
IN_FRAME = f"datum.frame == {NOW}"


class Chart(alt.Chart):
    """Altair's, built in half the time: it names each channel's class, which Altair would search its schema for."""

    def encode(self, *typed: Any, **channels: Any) -> Self:
        return super().encode(*typed, **{name: _channel(name, given) for name, given in channels.items()})


def _channel(name: str, given: Any) -> Any:
    kind = name[0].upper() + name[1:]
    match given:
        case list():
            return [_channel(name, each) for each in given]
        case str():
            return getattr(alt, kind)(given)
        case {"value": _}:
            return getattr(alt, f"{kind}Value")(**given)
        case {"datum": _}:
            return getattr(alt, f"{kind}Datum")(**given)
    return given


def titled(*layers: Any, title: str | alt.ExprRef, note: str | Sequence[str] = (), height: int = 340) -> alt.LayerChart:
    """A phone cuts a line of the note at about 55 characters."""
    heading = alt.Title(title, subtitle=note or alt.Undefined, anchor="start")
    return alt.LayerChart(layer=list(layers), title=heading, height=height)


def heading(table: Table, text: str | alt.ExprRef | None = None, hue: str = NEUTRAL, only: str = "true") -> alt.Chart:
    """A chart's title, as a layer, so that it can be in a method's colour and follow the numbers.

    With no `text`, it is the `title` column of the first row that passes the filter `only`.
    """
    row = Chart(table).transform_filter(only).transform_aggregate(title="count()" if text else "max(title)")
    style: dict[str, Any] = {"align": "left", "baseline": "bottom", "fontSize": 15, "fontWeight": 600}
    style["limit"] = alt.ExprRef("width + 12")  # or a long title would squeeze the plot
    words: dict[str, Any] = {"text": alt.value(text) if text else "title:N"}
    return row.mark_text(**style).encode(x=alt.value(0), y=alt.value(-12), color=in_hue(hue), **words)


def layered(*layers: Any, height: int = 340) -> alt.LayerChart:
    return alt.LayerChart(layer=list(layers), height=height)


def with_variable(chart: alt.LayerChart, variable: alt.VariableParameter) -> alt.LayerChart:
    """Changes the chart in place, as `add_params` would copy all its layers four times."""
    chart.params = [*(chart.params if isinstance(chart.params, list) else []), variable]
    return chart


def scrubbed(chart: alt.LayerChart, frames: int, label: str = "Frame") -> alt.LayerChart:
    """With a slider that sets NOW. On a page, the page's own scrubber takes its place."""
    slider = alt.binding_range(min=0, max=frames - 1, step=1, name=f"{label} ")
    return with_variable(chart, alt.VariableParameter(name=NOW, value=frames - 1, bind=slider))


def per_frame(texts: Sequence[str]) -> alt.ExprRef:
    """The text of the frame in view, for a title."""
    return alt.ExprRef(f"{json.dumps(list(texts))}[{NOW}]")


def steady(table: Table, x: Span | None = None, y: Span | None = None) -> alt.Chart:
    """An unseen layer over a span. So its axis holds still, and grows only where the data would leave it."""
    ends: dict[str, Any] = {}
    for channel, span in (("x", x), ("y", y)):
        if span:
            ends |= {channel: alt.datum(span[0]), f"{channel}2": alt.datum(span[1])}
    return Chart(table).transform_aggregate(rows="count()").mark_rule(opacity=0).encode(**ends)


def by_hue(hues: Hues, field: str = "method", legend: bool = True) -> alt.Color:
    key = alt.Legend(orient="top", title=None, symbolOpacity=1, labelLimit=260, offset=4) if legend else None
    return alt.Color(f"{field}:N", scale=alt.Scale(domain=list(hues), range=list(hues.values())), legend=key)


def in_hue(hue: str = NEUTRAL) -> Any:
    """For the colour channel. Only there does a colour follow the page's theme."""
    return alt.value(hue)


def state_axis(title: str = "State") -> alt.X:
    """The `state` column, in the table's order."""
    return alt.X("state:N", sort=None, title=title).axis(labelAngle=0, labelOverlap="parity", labelSeparation=4)


def truth_line(chart: alt.Chart) -> alt.Chart:
    """The truth is a solid line in the colour of ink on every chart, and nothing else is."""
    return chart.mark_line(strokeWidth=TRUTH_WIDTH).encode(color=in_hue())


def truth_rule(chart: alt.Chart) -> alt.Chart:
    """The same mark for one true value."""
    return chart.mark_rule(strokeWidth=TRUTH_WIDTH).encode(color=in_hue())


def hover_targets(chart: alt.Chart, *tooltip: Any) -> alt.Chart:
    """Unseen dots along a line, so that each of its points has a tooltip."""
    return chart.mark_circle(size=160, opacity=0, aria=False).encode(tooltip=list(tooltip))


def haloed(chart: alt.Chart, **text: Any) -> list[alt.Chart]:
    """Text on an outline in the page's colour, so that it reads over other marks."""
    outline: dict[str, Any] = {"stroke": alt.ExprRef("background"), "strokeWidth": 4, "strokeJoin": "round"}
    return [chart.mark_text(**text, **outline, aria=False), chart.mark_text(**text)]


def number_tip(field: str, title: str, format: str = ".3~f") -> alt.Tooltip:
    return alt.Tooltip(f"{field}:Q", title=title, format=format)

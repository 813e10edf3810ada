"""The Vega-Lite spec behind Plot: boxes, bands, lines, markers and text on two axes."""

from functools import lru_cache
from typing import Any, NamedTuple

import altair as alt
import numpy as np

from rlcore.arrays import Floats
from rlcore.old_ui.charts.canvas import FRAME, SHOWN_NOW, Spec, by_hue, expr, haloed_text, own, source, to_spec

SOLID, DASHED, DOTTED = range(3)
NARROW = 700  # below this width in pixels, panel captions stack


# The hundreds of invisible marks that carry tooltips exist only while the pointer is on the chart.
_HOVERING = {
    "name": "hovering",
    "value": False,
    "on": [
        {"events": "pointerover", "update": "true"},
        {"events": "pointerleave", "update": "event.pointerType == 'touch'"},
    ],
}


class AxisStyle(NamedTuple):
    title: str
    log: bool
    format: str
    grid: bool


def pack(vertices: Floats) -> str:
    """A line's coordinates as one cell, since the browser pays for each row. 2-D holds a line for each frame."""
    return "|".join(",".join(["%.6g"] * len(line)) % tuple(line) for line in np.atleast_2d(vertices).tolist())


def _unpacked(lines: alt.Chart, *columns: str) -> alt.Chart:
    """A row for each vertex, from the frame that the scrubber is at or else the last. `xs` gives `x`."""
    lists = {column: f"split(peek(split(datum.{column}s, '|', now + 1)), ',')" for column in columns}
    return lines.transform_calculate(**lists).transform_flatten(list(columns))


def _channel(name: str, style: AxisStyle, pixels: list[Any]) -> dict[str, Any]:
    ticks, labels = (f"split({FRAME}.{name}_{column}, '\\n')" for column in ("ticks", "labels"))
    axis = alt.Axis(
        title=style.title,
        format=style.format,
        grid=style.grid,
        values=expr(f"{FRAME}.{name}_ticks ? {ticks} : null"),
        labelExpr=f"{FRAME}.{name}_labels ? {labels}[indexof({ticks}, '' + datum.value)] : datum.label",
        tickCount=expr(f"{FRAME}.{name}_ticks ? 1000 : {'clamp(width / 80, 3, 10)' if name == 'x' else 5}"),
        labelOverlap="greedy",
        labelSeparation=3,
        labelFlush=False,
        labelLimit=90,
        labelPadding=4,
        titlePadding=6,
        titleFontSize=12,
        labelColor=expr("scale('color', 0)"),
        titleColor=expr("scale('color', 0)"),
    )
    domain = [expr(f"{FRAME}.{name}_low"), expr(f"{FRAME}.{name}_high")]
    scale = alt.Scale(type="log" if style.log else "linear", domain=domain, range=pixels, nice=False)
    return {"scale": scale, "axis": axis}


@lru_cache(maxsize=64)
def plot_spec(x_style: AxisStyle, y_style: AxisStyle, headroom: tuple[int, int]) -> Spec:
    """`headroom` is the space above the axes for captions, in a wide and in a narrow chart."""
    x = alt.X("x:Q", **_channel("x", x_style, [0, expr("width")]))
    top = expr(f"width < {NARROW} ? {headroom[1]} : {headroom[0]}") if any(headroom) else 0
    y = alt.Y("y:Q", **_channel("y", y_style, [expr("height"), top]))

    def layer(name: str) -> alt.Chart:
        return source(name).transform_filter(SHOWN_NOW).encode(x=alt.X("x:Q"), y=alt.Y("y:Q"))

    lines = source("lines").encode(by_hue(), x=alt.X("x:Q"), y=alt.Y("y:Q"), detail="id:N")
    tooltip = [
        alt.Tooltip("name:N", title="Series"),
        alt.Tooltip("place:N", title=x_style.title),
        alt.Tooltip("y:Q", title=y_style.title, format=".4~g"),
    ]
    place = f"{FRAME}.x_labels ? split({FRAME}.x_labels, '\\n')[round(datum.x)] : format(datum.x, '.5~g')"
    # Given [1, 0] for a solid line, the browser would draw it a pixel at a time.
    dashes = expr("datum.dash ? [[6, 4], [2, 3]][datum.dash - 1] : null")
    path: dict[str, Any] = {"clip": True, "order": False}
    # A caption shrinks to fit its share of the width.
    fit = f"min(1, (width < {NARROW} ? width + 44 : width / datum.panels - 16) / datum.room)"
    captions = (
        source("captions")
        .transform_filter(SHOWN_NOW)
        .mark_text(
            x=expr(f"(width < {NARROW} ? -44 : width * datum.panel / datum.panels) + datum.dx * {fit}"),
            y=expr(f"datum.dy + (width < {NARROW} ? datum.panel * {headroom[1] - headroom[0]} : 0)"),
            fontSize=expr(f"datum.fontSize * {fit}"),
            font=expr("datum.mono ? 'Source Code Pro, monospace' : 'Source Sans, sans-serif'"),
            cursor=expr("datum.jump ? 'pointer' : null"),
            **own("align", "fontWeight"),
        )
        .encode(by_hue(), text="text:N")
    )
    # Text shrinks to fit its share of the whole chart's width, and then is cut short.
    room = "datum.limit * (width + padding.left + padding.right - 6)"
    spec = to_spec(
        layer("boxes").mark_rect(**own("opacity")).encode(x, y, by_hue(), x2="x2:Q", y2="y2:Q", tooltip="tip:N"),
        _unpacked(lines.transform_filter("datum.lows"), "x", "low", "high")
        .mark_area(opacity=0.16, **path)
        .encode(y=alt.Y("low:Q"), y2="high:Q"),
        _unpacked(lines, "x", "y").mark_line(
            strokeDash=dashes, strokeJoin="round", **path, **own("opacity", "strokeWidth")
        ),
        _unpacked(lines.transform_filter("datum.dot > 0 || datum.dot == 0 && hovering"), "x", "y")
        .transform_filter(f"inrange(datum.y, [{FRAME}.y_low, {FRAME}.y_high])")
        .transform_calculate(place=place)
        .mark_circle(size=expr("datum.dot || 150"), opacity=expr("datum.dot ? 1 : 0"))
        .encode(tooltip=tooltip),
        layer("markers").mark_point(filled=True, opacity=1, **own("shape", "size")).encode(by_hue(), tooltip="tip:N"),
        *haloed_text(
            layer("texts"),
            limit=expr(room),
            fontSize=expr(f"clamp({room} / length(datum.text) / 0.47, 9, datum.fontSize)"),
            lineBreak="\n",
            **own("dx", "dy", "align", "fontWeight"),
        ),
        *([captions] if any(headroom) else []),
    )
    return spec | {"params": [_HOVERING]}

"""States and the arrows between them. rlcore.charts.graph_layout places them."""

from typing import Any

import altair as alt

from rlcore.charts.palette import FAINT, NEUTRAL
from rlcore.charts.parts import IN_FRAME, Chart, Table, haloed, heading, in_hue, layered, scrubbed

ROOM_FOR_A_LABEL = 32  # pixels of the chart's width, for each arrow
_HEAD_AT = 0.64
# Room around the unit square, for the boxes, their values above and their loops below.
_X = alt.Scale(domain=[0, 1], range=[alt.ExprRef("48"), alt.ExprRef("width - 48")])
_Y = alt.Scale(domain=[0, 1], range=[alt.ExprRef("height - 56"), alt.ExprRef("48")])


def graph(
    states: Table,
    arrows: Table,
    title: str,
    hue: str = NEUTRAL,
    frames: int = 0,
    height: int = 380,
    font_size: int = 13,
) -> alt.LayerChart:
    """States may have a `value` to write beside them. States and arrows with `lit` are in `hue`."""
    boxes, curves = Chart(states), Chart(arrows)
    if frames:
        boxes, curves = boxes.transform_filter(IN_FRAME), curves.transform_filter(IN_FRAME)
    layers = [*_arrows(curves, hue, font_size), *_states(boxes.encode(**_at("x", "y")), hue, font_size)]
    chart = layered(*layers, heading(states, title, hue), height=height)
    return scrubbed(chart, frames) if frames else chart


def _at(x: str, y: str) -> dict[str, Any]:
    return {"x": alt.X(f"{x}:Q", scale=_X, axis=None), "y": alt.Y(f"{y}:Q", scale=_Y, axis=None)}


def _lit(chart: alt.Chart, hue: str, otherwise: str) -> alt.Chart:
    colours = alt.Scale(domain=["lit", NEUTRAL, FAINT], range=[hue, NEUTRAL, FAINT])
    ink = chart.transform_calculate(ink=f"datum.lit ? 'lit' : '{otherwise}'")
    return ink.encode(color=alt.Color("ink:N", scale=colours, legend=None))


def _beside(across: str, up: str) -> dict[str, Any]:
    """Text on its row's side of a point, this many pixels away."""
    return {
        "align": alt.ExprRef("['right', 'center', 'left'][datum.side_x + 1]"),
        "baseline": alt.ExprRef("['top', 'middle', 'bottom'][datum.side_y + 1]"),
        "dx": alt.ExprRef(f"{across} * datum.side_x"),
        "dy": alt.ExprRef(f"-{up} * datum.side_y"),
    }


def _bezier(axis: str, t: str) -> str:
    p0, p1, p2, p3 = (f"datum.{axis}{k}" for k in range(4))
    u = f"(1 - {t})"
    return f"{u} * {u} * ({u} * {p0} + 3 * {t} * {p1}) + {t} * {t} * (3 * {u} * {p2} + {t} * {p3})"


def _arrows(curves: alt.Chart, hue: str, font_size: int) -> list[alt.Chart]:
    tips = [
        alt.Tooltip("source:N", title="from"),
        alt.Tooltip("target:N", title="to"),
        alt.Tooltip("label:N", title=" "),
    ]
    width = alt.StrokeWidth("weight:Q", scale=alt.Scale(domain=[0, 1], range=[1, 5]), legend=None)
    lines = (
        _lit(curves, hue, FAINT)
        .transform_window(arrow="row_number()")
        .transform_calculate(t="sequence(0, 1.01, 0.1)")
        .transform_flatten(["t"])
        .transform_calculate(x=_bezier("x", "datum.t"), y=_bezier("y", "datum.t"))
        .mark_line()
        .encode(**_at("x", "y"), order="t:Q", detail="arrow:N", strokeWidth=width, tooltip=tips)
    )
    ahead = {f"{axis}_ahead": _bezier(axis, str(_HEAD_AT + 0.01)) for axis in "xy"}
    angle = "atan2(scale('x', datum.x_ahead) - scale('x', datum.x), scale('y', datum.y) - scale('y', datum.y_ahead))"
    heads = (
        _lit(curves, hue, FAINT)
        .transform_calculate(x=_bezier("x", str(_HEAD_AT)), y=_bezier("y", str(_HEAD_AT)), **ahead)
        .mark_point(shape="triangle", filled=True, opacity=1)
        .encode(
            **_at("x", "y"),
            angle=alt.value(alt.ExprRef(f"{angle} * 180 / PI")),
            size=alt.value(alt.ExprRef("90 + 160 * datum.weight")),
            tooltip=tips,
        )
    )
    # Where labels would crowd each other, they give way to the tooltips and to the page's table.
    labels = _lit(curves, hue, NEUTRAL).transform_joinaggregate(arrows="count()")
    labels = labels.transform_filter(f"isValid(datum.label_x) && width >= {ROOM_FOR_A_LABEL} * datum.arrows")
    labels = labels.encode(**_at("label_x", "label_y"), text="label:N")
    side = _beside("5", "4")
    extra_lines = "(length(split(datum.label, '\\n')) - 1)"  # which Vega hangs below the first
    side["dy"] = alt.ExprRef(f"-4 * datum.side_y - 7 * (datum.side_y + 1) * {extra_lines}")
    return [lines, heads, *haloed(labels, fontSize=font_size - 1, lineBreak="\n", lineHeight=14, **side)]


def _states(boxes: alt.Chart, hue: str, font_size: int) -> list[alt.Chart]:
    grown = font_size / 13
    shape: dict[str, Any] = {
        "width": alt.ExprRef(f"datum.width * {grown}"),
        "height": alt.ExprRef(f"datum.height * {grown}"),
        "cornerRadius": alt.ExprRef(f"datum.is_end ? 2 : {16 * grown}"),
    }
    outlines = _lit(boxes, hue, NEUTRAL).mark_rect(**shape, filled=False, fill=alt.ExprRef("background"), strokeWidth=2)
    lift = alt.ExprRef("-7 * (length(split(datum.shown, '\\n')) - 1)")
    names = boxes.mark_text(fontSize=font_size, lineBreak="\n", lineHeight=14, dy=lift).encode(
        text="shown:N", color=in_hue()
    )
    values = _lit(boxes, hue, NEUTRAL).transform_filter("isValid(datum.value)").encode(text="value:N")
    aside = _beside(f"(datum.width * {grown} / 2 + 4)", f"(datum.height * {grown} / 2 + 3)")
    tip = [alt.Tooltip("name:N", title="state")]
    return [
        outlines.encode(tooltip=tip),
        names.encode(tooltip=tip),
        *haloed(values, fontSize=font_size + 2, fontWeight=700, **aside),
    ]

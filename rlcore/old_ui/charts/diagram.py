"""Diagram: states as labelled nodes, joined by labelled arrows. Positions run from 0 to 1."""

from functools import cache
from typing import Any

import altair as alt

from rlcore.old_ui.charts.canvas import (
    FRAME,
    Layer,
    Spec,
    by_hue,
    draw,
    expr,
    haloed_text,
    in_pixels,
    own,
    source,
    to_spec,
)

_SPAN = f"min(width, {FRAME}.widest)"
_RADIUS = f"min({FRAME}.radius, {_SPAN} / {FRAME}.across / 2.6)"


def _x(field: str) -> str:
    return f"(width - {_SPAN}) / 2 + datum.{field} * {_SPAN}"


@cache
def _spec() -> Spec:
    def layer(name: str) -> alt.Chart:
        return source(name).transform_calculate(px=_x("x"), py="datum.y * height").encode(**in_pixels())

    # An arrow stops at the rims of its nodes, and keeps to its right by `aside` so that two can pass.
    arrows = layer("arrows").transform_calculate(
        angle=f"atan2((datum.y2 - datum.y) * height, (datum.x2 - datum.x) * {_SPAN})",
        c="cos(datum.angle)",
        s="sin(datum.angle)",
        ax=f"datum.px + datum.c * ({_RADIUS} + 2) - datum.s * datum.aside",
        ay=f"datum.py + datum.s * ({_RADIUS} + 2) + datum.c * datum.aside",
        bx=f"{_x('x2')} - datum.c * ({_RADIUS} + 6) - datum.s * datum.aside",
        by=f"datum.y2 * height - datum.s * ({_RADIUS} + 6) + datum.c * datum.aside",
        mx="lerp([datum.ax, datum.bx], 0.45) - datum.s * (datum.aside + 8 + 3 * length(datum.text))",
        my="lerp([datum.ay, datum.by], 0.45) + datum.c * (datum.aside + 10 + length(datum.text) / 2)",
    )
    nodes = layer("nodes")
    node = {"size": expr(f"4 * pow({_RADIUS}, 2)"), "shape": expr("datum.shape")}
    head = {"shape": "triangle-right", "angle": expr("datum.angle * 180 / PI"), "filled": True, "opacity": 1}
    return to_spec(
        arrows.mark_rule(**own("strokeWidth")).encode(by_hue(), **in_pixels("ax", "ay"), x2="bx:Q", y2="by:Q"),
        arrows.mark_point(size=expr(f"min({_RADIUS} * 3, 50) + 14 * datum.strokeWidth"), **head).encode(
            by_hue(), **in_pixels("bx", "by")
        ),
        nodes.mark_point(filled=True, **node, **own("opacity")).encode(by_hue(), tooltip="tip:N"),
        nodes.mark_point(filled=False, strokeWidth=1.5, opacity=expr("datum.rim"), **node).encode(by_hue()),
        nodes.transform_filter(f"{_RADIUS} >= 6")
        .mark_text(fontSize=expr(f"min(16, {_RADIUS} * 1.1)"), fontWeight=600, limit=expr(f"4 * {_RADIUS}"))
        .encode(text="text:N", color=alt.value("gray")),
        *haloed_text(arrows.encode(**in_pixels("mx", "my")), fontSize=13, limit=140),
        *haloed_text(layer("notes"), limit=expr("width"), **own("dx", "dy", "align", "fontSize", "fontWeight")),
    )


class Diagram:
    """Nodes shrink from `radius` when `across` of them would not fit in a row."""

    def __init__(self, height: int, radius: float, across: int, widest: int = 2000) -> None:
        self.height, self._frame = height, {"radius": float(radius), "across": float(across), "widest": float(widest)}
        self.nodes = Layer(x=0.0, y=0.0, text="", tip="", shape="circle", opacity=0.12, rim=1.0)
        self.arrows = Layer(x=0.0, y=0.0, x2=0.0, y2=0.0, text="", aside=0.0, strokeWidth=1.5)
        self.notes = Layer(x=0.0, y=0.0, text="", dx=0.0, dy=0.0, align="center", fontSize=13, fontWeight=400)

    def heading(self, text: str, **columns: Any) -> None:
        self.notes.add(x=0.5, y=0.0, dy=12, text=text, fontSize=16, fontWeight=600, **columns)

    def draw(self, name: str) -> None:
        layers = {"nodes": self.nodes, "arrows": self.arrows, "notes": self.notes}
        draw(_spec(), self._frame, layers, name=name, height=self.height)

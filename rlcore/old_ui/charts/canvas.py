"""What all charts share: layers of rows, the theme's colours, the scrubber and drawing.

The browser rebuilds a chart whose spec changes, but updates one whose data changes in place, which is
faster and keeps its scrubber. So whatever a slider can change, axis ranges included, travels as data.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import altair as alt
import numpy as np
import pyarrow as pa
import streamlit as st

from rlcore.old_ui.palette import HUES, NEUTRAL

# Validating each piece of a spec as it is built would delay the first chart. The tests validate them whole.
alt.utils.schemapi.disable_debug_mode()

Spec = dict[str, Any]
# The one row of a chart's "frame" layer, in a Vega expression.
FRAME = "data('frame')[0]"
ALWAYS = {"since": 0, "until": 2**30}
SHOWN_NOW = "!(now < datum.since || now >= datum.until)"
_OPTIONAL = {"since", "until", "jump", "halo"}


def expr(expression: str) -> Any:
    return alt.ExprRef(expr=expression)


def own(*fields: str) -> dict[str, Any]:
    """Mark properties that each row gives in a column of the same name."""
    return {field: expr(f"datum.{field}") for field in fields}


def source(name: str) -> alt.Chart:
    return alt.Chart(alt.NamedData(name))


def by_hue() -> alt.Color:
    # Streamlit swaps the names in a colour range for the current theme's colours.
    return alt.Color("hue:N", scale=alt.Scale(domain=list(range(len(HUES))), range=list(HUES)), legend=None)


def in_pixels(x: str = "px", y: str = "py") -> dict[str, Any]:
    return {"x": alt.X(f"{x}:Q", scale=None, axis=None), "y": alt.Y(f"{y}:Q", scale=None, axis=None)}


def haloed_text(chart: alt.Chart, **properties: Any) -> list[alt.Chart]:
    """Text on an outline in the page's colour, so that it reads over lines."""
    chart, width = chart.encode(text="text:N"), expr("isDefined(datum.halo) ? datum.halo : 3")
    halo = {"stroke": expr("background"), "strokeWidth": width, "strokeJoin": "round"}
    return [chart.mark_text(**properties, **halo), chart.mark_text(**properties).encode(by_hue())]


def to_spec(*layers: alt.Chart) -> Spec:
    # A layer must use the frame, or Vega-Lite leaves its data out.
    frame = source("frame").mark_point(opacity=0, size=0).encode(x=alt.value(0))
    chart = alt.layer(frame, *layers, autosize=alt.AutoSizeParams(type="none", contains="padding"))
    spec = chart.to_dict(validate=False)
    # Vega works out each property for each vertex, so marks go without labels and tooltips that nobody asked for.
    for layer in spec["layer"]:
        layer["mark"]["aria"] = False
    return spec | {"config": {"mark": {"tooltip": None}, "view": {"stroke": None}}}


class Layer:
    """Rows for one layer, gathered a batch at a time. Scalars are repeated down the batch."""

    def __init__(self, **defaults: Any) -> None:
        self._defaults = {"hue": NEUTRAL} | defaults
        self._columns: dict[str, list[Any]] = {name: [] for name in self._defaults}
        self._given: set[str] = set()

    def add(self, **columns: Any) -> None:
        arrays = {name: value for name, value in columns.items() if not isinstance(value, str | int | float)}
        lists = [array.ravel().tolist() for array in np.broadcast_arrays(*arrays.values())]
        rows = len(lists[0]) if lists else 1
        batch = {name: [value] * rows for name, value in (self._defaults | columns).items()}
        for name, cells in (batch | dict(zip(arrays, lists, strict=True))).items():
            self._columns[name] += cells
        self._given.update(columns)

    def table(self) -> pa.Table:
        arrays = {"hue": pa.array(map(HUES.index, self._columns["hue"]), pa.int8())}
        # The browser converts every cell, so columns go unsent where the spec treats a gap as their default.
        unsent = {"hue"} | (_OPTIONAL - self._given)
        for name, cells in self._columns.items():
            if cells and name not in unsent:
                arrays[name] = pa.array(cells, pa.string() if isinstance(cells[0], str) else pa.float64())
        return pa.table(arrays)


@dataclass(frozen=True)
class Scrubber:
    """A slider inside the chart. It sets the signal `now`, with no trip to the server."""

    label: str
    last: int
    start: int
    tick_ms: int | None = None  # adds a Play box, and makes marks with a `jump` into step buttons

    def params(self) -> list[Spec]:
        slider = {"input": "range", "min": 0, "max": self.last, "step": 1, "name": self.label}
        now: Spec = {"name": "now", "value": self.start, "bind": slider}
        if self.tick_ms is None:
            return [now]
        # Vega-Lite passes `on` through to Vega, though its schema and so Altair do not know it.
        now["on"] = [
            {"events": f"timer{{{self.tick_ms}}}", "update": f"playing ? (now + 1) % {self.last + 1} : now"},
            {"events": "click", "update": f"datum && datum.jump ? clamp(now + datum.jump, 0, {self.last}) : now"},
        ]
        return [{"name": "playing", "value": False, "bind": {"input": "checkbox", "name": "Play"}}, now]


@dataclass(frozen=True)
class Clicks:
    """Calls `handle` with the `cell` of a clicked mark."""

    key: str
    handle: Callable[[int], None]

    def attach(self, spec: Spec) -> Spec:
        selection = {"name": "clicked", "select": {"type": "point", "fields": ["cell", "stamp"], "toggle": False}}
        # Streamlit reports a selection only when it changes. The stamp makes a second click on a cell differ.
        stamp = {"calculate": f"{FRAME}.stamp", "as": "stamp"}
        layers = [layer | {"transform": [*layer.get("transform", []), stamp]} for layer in spec["layer"]]
        layers[1] |= {"params": [selection]}
        return spec | {"layer": layers}

    @property
    def stamp(self) -> float:
        return st.session_state.get(f"{self.key}_count", 0.0)

    def on_select(self) -> None:
        st.session_state[f"{self.key}_count"] = self.stamp + 1
        for point in st.session_state[self.key].selection["clicked"]:
            if point.get("cell", -1) >= 0:
                self.handle(int(point["cell"]))


def draw(
    spec: Spec,
    frame: Mapping[str, Any],
    layers: Mapping[str, Layer],
    *,
    name: str,
    height: int,
    padding: tuple[int, int, int, int] = (0, 0, 0, 0),
    scrubber: Scrubber | None = None,
    clicks: Clicks | None = None,
) -> None:
    """`name` is the chart's accessible name, and `padding` is top, right, bottom, left."""
    options: dict[str, Any] = {}
    if clicks:
        spec, frame = clicks.attach(spec), {**frame, "stamp": clicks.stamp}
        options = {"key": clicks.key, "on_select": clicks.on_select}
    datasets = {key: layer.table() for key, layer in layers.items()} | {"frame": pa.Table.from_pylist([frame])}
    params = [*spec.get("params", []), *(scrubber.params() if scrubber else [{"name": "now", "value": 0}])]
    sides = dict(zip(("top", "right", "bottom", "left"), padding, strict=True))
    whole = spec | {"datasets": datasets, "params": params, "height": int(height), "padding": sides}
    st.vega_lite_chart(spec=whole, width="stretch", alt=name, **options)

"""A chart on a page: its cached spec, in the page's theme, with its tables sent beside it."""

import json
import threading
from collections.abc import Callable
from typing import Any, TypeAlias

import altair as alt
import pandas as pd
import streamlit as st
from cachetools import LRUCache, cached

from rlcore.charts.palette import THEME_NAMES
from rlcore.charts.parts import NOW
from rlcore.ui.calls import Call
from rlcore.ui.scrubber import NOW_PARAMS

# Validating each piece of a spec as it is built would delay the first chart. The tests validate them whole.
alt.utils.schemapi.disable_debug_mode()

Spec: TypeAlias = dict[str, Any]

_TEXT, _LARGEST_TEXT = 12, 18
# Streamlit's theme leaves subtitles black.
_SOFT_INK = {"expr": "luminance(background) > 0.5 ? '#5a606c' : '#b4bac5'"}
_GUIDE = {"labelFontSize": _TEXT, "titleFontSize": _TEXT}
_CONFIG = {
    "axis": _GUIDE | {"labelPadding": 8, "titlePadding": 8, "titleFontWeight": "normal"},
    "legend": _GUIDE | {"padding": 0},
    "header": _GUIDE,
    "title": {"fontSize": 15, "subtitleFontSize": _TEXT, "offset": 6, "subtitleColor": _SOFT_INK},
    "text": {"fontSize": _TEXT},
    # Vega works out each property for each vertex, so marks go without labels and tooltips that nobody asked for.
    "mark": {"tooltip": None, "aria": False},
}
_PROJECTOR_SCALE = 1.36
_USUAL_HEIGHT = 340


class Picture:
    """`Picture(Call("chart", charts_function, table.as_argument, option=...), "What it shows")`.

    The chart's arguments that are calls are its tables.
    """

    def __init__(self, chart: Call[Any], alt: str, weight: float = 1) -> None:
        self.chart, self.alt, self.weight = chart, alt, weight

    @property
    def tables(self) -> list[Call[pd.DataFrame]]:
        return [argument for argument in self.chart.args if isinstance(argument, Call)]

    def spec(self, projector: bool = False) -> Spec:
        """Without its tables' rows."""
        function, options = self.chart.function, self.chart.args[len(self.tables) :]
        return _spec(function, len(self.tables), options, self.chart.kwargs, projector)

    @property
    def height(self) -> float:
        """On a laptop. On a projector, rows share the screen in proportion to it."""
        height = self.spec().get("height")
        return height if isinstance(height, int | float) else _USUAL_HEIGHT

    def draw(self, projector: bool = False, **options: Any) -> None:
        """`options` go to Streamlit, such as `key` and `on_select`."""
        spec = self.spec(projector) | {
            "datasets": {_table_name(i): table.result for i, table in enumerate(self.tables)}
        }
        st.vega_lite_chart(
            spec=spec, width="stretch", height="stretch" if projector else "content", alt=self.alt, **options
        )


def _table_name(index: int) -> str:
    return f"table_{index}"


@cached(LRUCache(512), key=lambda *arguments: repr(arguments), lock=threading.Lock())
def _spec(function: Callable[..., Any], tables: int, args: tuple[Any, ...], kwargs: Spec, projector: bool) -> Spec:
    names = [alt.NamedData(_table_name(index)) for index in range(tables)]
    spec = function(*names, *args, **kwargs).to_dict(validate=False)
    # Vega fits a chart once, and the ticks that result can be a digit wider. Large text then needs room to spare.
    room = {"bottom": 2, "left": 10 * projector, "top": 4 * projector}
    spec |= {"config": _CONFIG, "padding": room | spec.get("padding", {})}
    if any(param["name"] == NOW for param in spec.get("params", [])):
        spec["params"] = [*NOW_PARAMS, *(param for param in spec["params"] if param["name"] != NOW)]
        spec["autosize"] = {"type": "fit", "contains": "padding", "resize": True}  # a frame may bring wider labels
    return json.loads(json.dumps(spec), object_hook=lambda part: _themed(_enlarged(part) if projector else part))


def _themed(part: Spec) -> Spec:
    """Streamlit swaps a colour's name for the current theme's colour, so a change of theme needs no rerun."""
    if isinstance(colour := part.get("color"), dict):
        if "value" in colour:
            colour["value"] = THEME_NAMES.get(colour["value"], colour["value"])
        if isinstance(hues := (colour.get("scale") or {}).get("range"), list):
            colour["scale"]["range"] = [THEME_NAMES.get(hue, hue) for hue in hues]
    return part


def _enlarged(part: Spec) -> Spec:
    return part | {key: _larger(size) for key, size in part.items() if key.lower().endswith("fontsize")}


def _larger(size: float | Spec) -> float | Spec:
    """Text that is sized by an expression fits something, such as a cell, so it grows only if it is small."""
    if isinstance(size, dict):
        return {"expr": f"max({size['expr']}, {_TEXT * _PROJECTOR_SCALE})"} if "expr" in size else size
    return min(size * _PROJECTOR_SCALE, max(size, _LARGEST_TEXT))

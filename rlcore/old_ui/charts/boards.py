"""Boards: one grid drawn once for each agent, with paths, colours and greedy arrows."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import altair as alt
import numpy as np

from rlcore.experiments.routes import Fate
from rlcore.old_ui.charts.canvas import (
    ALWAYS,
    FRAME,
    SHOWN_NOW,
    Clicks,
    Layer,
    Scrubber,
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
from rlcore.reading.maps import CLIFF, FREE, GOAL, START, WALL
from rlcore.worlds.grid import ACTIONS, Route

_TITLE, _GAP, _TALLEST = 40, 14, 400

_TILE_OPACITY = {FREE: 0.09, START: 0.09, GOAL: 0.2, CLIFF: 0.3, WALL: 0.85}
_TILE_NAMES = {FREE: "free", START: "start", GOAL: "goal", CLIFF: "cliff: −100 and back to the start", WALL: "wall"}
_TILE_GLYPHS = {START: "S", GOAL: "G", CLIFF: "▼"}


@cache
def _spec() -> Spec:
    # The boards stack on a phone, and the chart's height follows from their size.
    panels, rows, columns = (f"{FRAME}.{name}" for name in ("panels", "rows", "columns"))
    layout = {
        "across": f"width < 520 ? 1 : {panels} == 4 || width < 300 * {panels} ? min({panels}, 2) : {panels}",
        "slot": f"(width + {_GAP}) / across",
        "side": f"min((slot - {_GAP}) / {columns}, {FRAME}.largest)",
        "height": f"ceil(ceil({panels} / across) * (side * {rows} + {_TITLE} + {_GAP}) - {_GAP})",
    }
    params = [{"name": name, "expr": expression} for name, expression in layout.items()]

    def layer(name: str) -> alt.Chart:
        left = f"datum.panel % across * slot + (slot - {_GAP} - side * {columns}) / 2"
        top = f"floor(datum.panel / across) * (side * {rows} + {_TITLE} + {_GAP}) + {_TITLE}"
        column, row = f"datum.cell % {columns}", f"floor(datum.cell / {columns})"
        placed = source(name).transform_filter(SHOWN_NOW)
        return placed.transform_calculate(
            px=f"{left} + ({column} + 0.5) * side", py=f"{top} + ({row} + 0.5) * side"
        ).encode(**in_pixels())

    square = {"size": expr("pow(side - (side > 12 ? 1.5 : 0.5), 2)"), "opacity": expr("datum.opacity")}
    measures = [*(alt.Tooltip(f"{a}:Q", title=f"Q({a})", format=".2f") for a in ACTIONS), "visits:Q"]
    tiles, cells, paths = layer("tiles"), layer("cells"), layer("paths").encode(by_hue())
    arrows = (
        cells.transform_calculate(best="max(datum.up, datum.right, datum.down, datum.left)")
        .transform_fold(list(ACTIONS))
        .transform_filter("datum.value == datum.best && datum.visits > 0")
        .mark_point(
            shape="M0,-.8L.3,-.3L.07,-.3L.07,.35L-.07,.35L-.07,-.3L-.3,-.3Z",
            angle=expr(f"90 * indexof({list(ACTIONS)}, datum.key)"),
            size=expr("pow(side * 0.8, 2)"),
            filled=True,
            opacity=0.9,
        )
        .encode(color=alt.value("gray"), tooltip=measures)
    )
    spec = to_spec(
        tiles.mark_square(**square).encode(by_hue(), tooltip="tip:N"),
        cells.mark_square(**square).encode(by_hue(), tooltip=measures),
        layer("heat").mark_square(**square).encode(by_hue()),
        paths.mark_line(strokeWidth=expr("clamp(side / 8, 2, 5)"), strokeJoin="round", strokeCap="round").encode(
            detail="panel:N", order="order:Q"
        ),
        arrows,
        *haloed_text(
            layer("glyphs"), fontSize=expr("clamp(side * datum.scale, 6, 22)"), fontWeight=700, **own("opacity")
        ),
        layer("titles")
        .mark_text(
            align="left",
            dx=expr(f"-side / 2 - (side * {columns} < 280 ? (min(slot - {_GAP}, 280) - side * {columns}) / 2 : 0)"),
            dy=expr("-side / 2 - (datum.fontWeight > 400 ? 27 : 10)"),
            limit=expr(f"(slot + max(side * {columns}, min(slot - {_GAP}, 280)) - {_GAP}) / 2"),
            **own("fontSize", "fontWeight"),
        )
        .encode(by_hue(), text="text:N"),
    )
    return spec | {"params": params}


class Boards:
    def __init__(self, rows: Sequence[str], panels: int, largest: int = 48) -> None:
        """`largest` caps a cell's side, in pixels."""
        self._tiles, self._shape, self._panels = "".join(rows), (len(rows), len(rows[0])), panels
        self._largest = float(min(largest, _TALLEST / len(rows)))
        place = {"panel": 0, "cell": 0, **ALWAYS}
        self.cells = Layer(**place, opacity=0.0, visits=0.0, **dict.fromkeys(ACTIONS, 0.0))
        self.heat = Layer(**place, opacity=0.0)
        self.glyphs = Layer(**place, text="", scale=0.45, opacity=1.0, halo=2)
        self._paths = Layer(**place, order=0)
        self._titles = Layer(**place, text="", fontSize=12, fontWeight=400)
        self.marked_cliff = True

    def title(self, panel: int, name: str, hue: str) -> None:
        self._titles.add(panel=panel, text=name, hue=hue, fontSize=14, fontWeight=600)

    def note(self, panel: int, text: Any, **when: Any) -> None:
        self._titles.add(panel=panel, text=text, **when)

    def path(self, panel: int, route: Route, fate: Fate, hue: str, **when: Any) -> None:
        if route.reaches_goal and fate.steps is None:  # one lucky way through the ties, which would flatter the policy
            return
        self._paths.add(panel=panel, cell=route.cells, order=np.arange(len(route.cells)), hue=hue, **when)
        if not route.reaches_goal:
            self.glyphs.add(panel=panel, cell=route.cells[-1], text="✕", scale=0.7, hue=hue, **when)

    def draw(
        self,
        name: str,
        scrubber: Scrubber | None = None,
        clicks: Clicks | None = None,
    ) -> None:
        panel, cell = np.arange(self._panels)[:, None], np.arange(len(self._tiles))
        tiles = Layer(panel=0, cell=0, opacity=0.0, tip="", **ALWAYS)
        opacities, tips = [_TILE_OPACITY[t] for t in self._tiles], [_TILE_NAMES[t] for t in self._tiles]
        tiles.add(panel=panel, cell=cell, opacity=opacities, tip=tips)
        for tile, glyph in _TILE_GLYPHS.items():
            if tile != CLIFF or self.marked_cliff:
                roomy = self._shape[0] <= 8 and self._shape[1] <= 14
                glyph, look = ("−100" if roomy else glyph, {"scale": 0.36, "halo": 0}) if tile == CLIFF else (glyph, {})
                self.glyphs.add(panel=panel, cell=cell[np.array(list(self._tiles)) == tile], text=glyph, **look)
        layers = {"cells": self.cells, "tiles": tiles, "heat": self.heat, "paths": self._paths, "glyphs": self.glyphs}
        frame = {
            "rows": float(self._shape[0]),
            "columns": float(self._shape[1]),
            "panels": float(self._panels),
            "largest": self._largest,
        }
        draw(
            _spec(),
            frame,
            layers | {"titles": self._titles},
            name=name,
            height=round(_TITLE + self._largest * self._shape[0]),
            scrubber=scrubber,
            clicks=clicks,
        )

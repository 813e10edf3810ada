"""Plot: a chart on two axes, to which a view adds lines, bars and labels."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from rlcore.arrays import Ints
from rlcore.old_ui.charts.axis import Axis
from rlcore.old_ui.charts.canvas import ALWAYS, Clicks, Layer, Scrubber, draw
from rlcore.old_ui.charts.labels import LINE_HEIGHT, Label, spread_out
from rlcore.old_ui.charts.plot_spec import DASHED, SOLID, pack, plot_spec
from rlcore.old_ui.palette import NEUTRAL

CROSS = "M-1,-.7L-.7,-1L0,-.3L.7,-1L1,-.7L.3,0L1,.7L.7,1L0,.3L-.7,1L-1,.7L-.3,0Z"
_TOP, _BOTTOM, _LEFT = 42, 42, 54
_MOST_VERTICES = 170


@lru_cache(maxsize=64)
def _evenly_thinned(vertices: int) -> Ints:
    return np.linspace(0, vertices - 1, min(vertices, _MOST_VERTICES + 1)).round().astype(int)


class Plot:
    """`gutter` is the room on the right for direct labels. Rows may carry `since` and `until` for a scrubber."""

    def __init__(
        self,
        x: Axis,
        y: Axis,
        title: str = "",
        note: str = "",
        *,
        hue: str = NEUTRAL,
        height: int = 300,
        gutter: int = 12,
    ) -> None:
        self.x, self.y, self.height, self.gutter = x, y, height, gutter
        self.boxes = Layer(x=0.0, x2=0.0, y=0.0, y2=0.0, opacity=0.85, tip="", cell=-1, **ALWAYS)
        self.markers = Layer(x=0.0, y=0.0, shape="circle", size=70, tip="", **ALWAYS)
        style = {"dx": 0.0, "dy": 0.0, "align": "center", "fontSize": 12, "fontWeight": 400}
        self.texts = Layer(x=0.0, y=0.0, text="", limit=1.0, cell=-1, halo=3, **style, **ALWAYS)
        self.captions = Layer(panel=0, panels=1, text="", room=1.0, mono=0, jump=0, **style, **ALWAYS)
        self._lines = Layer(id=0, name="", xs="", ys="", lows="", highs="", dot=0, dash=SOLID, opacity=1, strokeWidth=2)
        self._series = 0
        self._labels: list[Label] = []
        self._levels: list[float] = []
        self._tall = height - _TOP - _BOTTOM
        self.heading(title, hue=hue)
        self.note(note)

    def heading(self, text: ArrayLike, **columns: Any) -> None:
        self._above(text, dy=-31, fontSize=14, fontWeight=600, **columns)

    def note(self, text: ArrayLike, **columns: Any) -> None:
        self._above(text, dy=-14, **columns)

    def _above(self, text: ArrayLike, **columns: Any) -> None:
        if np.any(text):
            self.texts.add(x=self.x.low, y=self.y.high, dx=4 - _LEFT, align="left", text=text, **columns)

    def line(
        self,
        name: str,
        x: ArrayLike,
        y: ArrayLike,
        *,
        band: Sequence[ArrayLike] | None = None,
        label: str = "",
        **columns: Any,
    ) -> None:
        """`label` goes at the line's end. A 2-D `y` holds a line for each frame of a scrubber.

        `dot` is the size of the vertices: at 0 they only carry tooltips, and at −1 not even those.
        """
        x, y = np.asarray(x, dtype=float), np.asarray(y, dtype=float)
        kept = _evenly_thinned(len(x))
        if band is None and y.ndim == 1:
            kept = kept[self.y.shapes_line(y[kept])]
        for column, heights in zip(("ys", "lows", "highs"), (y, *(band or ())), strict=False):
            columns[column] = pack(self.y.drawable(np.asarray(heights)[..., kept]))
        self._series += 1
        self._lines.add(id=self._series, name=name, xs=pack(x[kept]), **columns)
        if label and np.isfinite(y[-1]):
            self.label(x[-1], y[-1], label, columns.get("hue", NEUTRAL))

    def level(self, name: str, y: float, *, at: float = 0.01, **columns: Any) -> None:
        """A reference line across the plot, labelled `at` this share of the way along it."""
        columns = {"dash": DASHED, "strokeWidth": 1.2} | columns
        self.line(name, [self.x.low, self.x.high], [y, y], **columns)
        if np.isfinite(y):
            self._levels.append(float(self.y.share(y)) * self._tall)
            self.label(float(self.x.at(at)), y, name, columns.get("hue", NEUTRAL), "above" if at < 1 else "right")

    def upright(self, name: str, x: float, *, row: int = 0, **columns: Any) -> None:
        """A reference line up the plot, as far as its label in one of the rows at the top."""
        columns = {"dash": DASHED, "strokeWidth": 1.4} | columns
        x, side = float(self.x.drawable(x, 0)), -1 if self.x.share(x) > 0.6 else 1
        top = self.y.at(1 - row * LINE_HEIGHT / self._tall)
        self.line(name, [x, x], [self.y.low, float(top)], **columns)
        place = {"dx": 5 * side, "dy": 8 + row * LINE_HEIGHT, "align": "left" if side > 0 else "right"}
        self.texts.add(x=x, y=self.y.high, text=name, hue=columns.get("hue", NEUTRAL), **place)

    def tiles(self, x: ArrayLike, y: ArrayLike, gap: float = 0.0, **columns: Any) -> None:
        """Squares one unit wide, as in a heat map."""
        x, y, half = np.asarray(x), np.asarray(y), 0.5 - gap
        self.boxes.add(x=x - half, x2=x + half, y=y - half, y2=y + half, **columns)

    def bars(self, x: ArrayLike, y: ArrayLike, width: float = 0.8, base: ArrayLike = 0.0, **columns: Any) -> None:
        x, ends = np.asarray(x), {"y": self.y.drawable(base, 0), "y2": self.y.drawable(y, 0)}
        self.boxes.add(x=x - width / 2, x2=x + width / 2, **ends, **columns)

    def label(self, x: float, y: float, text: str, hue: str, side: str = "right") -> None:
        """Text to the right of a point, above it or below and left of it, moved clear of other labels."""
        height = min(max(float(self.y.share(y)), 0), 1) * self._tall
        if side == "above":  # and above a reference line that would strike through it
            reach = min(height + 0.8 * LINE_HEIGHT, self._tall)
            height = max([height, *(level for level in self._levels if level < reach)])
        self._labels.append(Label(float(self.x.share(x)), height, text + self.y.arrow(y), hue, side))

    def _place_labels(self) -> None:
        for label in spread_out(self._labels, self._tall):
            self.texts.add(x=self.x.at(label.x), y=self.y.low, text=label.text, hue=label.hue, **label.style)

    def draw(
        self,
        name: str,
        scrubber: Scrubber | None = None,
        headroom: tuple[int, int] = (0, 0),
        clicks: Clicks | None = None,
    ) -> None:
        self._place_labels()
        layers = {"lines": self._lines, "boxes": self.boxes, "markers": self.markers, "texts": self.texts}
        draw(
            plot_spec(self.x.style(grid=False), self.y.style(grid=True), headroom),
            self.x.frame("x") | self.y.frame("y"),
            layers | ({"captions": self.captions} if any(headroom) else {}),
            name=name,
            height=self.height,
            padding=(4 if any(headroom) else _TOP, self.gutter, _BOTTOM, _LEFT),
            scrubber=scrubber,
            clicks=clicks,
        )

"""The map's box, with a board above it to paint on."""

from dataclasses import dataclass
from itertools import accumulate
from typing import Any

import streamlit as st

from rlcore.reading import maps
from rlcore.ui.components import mount
from rlcore.ui.controls import Choice, Options, Text
from rlcore.ui.settings import Settings
from rlcore.ui.visit import visit_of

BRUSHES = {
    "Wall": maps.WALL,
    "Cliff": maps.CLIFF,
    "Hole": maps.HOLE,
    "Start": maps.START,
    "Goal": maps.GOAL,
    "Erase": maps.FREE,
}
_KEY = "painter"


@dataclass
class _Progress:
    """How many strokes of a painting have been dealt with."""

    id: str = ""
    done: int = 0


class Brush(Options[str]):
    def draw(self, value: str, s: Settings, **common: Any) -> None:
        """The painter has its buttons, so that a stroke never waits for the server to learn the brush."""


class PaintedText(Text):
    """Its page has a `brush`."""

    def draw(self, value: str, s: Settings, **common: Any) -> Any:
        visit, text = visit_of(s), s.value_of(self)

        def take_strokes() -> None:
            visit.touch()
            # The same message may bring a newly typed map, which the settings do not hold yet.
            if st.session_state.get(common["key"], text) == text and (choices := self._outstanding(visit.settings)):
                visit.choose(*choices, tool="brush")

        missed = self._outstanding(s)  # a run that is cut short loses its callbacks
        data = {"text": text, **_board(text), "brush": s.value_of(s.controls()["brush"]), "brushes": BRUSHES}
        mount(_KEY, data | vars(_progress()), on_painting_change=take_strokes)
        if missed:
            visit.choose(*missed, tool="brush")
        return super().draw(value, s, **common)

    def _outstanding(self, s: Settings) -> list[Choice]:
        """What the strokes have yet to change. They count as done only once the settings are seen to hold them."""
        progress, brush, text = _progress(), s.controls()["brush"], s.value_of(self)
        painting = st.session_state.get(_KEY, {}).get("painting")
        if not painting or (done := progress.done * (painting["id"] == progress.id)) >= len(painting["strokes"]):
            return []
        texts = list(accumulate(painting["strokes"], _painted, initial=painting["base"]))
        # A text that is none of these has been typed or chosen since, and the strokes were meant for the old one.
        wanted = {self: texts[-1] if text in texts[done:] else text, brush: painting["strokes"][-1]["brush"]}
        choices = [control.at(value) for control, value in wanted.items() if value != s.value_of(control)]
        if not choices:
            progress.id, progress.done = painting["id"], len(painting["strokes"])
        return choices


def _progress() -> _Progress:
    return st.session_state.setdefault(f"{_KEY}_progress", _Progress())


def _painted(text: str, stroke: dict[str, Any]) -> str:
    return maps.paint(text, stroke["cells"], stroke["tile"]) if stroke["cells"] else text


def _board(text: str) -> dict[str, Any]:
    try:
        reading = maps.read_map(text)
    except ValueError:
        return {"rows": (), "wind": ()}  # the note under the box says why
    return {"rows": reading.rows, "wind": reading.wind}

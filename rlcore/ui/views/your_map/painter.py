"""The map's box, with a board above it to paint on."""

from dataclasses import dataclass
from itertools import accumulate
from typing import Any

import streamlit as st

from rlcore.reading import maps
from rlcore.ui.components import source
from rlcore.ui.controls import Text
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


class PaintedText(Text):
    """Its page has a `brush`."""

    def draw(self, value: str, s: Settings, **common: Any) -> Any:
        progress, text = self._take_strokes(s), s.value_of(self)
        data = {"text": text, "rows": _rows(text), "brush": s.value_of(s.controls()["brush"]), "brushes": BRUSHES}
        html, css, js = (source(f"painter.{kind}") for kind in ("html", "css", "js"))
        painter = st.components.v2.component(_KEY, html=html, css=css, js=js)
        painter(data=data | vars(progress), key=_KEY, on_painting_change=visit_of(s).touch)
        return super().draw(value, s, **common)

    def _take_strokes(self, s: Settings) -> _Progress:
        """Any run may be cut short, so strokes count as done only once the settings are seen to hold them."""
        progress: _Progress = st.session_state.setdefault(f"{_KEY}_progress", _Progress())
        if not (painting := st.session_state.get(_KEY, {}).get("painting")):
            return progress
        strokes, done = painting["strokes"], progress.done * (painting["id"] == progress.id)
        if done < len(strokes):
            texts, text, brush = (
                list(accumulate(strokes, _painted, initial=painting["base"])),
                s.value_of(self),
                s.controls()["brush"],
            )
            # Otherwise another map has been typed or chosen since, and the strokes were meant for the old one.
            painted = texts[-1] if text in texts[done:] else text
            if (painted, strokes[-1]["brush"]) != (text, s.value_of(brush)):
                visit_of(s).choose(*[self.at(painted)] * (painted != text), brush.at(strokes[-1]["brush"]))
            progress.id, progress.done = painting["id"], len(strokes)
        return progress


def _painted(text: str, stroke: dict[str, Any]) -> str:
    return maps.paint(text, stroke["cells"], stroke["tile"]) if stroke["cells"] else text


def _rows(text: str) -> tuple[str, ...]:
    try:
        return maps.read_map(text).rows
    except ValueError:
        return ()  # the note under the box says why

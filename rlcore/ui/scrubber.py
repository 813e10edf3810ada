"""One control that plays, steps and drags through the frames of all the charts in view, in the browser."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import streamlit as st

from rlcore.charts.palette import NEUTRAL
from rlcore.charts.parts import NOW
from rlcore.ui.components import mount
from rlcore.ui.text import css_colour
from rlcore.ui.visit import Visit

# Vega binds a parameter to any element that has a value. The body is there before the charts and the scrubber are.
NOW_PARAMS = [
    {"name": "scrubbed", "value": 0, "bind": {"element": "body", "event": "scrub"}},
    {"name": NOW, "expr": "scrubbed || 0"},
]


@dataclass(frozen=True)
class Caption:
    """Plain text for each frame. Several captions stand side by side, like the pictures above them."""

    texts: Sequence[str]
    hue: str = NEUTRAL
    of: str = ""  # whose it is, such as a method's name: on a phone it does not stand under its picture


@dataclass(frozen=True)
class Scrubber:
    label: str
    stops: Sequence[str]  # what each frame is called
    start: int = -1
    captions: Sequence[Caption] = ()
    frame_ms: int | None = 250  # while it plays; None if the bar sets a parameter, since ▶ means that time passes

    def draw(self, visit: Visit[Any]) -> None:
        """It keeps its place while the results change, and goes back to the start after a preset or Reset."""
        data = {
            "label": self.label,
            "stops": list(self.stops),
            "start": self.start % len(self.stops),
            "captions": [
                {"texts": list(c.texts), "longest": max(c.texts, key=_extent), "colour": css_colour(c.hue), "of": c.of}
                for c in self.captions
            ],
            "frameMs": self.frame_ms,
        }
        _draw_bar(data, visit)


@st.fragment  # so that noting the frame in the link does not send the charts again
def _draw_bar(data: dict[str, Any], visit: Visit[Any]) -> None:
    def note_frame() -> None:
        if rest := st.session_state["scrubber"].get("rest"):
            visit.note_frame(rest.get("frame"), rest["scene"])

    mount("scrubber", data | {"frame": visit.settings.frame, "scene": visit.scene}, on_rest_change=note_frame)


def _extent(text: str) -> tuple[int, int]:
    return text.count("\n"), len(text)

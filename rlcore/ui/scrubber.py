"""One control that plays, steps and drags through the frames of all the charts in view, in the browser."""

from collections.abc import Sequence
from dataclasses import dataclass

from rlcore.charts.palette import NEUTRAL, THEME_NAMES
from rlcore.charts.parts import NOW
from rlcore.ui.components import mount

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


@dataclass(frozen=True)
class Scrubber:
    label: str
    stops: Sequence[str]  # what each frame is called
    start: int = -1
    captions: Sequence[Caption] = ()
    frame_ms: int = 250  # while it plays

    def draw(self, fresh_starts: int) -> None:
        """It keeps its place while the results change, and goes back to the start after a preset or Reset."""
        data = {
            "label": self.label,
            "stops": list(self.stops),
            "start": self.start % len(self.stops),
            "captions": [
                {"texts": list(c.texts), "longest": max(c.texts, key=_extent), "colour": _css(c.hue)}
                for c in self.captions
            ],
            "frameMs": self.frame_ms,
            "freshStarts": fresh_starts,
        }
        mount("scrubber", data)


def _extent(text: str) -> tuple[int, int]:
    return text.count("\n"), len(text)


def _css(hue: str) -> str:
    return f"var(--st-{THEME_NAMES[hue]}-color)" if hue in THEME_NAMES else hue

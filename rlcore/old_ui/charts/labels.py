"""Direct labels, and how they move out of each other's way."""

from collections.abc import Iterable
from typing import Any, NamedTuple

LINE_HEIGHT = 14
_OFFSETS = {"right": (6, 0), "above": (0, 8), "below": (-8, -9)}
_LOWEST = 5
# The server does not know a chart's width, so these stand for a typical one.
_CHART_WIDTH, _CHARACTER_WIDTH = 420, 6


class Label(NamedTuple):
    x: float  # a share of the width
    height: float  # in pixels above the x axis
    text: str
    hue: str
    side: str

    @property
    def depth(self) -> int:
        """Lines after the first hang below it."""
        return LINE_HEIGHT * (self.text.count("\n") + 1)

    @property
    def style(self) -> dict[str, Any]:
        align = "right" if self.side == "below" else "left"
        return {"dx": _OFFSETS[self.side][0], "dy": -self.height, "align": align, "fontWeight": 600}

    @property
    def span(self) -> tuple[float, float]:
        anchor = _CHART_WIDTH * self.x + _OFFSETS[self.side][0]
        width = _CHARACTER_WIDTH * max(map(len, self.text.split("\n")))
        return (anchor - width, anchor) if self.side == "below" else (anchor, anchor + width)


def spread_out(labels: Iterable[Label], top: float) -> list[Label]:
    """Each label goes up until it clears those below. Any that then pass the top push the stack back down."""
    wanted = [label._replace(height=label.height + _OFFSETS[label.side][1]) for label in labels]
    wanted.sort(key=lambda label: label.height)
    spans = [label.span for label in wanted]
    crossings = [
        (lower, upper)
        for upper, (left, right) in enumerate(spans)
        for lower, (start, end) in enumerate(spans[:upper])
        if start < right and left < end
    ]
    heights = [max(label.height, _LOWEST) for label in wanted]
    for lower, upper in crossings:
        heights[upper] = max(heights[upper], heights[lower] + wanted[upper].depth)
    heights = [min(height, max(top, label.height)) for height, label in zip(heights, wanted, strict=True)]
    for lower, upper in reversed(crossings):
        heights[lower] = min(heights[lower], heights[upper] - wanted[upper].depth)
    return [label._replace(height=height) for label, height in zip(wanted, heights, strict=True)]

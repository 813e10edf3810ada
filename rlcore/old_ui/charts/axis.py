"""An axis: its range, its ticks, and where a value lies along it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from rlcore.arrays import Flags, Floats
from rlcore.old_ui.charts.plot_spec import AxisStyle


@dataclass(frozen=True)
class Axis:
    title: str
    low: float
    high: float
    log: bool = False
    format: str = "~g"
    labels: Sequence[str] = ()  # for positions 0, 1, 2, ...
    whole: bool = False

    @classmethod
    def of_labels(cls, title: str, labels: Sequence[str]) -> "Axis":
        return cls(title, -0.5, len(labels) - 0.5, labels=labels)

    def share(self, values: ArrayLike) -> Floats:
        """How far along the axis each value lies: 0 at its low end and 1 at its high end."""
        if not self.log:
            return (np.asarray(values) - self.low) / (self.high - self.low)
        low, high = np.log(np.abs([self.low, self.high]))
        return (np.log(np.maximum(np.asarray(values) * np.sign(self.low), 1e-300)) - low) / (high - low)

    def at(self, share: ArrayLike) -> Floats:
        share = np.asarray(share)
        return self.low * (self.high / self.low) ** share if self.log else self.low + share * (self.high - self.low)

    def drawable(self, values: ArrayLike, margin: float = 3) -> Floats:
        """Values held within reach of the axis, and NaN, which leaves a gap, for those not finite."""
        values = np.asarray(values, dtype=float)
        return np.where(np.isfinite(values), values.clip(*sorted(self.at([-margin, 1 + margin]))), np.nan)

    def arrow(self, value: float) -> str:
        """To follow the label of a value that lies beyond the axis."""
        share = float(self.share(value))
        return " ↑" if share > 1.001 else " ↓" if share < -0.001 else ""

    def shapes_line(self, values: Floats) -> Flags:
        """False for the vertices that lie beyond the same end of the axis as both their neighbours."""
        side = np.concatenate([[0], (values > self.high).astype(int) - (values < self.low), [0]])
        return np.abs(side[:-2] + side[1:-1] + side[2:]) < 3

    def ticks(self) -> Sequence[float]:
        """Empty where Vega's own choice will do."""
        if self.labels:
            return range(len(self.labels))
        if self.whole and self.high - self.low < 10:
            return range(math.ceil(self.low), math.floor(self.high) + 1)
        if not self.log:
            return ()
        least, most = sorted((abs(self.low), abs(self.high)))
        powers = range(math.floor(math.log10(least)), math.ceil(math.log10(most)) + 1)
        sizes = [float(f"{digit}e{power}") for power in powers for digit in ((1,) if most > 500 * least else (1, 2, 5))]
        return [math.copysign(size, self.low) for size in sizes if least <= size <= most]

    def frame(self, name: str) -> dict[str, Any]:
        ticks, labels = "\n".join(map(str, self.ticks())), "\n".join(self.labels)
        parts = {"low": float(self.low), "high": float(self.high), "ticks": ticks, "labels": labels}
        return {f"{name}_{part}": value for part, value in parts.items()}

    def style(self, grid: bool) -> AxisStyle:
        return AxisStyle(self.title, self.log, self.format, grid and not self.labels)

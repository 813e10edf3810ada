"""Pictures of piles of targets or estimates."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import pandas as pd

import rlcore as rl
from rlcore.charts.palette import ACCENT, hue_of
from rlcore.charts.parts import Span
from rlcore.charts.piles import pile
from rlcore.methods.prediction import OnlineMethod
from rlcore.stats import Moments
from rlcore.tables.piles import estimate_piles, estimate_table, sample_frames, target_piles, target_table
from rlcore.ui.calls import Call
from rlcore.ui.pictures import Picture


class Piles(NamedTuple):
    of: str
    bars: Call[pd.DataFrame]
    moments: Call[pd.DataFrame]

    def picture(self, method: rl.Method | None, title: str, **options: Any) -> Picture:
        """With no method, the piles are of only one, and the chart stays the same when that changes."""
        name = "pile_of" if method is None else "monte_carlo" if isinstance(method, rl.MonteCarlo) else "td"
        own, hue = (method.name, hue_of(method)) if method else (None, ACCENT)
        tables = self.bars.as_argument, self.moments.as_argument
        chart = Call(f"{name}_{self.of.lower()}s", pile, *tables, own, hue, title, self.of, **options)
        return Picture(chart, f"{title}: a histogram, with its bias and variance")


def piles_of_targets(
    walk: rl.RandomWalk,
    methods: list[OnlineMethod],
    state: int,
    guess: float,
    learned: list[float],
    runs: int,
    seed: int = 0,
) -> Piles:
    samples = Call("samples", sample_frames, walk, methods, state, guess, learned, runs, seed)
    bars = Call("target_bars", target_piles, samples.as_argument, walk, methods, state, guess, learned)
    moments = Call("targets", target_table, walk, methods, state, guess, learned)
    return Piles("Target", bars, moments)


def piles_of_estimates(
    comparison: Call[rl.Comparison], state: int, span: Span, exact: Sequence[Moments] = (), above: Piles | None = None
) -> Piles:
    targets = above.moments.as_argument if above else None
    bars = Call("estimate_bars", estimate_piles, comparison.as_argument, state, span, targets)
    return Piles("Estimate", bars, Call("estimates", estimate_table, comparison.as_argument, state, list(exact)))

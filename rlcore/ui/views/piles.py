"""Pictures of piles of targets or estimates."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import pandas as pd

import rlcore as rl
from rlcore.charts.palette import hue_of
from rlcore.charts.parts import Span
from rlcore.charts.piles import pile
from rlcore.experiments.targets import TargetMethod
from rlcore.stats import Moments
from rlcore.tables.piles import estimate_piles, estimate_table, sample_frames, target_piles, target_table
from rlcore.ui.calls import Call
from rlcore.ui.pictures import Picture


class Piles(NamedTuple):
    of: str
    bars: Call[pd.DataFrame]
    moments: Call[pd.DataFrame]
    span: Span

    def picture(self, method: rl.Method, title: str, hue: str | None = None, **options: Any) -> Picture:
        name = f"{'monte_carlo' if isinstance(method, rl.MonteCarlo) else 'td'}_{self.of.lower()}s"
        tables, hue = (self.bars.as_argument, self.moments.as_argument), hue or hue_of(method)
        chart = Call(name, pile, *tables, method.name, hue, self.span, title, self.of, **options)
        return Picture(chart, f"How the {self.of.lower()}s of {method.name} pile up, with their bias and variance")


def piles_of_targets(
    walk: rl.RandomWalk,
    methods: list[TargetMethod],
    state: int,
    guess: float,
    learned: list[float],
    runs: int,
    seed: int = 0,
) -> Piles:
    samples = Call("samples", sample_frames, walk, methods, state, guess, learned, runs, seed)
    bars = Call("target_bars", target_piles, samples.as_argument, walk, methods, state, guess, learned)
    moments = Call("targets", target_table, walk, methods, state, guess, learned)
    return Piles("Target", bars, moments, walk.value_range(guess))


def piles_of_estimates(comparison: Call[rl.Comparison], state: int, span: Span, exact: Sequence[Moments] = ()) -> Piles:
    bars = Call("estimate_bars", estimate_piles, comparison.as_argument, state, span)
    return Piles("Estimate", bars, Call("estimates", estimate_table, comparison.as_argument, state, list(exact)), span)

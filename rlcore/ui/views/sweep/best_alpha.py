"""Why a middle look-ahead wins: its bias and variance, beside its error at every step size."""

from dataclasses import replace
from typing import Any

import pandas as pd

import rlcore as rl
from rlcore.charts.error_parts import parts_bars
from rlcore.charts.look_aheads import look_ahead_hues
from rlcore.charts.palette import MONTE_CARLO, TD
from rlcore.charts.sweeps import step_size_curves
from rlcore.tables.error_parts import learned_parts
from rlcore.ui.answer import Answer, Onward
from rlcore.ui.calls import Call
from rlcore.ui.pictures import Picture
from rlcore.ui.scrubber import Scrubber
from rlcore.ui.text import coloured
from rlcore.ui.views.sweep.families import Families, Family
from rlcore.ui.views.sweep.settings import Sweep
from rlcore.words import short

_SMALLEST_ALPHA = 0.002
_TALLEST_BAR = 2  # times the error of not learning


def show(s: Sweep) -> Answer:
    families = Families(s)
    family, _ = families.both if s.by == "n" else families.both[::-1]
    parts = _parts(s, families, family)
    upset = " Yet first-visit Monte Carlo does better still." if families.first_visit_beats(family) else ""
    return Answer(
        f"Looking one step ahead, like {coloured('TD(0)', TD)}, spreads a reward slowly, so the first guess lingers: "
        f"bias. Looking to the end, like {coloured('Monte Carlo', MONTE_CARLO)}, takes in every random step: "
        f"variance. {_lowest_sum(family, parts.result)}{upset}",
        [_pictures(s, families, family, is_scrubbed=True)],
        scrubber=Scrubber(family.symbol, family.labels, family.winner, frame_ms=600),
        finding=families.finding(),
        onward=Onward("How does λ relate to n?", "sweep?sweep_tab=From+n+to+%CE%BB"),
        terms=dict(s.terms()),
        methods=families.methods,
        numbers=[parts, *families.numbers],
    )


def _other(s: Sweep, families: Families, family: Family) -> Answer:
    parts = _parts(s, families, family)
    return Answer(
        _lowest_sum(family, parts.result), [_pictures(s, families, family, is_scrubbed=False)], numbers=[parts]
    )


def _alpha(family: Family) -> float:
    """One step size for the whole family, so that only the look-ahead differs."""
    return max(family.best_alpha, _SMALLEST_ALPHA)


def _parts(s: Sweep, families: Families, family: Family) -> Call[pd.DataFrame]:
    members: list[Any] = family.methods
    methods = [replace(method, alpha=_alpha(family)) for method in members]
    runs = Call(f"{family.key}_runs", rl.compare, families.walk, methods, s.runs, s.episodes, s.initial, seed=s.seed)
    return Call(f"{family.key}_parts", learned_parts, runs.as_argument, family.labels)


def _pictures(s: Sweep, families: Families, family: Family, is_scrubbed: bool) -> list[Picture]:
    symbol, hues = family.symbol, look_ahead_hues(family.symbol, family.labels)
    # The titles and the axes seldom depend on the settings, so that a slider only sends new rows.
    bars = Call(
        f"{family.key}_parts_chart",
        parts_bars,
        _parts(s, families, family).as_argument,
        hues,
        f"{symbol}, from TD(0) towards Monte Carlo",
        f"{family.title}, at one step size",
        ["The learned values, over the episodes and runs.", "The walk's ends pay −1 and +1."],
        is_scrubbed,
        cap=max(float(f"{_TALLEST_BAR * families.unlearned**2:.1g}"), 0.01),
        height=370,
    )
    curves = Call(
        f"{family.key}_curves",
        step_size_curves,
        family.errors.as_argument,
        families.monte_carlo.bests.as_argument,
        symbol,
        family.labels,
        families.last_alpha,
        families.error_span,
        None if is_scrubbed else family.winner,
    )
    return [
        Picture(bars, f"The learned values' bias squared and variance for each {symbol}"),
        Picture(curves, f"RMS error against step size for {family.title}"),
    ]


def _lowest_sum(family: Family, parts: pd.DataFrame) -> str:
    lowest, last = int(parts["mean_squared_error"].argmin()), len(parts) - 1
    setting = f"**{family.symbol} = {family.labels[lowest]}**"
    bars = f"The bars are at α = {short(_alpha(family))}."
    if family.best_alpha == 0:
        return f"Here no step size does better than keeping the first guess. {bars}"
    if 0 < lowest < last and family.beats(family.winner, 0) and family.beats(family.winner, last):
        return f"So a middle {family.symbol} wins: at α = {short(_alpha(family))} the bars are lowest at {setting}."
    if family.beats(0, last) and family.winner == 0:
        return f"Here variance matters more, so the shortest look wins. {bars}"
    return f"Here no middle {family.symbol} is clearly better than both ends. {bars}"

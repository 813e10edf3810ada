"""Piles of learners above the walk: a picture for each method of a comparison, all on one scale."""

from collections.abc import Sequence
from typing import NamedTuple

import pandas as pd

import rlcore as rl
from rlcore.charts.cuts import limit_chart
from rlcore.charts.learners import LEARNERS, extent_table, learners_chart, learners_table, shapes_table, walk_table
from rlcore.charts.palette import hue_of
from rlcore.tables.learning import frame_episodes
from rlcore.ui.calls import Call
from rlcore.ui.pictures import Picture
from rlcore.ui.walk_settings import MethodSettings, value_span

_VARIABLES = "monte_carlo", "td", "mistaken_td"


class Piles(NamedTuple):
    comparison: Call[rl.Comparison]
    pictures: list[Picture]
    shapes: list[Call[pd.DataFrame]]
    frames: list[int]  # the episodes learned from by each


def piles_of_learners(
    s: MethodSettings,
    walk: rl.RandomWalk,
    methods: Sequence[rl.Method],
    names: Sequence[str],
    episodes: int,
    cap: int | None = None,
    limit: Call[pd.DataFrame] | None = None,
) -> Piles:
    """`limit` is drawn with the last method."""
    frames, span, runs = frame_episodes(episodes).tolist(), value_span(walk, s.initial), min(LEARNERS, s.runs)
    comparison = Call("comparison", rl.compare, walk, list(methods), s.runs, episodes, s.initial, s.seed, cap)
    few = [
        Call(variable, rl.predict, walk, method, runs, episodes, s.initial, s.seed, cap, frames)
        for variable, method in zip(_VARIABLES, methods, strict=False)
    ]
    places, extent = Call("places", walk_table, walk), Call("extent", extent_table, [each.as_argument for each in few])
    piles = Piles(comparison, [], [], frames)
    for index, (learners, method, name) in enumerate(zip(few, methods, names, strict=True)):
        dots = Call(f"{learners.name}_learners", learners_table, learners.as_argument)
        shapes = Call(f"{learners.name}_shapes", shapes_table, comparison.as_argument, index, span, name)
        tables = dots.as_argument, places.as_argument, shapes.as_argument, extent.as_argument
        variable, look = f"{learners.name}_chart", (hue_of(method), span, len(frames))
        if limit and method is methods[-1]:
            chart = Call(variable, limit_chart, *tables, limit.as_argument, *look)
        else:
            chart = Call(variable, learners_chart, *tables, *look, index > 0)
        piles.shapes.append(shapes)
        piles.pictures.append(Picture(chart, f"The estimates of {runs} learners that use {name}, and the truth"))
    return piles

"""The settings of the page about episodes that do not end, and the piles of learners that its tabs share."""

from collections.abc import Sequence
from typing import NamedTuple

import pandas as pd

import rlcore as rl
from rlcore.charts.cuts import limit_chart
from rlcore.charts.learners import LEARNERS, learners_chart, learners_table, shapes_table, walk_table
from rlcore.charts.palette import hue_of
from rlcore.tables.learning import frame_episodes
from rlcore.ui.calls import Call
from rlcore.ui.controls import Steps, Toggle
from rlcore.ui.pictures import Picture
from rlcore.ui.walk_settings import WalkSettings, value_span


class Endless(WalkSettings):
    prefix = "endless"

    cap = Steps("Cut episodes off after step", 5, (1, 2, 3, 5, 7, 10, 15, 20, 30, 50, 100, 1000))
    mistake = Toggle("Take a cut for an ending", False)
    steps = Steps("Steps", 2000, (100, 200, 500, 1000, 2000, 5000, 10_000, 50_000))
    endless_gamma = WalkSettings.gamma.but(default=0.9, high=0.99)
    episodes = WalkSettings.episodes.but(default=200)
    td_alpha = WalkSettings.td_alpha.but(default=0.05)


MORE = (Endless.mc_alpha, Endless.visits, Endless.states, Endless.right, Endless.noise, Endless.initial)
SAMPLE = (Endless.runs, Endless.seed)


class Piles(NamedTuple):
    comparison: Call[rl.Comparison]
    pictures: list[Picture]
    shapes: list[Call[pd.DataFrame]]
    frames: list[int]


def piles_of_learners(
    s: Endless, walk: rl.RandomWalk, episodes: int, cap: int, limit: Call[pd.DataFrame] | None = None
) -> Piles:
    """Monte Carlo's and TD's. With `limit`, there is also TD that takes a cut for an ending, beside that limit."""
    methods: Sequence[rl.Method] = [s.monte_carlo(), rl.NStepTD(1, s.td_alpha), rl.CutAsEnding(s.td_alpha)]
    methods, frames, span = methods[: 3 if limit else 2], frame_episodes(episodes).tolist(), value_span(walk, s.initial)
    comparison = Call("comparison", rl.compare, walk, list(methods), s.runs, episodes, s.initial, s.seed, max_steps=cap)
    piles, places = Piles(comparison, [], [], frames), Call("places", walk_table, walk)
    for index, (method, name) in enumerate(zip(methods, ("Monte Carlo", "TD", "Mistaken TD"), strict=False)):
        key, runs = name.lower().replace(" ", "_"), min(LEARNERS, s.runs)
        few = Call(key, rl.predict, walk, method, runs, episodes, s.initial, s.seed, cap, frames)
        dots = Call(f"{key}_learners", learners_table, few.as_argument)
        piles.shapes.append(Call(f"{key}_shapes", shapes_table, comparison.as_argument, index, span, name))
        tables = dots.as_argument, places.as_argument, piles.shapes[-1].as_argument
        if limit and index == 2:
            chart = Call(f"{key}_chart", limit_chart, *tables, limit.as_argument, hue_of(method), span, len(frames))
        else:
            chart = Call(f"{key}_chart", learners_chart, *tables, hue_of(method), span, len(frames), index > 0)
        piles.pictures.append(Picture(chart, f"The estimates of {runs} learners that use {name}, and the truth"))
    return piles

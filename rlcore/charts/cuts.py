"""Walks that are cut off or never end, and where TD settles if it takes a cut for an ending."""

import altair as alt
import numpy as np
import pandas as pd

import rlcore as rl
from rlcore.charts.learners import learners_chart
from rlcore.charts.palette import FAINT, MONTE_CARLO, TD
from rlcore.charts.parts import DASHED, Chart, Span, Table, haloed, heading, in_hue, layered
from rlcore.exact.limits import cut_as_ending_values
from rlcore.words import percent

_WALKS, _STEPS, _LONGEST_SPELT = 12, 60, 7


def share_ended(comparison: rl.Comparison) -> float:
    return float(comparison.finished[-1] / comparison.episodes[-1])


def cut_walks_table(walk: rl.RandomWalk, cap: int, seed: int, ended: float) -> pd.DataFrame:
    """The first few walks of the first learner. `ended` is the share of all walks that end."""
    rows = []
    for number, episode in enumerate(rl.sample_episodes(walk, _WALKS, seed, max_steps=cap), 1):
        fate = "cut off" if episode.cut_at is not None else "ends at +1" if episode.states[-1] else "ends at 0"
        visited = [*episode.states, *([] if episode.cut_at is None else [episode.cut_at])]
        path = " ".join(walk.state_names[state] for state in visited) if cap <= _LONGEST_SPELT else ""
        rows.append((number, len(episode), path, episode.cut_at is None, fate))
    title = f"{percent(ended).capitalize()} of all walks end in time"
    return pd.DataFrame(rows, columns=["walk", "steps", "path", "ends", "fate"]).assign(title=title)


def cut_walks_chart(table: Table) -> alt.LayerChart:
    x = alt.X("steps:Q", title="Steps taken").scale(nice=False).axis(format="d", tickMinStep=1, tickCount=5)
    walks = Chart(table).encode(x, alt.Y("walk:O", title="Twelve walks").axis(labels=False, ticks=False))
    hues = alt.Color("ends:N", legend=None).scale(domain=[True, False], range=[MONTE_CARLO, FAINT])
    return layered(
        walks.mark_bar(opacity=0.3).encode(hues),
        walks.mark_text(align="left", dx=4).encode(x=alt.datum(0), text="path:N", color=in_hue()),
        walks.mark_text(align="left", dx=6).encode(text="fate:N", color=in_hue()),
        heading(table),
    )


def limit_table(walk: rl.RandomWalk, cap: int, initial: float) -> pd.DataFrame:
    limit = cut_as_ending_values(walk, cap, initial)
    return pd.DataFrame({"place": np.arange(1, walk.n_states + 1), "limit": limit, "truth": walk.true_values()})


def limit_chart(
    learners: Table, walk: Table, shapes: Table, extent: Table, limits: Table, hue: str, span: Span, frames: int
) -> alt.LayerChart:
    chart = learners_chart(learners, walk, shapes, extent, hue, span, frames, True)
    line = Chart(limits).encode(x="place:Q", y="limit:Q", color=in_hue(hue))
    middle = line.transform_joinaggregate(states="count()").transform_filter("datum.place == ceil(datum.states / 2)")
    label = haloed(middle, text="where it settles", align="left", dx=16, dy=16)
    chart.layer = [*chart.layer, line.mark_line(strokeDash=DASHED, strokeWidth=1.5), *label]
    return chart


def endless_walk_table(walk: rl.RandomWalk, seed: int) -> pd.DataFrame:
    """The first learner's first steps. One that leaves by an end is drawn there, before it goes back to the start."""
    [episode] = rl.sample_episodes(walk, 1, seed, max_steps=_STEPS)
    rows: list[tuple[float, int, str]] = []
    for step, (state, goes_left) in enumerate(zip(episode.states, episode.actions or (), strict=True)):
        rows.append((step, state + 1, ""))
        if state == (0 if goes_left else walk.n_states - 1):
            rows.append((step + 0.5, 0, "0") if goes_left else (step + 0.5, walk.n_states + 1, "+1"))
    return pd.DataFrame(rows, columns=["step", "place", "pays"])


def endless_walk_chart(table: Table) -> alt.LayerChart:
    x = alt.X("step:Q", title="Steps, and so on for ever").scale(nice=False).axis(tickCount=4, grid=False)
    y = alt.Y("place:Q", title="Place on the walk").scale(nice=False, padding=18).axis(labels=False, grid=False)
    path = Chart(table).encode(x, y)
    exits = path.transform_filter("datum.pays != ''").encode(color=in_hue(TD))
    return layered(
        path.mark_line(strokeWidth=1.5).encode(color=in_hue(FAINT)),
        exits.mark_circle(size=60, opacity=1),
        exits.mark_text(dy=alt.ExprRef("datum.place ? -11 : 12")).encode(text="pays:N"),
        heading(table, "Rewards come, and it walks on"),
    )

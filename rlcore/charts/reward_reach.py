"""How far back one reward reaches, for each look-ahead."""

from collections.abc import Sequence

import altair as alt
import pandas as pd

import rlcore as rl
from rlcore.charts.parts import (
    IN_FRAME,
    Chart,
    Hues,
    Table,
    by_hue,
    in_hue,
    number_tip,
    per_frame,
    scrubbed,
    state_axis,
    steady,
    titled,
)


def reach_table(walk: rl.RandomWalk, methods: Sequence[rl.Method], labels: Sequence[str]) -> pd.DataFrame:
    """The values that each method, in a frame of its own, learns from one walk straight to the right end."""
    states = list(range(walk.start, walk.n_states))
    episode = rl.Episode(states, [0.0] * (len(states) - 1) + [walk.right_reward])
    tables = [
        pd.DataFrame({"frame": frame, "label": label, "state": walk.state_names[walk.start :], "value": values[states]})
        for frame, (method, label) in enumerate(zip(methods, labels, strict=True))
        for values in [rl.learn(method, [episode], n_states=walk.n_states, initial=0.0)]
    ]
    return pd.concat(tables, ignore_index=True)


def reward_reach(table: Table, hues: Hues, titles: Sequence[str]) -> alt.LayerChart:
    """Columns: frame, label, state, value."""
    shown = Chart(table).transform_filter(IN_FRAME).encode(state_axis("The states passed, on the way to the reward →"))
    value, tips = (
        alt.Y("value:Q", title="Value gained").axis(tickCount=5, grid=False),
        ["state:N", number_tip("value", "gain")],
    )
    chart = titled(
        shown.mark_bar().encode(value, by_hue(hues, "label", legend=False), tooltip=tips),
        shown.mark_circle(size=60, opacity=1).encode(y=alt.datum(0), color=in_hue()),
        steady(table, y=(0, 0.5)),
        title=per_frame(titles),
        note="One walk goes straight to the right end, which pays 1.",
    )
    return scrubbed(chart, len(titles), "n")

"""How far back one reward reaches, for each look-ahead."""

from collections.abc import Sequence

import altair as alt
import numpy as np
import pandas as pd

import rlcore as rl
from rlcore.charts.palette import GREEN, MONTE_CARLO, TD
from rlcore.charts.parts import IN_FRAME, Chart, Table, by_hue, heading, in_hue, layered, scrubbed, state_axis, steady
from rlcore.words import count


def reach_table(walk: rl.RandomWalk, methods: Sequence[rl.Method]) -> pd.DataFrame:
    """The values that each method, in a frame of its own, learns from one walk straight to the right end."""
    states, tables = list(range(walk.start, walk.n_states)), []
    episode = rl.Episode(states, [0.0] * (len(states) - 1) + [walk.right_reward])
    for frame, method in enumerate(methods):
        gains = rl.learn(method, [episode], n_states=walk.n_states, initial=0.0)[states]
        reached = "every state passed" if gains.all() else f"{count(int(np.count_nonzero(gains)), 'state')} back"
        columns = {"frame": frame, "colour": method.colour, "state": walk.state_names[walk.start :], "gain": gains}
        tables.append(pd.DataFrame(columns | {"title": f"One reward reaches {reached}"}))
    return pd.concat(tables, ignore_index=True)


def reach_chart(table: Table, frames: int) -> alt.LayerChart:
    shown = (
        Chart(table)
        .transform_filter(IN_FRAME)
        .encode(state_axis("One walk goes straight through these states, and then gets +1 →"))
    )
    gain = alt.Y("gain:Q", title="Value gained").axis(tickCount=3, grid=False)
    hues = by_hue({"blue": TD, "green": GREEN, "orange": MONTE_CARLO}, "colour", legend=False)
    chart = layered(
        shown.mark_bar().encode(gain, hues),
        shown.mark_circle(size=60, opacity=1).encode(y=alt.datum(0), color=in_hue()),
        steady(table, y=(0, 0.6)),
        heading(table, only=IN_FRAME),
    )
    return scrubbed(chart, frames, "n")

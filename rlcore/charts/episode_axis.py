"""An episode's states, drawn under a chart in place of its time axis."""

import altair as alt
import numpy as np
import pandas as pd

import rlcore as rl
from rlcore.words import short


def path_table(scene: rl.Scene, step: int = 0) -> pd.DataFrame:
    """The states from `step` on, and then the end, which is labelled with the last reward."""
    reward = scene.episode.rewards[-1]
    labels = [
        *(scene.state_names[state] for state in scene.episode.states[step:]),
        "+" * (reward > 0) + short(reward, 1),
    ]
    places = np.arange(len(labels))
    return pd.DataFrame({"place": places, "label": labels, "is_end": places == places[-1]})


def along_episode() -> alt.X:
    return alt.X("place:Q", axis=None, scale=alt.Scale(nice=False, zero=False, padding=22))


def value_axis(field: str, title: str) -> alt.Y:
    """Its width is fixed, so that charts above one another line up."""
    y = alt.Y(f"{field}:Q", title=title).scale(nice=False, zero=False, padding=26)
    return y.axis(tickCount=3, minExtent=40)

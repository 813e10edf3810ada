"""Prediction methods racing: their error by episode, with each curve named at its end."""

from collections.abc import Sequence
from itertools import groupby

import altair as alt
import numpy as np
import pandas as pd

import rlcore as rl
from rlcore import stats
from rlcore.charts.curves import labelled_curves, with_labels
from rlcore.charts.parts import IN_FRAME, Chart, Hues, Table, by_hue, heading, layered, scrubbed, steady
from rlcore.tables.learning import frame_episodes

_POINTS = 40


def race_table(
    comparison: rl.Comparison,
    title: str,
    top: float,
    labels: Sequence[str] = (),
    dashed: Sequence[bool] = (),
) -> pd.DataFrame:
    """Each method's mean error, up to the episode before one of its runs diverges. `top` is as for `race_chart`."""
    frames, curves = frame_episodes(len(comparison.episodes) - 1), []
    for index, summary in enumerate(comparison.summaries):
        last = int(np.isfinite(summary.rmse).all(axis=0).sum()) - 1
        shown = np.union1d(np.rint(last * np.linspace(0, 1, _POINTS + 1) ** 1.5).astype(int), frames[frames <= last])
        label = labels[index] if labels else summary.method.short_name
        columns = {
            "method": summary.method.short_name,
            "label": f"✕ {label} diverges" if summary.diverged else label,
            "after": comparison.episodes[shown],
            "error": summary.rmse[:, shown].mean(axis=0),
            "frame": np.where(np.isin(shown, frames), np.searchsorted(frames, shown), np.nan),
            "dashed": bool(dashed and dashed[index]),
        }
        curves.append(pd.DataFrame(columns))
    return with_labels(curves, "error", top).assign(title=title)


def race_chart(table: Table, hues: Hues, top: float, frames: int = 0, across: str = "Episodes") -> alt.LayerChart:
    """The error's axis reaches at least `top`. With `frames`, a dot on each curve follows the bar."""
    x = alt.X("after:Q", title=across).scale(nice=False).axis(format=",d", tickMinStep=1, tickCount=3, grid=False)
    y = alt.Y("error:Q", title="Error (RMS)").scale(nice=False).axis(tickCount=5)
    layers = [*labelled_curves(table, x, y, hues), steady(table, y=(0, top)), heading(table)]
    if not frames:
        return layered(*layers)
    dots = Chart(table).transform_filter(IN_FRAME).mark_circle(size=130, opacity=1)
    return scrubbed(layered(*layers, dots.encode(x, y, by_hue(hues, legend=False))), frames)


def leads(comparison: rl.Comparison) -> pd.DataFrame:
    """Of two methods, each that is clearly ahead in its turn: its index, and the first and last episode of its lead.

    A stretch between two crossings is judged on all its episodes together, since of many one is always clear by chance.
    """
    first, second = comparison.summaries
    rows: list[list[int]] = []
    if not (first.diverged or second.diverged):
        differences = first.rmse - second.rmse
        ahead = (differences.mean(axis=0) > 0).astype(int)
        for leader, group in groupby(range(1, len(ahead)), ahead.__getitem__):
            episodes = list(group)
            if stats.clear_sign(differences[:, episodes].mean(axis=1)):
                since = rows.pop()[1] if rows and rows[-1][0] == leader else episodes[0]
                rows.append([leader, since, episodes[-1]])
    return pd.DataFrame(rows, columns=["leader", "since", "until"], dtype=int)

"""Bias and variance in numbers: those of a target as it looks further ahead, and those of a learned estimate."""

from collections.abc import Sequence

import altair as alt
import pandas as pd

import rlcore as rl
from rlcore.charts.curves import labelled_curves, with_labels
from rlcore.charts.palette import MONTE_CARLO, TD
from rlcore.charts.parts import Chart, Table, by_hue, heading, layered, steady
from rlcore.experiments.targets import Targets
from rlcore.stats import Moments

# Each has the colour of the method that has most of it.
_HUES = {"bias²": TD, "variance": MONTE_CARLO}
_TOP = 0.25


def trade_table(targets: Targets, looks: Sequence[str], chosen: str, title: str) -> pd.DataFrame:
    parts = zip(_HUES, (targets.moments.bias**2, targets.moments.variance), strict=True)
    curves = [pd.DataFrame({"method": part, "label": part, "look": looks, "size": sizes}) for part, sizes in parts]
    table = with_labels(curves, "size", _TOP)
    return table.assign(is_chosen=table["look"] == chosen, title=title)


def trade_chart(table: Table, symbol: str, looks: Sequence[str]) -> alt.LayerChart:
    x = alt.X("look:N", title=f"{symbol}, from TD on the left to Monte Carlo on the right")
    x = x.scale(domain=list(looks), padding=0.2).axis(labelAngle=0, labelOverlap="greedy")
    y = alt.Y("size:Q", title="Part of the target's squared error").scale(nice=False).axis(tickCount=4)
    chosen = Chart(table).transform_filter("datum.is_chosen").mark_circle(size=130, opacity=1)
    return layered(
        *labelled_curves(table, x, y, _HUES),
        chosen.encode(x, y, by_hue(_HUES, legend=False)),
        steady(table, y=(0, _TOP)),
        heading(table),
        height=360,
    )


def simulated_moments(comparison: rl.Comparison, method: int) -> Moments:
    return comparison.summaries[method].moments


def estimate_table(moments: Sequence[Moments], names: Sequence[str], state: int) -> pd.DataFrame:
    """Each method's estimate of one state, after the last episode."""
    last = [each.at(-1, state) for each in moments]
    rows = [[float(number) for number in (each.mean, each.bias, each.variance, each.mse)] for each in last]
    table = pd.DataFrame(rows, columns=["mean", "bias", "variance", "mean_squared_error"])
    return pd.DataFrame({"method": names}).join(table)

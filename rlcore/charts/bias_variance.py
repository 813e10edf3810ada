"""Bias and variance in numbers: those of a target as it looks further ahead, and those of a learned estimate."""

from collections.abc import Sequence

import altair as alt
import pandas as pd

import rlcore as rl
from rlcore.charts.curves import with_labels
from rlcore.charts.palette import MONTE_CARLO, TD
from rlcore.charts.parts import Chart, Table, by_hue, heading, layered, steady
from rlcore.experiments.targets import Targets
from rlcore.stats import Moments

# Each has the colour of the method that has most of it.
_HUES = {"bias²": TD, "variance": MONTE_CARLO}
_CAUSES = {"bias²": "bias², from wrong guesses", "variance": "variance, from luck"}
_TOP = 0.27


def trade_table(targets: Targets, looks: Sequence[str], chosen: str, title: str) -> pd.DataFrame:
    parts = zip(_HUES, (targets.moments.bias**2, targets.moments.variance), strict=True)
    curves = [
        pd.DataFrame({"method": part, "label": _CAUSES[part], "look": looks, "size": sizes}) for part, sizes in parts
    ]
    table = with_labels(curves, "size", _TOP)
    return table.assign(is_chosen=table["look"] == chosen, title=title)


def trade_chart(table: Table, symbol: str, looks: Sequence[str]) -> alt.LayerChart:
    x = alt.X("look:N", title=f"{symbol}, from TD on the left to Monte Carlo on the right")
    x = x.scale(domain=list(looks), padding=0.2).axis(labelAngle=0, labelOverlap="greedy")
    y = alt.Y("size:Q", title="Error in the target, squared").scale(nice=False).axis(tickCount=4)
    curves = Chart(table).encode(x, y, by_hue(_HUES, legend=False))
    ends = curves.transform_filter("isValid(datum.label_at)").encode(y="label_at:Q", text="label:N")
    return layered(
        curves.mark_line(strokeWidth=2),
        curves.transform_filter("datum.is_chosen").mark_circle(size=130, opacity=1),
        ends.mark_text(align="right", dy=-16, fontWeight=600),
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

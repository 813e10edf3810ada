"""Why an average over every visit is biased: an episode's returns depend on how many visits it makes."""

import altair as alt
import numpy as np
import pandas as pd

import rlcore as rl
from rlcore.charts.curves import labelled_curves, with_labels
from rlcore.charts.palette import ACCENT, MONTE_CARLO
from rlcore.charts.parts import DASHED, Chart, Table, heading, in_hue, layered, steady, truth_rule

FIRST, EVERY = "First-visit", "Every-visit"
HUES = {FIRST: MONTE_CARLO, EVERY: ACCENT}
_VISITS = (1, 4)  # to the start, in the two examples
_GAP = 0.15  # between the two ways to weigh them
_BIAS_SPAN = (-0.02, 0.08)


def weights_table(walk: rl.RandomWalk, title: str) -> pd.DataFrame:
    """The returns of two episodes that end on the right, as bars that are as wide as their weights.

    Each episode is first averaged alone, and then their returns are pooled.
    """
    # Coming back to the start takes two steps, and only the last step pays.
    steps_to_go = walk.n_states - 1 - walk.start + 2 * np.concatenate([np.arange(visits) for visits in _VISITS])
    returns, visits = walk.right_reward * walk.gamma**steps_to_go, np.repeat(_VISITS, _VISITS)
    ways = {
        "Each episode counts once": len(_VISITS) * visits,
        "Each return counts once": np.full(len(visits), len(visits)),
    }
    tables = []
    for index, (way, parts) in enumerate(ways.items()):
        weights, left = 1 / parts, index * (1 + _GAP)
        rights = left + weights.cumsum()
        bars = {"return": returns, "weight": weights, "left": rights - weights, "right": rights}
        words = {"label": [f"1/{part}" for part in parts], "episode": np.where(visits > 1, "long", "short")}
        tables.append(pd.DataFrame({"way": way} | bars | words | {"mean": weights @ returns}))
    return pd.concat(tables, ignore_index=True).reset_index(names="bar").assign(title=title)


def weights_chart(table: Table, state: str) -> alt.LayerChart:
    x = alt.X("left:Q", title="A bar's width is its weight").scale(nice=False)
    x = x.axis(labels=False, ticks=False, grid=False, domain=False, titlePadding=24)
    y = alt.Y("return:Q", title=f"Return after a visit to {state}").axis(tickCount=3, grid=False)
    bars = Chart(table).encode(x, y, color=in_hue(ACCENT))

    def spans(*groups: str) -> alt.Chart:
        rows = Chart(table).transform_aggregate(
            groupby=list(groups), left="min(left)", right="max(right)", mean="max(mean)"
        )
        return rows.transform_calculate(middle="(datum.left + datum.right) / 2").encode(x="middle:Q", color=in_hue())

    ways, floor = spans("way"), alt.value("height")
    means = ways.encode(y="mean:Q")
    return layered(
        bars.mark_rect(
            stroke=alt.ExprRef("background"), strokeWidth=2, opacity=alt.ExprRef("datum.episode == 'long' ? 0.5 : 0.2")
        ).encode(x2="right:Q", y2=alt.datum(0)),
        spans("bar", "label").mark_text(dy=-10, fontSize=11).encode(y=floor, text="label:N"),
        spans("way", "episode")
        .mark_text(text=alt.ExprRef("datum.episode + (datum.middle < 1 ? ' episode' : '')"), dy=11)
        .encode(y=floor),
        means.mark_rule(strokeDash=DASHED).encode(x="left:Q", x2="right:Q"),
        means.mark_text(text=alt.ExprRef("'average ' + format(datum.mean, '.2f')"), align="right", dy=-9).encode(
            x="right:Q"
        ),
        ways.mark_text(fontWeight=600).encode(y=alt.value(12), text="way:N"),
        steady(table, y=(0, 1.1)),
        heading(table),
    )


def biases_table(comparison: rl.Comparison, state: int) -> pd.DataFrame:
    """Of first-visit and then every-visit Monte Carlo, after each episode."""
    curves = []
    for name, summary in zip(HUES, comparison.summaries, strict=True):
        stderr = np.sqrt(summary.moments.variance[1:, state] / len(summary.final))
        columns = {"episode": comparison.episodes[1:], "bias": summary.moments.bias[1:, state], "stderr": stderr}
        curves.append(pd.DataFrame({"method": name, "label": name} | columns))
    return with_labels(curves, "bias", _BIAS_SPAN[1] - _BIAS_SPAN[0])


def biases_chart(table: Table, title: str) -> alt.LayerChart:
    x = (
        alt.X("episode:Q", title="Episodes averaged")
        .scale(nice=False, zero=False)
        .axis(values=[1, 5, 10, 15, 20], grid=False)
    )
    y = alt.Y("bias:Q", title="Bias of the estimate").scale(nice=False).axis(tickCount=5, grid=False)
    none = Chart(table).transform_aggregate(rows="count()").encode(y=alt.datum(0))
    return layered(
        truth_rule(none), *labelled_curves(table, x, y, HUES), steady(table, y=_BIAS_SPAN), heading(table, title)
    )

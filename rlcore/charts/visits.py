"""Why an average over every visit is biased: an episode's returns depend on how many visits it makes."""

import altair as alt
import numpy as np
import pandas as pd

import rlcore as rl
from rlcore.charts.curves import labelled_curves, with_labels
from rlcore.charts.palette import ACCENT, MONTE_CARLO
from rlcore.charts.parts import Chart, Table, haloed, heading, in_hue, layered, steady, truth_rule

FIRST, EVERY = "First-visit", "Every-visit"
HUES = {FIRST: MONTE_CARLO, EVERY: ACCENT}
_EPISODES, _DOTS, _GROUPS = 1000, 100, 8
_BIAS_SPAN = (-0.02, 0.08)


def visits_table(walk: rl.RandomWalk, seed: int) -> pd.DataFrame:
    """A row an episode: how often it visits the start, and the mean of the returns that follow those visits."""
    rows = []
    for episode in rl.sample_episodes(walk, _EPISODES, seed):
        # Only a walk's last step pays.
        steps_to_go = len(episode) - 1 - np.flatnonzero(np.equal(episode.states, walk.start))
        rows.append((len(steps_to_go), np.mean(episode.rewards[-1] * walk.gamma**steps_to_go)))
    return pd.DataFrame(rows, columns=["visits", "mean_return"])


def dots_table(visits: pd.DataFrame) -> pd.DataFrame:
    """The first episodes, but for the few with most visits, each a little to one side so that it can be seen."""
    shown = visits[visits["visits"] <= visits["visits"].quantile(0.96)].head(_DOTS)
    return shown.assign(visits=shown["visits"] + np.linspace(-0.25, 0.25, len(shown)))


def trend_table(visits: pd.DataFrame, truth: float, title: str) -> pd.DataFrame:
    """The mean of all episodes, in groups with about as many visits."""
    groups = np.ceil(_GROUPS * (visits["visits"].rank(method="min") / len(visits)))
    return visits.groupby(groups).mean().reset_index(drop=True).assign(truth=truth, title=title)


def returns_chart(dots: Table, trend: Table, state: str) -> alt.LayerChart:
    x = alt.X("visits:Q", title=f"Visits to {state} in the episode").scale(nice=False, zero=False, padding=10)
    y = (
        alt.Y("mean_return:Q", title="The episode's average return")
        .scale(nice=False, padding=8)
        .axis(tickCount=4, grid=False)
    )
    means = Chart(trend).encode(x.axis(tickMinStep=1, format="d", grid=False), y, color=in_hue(ACCENT))
    last = means.transform_joinaggregate(last="max(visits)").transform_filter("datum.visits == datum.last")
    truth = Chart(trend).transform_aggregate(truth="max(truth)").encode(y="truth:Q", color=in_hue())
    corner = truth.encode(x=alt.value("width"), y=alt.value(10), color=in_hue(ACCENT))
    return layered(
        Chart(dots).mark_circle(size=36, opacity=0.4).encode(x, y, color=in_hue(ACCENT)),
        truth_rule(truth),
        means.mark_line(strokeWidth=3),
        *haloed(truth.encode(x=alt.value("width")), text="true value", align="right", dy=-9),
        *haloed(last, text="average", dy=13, fontWeight=600),
        corner.mark_text(text="a dot is one episode", align="right"),
        heading(trend),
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

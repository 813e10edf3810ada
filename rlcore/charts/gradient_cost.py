"""The exact noise and bias of a batch's policy gradient, as shares of the true gradient."""

import json

import altair as alt
import numpy as np
import pandas as pd

import rlcore as rl
from rlcore.arrays import Floats
from rlcore.charts.curves import labelled_curves, with_labels
from rlcore.charts.palette import FAINT, MONTE_CARLO, TD
from rlcore.charts.parts import (
    IN_FRAME,
    NOW,
    Chart,
    Table,
    haloed,
    heading,
    in_hue,
    layered,
    scrubbed,
    steady,
    truth_rule,
)
from rlcore.exact.credit import group_moments
from rlcore.words import percent

LAMBDAS = (0, 0.2, 0.4, 0.6, 0.8, 0.9, 0.95, 0.98, 0.99, 0.995, 1)
GROUP, CRITIC, ALONE = "group", "critic", "reward alone"
_MOST_STEPS = 11


def gradient_table(steps: int, insight: float, batch: int, group: int) -> pd.DataFrame:
    """Each step's mean estimate and its standard deviation from batch to batch. The critic has a frame for each λ."""
    alone, grouped = group_moments(steps, group=1), group_moments(steps, group=group)
    # Two episodes of a group each hold the other's reward in their baseline, which adds a little to the batch's noise.
    shared = grouped.truth**2 / (group - 1)
    parts = [(ALONE, 0, alone.mean, alone.variance), (GROUP, 0, grouped.mean, grouped.variance + shared)]
    for frame, lam in enumerate(LAMBDAS):
        moments = rl.credit_moments(steps, insight=insight, lam=lam)
        parts.append((CRITIC, frame, moments.mean, moments.variance))
    methods, frames, means, variances = zip(*parts, strict=True)
    columns = {"method": np.repeat(methods, steps), "frame": np.repeat(frames, steps)}
    shares = {
        "mean": (means / alone.truth).ravel(),
        "noise": (np.sqrt(np.array(variances) / batch) / alone.truth).ravel(),
    }
    return pd.DataFrame(columns | {"step": np.tile(np.arange(1, steps + 1), len(parts))} | shares)


def cost_table(gradients: pd.DataFrame) -> pd.DataFrame:
    """Over all the steps, as root mean squares: error² = noise² + bias²."""
    squares = gradients.assign(noise=gradients["noise"] ** 2, bias=(gradients["mean"] - 1) ** 2)
    costs = squares.groupby(["method", "frame"], sort=False)[["noise", "bias"]].mean()
    return (costs.assign(error=costs["noise"] + costs["bias"]) ** 0.5).reset_index()


def spread_table(gradients: pd.DataFrame, costs: pd.DataFrame, method: str) -> pd.DataFrame:
    """One method's rows for a few of the steps, with a title for each frame and a reach that all methods share."""
    shown = np.rint(np.linspace(1, gradients["step"].max(), _MOST_STEPS))
    rows = gradients[(gradients["method"] == method) & gradients["step"].isin(shown)]
    own = costs[costs["method"] == method]
    words = [_shape(noise, bias) for noise, bias in zip(own["noise"], own["bias"], strict=True)]
    reach = max(gradients.loc[gradients["method"] != ALONE, "noise"].max(), 1)
    titles = [f"{method.capitalize()}: {words[frame]}" for frame in rows["frame"]]
    return rows.assign(title=titles, lowest=1 - 1.1 * reach, highest=1 + 1.1 * reach)


def _shape(noise: float, bias: float) -> str:
    return f"noise {percent(noise)}, " + (f"bias {percent(bias)}" if bias > 1e-9 else "no bias")


def spread_chart(table: Table, hue: str, follows_lambda: bool) -> alt.LayerChart:
    now = IN_FRAME if follows_lambda else "true"
    x = (
        alt.X("step:Q", title="Step")
        .scale(nice=False, zero=False, padding=12)
        .axis(format="d", tickCount=4, grid=False)
    )
    y = alt.Y("mean:Q", title="Share of the correct lesson").scale(nice=False, zero=False).axis(tickCount=4, format="%")
    rows = Chart(table).transform_filter(now).encode(x, y, color=in_hue(hue))
    rows = rows.transform_calculate(low="datum.mean - datum.noise", high="datum.mean + datum.noise")
    ends = Chart(table).transform_aggregate(lowest="min(lowest)", highest="max(highest)")
    corner = ends.encode(x=alt.value(4), y=alt.value(30), color=in_hue(hue))
    fading = rows.transform_filter("datum.step == 1 && datum.mean < 0.99")
    fading = fading.encode(x=alt.value("width"), y=alt.value(alt.ExprRef("height - 26")))
    chart = layered(
        rows.mark_rule(strokeWidth=7, opacity=0.35).encode(y="low:Q", y2="high:Q"),
        truth_rule(ends.encode(y=alt.datum(1))),
        rows.mark_circle(size=60, opacity=1),
        ends.mark_rule(opacity=0).encode(y="lowest:Q", y2="highest:Q"),
        *(
            haloed(corner.encode(y=alt.datum(1), color=in_hue()), text="correct", align="left", dy=-10)
            if follows_lambda
            else haloed(corner, text="dot: average, bar: noise", align="left")
        ),
        *haloed(fading, text="← fades from the last step", align="right"),
        heading(table, hue=hue, only=now),
    )
    return scrubbed(chart, len(LAMBDAS), "λ") if follows_lambda else chart


def curves_table(costs: pd.DataFrame, title: str) -> pd.DataFrame:
    """The critic's error and its two parts against λ, and the others' errors, which do not depend on it."""

    def curve(method: str, label: str, sizes: Floats, dashed: bool = False) -> pd.DataFrame:
        columns = {"frame": np.arange(len(LAMBDAS)), "lam": LAMBDAS, "size": np.broadcast_to(sizes, len(LAMBDAS))}
        return pd.DataFrame(columns).assign(method=method, label=label, dashed=dashed)

    of = {method: costs[costs["method"] == method] for method in (ALONE, GROUP, CRITIC)}
    curves = [curve(method, method, of[method]["error"].to_numpy()) for method in (ALONE, GROUP, CRITIC)]
    curves += [curve(CRITIC, f"its {part}", of[CRITIC][part].to_numpy(), dashed=True) for part in ("noise", "bias")]
    return with_labels(curves, "size", costs["error"].max()).assign(title=title)


def curves_chart(table: Table) -> alt.LayerChart:
    """The λs are evenly spaced, so that those near 1 have room."""
    ticks = {"values": [0, 2, 5, 8, 10], "labelExpr": f"{json.dumps(LAMBDAS)}[datum.value]", "grid": False}
    x = alt.X("frame:Q", title="λ, stretched near 1", scale=alt.Scale(nice=False), axis=alt.Axis(**ticks))  # type: ignore[arg-type]
    y = alt.Y("size:Q", title="Error").scale(nice=False).axis(tickCount=4, format="%")
    dot = Chart(table).transform_filter(f"datum.frame == {NOW} && datum.label == '{CRITIC}'")
    chart = layered(
        *labelled_curves(table, x, y, {ALONE: FAINT, GROUP: MONTE_CARLO, CRITIC: TD}),
        dot.mark_circle(size=130, opacity=1).encode(x, y, color=in_hue(TD)),
        steady(table, y=(0, 0.1)),
        heading(table),
    )
    return scrubbed(chart, len(LAMBDAS), "λ")

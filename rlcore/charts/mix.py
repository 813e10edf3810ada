"""The λ-return as a blend of n-step returns: their weights, and the returns themselves in one episode."""

from collections.abc import Sequence

import altair as alt
import numpy as np
import pandas as pd

from rlcore.arrays import Floats, Ints
from rlcore.charts.episode_axis import along_episode, value_axis
from rlcore.charts.learners import walk_axis
from rlcore.charts.palette import FAINT, GREEN, MONTE_CARLO, TD, YELLOW
from rlcore.charts.parts import (
    DASHED,
    IN_FRAME,
    Chart,
    Span,
    Table,
    by_hue,
    haloed,
    heading,
    in_hue,
    layered,
    number_tip,
    scrubbed,
    steady,
)
from rlcore.experiments.lambda_views import LambdaMix
from rlcore.words import short

_LONGEST_DRAWN = 45
_ONE_STEP, _SOME_STEPS, _ALL_STEPS = "TD's target", "n-step", "Monte Carlo's target"
_HUES = {_ONE_STEP: TD, _SOME_STEPS: GREEN, _ALL_STEPS: MONTE_CARLO}
_RETURNS_HEIGHT = 285


def endless_weights(lambdas: Sequence[float]) -> pd.DataFrame:
    """The weight on each n-step target, (1 − λ)λⁿ⁻¹, in an episode that never ends. Each λ has a frame."""
    n, tables = np.arange(1, _LONGEST_DRAWN + 1), []
    for frame, lam in enumerate(lambdas):
        mean = round(1 / (1 - lam), 6)
        title = f"λ = {lam:g} looks {short(mean, 1)} step{'s' * (lam > 0)} ahead, on average"
        columns = {"frame": frame, "n": n, "weight": (1 - lam) * lam ** (n - 1), "mean_n": mean, "title": title}
        tables.append(pd.DataFrame(columns))
    return pd.concat(tables, ignore_index=True)


def endless_weights_chart(table: Table, hue: str, frames: int) -> alt.LayerChart:
    x = alt.X("left:Q", title="The target that looks n steps ahead").scale(
        domain=[0.4, _LONGEST_DRAWN + 0.6], nice=False
    )
    y = alt.Y("weight:Q", title="Weight in the blend").scale(rangeMax=18).axis(format=".0%", tickCount=4)
    shown = Chart(table).transform_filter(IN_FRAME)
    bars = shown.transform_calculate(left="datum.n - 0.42", right="datum.n + 0.42").mark_rect()
    mean = shown.transform_filter(f"datum.n == 1 && datum.mean_n < {_LONGEST_DRAWN}")
    mean = mean.encode(x="mean_n:Q", y=alt.value(2), color=in_hue())
    chart = layered(
        bars.encode(
            x.axis(grid=False, values=[1, 5, 10, 20, 30, 40]), y, x2="right:Q", y2=alt.datum(0), color=in_hue(hue)
        ),
        mean.mark_rule(strokeDash=DASHED, strokeWidth=1.5).encode(y2=alt.value("height")),
        mean.mark_text(text="average", align="left", baseline="top", dx=5),
        steady(table, y=(0, 0.2)),
        heading(table, hue=hue, only=IN_FRAME),
    )
    return scrubbed(chart, frames, "λ")


def whole_percents(shares: Floats) -> Ints:
    """They keep their sum: those that rounding down cuts most are rounded up. Any under half a percent count as 0."""
    shares = np.where(shares < 0.005, 0, shares)
    percents = np.floor(100 * shares + 1e-9).astype(int)
    percents[np.argsort(percents - 100 * shares, kind="stable")[: round(100 * shares.sum()) - percents.sum()]] += 1
    return percents


def mix_table(mix: LambdaMix) -> pd.DataFrame:
    """A row for each n: its return and its weight."""
    table, percents = mix.to_frame(), whole_percents(mix.weights)
    n = table["n"]
    return table.assign(
        place=n,
        steps=len(n),
        target=np.select([n == len(n), n == 1], [_ALL_STEPS, _ONE_STEP], _SOME_STEPS),
        weight_label=[f"{p}%" if p or not w else "<1%" for p, w in zip(percents, mix.weights, strict=True)],
        blend_label=f"λ-return {short(mix.lambda_return, 2)}",
    )


def returns_chart(table: Table, path: Table, span: Span) -> alt.LayerChart:
    """Each return is a dot as large as its weight, and the λ-return is the level at which they balance."""
    dots = Chart(table).encode(along_episode(), value_axis("n_step_return", "Return"))
    blend = Chart(table).transform_filter("datum.n == 1").encode(y="lambda_return:Q", color=in_hue(YELLOW))
    size = alt.Size("weight:Q", scale=alt.Scale(domain=[0, 1], range=[12, 1400]), legend=None)
    hue, tips = by_hue(_HUES, "target", legend=False), ["n:O", number_tip("n_step_return", "return")]
    ends = dots.transform_filter(f"datum.target != '{_SOME_STEPS}'").encode(hue, text="target:N")
    # A name stands on the side of its dot that is away from the blend's line.
    away = alt.ExprRef("(datum.n_step_return < datum.lambda_return ? 1 : -1) * (12 + 19 * sqrt(datum.weight))")
    inwards = alt.ExprRef("datum.n == datum.steps ? 'right' : 'center'")
    return layered(
        dots.mark_line(strokeWidth=1).encode(color=in_hue(FAINT)),
        blend.mark_rule(strokeWidth=2.5),
        dots.mark_circle(opacity=0.9).encode(hue, size, tooltip=tips),
        *haloed(ends, align=inwards, dy=away, fontWeight=600),
        *haloed(
            blend.encode(x=alt.value(4), text="blend_label:N"),
            align="left",
            dy=alt.ExprRef("datum.n_step_return < datum.lambda_return ? -11 : 13"),
            fontWeight=600,
        ),
        *walk_axis(path),
        steady(table, y=span),
        heading(table, "Each n gives its own return"),
        height=_RETURNS_HEIGHT,
    )


def weights_chart(table: Table, path: Table) -> alt.LayerChart:
    """To stand under `returns_chart`, each bar below its dot."""
    n = along_episode().axis(
        title="Steps ahead n", grid=False, format="d", tickMinStep=1, tickCount=8, labelExpr="datum.value || ''"
    )
    y = alt.Y("weight:Q", title="Weight").axis(labels=False, grid=False, minExtent=40, maxExtent=40).scale(nice=False)
    bars = Chart(table).encode(n, y)
    label = alt.ExprRef(f"width / datum.steps >= 30 || datum.target != '{_SOME_STEPS}' ? datum.weight_label : ''")
    return layered(
        Chart(path).mark_rule(opacity=0).encode(x="place:Q"),
        bars.mark_rule(strokeWidth=alt.ExprRef("min(34, 0.7 * width / datum.steps)")).encode(
            by_hue(_HUES, "target", legend=False), y2=alt.datum(0)
        ),
        bars.mark_text(text=label, dy=-8).encode(color=in_hue()),
        steady(table, y=(0, 0.3)),
        height=125,
    )

"""Learners whose states share a value, beside the exact limits that they are heading for."""

from collections.abc import Sequence

import altair as alt
import numpy as np
import pandas as pd

import rlcore as rl
from rlcore.arrays import Floats
from rlcore.charts.learners import LEARNERS
from rlcore.charts.parts import (
    DOTTED,
    TIGHT,
    Chart,
    Hues,
    Table,
    by_hue,
    haloed,
    heading,
    in_hue,
    layered,
    steady,
    truth_line,
    truth_rule,
)

_A = 0


def limit_of(chain: rl.Chain, method: rl.Method) -> Floats:
    if method.limit_lam is None:
        raise ValueError(f"The lab has no exact limit for {method.name}")
    return rl.limit_values(chain, method.limit_lam)


def first_state_table(chain: rl.Chain, comparison: rl.Comparison, names: Sequence[str]) -> pd.DataFrame:
    """A pile for each method: a few learners' last estimates of the first state, and the exact limit."""
    piles = []
    for place, (summary, name) in enumerate(zip(comparison.summaries, names, strict=True)):
        values = np.where(np.isfinite(summary.rmse[:, -1]), summary.final[:, _A], np.nan)[:LEARNERS]
        columns = {"method": name, "pile": place, "place": place + np.linspace(-0.25, 0.25, len(values))}
        piles.append(pd.DataFrame(columns).assign(value=values, limit=limit_of(chain, summary.method)[_A]))
    return pd.concat(piles, ignore_index=True).assign(truth=chain.true_values()[_A])


def first_state_chart(table: Table, hues: Hues) -> alt.LayerChart:
    ticks = alt.Axis(values=list(range(len(hues))), labelExpr=f"{list(hues)}[datum.value]", grid=False, title=None)
    x = alt.X("place:Q", axis=ticks, scale=alt.Scale(domain=[-0.5, len(hues) - 0.5], nice=False))
    y = alt.Y("value:Q", title="Estimate of A").scale(nice=False, padding=6).axis(tickCount=3)
    truth = Chart(table).transform_aggregate(truth="max(truth)").encode(y="truth:Q")
    return layered(
        Chart(table).mark_circle(size=36, opacity=0.6).encode(x, y, by_hue(hues, legend=False)),
        truth_rule(truth),
        *haloed(truth.encode(x=alt.value(alt.ExprRef("width / 2")), color=in_hue()), text="true value", dy=11),
        steady(table, y=(0, 1)),
        heading(table, "A dot is one learner's value for A"),
    )


def limits_table(chain: rl.Chain, comparison: rl.Comparison) -> pd.DataFrame:
    """A row a method. Gaps are root mean squares, in which a state counts as often as it is visited."""
    truth, visits, rows = chain.true_values(), chain.visit_weights(), []
    for summary in comparison.summaries:
        limit = limit_of(chain, summary.method)
        error, to_go = (np.sqrt(visits @ (limit - other) ** 2) for other in (truth, summary.moments.mean[-1]))
        rows.append((summary.method.name, error, to_go, summary.diverged))
    return pd.DataFrame(rows, columns=["method", "error_of_limit", "still_to_go", "diverged"])


def stairs_table(chain: rl.Chain, comparison: rl.Comparison, index: int, title: str) -> pd.DataFrame:
    """For one method, a row for each learner and group: the group's ends, its limit, and the learner's value."""
    assert chain.labels is not None
    summary, (_, first, size) = comparison.summaries[index], np.unique(chain.labels, True, return_counts=True)
    values = np.where(np.isfinite(summary.rmse[:, -1:]), summary.final[:, first], np.nan)[:LEARNERS]
    learner, group = np.indices(values.shape).reshape(2, -1)
    start, width = first[group] + 0.5, size[group]
    places = {"begins": start, "ends": start + width, "state": start + width * (0.25 + learner / len(values) / 2)}
    numbers = {"value": values.ravel(), "limit": limit_of(chain, summary.method)[first][group]}
    return pd.DataFrame({"learner": learner + 1} | places | numbers).assign(title=title)


def edge_table(chain: rl.Chain, method: rl.Method, is_shown: bool) -> pd.DataFrame:
    """The state just below the top group, which that group leans on: its true value, and its own group's limit."""
    assert chain.labels is not None
    edge = np.flatnonzero(chain.labels != chain.labels[-1])[-1:] if is_shown else np.empty(0, int)
    return pd.DataFrame({"state": edge + 1, "truth": chain.true_values()[edge], "limit": limit_of(chain, method)[edge]})


def truth_table(chain: rl.Chain) -> pd.DataFrame:
    shown = np.unique(np.rint(np.linspace(0, chain.n_states - 1, 60)).astype(int))
    return pd.DataFrame({"state": shown + 1, "truth": chain.true_values()[shown]})


def stairs_chart(stairs: Table, truth: Table, edge: Table, hue: str, is_first: bool) -> alt.LayerChart:
    x = alt.X("state:Q", title="State", scale=TIGHT).axis(format=",d", tickMinStep=1, tickCount=5, grid=False)
    y = alt.Y("value:Q", title="Value").scale(domain=[-1.1, 1.1]).axis(values=[-1, 0, 1])
    rows = Chart(stairs).encode(x, y, color=in_hue(hue))
    steps = rows.transform_filter("datum.learner == 1").encode(x="begins:Q", y="limit:Q")
    lowest = steps.transform_filter("datum.begins < 1")
    line = Chart(truth).encode(x, y="truth:Q")
    top = line.transform_joinaggregate(last="max(state)").transform_filter("datum.state == datum.last")
    gap = Chart(edge).encode(x, y="limit:Q", color=in_hue(hue))
    corner = Chart(truth).transform_filter("datum.state == 1").encode(x=alt.value(6), y=alt.value(30))
    return layered(
        truth_line(line),
        rows.mark_circle(size=24, opacity=0.35, clip=True),
        steps.mark_rule(strokeWidth=3).encode(x2="ends:Q"),
        *haloed(lowest, text="where it heads", align="left", dy=-12),
        gap.mark_rule(strokeWidth=2, strokeDash=DOTTED).encode(y2="truth:Q"),
        gap.mark_circle(size=70, opacity=1).encode(y="truth:Q", color=in_hue()),
        *haloed(
            gap, text="the top group uses this value\nfor the marked state, which is higher", lineBreak="\n", dy=20
        ),
        *haloed(top.encode(color=in_hue()), text="true values", align="right", dx=-14, dy=-8),
        *(haloed(corner.encode(color=in_hue(hue)), text="a dot is one learner", align="left") if is_first else ()),
        heading(stairs, hue=hue),
    )

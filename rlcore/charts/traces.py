"""Each state's trace through one episode, and the estimate that a piled-up trace throws."""

import json
from collections.abc import Sequence

import altair as alt
import numpy as np
import pandas as pd

import rlcore as rl
from rlcore.charts.episode_axis import along_episode, value_axis
from rlcore.charts.learners import walk_axis
from rlcore.charts.palette import MONTE_CARLO, VIOLET
from rlcore.charts.parts import DASHED, Chart, Span, Table, by_hue, haloed, heading, in_hue, layered, steady
from rlcore.experiments.lambda_views import WARM_UP
from rlcore.words import short

TD_ONE, EVERY_VISIT = "TD(1)", "Monte Carlo"
OVERSHOOTS, APART, TOGETHER = "TD(1) overshoots", "They end apart", "They end close together"
RUNS_AWAY = "TD(1) runs off the scale"
_VISIBLY = 0.02
_FURTHEST = 4  # times the largest value or return
_FULLEST = 0.85  # of a row


def traces_table(replay: rl.Replay, side: int, title: str) -> pd.DataFrame:
    """Each visited state's trace during each step, and again at the end. A state has a `row` of the chart."""
    states, traces = np.array(replay.scene.episode.states), replay.records[side].traces
    visited, last = np.unique(states), len(states)
    place, row = np.indices((last + 1, len(visited))).reshape(2, -1)
    step = np.minimum(place, last - 1)
    trace, unit = traces[step, visited[row]], _FULLEST / max(1.5, *(each.traces.max() for each in replay.records))
    is_peak = (np.arange(len(trace)) == trace.argmax()) & (trace > trace[place == last].max() + 0.005) & (trace > 1)
    columns = {
        "place": place,
        "state": np.array(replay.scene.state_names)[visited[row]],
        "trace": trace,
        "row": row,
        "top": row + unit * trace,
        "is_visit": (states[step] == visited[row]) & (place < last),
        "is_last": place == last,
        "is_peak": is_peak,
        "label": ["<0.01" if 0 < each < 0.005 else short(each, 2) for each in trace],
    }
    return pd.DataFrame(columns).assign(title=title)


def peaks_table(replay: rl.Replay) -> pd.DataFrame:
    """Each state's visits, and its highest trace under the first method."""
    names, peaks = replay.scene.state_names, replay.records[0].traces.max(axis=0)
    visits = np.bincount(replay.scene.episode.states, minlength=len(names))
    return pd.DataFrame({"state": names, "visits": visits, "peak": peaks})


def traces_chart(table: Table, path: Table, states: Sequence[str]) -> alt.LayerChart:
    names = alt.Axis(
        values=list(range(len(states))),
        labelExpr=f"{json.dumps(list(states))}[datum.value]",
        labelOffset=-7,
        labelOverlap=False,
    )
    y = alt.Y("top:Q", title="Each state's trace", axis=names).scale(domain=[0, 1.05 * len(states)], nice=False)
    rows = Chart(table).encode(along_episode(), y, color=in_hue(VIOLET))
    corner = Chart(path).transform_filter("datum.is_end")
    return layered(
        rows.mark_area(opacity=0.35, interpolate="step-after").encode(y2="row:Q", detail="row:N"),
        rows.transform_filter("datum.is_visit").mark_circle(size=26, opacity=1),
        rows.transform_filter("datum.is_last")
        .mark_text(align="left", dx=7, dy=alt.ExprRef("datum.top - datum.row > 0.5 ? 7 : -5"), fontWeight=600)
        .encode(text="label:N"),
        *haloed(rows.transform_filter("datum.is_peak").encode(text="label:N"), align="right", dx=-6),
        corner.mark_text(text="weight on the last TD error ↓", align="right", baseline="top").encode(
            x=alt.value("width"), y=alt.value(-6), color=in_hue()
        ),
        *walk_axis(path),
        heading(table, hue=VIOLET),
    )


def estimate_table(scene: rl.Scene, alpha: float, state: int) -> pd.DataFrame:
    """One state's estimate through the episode, under TD(1) and every-visit Monte Carlo, with its visits' returns."""
    values, steps = scene.values_before(WARM_UP), len(scene.episode)
    online = scene.record(rl.TDLambda(1.0, alpha), values).values[:, state]
    waited = scene.record(rl.MonteCarlo("every", alpha), values).updates.query(f"state == {state}")
    # A runaway would flatten everything else, so its curve ends at the edge.
    edge = _FURTHEST * max(1.0, np.abs(values).max(), waited["target"].abs().max())
    if runs_away := bool((np.abs(online) > edge).any()):
        online = online[: (np.abs(online) > edge).argmax() + 1].clip(-edge, edge)
    # Monte Carlo's updates all come at the end. They are drawn a little apart, so that they can be counted.
    after_the_end = steps + np.linspace(0, steps / 6, len(waited) + 1)
    curves = [
        pd.DataFrame({"method": TD_ONE, "place": np.arange(len(online) + 1.0), "value": [values[state], *online]}),
        pd.DataFrame(
            {"method": EVERY_VISIT, "place": [0, *after_the_end], "value": [*[values[state]] * 2, *waited["new"]]}
        ),
    ]
    table = pd.concat(curves, ignore_index=True)
    low, high = waited["target"].min(), waited["target"].max()
    overshoots = not min(low, values[state]) - _VISIBLY <= online[-1] <= max(high, values[state]) + _VISIBLY
    is_apart = abs(online[-1] - waited["new"].iloc[-1]) > _VISIBLY
    return table.assign(
        is_last=table["method"] != table["method"].shift(-1),
        start=values[state],
        lowest_return=low,
        highest_return=high,
        title=RUNS_AWAY if runs_away else OVERSHOOTS if overshoots else APART if is_apart else TOGETHER,
    )


def estimate_chart(table: Table, path: Table, span: Span, state: str) -> alt.LayerChart:
    hue = by_hue({TD_ONE: VIOLET, EVERY_VISIT: MONTE_CARLO}, legend=False)
    curves = Chart(table).encode(along_episode(), value_axis("value", f"Estimate of {state}"), hue)
    ends = curves.transform_filter("datum.is_last").encode(text="method:N")
    returns = Chart(table).transform_filter(f"datum.is_last && datum.method == '{TD_ONE}'").encode(color=in_hue())
    name = alt.ExprRef("datum.highest_return - datum.lowest_return < 1e-9 ? 'its return' : 'its highest return'")
    away = alt.ExprRef("datum.highest_return < datum.start ? 11 : -9")
    side = f"datum.method == '{TD_ONE}'"
    return layered(
        returns.transform_fold(["lowest_return", "highest_return"]).mark_rule(strokeDash=DASHED).encode(y="value:Q"),
        curves.mark_line(strokeWidth=2),
        curves.mark_circle(size=24, opacity=1),
        *haloed(
            ends,
            align=alt.ExprRef(f"{side} ? 'right' : 'left'"),
            dx=alt.ExprRef(f"{side} ? -8 : 7"),
            lineBreak=" ",
            fontWeight=600,
        ),
        *haloed(returns.encode(x=alt.value(4), y="highest_return:Q"), text=name, align="left", dy=away),
        *walk_axis(path),
        steady(table, y=span),
        heading(table),
    )

"""A few learners as a line each: along the walk at one moment, or at one state as they learn."""

from collections.abc import Sequence

import altair as alt
import numpy as np
import pandas as pd

import rlcore as rl
from rlcore.charts.learners import walk_axis
from rlcore.charts.palette import MONTE_CARLO, TD
from rlcore.charts.parts import (
    DASHED,
    NOW,
    Chart,
    Span,
    Table,
    haloed,
    heading,
    in_hue,
    layered,
    scrubbed,
    truth_line,
    truth_rule,
)
from rlcore.words import short

LEARNERS, TRACKS = 15, 10
SLOW, SCATTERED, NEAR = "slow to move", "scattered", "near the truth"
_MOSTLY = 1.5  # times as much
_MUCH = 0.55  # of the first guess's error
_MOST_OF_THE_WAY = 0.75
_MARGIN = 0.15  # of the range of the values
_TRACK_POINTS = 50
_PITCH = 1.36  # from one panel to the next, where a walk is 1 long


def profiles_table(comparison: rl.Comparison) -> pd.DataFrame:
    """A row for each learner and state, and a column of its last estimates for each method."""
    finals = [np.where(np.isfinite(each.rmse[:, -1:]), each.final, np.nan) for each in comparison.summaries]
    learner, state = np.indices(finals[0].shape).reshape(2, -1)
    along, truth = (state + 1) / (state[-1] + 2), comparison.summaries[0].moments.truth
    columns = {"learner": learner + 1, "along": along, "truth": truth[state]}
    return pd.DataFrame(columns | {f"frame_{frame}": final.ravel() for frame, final in enumerate(finals)})


def profile_shapes(profiles: pd.DataFrame, labels: Sequence[str], initial: float) -> pd.DataFrame:
    """For each method: how far its learners scatter, how far off they are on average, and that in words."""
    truth = profiles.query("learner == 1")["truth"].to_numpy()
    values = profiles.filter(like="frame_").to_numpy().reshape(-1, len(truth), len(labels))
    mean, way = values.mean(axis=0).T, truth - initial
    scatter, offset = np.sqrt(values.var(axis=0).mean(axis=0)), np.sqrt(((mean - truth) ** 2).mean(axis=1))
    progress, much = (mean - initial) @ way / (way @ way), _MUCH * np.sqrt((way**2).mean())
    cases = {
        "all diverge": np.isnan(values).all(axis=(0, 1)),
        "some diverge": np.isnan(scatter),
        SLOW: (offset > _MOSTLY * scatter) & (progress < _MOST_OF_THE_WAY),
        SCATTERED: (scatter > offset) & (scatter > much),
        NEAR: np.hypot(scatter, offset) < much,
    }
    shapes = np.select(list(cases.values()), list(cases), "still far off")
    columns = {"frame": range(len(labels)), "scatter": scatter, "offset": offset, "shape": shapes, "initial": initial}
    return pd.DataFrame(columns | {"label": labels})


def three_walks(walk: rl.RandomWalk) -> pd.DataFrame:
    """For `walk_axis`: the walk and its true values, once for each panel."""
    labels = [short(walk.left_reward), *walk.state_names, f"+{short(walk.right_reward)}"]
    along, truth = np.linspace(0, 1, len(labels)), [np.nan, *walk.true_values(), np.nan]
    one = pd.DataFrame({"along": along, "label": labels, "is_end": along % 1 == 0, "truth": truth})
    return pd.concat([one.assign(panel=panel, place=along + panel * _PITCH) for panel in range(3)], ignore_index=True)


def profiles_chart(profiles: Table, walks: Table, shapes: Table, hue: str, span: Span, frames: int) -> alt.LayerChart:
    """Three panels: the first frame, the bar's and the last. As one chart they redraw sooner, and fit a phone."""
    frame = f"[0, {NOW}, {frames - 1}][datum.panel]"
    x = alt.X("place:Q", axis=None, scale=alt.Scale(nice=False, zero=False, padding=12))
    colour = alt.Color("panel:O", legend=None).scale(domain=[0, 1, 2], range=[TD, hue, MONTE_CARLO])
    lines = _in_panels(profiles).transform_calculate(
        value=f"datum['frame_' + {frame}]", place=f"datum.along + datum.panel * {_PITCH}"
    )
    titles = _in_panels(shapes).transform_filter(f"datum.frame == {frame}")
    titles = titles.transform_calculate(
        place=f"datum.panel * {_PITCH}", title="datum.label + (width < 560 ? '|' : ': ') + datum.shape"
    )
    truth = Chart(walks).transform_filter("!datum.is_end").encode(x="place:Q", y="truth:Q", detail="panel:O")
    high = truth.transform_filter("datum.panel == 0 && datum.along >= 0.75")
    high = high.transform_window(rank="row_number()").transform_filter("datum.rank == 1").encode(color=in_hue())
    guess = Chart(shapes).transform_filter("datum.frame == 0").encode(y="initial:Q", color=in_hue())
    track, *nodes = walk_axis(walks)
    chart = layered(
        _thin(lines).encode(x, _values("Estimated value", span), colour),
        truth_line(truth),
        guess.mark_rule(strokeDash=DASHED),
        *haloed(high, text="true value", align="right", dx=-8, dy=-6),
        guess.mark_text(text="first guess", align="left", dy=-9).encode(x=alt.value(0)),
        _name_a_line(shapes, TD),
        track.encode(detail="panel:O"),
        *nodes,
        titles.mark_text(
            align="left",
            baseline="bottom",
            fontSize=15,
            fontWeight=600,
            lineBreak="|",
            dx=-12,
            dy=alt.ExprRef("width < 560 ? -16 : 0"),
            limit=alt.ExprRef("width / 3"),
        ).encode(colour, x="place:Q", y=alt.value(-12), text="title:N"),
    )
    return scrubbed(chart, frames)


def _in_panels(table: Table) -> alt.Chart:
    return Chart(table).transform_calculate(panel="[0, 1, 2]").transform_flatten(["panel"])


def tracks_table(prediction: rl.Prediction, truth: float, state: int, title: str) -> pd.DataFrame:
    """Each learner's estimate of one state, until it diverges."""
    last = len(prediction.episodes) - 1
    shown = np.unique(np.rint(np.linspace(0, last, _TRACK_POINTS + 1)).astype(int))
    values = np.where(np.isfinite(prediction.rmse), prediction.values[..., state], np.nan)[:, shown]
    learner, point = np.indices(values.shape).reshape(2, -1)
    columns = {"learner": learner + 1, "after": prediction.episodes[shown][point], "value": values.ravel()}
    return pd.DataFrame(columns | {"truth": truth, "title": title})


def tracks_chart(table: Table, hue: str, span: Span, is_first: bool) -> alt.LayerChart:
    x = alt.X("after:Q", title="Episodes").scale(nice=False, range=[0, alt.ExprRef("width - 10")])
    x = x.axis(format=",d", tickMinStep=1, tickCount=4, grid=False)
    truth = Chart(table).transform_aggregate(truth="max(truth)").encode(y="truth:Q", color=in_hue())
    layers = [
        _thin(Chart(table)).encode(x, _values("Estimate of one state", span), color=in_hue(hue)),
        truth_rule(truth),
        heading(table, hue=hue),
    ]
    if is_first:
        layers += haloed(truth.encode(x=alt.value(4)), text="true value", align="left", dy=-9)
        layers.append(_name_a_line(table, hue))
    return layered(*layers)


def _thin(lines: alt.Chart) -> alt.Chart:
    return lines.mark_line(strokeWidth=1.1, opacity=0.55, clip=True).encode(detail="learner:N")


def _values(title: str, span: Span) -> alt.Y:
    """A learner far outside the span leaves the chart, so that the charts beside it keep the same scale."""
    margin = _MARGIN * (span[1] - span[0])
    return (
        alt.Y("value:Q", title=title).scale(domain=[span[0] - margin, span[1] + margin], nice=False).axis(tickCount=3)
    )


def _name_a_line(table: Table, hue: str) -> alt.Chart:
    note = Chart(table).transform_aggregate(rows="count()").mark_text(text="a line is one learner", align="left")
    return note.encode(x=alt.value(4), y=alt.value(12), color=in_hue(hue))

"""A few learners as a line each: along the walk at one moment, or at one state as they learn."""

from collections.abc import Sequence
from typing import Any

import altair as alt
import numpy as np
import pandas as pd

import rlcore as rl
from rlcore.charts.learners import walk_axis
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

LEARNERS, TRACKS = 15, 10
SLOW, SCATTERED, DIVERGED, NEAR = "slow to move", "scattered", "some diverge", "near the truth"
_MOSTLY = 1.5  # times as much
_MUCH = 0.55  # of the first guess's error
_MOST_OF_THE_WAY = 0.75
_MARGIN = 0.15  # of the range of the values
_TRACK_POINTS = 50


def profiles_table(comparison: rl.Comparison) -> pd.DataFrame:
    """A row for each learner and state, and a column of its last estimates for each method."""
    finals = [np.where(np.isfinite(each.rmse[:, -1:]), each.final, np.nan) for each in comparison.summaries]
    learner, state = np.indices(finals[0].shape).reshape(2, -1)
    columns = {"learner": learner + 1, "place": state + 1, "truth": comparison.summaries[0].moments.truth[state]}
    return pd.DataFrame(columns | {f"frame_{frame}": final.ravel() for frame, final in enumerate(finals)})


def profile_shapes(profiles: pd.DataFrame, labels: Sequence[str], initial: float) -> pd.DataFrame:
    """For each method: how far its learners scatter, how far off they are on average, and that in words."""
    truth = profiles.query("learner == 1")["truth"].to_numpy()
    values = profiles.filter(like="frame_").to_numpy().reshape(-1, len(truth), len(labels))
    mean, way = values.mean(axis=0).T, truth - initial
    scatter, offset = np.sqrt(values.var(axis=0).mean(axis=0)), np.sqrt(((mean - truth) ** 2).mean(axis=1))
    progress, much = (mean - initial) @ way / (way @ way), _MUCH * np.sqrt((way**2).mean())
    cases = {
        DIVERGED: np.isnan(scatter),
        SLOW: (offset > _MOSTLY * scatter) & (progress < _MOST_OF_THE_WAY),
        SCATTERED: (scatter > offset) & (scatter > much),
        NEAR: np.hypot(scatter, offset) < much,
    }
    shapes = np.select(list(cases.values()), list(cases), "still some way off")
    columns = {"frame": range(len(labels)), "scatter": scatter, "offset": offset, "shape": shapes, "initial": initial}
    return pd.DataFrame(columns | {"title": [f"{label}: {shape}" for label, shape in zip(labels, shapes, strict=True)]})


def profiles_chart(
    profiles: Table, walk: Table, shapes: Table, hue: str, span: Span, frames: int, frame: int | None = None
) -> alt.LayerChart:
    """Of one frame, or else of the bar's. The first frame's chart names the marks."""
    shown = NOW if frame is None else frame
    x = alt.X("place:Q", axis=None, scale=alt.Scale(nice=False, zero=False, padding=12))
    lines = Chart(profiles).transform_calculate(value=f"datum['frame_' + {shown}]")
    truth = Chart(profiles).transform_filter("datum.learner == 1").encode(x="place:Q", y="truth:Q")
    guess = Chart(shapes).transform_filter("datum.frame == 0").encode(y="initial:Q", color=in_hue())
    layers = [
        _thin(lines, hue).encode(x, _values("Estimated value" if frame == 0 else None, span)),
        truth_line(truth),
        guess.mark_rule(strokeDash=DASHED),
        *walk_axis(walk),
        heading(shapes, hue=hue, only=f"datum.frame == {shown}"),
    ]
    if frame == 0:
        high = truth.transform_joinaggregate(last="max(place)").encode(color=in_hue())
        high = high.transform_filter("datum.place == ceil(0.8 * datum.last)")
        layers += [
            high.mark_text(text="true value", align="right", dx=-6, dy=-6),
            guess.mark_text(text="first guess", align="left", dy=-9).encode(x=alt.value(4)),
            _name_a_line(shapes, hue),
        ]
    return scrubbed(layered(*layers), frames) if frame is None else layered(*layers)


def tracks_table(prediction: rl.Prediction, truth: float, state: int, title: str) -> pd.DataFrame:
    """Each learner's estimate of one state, until it diverges."""
    last = len(prediction.episodes) - 1
    shown = np.unique(np.rint(np.linspace(0, last, _TRACK_POINTS + 1)).astype(int))
    values = np.where(np.isfinite(prediction.rmse), prediction.values[..., state], np.nan)[:, shown]
    learner, point = np.indices(values.shape).reshape(2, -1)
    columns = {"learner": learner + 1, "after": prediction.episodes[shown][point], "value": values.ravel()}
    return pd.DataFrame(columns | {"truth": truth, "title": title})


def tracks_chart(table: Table, hue: str, span: Span, is_first: bool) -> alt.LayerChart:
    x = alt.X("after:Q", title="Episodes").scale(nice=False).axis(format=",d", tickMinStep=1, tickCount=4, grid=False)
    truth = Chart(table).transform_aggregate(truth="max(truth)").encode(y="truth:Q", color=in_hue())
    layers = [
        _thin(Chart(table), hue).encode(x, _values("Estimate of one state", span)),
        truth_rule(truth),
        heading(table, hue=hue),
    ]
    if is_first:
        layers += haloed(truth.encode(x=alt.value(4)), text="true value", align="left", dy=-9)
        layers.append(_name_a_line(table, hue))
    return layered(*layers)


def _thin(lines: alt.Chart, hue: str) -> alt.Chart:
    return lines.mark_line(strokeWidth=1.1, opacity=0.55, clip=True).encode(detail="learner:N", color=in_hue(hue))


def _values(title: str | None, span: Span) -> alt.Y:
    """A learner far outside the span leaves the chart, so that the charts beside it keep the same scale."""
    margin = _MARGIN * (span[1] - span[0])
    return (
        alt.Y("value:Q", title=title).scale(domain=[span[0] - margin, span[1] + margin], nice=False).axis(tickCount=3)
    )


def _name_a_line(table: Table, hue: str) -> Any:
    note = Chart(table).transform_aggregate(rows="count()").mark_text(text="a line is one learner", align="left")
    return note.encode(x=alt.value(4), y=alt.value(12), color=in_hue(hue))

"""The chart that a result draws of itself: a line for each method, with its name at the side and no key."""

from collections.abc import Sequence
from typing import Any

import altair as alt
import numpy as np
import pandas as pd

from rlcore.arrays import Floats
from rlcore.charts.palette import distinct_looks
from rlcore.charts.parts import PLAIN, Chart, Span, by_hue, hover_targets, in_hue, number_tip, titled, truth_rule
from rlcore.tables.learning import spread_apart
from rlcore.tables.results import Curve, Picture, picture_of

_WIDTH, _HEIGHT, _LABEL_HEIGHT = 480, 300, 16
_FEW_POINTS = 8  # so few that each is drawn
_POWERS_OF_TEN = [0, *(10**power for power in range(7))]
_ROUND_VALUES = [digit * 10.0**power for power in range(-15, 16) for digit in (1, 3)]


def result_chart(result: object) -> alt.LayerChart:
    picture = picture_of(result)
    curves, names = picture.curves, [curve.name for curve in picture.curves]
    height, twins = max(_HEIGHT, _LABEL_HEIGHT * (len(curves) + 3)), _twins(curves)
    hues, dashes = zip(*distinct_looks([curve.learner for curve in curves], twins), strict=True)
    colour = by_hue(dict(zip(names, hues, strict=True)), legend=False)
    dash = alt.StrokeDash("method:N", legend=None).scale(domain=names, range=list(dashes))
    x, y = _axes(picture)

    lines = Chart(_points(picture)).encode(x, y, colour)
    in_view = lines.transform_filter("datum.is_in_view")
    labels = Chart(_labels(picture, height)).encode(x, y)
    own, exact = labels.transform_filter("!datum.is_exact").encode(colour), labels.transform_filter("datum.is_exact")
    at_side: dict[str, Any] = {"x": alt.value(alt.ExprRef("width + 22")), "y": "label_y:Q", "text": "label:N"}
    leader: dict[str, Any] = {"x2": alt.value(alt.ExprRef("width + 18")), "y2": "label_y:Q"}
    layers = [
        *_single_runs(picture, x, y, hues[0]),
        truth_rule(exact.encode(x=alt.value(0), x2=alt.value("width"))),
        own.mark_rule(strokeWidth=0.75, opacity=0.5).encode(**leader),
        lines.mark_line(clip=True, strokeWidth=2.5).encode(dash),
        in_view.transform_filter("datum.has_dot").mark_circle(size=60, opacity=1),
        own.mark_text(align="left", fontSize=12, fontWeight=600).encode(**at_side),
        exact.mark_text(align="left", fontSize=12).encode(**at_side, color=in_hue()),
        hover_targets(in_view, "method:N", number_tip("x", picture.across, PLAIN), number_tip("y", picture.up, ".3~r")),
    ]
    chart = titled(*layers, title=picture.title, note=" ".join(picture.notes), height=height)
    return chart.properties(width=_WIDTH)


def _axes(picture: Picture) -> tuple[alt.X, alt.Y]:
    x = alt.X("x:Q", title=picture.across + " (log scale)" * picture.log_x)
    x = x.scale(type="symlog" if picture.log_x else "linear", nice=False, zero=not picture.log_x)
    step = 1 if picture.curves[0].x.dtype.kind == "i" else alt.Undefined
    ticks = _POWERS_OF_TEN if picture.log_x else alt.Undefined
    x = x.axis(format=PLAIN, grid=False, tickCount=6, tickMinStep=step, values=ticks)
    y = alt.Y("y:Q", title=picture.up + " (log scale)" * picture.log_y)
    y = y.scale(type="log" if picture.log_y else "linear", domain=list(picture.span), nice=False)
    return x, y.axis(format=PLAIN, tickCount=6, values=_ROUND_VALUES if picture.log_y else alt.Undefined)


def _twins(curves: Sequence[Curve]) -> list[int]:
    """For each curve, the first that it lies on, which it would hide unless it were dashed."""

    def lies_on(one: Curve, other: Curve) -> bool:
        return np.array_equal(one.x, other.x) and np.allclose(one.mean, other.mean, rtol=1e-3, atol=0)

    return [next(k for k, other in enumerate(curves) if lies_on(one, other)) for one in curves]


def _drawable(values: Floats, span: Span) -> Floats:
    """A line that has diverged leaves by the top."""
    return np.minimum(values, span[1] + 100 * (span[1] - span[0]))


def _points(picture: Picture) -> pd.DataFrame:
    tables = []
    for curve in picture.curves:
        y, has_few = _drawable(curve.mean, picture.span), len(curve.x) <= _FEW_POINTS
        has_dot = np.isin(np.arange(len(y)), curve.dots) if curve.dots else has_few
        columns = {"method": curve.name, "x": curve.x, "y": y, "has_dot": has_dot}
        tables.append(pd.DataFrame(columns).assign(is_in_view=y == y.clip(*picture.span)))
    return pd.concat(tables, ignore_index=True)


def _last_seen(curve: Curve, span: Span) -> tuple[float, float]:
    """Where the line ends, or where it leaves the chart for good."""
    y = _drawable(curve.mean, span)
    seen, edge = np.flatnonzero(y == y.clip(*span)), y[-1].clip(*span)
    if not len(seen) or (k := seen[-1]) == len(y) - 1:
        return curve.x[-1], edge
    return curve.x[k] + (curve.x[k + 1] - curve.x[k]) * (y[k + 1].clip(*span) - y[k]) / (y[k + 1] - y[k]), edge


def _labels(picture: Picture, height: int) -> pd.DataFrame:
    """A row a label: the point that it leads to, and its own height, clear of the other labels."""
    rows = [(each.name, each.label, *_last_seen(each, picture.span), False) for each in picture.curves]
    rows += [(label, label, picture.curves[0].x[-1], value, True) for label, value in picture.levels.items()]
    table = pd.DataFrame(rows, columns=["method", "label", "x", "y", "is_exact"])
    to_axis, from_axis = (np.log, np.exp) if picture.log_y else (np.asarray, np.asarray)
    low, high = to_axis(picture.span)
    shares = spread_apart((to_axis(table["y"].to_numpy()) - low) / (high - low), _LABEL_HEIGHT / height)
    shares -= max(0, min(shares.max() - 1, shares.min()))
    return table.assign(label_y=from_axis(low + shares * (high - low)))


def _single_runs(picture: Picture, x: alt.X, y: alt.Y, hue: str) -> list[alt.Chart]:
    runs = [
        pd.DataFrame({"run": run, "x": picture.curves[0].x, "y": _drawable(values, picture.span)})
        for run, values in enumerate(picture.single_runs)
    ]
    if not runs:
        return []
    thin = Chart(pd.concat(runs)).mark_line(clip=True, strokeWidth=1, opacity=0.25)
    return [thin.encode(x, y, detail="run:N", color=in_hue(hue))]

"""One method's estimates as it learns from one episode, above the walker who makes that episode."""

from typing import Any

import altair as alt

from rlcore.charts.palette import ACCENT, FAINT
from rlcore.charts.parts import (
    DASHED,
    DOTTED,
    IN_FRAME,
    NOW,
    Chart,
    Table,
    haloed,
    in_hue,
    number_tip,
    scrubbed,
    titled,
)
from rlcore.charts.powers import VALUE_TICKS

_WIDTH = "min(0.66 * bandwidth('x'), 64)"
_BAR = alt.ExprRef(_WIDTH)
_MOST_SLANTED = 10
_ROOMY = "bandwidth('x') >= 23"
_ROAD = alt.value(alt.ExprRef("height + 38"))


def replay_bars(
    values: Table,
    places: Table,
    moves: Table,
    walker: Table,
    order: list[str],
    hue: str,
    title: str,
    note: list[str],
    frames: int,
    on_walk: bool,
    long_names: bool = False,
    height: int = 335,
) -> alt.LayerChart:
    """The tables are those of rlcore.tables.replay, and `order` lists the places. A walk's states are joined up."""
    axis = alt.Axis(
        labels=long_names,
        labelPadding=48,
        labelAngle=0 if on_walk else -35 if len(order) <= _MOST_SLANTED else -90,
        labelLimit=150,
        labelOverlap="greedy" if on_walk or len(order) > _MOST_SLANTED else False,
        labelSeparation=4 * on_walk,
        ticks=False,
        domain=False,
        minExtent=48,
        titlePadding=8,
        title="State",
    )
    x = alt.X("state:N", scale=alt.Scale(type="band", domain=order, paddingInner=0, paddingOuter=0), axis=axis)
    spots = Chart(places).encode(x)
    standing = Chart(values).transform_filter(f"datum.since <= {NOW} && {NOW} < datum.until").encode(x)
    moving, here = (Chart(table).transform_filter(IN_FRAME).encode(x) for table in (moves, walker))
    label = alt.ExprRef(f"{_ROOMY} && bandwidth('x') >= 6.5 * length(datum.label) + 2 ? datum.label : ''")
    layers = [
        *_bars(spots, standing, moving, here, hue),
        *_targets(moving, hue),
        standing.mark_text(text=label, fontWeight=600).encode(y=alt.value(alt.ExprRef("height + 14")), color=in_hue()),
        *_road(spots, standing, here, hue, on_walk, long_names),
    ]
    return scrubbed(titled(*layers, title=title, note=note, height=height), frames)


def _bars(spots: alt.Chart, standing: alt.Chart, moving: alt.Chart, here: alt.Chart, hue: str) -> list[alt.Chart]:
    value = alt.Y("value:Q", title="Estimated value", stack=None).scale(nice=False)
    ghosts = spots.transform_filter("isValid(datum.before)").encode(y="before:Q", y2=alt.datum(0), color=in_hue())
    tips = ["state:N", alt.Tooltip("label:N", title="estimate"), number_tip("trace", "trace (to 0.05)")]
    headroom = here.transform_calculate(top="datum.high + 0.1 * (datum.high - datum.low)")
    return [
        standing.mark_bar(width=_BAR, opacity=0.3).encode(
            value.axis(labelExpr=VALUE_TICKS, tickCount=5, grid=False), y2=alt.datum(0), color=in_hue(hue), tooltip=tips
        ),
        *_changes(moving.transform_filter("datum.is_summary"), "old", "new", hue),
        *_changes(standing.transform_filter(f"datum.since == {NOW}"), "was", "value", hue),
        ghosts.mark_bar(width=_BAR, filled=False, strokeWidth=1.2),
        spots.transform_filter("isValid(datum.truth)")
        .mark_line(strokeDash=DASHED, strokeWidth=1.2, opacity=0.6)
        .encode(y="truth:Q", color=in_hue()),
        headroom.mark_rule(opacity=0).encode(y="low:Q", y2="top:Q"),
    ]


def _changes(rows: alt.Chart, old: str, new: str, hue: str) -> list[alt.Chart]:
    """A bar that grows gets a solid cap. One that shrinks gets an arrow, as a block would read as its value."""
    grows = f"(datum.{new} - datum.{old}) * datum.{old} >= 0"
    rows = rows.encode(y=f"{new}:Q", color=in_hue(hue))
    is_long = f"abs(scale('y', datum.{new}) - scale('y', datum.{old})) > 9"
    heads = rows.transform_filter(f"!({grows})").mark_point(
        shape="triangle",
        angle=alt.ExprRef(f"datum.{new} < datum.{old} ? 180 : 0"),
        yOffset=alt.ExprRef(f"datum.{new} < datum.{old} ? -5 : 5"),
        size=alt.ExprRef(f"{is_long} && {_ROOMY} ? 150 : 0"),
        filled=True,
        opacity=1,
    )
    return [rows.mark_bar(width=alt.ExprRef(f"{grows} ? {_WIDTH} : 4"), opacity=0.9).encode(y2=f"{old}:Q"), heads]


def _targets(moving: alt.Chart, hue: str) -> list[alt.Chart]:
    at = moving.encode(y="target:Q", color=in_hue(hue))
    sourced = at.transform_filter("isValid(datum.source)")
    dots: dict[str, Any] = {"strokeDash": DOTTED, "strokeWidth": 1.8}
    tips = ["state:N", number_tip("old", "from"), number_tip("target", "target"), number_tip("new", "to")]
    rim: dict[str, Any] = {"stroke": alt.ExprRef("background"), "strokeWidth": 1.5}
    size = alt.ExprRef(f"{_ROOMY} ? 190 : 70")
    return [
        sourced.mark_rule(**dots).encode(x2="source:N"),
        sourced.transform_filter("datum.from_end")
        .mark_rule(**dots)
        .encode(x="source:N", y2=alt.value(alt.ExprRef("height + 26"))),
        sourced.mark_circle(size=36, opacity=1).encode(x="source:N"),
        at.mark_point(shape="diamond", filled=True, size=size, opacity=1, **rim).encode(tooltip=tips),
        *haloed(at.encode(text="label:N"), dy=-15, fontWeight=600),
    ]


def _road(
    spots: alt.Chart, standing: alt.Chart, here: alt.Chart, hue: str, on_walk: bool, long_names: bool
) -> list[alt.Chart]:
    nodes, walker = spots.encode(y=_ROAD, color=in_hue()), here.encode(y=_ROAD, color=in_hue(ACCENT))
    node = "(datum.is_end ? 130 : 40)" if long_names else "(datum.is_end ? 600 : 480)"
    shape = alt.when("datum.is_end").then(alt.value("square")).otherwise(alt.value("circle"))
    visited = nodes.transform_filter(f"isValid(datum.first_visit) && datum.first_visit <= {NOW}")
    glow = alt.ExprRef(f"pow(sqrt({node}) + 15 * sqrt(min(datum.trace, 2)), 2)")
    layers = [
        standing.transform_filter("datum.trace > 0")
        .mark_circle(size=glow, opacity=0.45)
        .encode(y=_ROAD, color=in_hue(hue)),
        nodes.mark_point(size=alt.ExprRef(node), fill=alt.ExprRef("background"), opacity=1, strokeWidth=1.5).encode(
            shape=shape, tooltip=["state:N", number_tip("before", "before the episode")]
        ),
        visited.mark_point(size=alt.ExprRef(node), filled=True, opacity=0.22).encode(shape=shape, color=in_hue(ACCENT)),
        walker.mark_circle(size=190 if long_names else 760, opacity=1),
    ]
    if on_walk:
        road = nodes.mark_line(strokeWidth=1).encode(color=in_hue(FAINT))
        layers = [road, walker.mark_rule(strokeWidth=4).encode(x2="previous:N"), *layers]
    if not long_names:
        name = alt.ExprRef("datum.state == '(end)' ? 'end' : datum.state")
        on_walker = here.mark_text(text=name, fill=alt.ExprRef("background"), fontWeight=700).encode(y=_ROAD)
        layers.insert(-1, nodes.mark_text(text=name))
        layers.append(on_walker)
    return layers

"""Traces, and how the backward view matches the forward one. The tables are those of rlcore.tables.traces."""

import json
from collections.abc import Sequence
from typing import Any

import altair as alt

from rlcore.charts.palette import VIOLET, YELLOW
from rlcore.charts.parts import (
    DOTTED,
    IN_FRAME,
    NOW,
    Chart,
    Hues,
    Span,
    Table,
    by_hue,
    haloed,
    in_hue,
    number_tip,
    scrubbed,
    state_axis,
    steady,
    titled,
)
from rlcore.charts.powers import VALUE_TICKS, any_size

_HEIGHT = 350


def trace_rows(table: Table, states: Sequence[str], steps: int, title: str, note: str) -> alt.LayerChart:
    """A row of bars for each state: its trace at each step."""
    names = alt.Axis(
        values=[row + 0.2 for row in range(len(states))],
        labelExpr=f"{json.dumps(list(states))}[floor(datum.value)]",
        grid=False,
        ticks=False,
    )
    y = alt.Y("row:Q", title="State", axis=names).scale(domain=[0, len(states)], nice=False)
    rows = Chart(table).transform_calculate(top="datum.row + datum.unit * datum.trace", one="datum.row + datum.unit")
    bars = rows.encode(_steps("Step", steps), y, color=in_hue(VIOLET))
    ones = rows.transform_aggregate(one="max(one)", groupby=["row"]).encode(y="one:Q", color=in_hue())
    label = alt.ExprRef("bandwidth('x') >= 20 ? format(datum.trace, '.2~f') : ''")
    return titled(
        ones.mark_rule(strokeDash=DOTTED, opacity=0.7),
        bars.mark_bar().encode(
            y2="top:Q",
            opacity=alt.when("datum.is_visit").then(alt.value(1)).otherwise(alt.value(0.4)),
            tooltip=["step:Q", "state:N", number_tip("trace", "trace")],
        ),
        *haloed(bars.transform_filter("datum.is_visit").encode(y="top:Q", color=in_hue()), text=label, dy=-8),
        title=title,
        note=[note, "Solid: a visit. Dotted: a trace of 1."],
        height=400,
    )


def pieces(table: Table, visits: Sequence[str]) -> alt.LayerChart:
    """What each step's TD error gives to each visit. Lines thread the rows and columns summed so far."""
    frames = len(visits)
    names = alt.Axis(labelExpr=f"{json.dumps(list(visits))}[datum.value]", labelOverlap="parity", ticks=False)
    x = _steps("Step at which the TD error arrives", frames)
    y = alt.Y("visit:O", title="State visited, in order", axis=names).scale(
        type="band", domain=list(range(frames)), padding=0.1
    )
    cells = Chart(table).encode(x, y)
    diagonal = cells.transform_filter(f"datum.visit == datum.step && datum.step <= {NOW}")
    thread: dict[str, Any] = {
        "strokeWidth": alt.ExprRef(
            f"datum.step == {NOW} ? 0.8 * min(bandwidth('x'), bandwidth('y')) : min(4, bandwidth('y') / 4)"
        ),
        "opacity": alt.ExprRef(f"datum.step == {NOW} ? 0.35 : 0.6"),
        "strokeCap": "round",
    }
    size = alt.ExprRef("4 + datum.share * pow(0.9 * min(bandwidth('x'), bandwidth('y')), 2)")
    tips = ["state:N", "step:Q", number_tip("piece", "piece", ".4~f")]
    chart = titled(
        diagonal.transform_calculate(last=str(frames - 1))
        .mark_rule(**thread)
        .encode(x2="last:O", color=in_hue(YELLOW)),
        diagonal.transform_calculate(first="0").mark_rule(**thread).encode(y2="first:O", color=in_hue(VIOLET)),
        cells.transform_filter("datum.piece >= 0")
        .mark_circle(size=size, opacity=1)
        .encode(color=in_hue(), tooltip=tips),
        cells.transform_filter("datum.piece < 0")
        .mark_point(size=size, strokeWidth=1.3, opacity=1, fill=alt.ExprRef("background"))
        .encode(color=in_hue(), tooltip=tips),
        title="The same dots, by row or by column",
        note=["A dot: what one TD error gives to one visit.", "If λ < 1, older visits get less. ● raises, ○ lowers."],
        height=_HEIGHT,
    )
    return scrubbed(chart, frames)


def changes_so_far(table: Table, hues: Hues, span: Span, frames: int, title: str) -> alt.LayerChart:
    """Columns: frame, state, method, start, end. It draws the methods in `hues`."""
    # An unseen layer over all the frames holds the axis still.
    rows = Chart(table).transform_filter(alt.FieldOneOfPredicate(field="method", oneOf=list(hues)))
    reach = rows.transform_aggregate(low="min(end)", high="max(end)").mark_rule(opacity=0)
    layers = _moves(rows.transform_filter(IN_FRAME), hues, "Change in value")
    note = "Solid: so far. Outline: at the episode's end."
    ends = _bars(rows.transform_filter(f"datum.frame == {frames - 1}"), hues, "Change in value")
    chart = titled(
        ends.mark_rect(filled=False, strokeWidth=1.2).encode(y2="start:Q"),
        *layers,
        reach.encode(y="low:Q", y2="high:Q"),
        steady(table, y=span),
        title=title,
        note=note,
        height=_HEIGHT,
    )
    return scrubbed(chart, frames)


def moves_and_returns(table: Table, hues: Hues, saved_up: bool, title: str) -> alt.LayerChart:
    """Columns: state, visits, method, saved_up, start, end, lowest_return, highest_return."""
    rows = Chart(table).transform_filter(alt.datum.saved_up == saved_up)
    # Both timings share an axis, unless one of them runs away.
    shared = Chart(table).transform_filter("abs(datum.end) < 4").mark_point(opacity=0, aria=False)
    visits = rows.mark_text(
        text=alt.ExprRef(
            "bandwidth('x') < 38 ? '×' + datum.visits : datum.visits + (datum.visits > 1 ? ' visits' : ' visit')"
        ),
        dy=4,
    )
    returns = rows.transform_fold(["lowest_return", "highest_return"]).encode(state_axis(), y="value:Q", color=in_hue())
    return titled(
        returns.mark_tick(thickness=2, opacity=1, orient="horizontal", size=alt.ExprRef("bandwidth('x')")),
        *_moves(rows, hues, "Value"),
        visits.transform_filter(alt.datum.method == next(iter(hues))).encode(
            state_axis(), y=alt.value("height"), color=in_hue()
        ),
        shared.encode(y="end:Q"),
        steady(table, y=(0, 1)),
        title=title,
        note="Bars: from before to after. Line: the state's return.",
        height=380,
    )


def divergence(table: Table, hues: Hues, note: str) -> alt.LayerChart:
    """Columns: alpha, method, diverged, is_chosen."""
    lines = Chart(table).encode(
        alt.X("alpha:Q", title="Step size α"),
        alt.Y("diverged:Q", title="Share of runs").scale(domain=[0, 1]).axis(format=".0%"),
        by_hue(hues),
        tooltip=["method:N", number_tip("alpha", "α"), number_tip("diverged", "diverged", ".1%")],
    )
    chosen = lines.transform_filter("datum.is_chosen")
    upright = Chart(table).transform_filter("datum.is_chosen").mark_rule().encode(x="alpha:Q", color=in_hue())
    layers = upright, lines.mark_line(point=True), chosen.mark_circle(size=170, opacity=1)
    return titled(*layers, title="Runs that diverge", note=note)


def _steps(title: str, steps: int) -> alt.X:
    x = alt.X("step:O", title=title).scale(type="band", domain=list(range(steps)), padding=0.1)
    return x.axis(labelAngle=0, labelOverlap="parity", labelSeparation=4)


def _bars(rows: alt.Chart, hues: Hues, title: str) -> alt.Chart:
    end = alt.Y("end:Q", title=title).scale(padding=18, nice=False).axis(labelExpr=VALUE_TICKS, tickCount=5)
    beside = alt.XOffset("method:N").scale(domain=list(hues), paddingInner=0.06, paddingOuter=0)
    return rows.encode(state_axis(), end, by_hue(hues), beside)


def _moves(rows: alt.Chart, hues: Hues, title: str) -> list[alt.Chart]:
    """Bars from `start` to `end`, side by side for each state."""
    bars = _bars(rows, hues, title)
    number = f"(abs(datum.end) < 10 ? format(datum.end, '.2f') : {any_size('datum.end', ',.0f')})"
    is_wide, is_tall = (
        f"bandwidth('xOffset') >= max(25, 6 * length({number}))",
        "abs(scale('y', datum.end) - scale('y', datum.start)) > 20",
    )
    outwards = "(datum.end < datum.start ? 1 : -1)"
    inside: dict[str, Any] = {
        "text": alt.ExprRef(f"{is_wide} && {is_tall} ? {number} : ''"),
        "dy": alt.ExprRef(f"-10 * {outwards}"),
    }
    outside = {"text": alt.ExprRef(f"{is_wide} && !({is_tall}) ? {number} : ''"), "dy": alt.ExprRef(f"9 * {outwards}")}
    tips = ["state:N", "method:N", number_tip("end", title.lower(), ".4~f")]
    return [
        bars.mark_rect().encode(y2="start:Q", tooltip=tips),
        bars.mark_text(fontSize=11, fontWeight=600, fill=alt.ExprRef("background"), **inside).encode(
            color=alt.Undefined
        ),
        *haloed(bars.encode(color=in_hue()), fontSize=11, **outside),
    ]

"""Who wins where, and how far the same episodes move each method from its first guess."""

from collections.abc import Mapping, Sequence

import altair as alt
import numpy as np
import pandas as pd

import rlcore as rl
from rlcore.arrays import Floats
from rlcore.charts.learners import walk_axis
from rlcore.charts.palette import FAINT
from rlcore.charts.parts import (
    DASHED,
    IN_FRAME,
    Chart,
    Hues,
    Span,
    Table,
    by_hue,
    haloed,
    heading,
    in_hue,
    layered,
    scrubbed,
    steady,
    truth_line,
)
from rlcore.words import count, fixed

CLICKED, NO_WINNER = "clicked", "No clear winner"
_LEAST_LEAD, _ROUNDING = 0.01, 1e-9


def winners_table(
    winners: rl.ContestMap, contenders: Mapping[str, str], across: str, up: str, chosen: int
) -> pd.DataFrame:
    """A row a case. `contenders` shortens each name. `lead` is how far the winner's error is below the runner-up's."""
    rows, names = [], list(contenders)
    for cell, (case, contest) in enumerate(zip(winners.cases, winners.contests, strict=True)):
        errors, (first, second, *_) = contest.scores.mean(axis=0), contest.ranking
        winner, lead, text = NO_WINNER, 0.0, "tie"
        if contest.winner is not None:
            winner, lead = names[first], max(1 - errors[first] / errors[second], _LEAST_LEAD)
            text = f"{contenders[winner]}\n{lead:.0%}"
        row = {"cell": cell, "across": case[across], "up": case[up], "winner": winner, "lead": lead, "text": text}
        scores = ", ".join(f"{names[index]} {fixed(errors[index])}" for index in contest.ranking)
        rows.append(row | {"errors": scores, "is_chosen": cell == chosen})
    return pd.DataFrame(rows)


def contest_of(winners: rl.ContestMap, cell: int) -> rl.Contest:
    return winners.contests[cell]


def winner_map(table: Table, hues: Hues, across: str, up: str) -> alt.LayerChart:
    cells = Chart(table).encode(
        alt.X("across:O", title=across).axis(labelAngle=0),
        alt.Y("up:O", title=up).scale(reverse=True),
        tooltip=[alt.Tooltip("errors:N", title="RMS error")],
    )
    strength = alt.Opacity("lead:Q", legend=None).scale(domain=[0, 0.5], range=[0.16, 0.5], clamp=True)
    tiles = cells.mark_rect(cursor="pointer", stroke=alt.ExprRef("background"), strokeWidth=3)
    centred = alt.ExprRef("datum.lead ? -7 : 0")  # a winner takes two lines
    return layered(
        tiles.encode(by_hue(hues, "winner", legend=False), strength).add_params(
            alt.selection_point(CLICKED, fields=["cell"], toggle=False)
        ),
        cells.transform_filter("datum.is_chosen").mark_rect(filled=False, strokeWidth=3).encode(color=in_hue()),
        cells.mark_text(lineBreak="\n", dy=centred, cursor="pointer").encode(text="text:N", color=in_hue()),
        heading(table, "Who has less error, and by how much"),
    )


def typical_run(pair: Sequence[rl.Prediction]) -> int:
    """Of the runs whose first episode moves both methods, the middle one by how much more it helps the first."""
    first, second = pair
    moved = [np.abs(each.values[:, 1] - each.values[:, 0]).max(axis=1) > _ROUNDING for each in pair]
    runs = np.flatnonzero(both if (both := moved[0] & moved[1]).any() else ~both)
    return int(runs[np.argsort((first.rmse - second.rmse)[runs, 1], kind="stable")[len(runs) // 2]])


def moves_table(prediction: rl.Prediction, run: int, truth: Floats, name: str) -> pd.DataFrame:
    """One run's estimates at each checkpoint, beside its first guess and the truth."""
    values = prediction.values[run]
    frame, state = np.indices(values.shape).reshape(2, -1)
    has_moved = np.abs(values - values[0]) > _ROUNDING
    titles = np.array([f"{name} moves {count(moved, 'state')}" if moved else name for moved in has_moved.sum(axis=1)])
    columns = {"frame": frame, "place": state + 1, "guess": values[0, state], "value": values.ravel()}
    columns["note"] = f"step size {prediction.method.step_size or '1/N'}"
    columns["is_spoilt"] = (has_moved & (np.abs(values[0] - truth) < _ROUNDING)).ravel()
    return pd.DataFrame(columns | {"truth": truth[state], "has_moved": has_moved.ravel(), "title": titles[frame]})


def moves_chart(moves: Table, walk: Table, hue: str, span: Span, frames: int) -> alt.LayerChart:
    x = alt.X("place:Q", axis=None).scale(nice=False, zero=False, padding=12)
    y = (
        alt.Y("value:Q", title="Estimated value")
        .scale(nice=False, zero=False, padding=24)
        .axis(tickCount=3, grid=False)
    )
    now = Chart(moves).transform_filter(IN_FRAME).encode(x, y, color=in_hue(hue))
    arrows = now.transform_filter("datum.has_moved")
    head = alt.ExprRef("datum.value > datum.guess ? 'triangle-up' : 'triangle-down'")
    # Above the rising line of true values there is room on the left, and below it on the right.
    spoilt = now.transform_filter("datum.is_spoilt && abs(datum.value - datum.truth) > 0.02").mark_text(
        text=["was right,", "now wrong"],
        align=alt.ExprRef("datum.value > datum.guess ? 'right' : 'left'"),
        dy=alt.ExprRef("datum.value > datum.guess ? -28 : 14"),
    )
    first = now.transform_filter("datum.place == 1")
    start = first.encode(x=alt.value(2), y="guess:Q", color=in_hue())
    chart = layered(
        start.mark_rule(strokeDash=DASHED).encode(x2=alt.value("width"), color=in_hue(FAINT)),
        truth_line(now.encode(y="truth:Q")),
        arrows.mark_rule(strokeWidth=2.5).encode(y2="guess:Q"),
        arrows.mark_point(shape=head, filled=True, opacity=1, size=80),
        spoilt,
        start.mark_text(text="first guess", align="left", dy=alt.ExprRef("datum.guess < datum.truth ? 9 : -9")),
        *haloed(first.encode(y="truth:Q", color=in_hue()), text="true value", align="left", dx=10, dy=7),
        first.mark_text(align="left").encode(x=alt.value(2), y=alt.value(-1), text="note:N"),
        *walk_axis(walk),
        steady(walk, y=span),
        heading(moves, hue=hue, only=IN_FRAME),
    )
    return scrubbed(chart, frames)

"""A few learners' estimates as dots, above the walk that they learn about."""

from collections.abc import Sequence
from typing import Any

import altair as alt
import numpy as np
import pandas as pd

import rlcore as rl
from rlcore.charts.parts import (
    DOTTED,
    IN_FRAME,
    NOW,
    Chart,
    Span,
    Table,
    haloed,
    heading,
    in_hue,
    layered,
    scrubbed,
    steady,
    truth_rule,
)
from rlcore.tables.learning import frame_episodes
from rlcore.words import short

LEARNERS = 30
_MOST_STATES = 7  # on a longer walk, dots stand over only this many of its states
_NEAR = 0.07  # of the range of the values
_JITTER = 0.5  # of the gap between two piles


def learners_table(prediction: rl.Prediction) -> pd.DataFrame:
    """A row for each learner and shown state, and a column of its estimates for each checkpoint."""
    runs, frames, n_states = prediction.values.shape
    shown = _shown_states(n_states)
    learner, state = np.repeat(np.arange(runs), len(shown)), np.tile(shown, runs)
    place = state + 1 + _gap(n_states) * _JITTER * (learner / max(runs - 1, 1) - 0.5)
    values = np.where(np.isfinite(prediction.rmse)[..., None], prediction.values, np.nan)[learner, :, state]
    table = pd.DataFrame(values, columns=[f"frame_{frame}" for frame in range(frames)])
    return table.assign(learner=learner + 1, state=np.array(prediction.state_names)[state], place=place)


def extent_table(predictions: Sequence[rl.Prediction]) -> pd.DataFrame:
    """At each frame, the lowest and highest dot of any method, so that all their charts have one scale."""
    shown = _shown_states(len(predictions[0].state_names))
    values = np.concatenate([each.values[..., shown] for each in predictions])
    drawn = np.concatenate([np.isfinite(each.rmse) for each in predictions])[..., None]
    ends = values.min((0, 2), where=drawn, initial=1), values.max((0, 2), where=drawn, initial=0)
    return pd.DataFrame(
        {"frame": np.arange(values.shape[1]), "lowest": ends[0], "highest": ends[1], "first_guess": values[0, 0, 0]}
    )


def walk_table(walk: rl.RandomWalk) -> pd.DataFrame:
    """The states between the two ends, which are labelled with their rewards."""
    labels = [short(walk.left_reward), *walk.state_names, f"+{short(walk.right_reward)}"]
    places, half = np.arange(len(labels)), 0.36 * _gap(walk.n_states)
    columns = {"place": places, "label": labels, "is_end": places % places[-1] == 0}
    truth = np.full(len(labels), np.nan)
    truth[_shown_states(walk.n_states) + 1] = walk.true_values()[_shown_states(walk.n_states)]
    return pd.DataFrame(columns | {"truth": truth, "left": places - half, "right": places + half})


def shapes_table(
    comparison: rl.Comparison, index: int, span: Span, name: str, scored: Sequence[int] = ()
) -> pd.DataFrame:
    """At each frame: how far one method's learners scatter, how far off they are on average, and that in words.

    If only some states count, `scored` lists them.
    """
    summary, shown = comparison.summaries[index], frame_episodes(len(comparison.episodes) - 1)
    states = list(scored) or slice(None)
    scatter = np.sqrt(summary.moments.variance[shown][:, states].mean(axis=1))
    offset = np.sqrt((summary.moments.bias[shown][:, states] ** 2).mean(axis=1))
    is_unmoved = (scatter < 1e-9) & np.isclose(offset, offset[0])
    near = np.hypot(scatter, offset) < _NEAR * (span[1] - span[0])
    shapes = np.select(
        [is_unmoved, np.isnan(scatter), near, scatter > 2 * offset, offset > 1.5 * scatter],
        ["the first guess", "some diverged", "near the truth", "scattered", "together, but off"],
        "scattered, and off",
    )
    titles = [
        f"{name}: {shape}" + f" by {short(by, 2)}" * (shape == "scattered")
        for shape, by in zip(shapes.tolist(), scatter, strict=True)
    ]
    columns = {"frame": np.arange(len(shown)), "after": comparison.episodes[shown], "scatter": scatter}
    return pd.DataFrame(columns | {"offset": offset, "title": titles})


def learners_chart(
    learners: Table, walk: Table, shapes: Table, extent: Table, hue: str, span: Span, frames: int, is_second: bool
) -> alt.LayerChart:
    """Of two such charts side by side, the first names the dots and the second the truth."""
    x = alt.X("place:Q", axis=None, scale=alt.Scale(nice=False, zero=False, padding=12))
    y = alt.Y("value:Q", title="Estimated value").scale(nice=False, zero=False, padding=6).axis(tickCount=3)
    dots = Chart(learners).transform_calculate(value=f"datum['frame_' + {NOW}]")
    truth = Chart(walk).transform_filter("isValid(datum.truth)")
    corner = Chart(walk).transform_filter("datum.place == 0").encode(x=alt.value(6), y=alt.value(22))
    last = truth.transform_joinaggregate(last="max(place)").transform_filter("datum.place == datum.last")
    now = Chart(extent).transform_filter(IN_FRAME)
    guess = now.encode(y="first_guess:Q", color=in_hue())
    note = (
        haloed(
            last.encode(x="right:Q", y="truth:Q", color=in_hue()),
            text="true\nvalue",
            lineBreak="\n",
            align="left",
            dx=4,
            dy=-6,
        )
        + haloed(guess.encode(x=alt.value(2)), text="first guess", align="left", dy=-9)
        if is_second
        else haloed(corner.encode(color=in_hue(hue)), text="a dot is one learner", align="left")
    )
    chart = layered(
        dots.mark_circle(size=36, opacity=0.6).encode(x, y, color=in_hue(hue)),
        truth_rule(truth.encode(x="left:Q", x2="right:Q", y="truth:Q")),
        *note,
        *walk_axis(walk),
        steady(walk, y=span),
        guess.mark_rule(strokeDash=DOTTED),
        now.mark_rule(opacity=0).encode(y="lowest:Q", y2="highest:Q"),
        heading(shapes, hue=hue, only=IN_FRAME),
    )
    return scrubbed(chart, frames)


def walk_axis(walk: Table) -> list[alt.Chart]:
    """The walk, drawn under a chart in place of its x axis. States are dots where there is no room for their names."""
    below: Any = alt.value(alt.ExprRef("height + 22"))
    places = Chart(walk).transform_joinaggregate(places="count()").encode(x="place:Q", y=below, color=in_hue())
    named = "datum.is_end || width / datum.places >= 22"
    nodes = places.mark_point(fill=alt.ExprRef("background"), opacity=1, strokeWidth=1.2).encode(
        shape=alt.when("datum.is_end").then(alt.value("square")).otherwise(alt.value("circle")),
        size=alt.when(named).then(alt.value(560)).otherwise(alt.value(10)),
        order="is_end:Q",
    )
    return [places.mark_line(strokeWidth=1), nodes, places.transform_filter(named).mark_text().encode(text="label:N")]


def _shown_states(n_states: int) -> Any:
    return np.unique(np.rint(np.linspace(0, n_states - 1, min(n_states, _MOST_STATES))).astype(int))


def _gap(n_states: int) -> float:
    return max(1.0, (n_states - 1) // (_MOST_STATES - 1))

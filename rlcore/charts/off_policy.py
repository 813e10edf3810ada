"""What importance weights do to estimates of the start state's value."""

from collections.abc import Sequence

import altair as alt
import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

import rlcore as rl
from rlcore.arrays import Floats
from rlcore.charts.courses import clipped_curves, courses_table, truth_layers
from rlcore.charts.palette import FAINT
from rlcore.charts.parts import (
    NOW,
    PLAIN,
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
)
from rlcore.charts.weights import amount

_POINTS_A_DECADE = 10
_BEFORE_THE_FIRST = 0.85  # where the first guess stands, since a log scale has no episode 0
_ERROR_POWERS = (-4.0, 2.0)
_LOG_EPISODES = (
    alt.X("after:Q", title="Episodes (log scale)")
    .scale(type="log", nice=False)
    .axis(format=",d", grid=False, values=[10**power for power in range(6)], labelOverlap="parity", labelSeparation=4)
)


def log_checkpoints(episodes: int) -> list[int]:
    """From 1, evenly spaced on a log scale."""
    points = 1 + round(_POINTS_A_DECADE * np.log10(episodes))
    return np.unique(np.rint(np.geomspace(1, episodes, points)).astype(int)).tolist()


def exact_answers(world: rl.MDP, policy: ArrayLike, behaviour: ArrayLike) -> pd.DataFrame:
    """One row, for the start state: each policy's value, and the variance of a return, weighted and on-policy."""
    own, start = world.under(policy), world.start
    row = {
        "value": own.true_values()[start],
        "behaviours_value": world.under(behaviour).true_values()[start],
        "variance": rl.return_variance(world.under(policy, behaviour))[start],
        "own_variance": rl.return_variance(own)[start],
    }
    return pd.DataFrame([row])


def one_learner_table(
    chain: rl.Chain, learned: Sequence[rl.Prediction], names: Sequence[str], span: Span, title: str
) -> pd.DataFrame:
    curves = {name: _at_start(chain, each)[0] for name, each in zip(names, learned, strict=True)}
    return courses_table(curves, learned[0].episodes.tolist(), span, title, chain.true_values()[chain.start])


def learners_table(chain: rl.Chain, learned: Sequence[rl.Prediction], notes: Sequence[str]) -> pd.DataFrame:
    """A row for each learner of each method, and a column of its estimates for each checkpoint."""
    tables = []
    for column, each in enumerate(learned):
        estimates = pd.DataFrame(_at_start(chain, each)).add_prefix("frame_")
        place = column + np.linspace(-0.25, 0.25, len(estimates))
        tables.append(estimates.assign(method=each.method.short_name, place=place, note=notes[column]))
    return pd.concat(tables, ignore_index=True).assign(truth=chain.true_values()[chain.start])


def learners_chart(learners: Table, hues: Hues, span: Span, frames: int) -> alt.LayerChart:
    """An estimate beyond the span is an arrowhead at its edge."""
    y = alt.Y("value:Q", title="Estimated value of the start").scale(domain=span, clamp=True).axis(tickCount=4)
    shape = f"datum.value > {span[1]} ? 'triangle-up' : datum.value < {span[0]} ? 'triangle-down' : 'circle'"
    dots = Chart(learners).transform_calculate(value=f"datum['frame_' + {NOW}]")
    chart = layered(
        dots.mark_point(filled=True, size=36, opacity=0.6, shape=alt.ExprRef(shape)).encode(
            columns(len(hues)), y, by_hue(hues, legend=False)
        ),
        *truth_layers(learners),
        column_names(learners, hues),
        heading(learners, "Each dot is one learner"),
    )
    return scrubbed(chart, frames)


def columns(count: int) -> alt.X:
    return alt.X("place:Q", axis=None).scale(domain=[-0.5, count - 0.5], nice=False)


def column_names(table: Table, hues: Hues) -> alt.Chart:
    """Each method's name under the middle of its dots, and below that its `note`, if the table has one."""
    names = Chart(table).transform_aggregate(place="mean(place)", groupby=["method", "note"])
    names = names.transform_calculate(name="datum.method + (datum.note ? '\\n' + datum.note : '')")
    return names.mark_text(baseline="top", dy=10, fontWeight=600, lineBreak="\n").encode(
        columns(len(hues)), by_hue(hues, legend=False), y=alt.value("height"), text="name:N"
    )


def runs_table(chain: rl.Chain, learned: rl.Prediction, title: str, top: float, is_ordinary: bool) -> pd.DataFrame:
    """Each learner's estimates, from a first guess of 0. Returns are 1, 0 or -1.

    For ordinary sampling, a note stands on the early episode that threw a learner furthest, within `top` if any did.
    """
    values, after = np.pad(_at_start(chain, learned), ((0, 0), (1, 0))), np.array([0, *learned.episodes])
    notes = np.full(values.shape, "", object)
    if is_ordinary:
        # An estimate is a total over a count, so where checkpoints are one episode apart, totals differ by its term.
        terms = np.diff(values * after, prepend=0) * (np.diff(after, prepend=0) == 1)
        thrown = np.where(np.abs(values) <= top, np.abs(values), 1) * (np.abs(terms) > 1)
        furthest = np.unravel_index(thrown.argmax(), values.shape)
        if abs(term := terms[furthest]) > 1:
            notes[furthest] = f"one {'win' if term > 0 else 'loss'} × weight {amount(abs(term))}"
    run, point = np.indices(values.shape).reshape(2, -1)
    columns = {"run": run, "after": np.maximum(after, _BEFORE_THE_FIRST)[point], "value": values.ravel()}
    return pd.DataFrame(columns).assign(note=notes.ravel(), truth=chain.true_values()[chain.start], title=title)


def runs_chart(runs: Table, hue: str, span: Span, returns: Span, is_ordinary: bool) -> alt.LayerChart:
    """Over a band of the possible `returns`. Of the two charts, one names the heavy episode and the other the band."""
    y = alt.Y("value:Q", title="Estimated value").scale(domain=span, nice=False).axis(tickCount=4)
    lines = Chart(runs).encode(_LOG_EPISODES, y, color=in_hue(hue))
    band = Chart(runs).transform_aggregate(rows="count()").encode(y=alt.datum(returns[1]))
    if is_ordinary:
        heavy = lines.transform_filter("datum.note").transform_calculate(
            value=f"clamp(datum.value, {span[0]}, {span[1]})"
        )
        notes = [
            heavy.mark_circle(size=90, opacity=1),
            *haloed(heavy.encode(text="note:N"), align="left", dx=9, fontWeight=600),
        ]
    else:
        name = band.mark_text(text="possible returns", align="right", dy=-8)
        notes = [name.encode(x=alt.value("width"), color=in_hue())]
    return layered(
        band.mark_rect(opacity=0.2).encode(y2=alt.datum(returns[0]), color=in_hue(FAINT)),
        lines.mark_line(strokeWidth=1.5, opacity=0.6, clip=True).encode(detail="run:N"),
        *truth_layers(runs, "true value" * is_ordinary, below=span[0] < 0),
        *notes,
        heading(runs, hue=hue),
    )


def squared_errors(comparison: rl.Comparison, chain: rl.Chain) -> pd.DataFrame:
    """Each method's mean squared error at the start state, in a column of its own."""
    errors = {each.method.short_name: each.moments.mse[:, chain.start] for each in comparison.summaries}
    return pd.DataFrame({"episodes": comparison.episodes} | errors).replace(np.inf, np.nan)


def error_powers(errors: pd.DataFrame, title: str) -> pd.DataFrame:
    """As powers of ten. An error of 0 leaves the chart at its foot."""
    powers = {str(name): np.log10(np.maximum(errors[name].to_numpy(), 1e-30)) for name in errors.columns[1:]}
    return courses_table(powers, errors["episodes"].tolist(), _ERROR_POWERS, title)


def errors_chart(powers: Table, hues: Hues) -> alt.LayerChart:
    y = alt.Y("value:Q", title="Mean squared error (log scale)").scale(domain=_ERROR_POWERS)
    y = y.axis(labelExpr=f"format(pow(10, datum.value), '{PLAIN}')", values=[-4, -2, 0, 2])
    return layered(*clipped_curves(powers, _LOG_EPISODES, y, hues), heading(powers))


def _at_start(chain: rl.Chain, learned: rl.Prediction) -> Floats:
    """(runs, checkpoints), with no number once a run has diverged."""
    return np.where(np.isfinite(learned.rmse), learned.values[..., chain.start], np.nan)

"""TD's learners on their way from the first guess, through the truth, to where they settle."""

from collections.abc import Sequence
from typing import Any

import altair as alt
import numpy as np
import pandas as pd

import rlcore as rl
from rlcore.arrays import Floats, Ints
from rlcore.charts.palette import TD
from rlcore.charts.parts import DOTTED, Chart, Table, haloed, heading, in_hue, layered, steady, truth_rule
from rlcore.stats import Moments
from rlcore.words import short

LEARNERS = 8
_POINTS = 40


def shown_episodes(episodes: int) -> Ints:
    return np.unique(np.rint(episodes * np.linspace(0, 1, _POINTS + 1) ** 1.5).astype(int))


def errors_table(moments: Moments, states: Sequence[int], sides: Sequence[float]) -> pd.DataFrame:
    """After each episode, the bias and the RMS error over `states`. A state whose side is −1 is turned upside down."""
    columns = {"bias": _along(moments.bias[:, states], sides), "error": np.sqrt(moments.mse[:, states].mean(axis=1))}
    return pd.DataFrame({"episode": np.arange(len(moments.mean))} | columns)


def course_table(errors: pd.DataFrame, dip: int | None, title: str, cause: str) -> pd.DataFrame:
    """The first errors would flatten a dip, so the error is drawn only from where it comes near the later ones."""
    shown = errors.iloc[np.union1d(shown_episodes(len(errors) - 1), [dip or 0])]
    episode, error, last = shown["episode"], shown["error"], errors.iloc[-1]
    if dip:
        error = error.where((episode >= dip) | (error <= error[dip] + 2 * (last["error"] - error[dip])))
        error = error.fillna(shown["error"].where(episode == episode[episode < dip].max()))
    kinds = np.select([episode == dip, episode == last["episode"]], ["lowest: ", "ends at "], "")
    notes = [kind and kind + short(size, 3) for kind, size in zip(kinds, shown["error"], strict=True)]
    is_cut = (episode == episode[error.notna()].min()) & (episode > 0)
    fall = np.where(is_cut, f"falls from {short(errors['error'].iloc[0], 2)}", "")
    return shown.assign(error=error, note=notes, fall=fall, is_dip=episode == dip, title=title, cause=cause)


def learners_table(
    prediction: rl.Prediction, moments: Moments, states: Sequence[int], sides: Sequence[float]
) -> pd.DataFrame:
    gaps = _along((prediction.values - moments.truth)[..., states], sides)
    learner, checkpoint = np.indices(gaps.shape).reshape(2, -1)
    return pd.DataFrame({"learner": learner, "episode": prediction.episodes[checkpoint], "gap": gaps.ravel()})


def dip_chart(course: Table, learners: Table, up: str) -> alt.LayerChart:
    """The error runs along the top, on a scale of its own, above the learners that it measures."""
    x = alt.X("episode:Q", title="Episodes").scale(nice=False).axis(format=",d", tickMinStep=1, tickCount=6, grid=False)
    top: list[Any] = [alt.ExprRef("0.24 * height"), 6]
    below = [alt.ExprRef("height - 18"), alt.ExprRef("0.34 * height")]
    error = alt.Y("error:Q", title="Error (RMS)").scale(zero=False, nice=False, range=top)
    gap = alt.Y("bias:Q", title=up).scale(nice=False, range=below).axis(tickCount=4, grid=False, orient="left")
    rows = Chart(course).encode(x, color=in_hue(TD))
    errors, dip = rows.encode(error.axis(tickCount=3, grid=False)), rows.transform_filter("datum.is_dip")
    ends = rows.transform_filter("datum.note && !datum.is_dip").encode(gap)
    start = rows.transform_filter("datum.episode == 0").encode(gap, color=in_hue())
    truth = Chart(course).transform_aggregate(rows="count()").encode(y=alt.datum(0), color=in_hue())
    beside: dict[str, Any] = {
        "align": alt.ExprRef("datum.is_dip ? 'center' : 'left'"),
        "dx": alt.ExprRef("datum.is_dip ? 0 : 8"),
    }
    error_layers = alt.layer(
        errors.mark_line(strokeWidth=2.5),
        errors.transform_filter("datum.note").mark_circle(size=70, opacity=1),
        errors.transform_filter("datum.note")
        .mark_text(fontWeight=600, dy=alt.ExprRef("datum.is_dip ? -15 : 0"), **beside)
        .encode(text="note:N"),
        errors.transform_filter("datum.fall").mark_text(align="right", dx=-7, dy=4).encode(text="fall:N"),
        dip.mark_rule(strokeDash=DOTTED).encode(y="error:Q", y2=alt.value("height")),
    )
    learner_layers = alt.layer(
        Chart(learners)
        .mark_line(strokeWidth=1, opacity=0.25)
        .encode(x, y="gap:Q", detail="learner:N", color=in_hue(TD)),
        truth_rule(truth),
        rows.mark_line(strokeWidth=2.5).encode(gap),
        ends.mark_text(text="average", align="left", dx=8, fontWeight=600),
        start.transform_filter("abs(datum.bias) > 0.03").mark_text(
            text="first guess", align="left", dx=2, dy=alt.ExprRef("datum.bias > 0 ? -14 : 14")
        ),
        ends.mark_text(align="right", dy=-6, fontWeight=600).encode(y=alt.value("height"), text="cause:N"),
        ends.mark_text(text="a thin line is one learner", align="right", baseline="bottom").encode(
            y=alt.value(below[1])
        ),
        *haloed(truth.encode(x=alt.value(6)), text="true value", align="left", dy=11),
        steady(course, y=(-0.05, 0.05)),
    )
    return layered(error_layers, learner_layers, heading(course), height=390).resolve_scale(y="independent")


def _along(gaps: Floats, sides: Sequence[float]) -> Floats:
    return gaps @ np.array(sides) / np.abs(sides).sum()

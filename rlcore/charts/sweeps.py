"""Each look-ahead's error: at its best step size, at every step size, and by episode."""

from collections.abc import Sequence

import altair as alt
import numpy as np
import pandas as pd

import rlcore as rl
from rlcore.arrays import Floats
from rlcore.charts.curves import with_labels
from rlcore.charts.palette import FAINT, MONTE_CARLO, TD
from rlcore.charts.parts import (
    DASHED,
    IN_FRAME,
    PLAIN,
    Chart,
    Hues,
    Table,
    by_hue,
    haloed,
    heading,
    in_hue,
    layered,
    number_tip,
    scrubbed,
)
from rlcore.tables.learning import spread_apart

_HEADROOM = 1.04  # times the error of not learning, above which a curve is of no interest
_LABELS_IN_A_CHART, _POINTS = 22, 40
_TIPS = [alt.Tooltip("label:N", title="look-ahead"), number_tip("alpha", "best step"), number_tip("error", "error")]


def best_table(sweep: rl.AlphaSweep, first: int, labels: Sequence[str]) -> pd.DataFrame:
    """For the methods from index `first` on, a row each: its best step size, and its error there."""
    errors = sweep.rmse[first : first + len(labels)]
    frames, least = np.arange(len(labels)), errors.min(axis=1)
    columns = {"frame": frames, "label": labels, "alpha": sweep.alphas[errors.argmin(axis=1)], "error": least}
    return pd.DataFrame(columns | {"is_winner": frames == least.argmin()})


def ranking_table(best: pd.DataFrame, title: str, rival: float | None) -> pd.DataFrame:
    """From `best_table`. `rival` is first-visit Monte Carlo's error, where it is to be drawn."""
    return best.assign(value=best["label"].str.split().str[-1], title=title, rival=np.nan if rival is None else rival)


def ranking_chart(table: Table, symbol: str, hue: str, frames: int) -> alt.LayerChart:
    """The two ends have the colours of TD and Monte Carlo, and the bar's look-ahead has `hue`."""
    x = alt.X("value:N", sort=None, title=f"Look-ahead {symbol}").axis(labelAngle=0, labelOverlap="parity")
    y = alt.Y("error:Q", title="Error, at its best step size").scale(zero=False, nice=False, padding=26)
    points = Chart(table).encode(x, y.axis(tickCount=4))
    hues = alt.Color("frame:O", legend=None).scale(range=[TD, *[FAINT] * (frames - 2), MONTE_CARLO])
    size = alt.ExprRef(f"datum.frame % {frames - 1} ? 40 : 130")
    rival = Chart(table).transform_filter("datum.is_winner && isValid(datum.rival)")
    rival = rival.encode(y="rival:Q", color=in_hue(MONTE_CARLO))
    chart = layered(
        points.mark_line(strokeWidth=1.5).encode(color=in_hue(FAINT)),
        points.mark_circle(size=size, opacity=1).encode(hues, tooltip=_TIPS),
        points.transform_filter(IN_FRAME).mark_circle(size=130, opacity=1).encode(color=in_hue(hue)),
        points.transform_filter("datum.is_winner").mark_text(text="least", dy=16).encode(color=in_hue()),
        rival.mark_rule(strokeDash=DASHED),
        rival.mark_text(text="first-visit Monte Carlo", align="right", dy=10).encode(x=alt.value("width")),
        heading(table),
    )
    return scrubbed(chart, frames, symbol)


def step_size_table(sweep: rl.AlphaSweep, first: int, best: pd.DataFrame, title: str) -> pd.DataFrame:
    """A curve for each row of `best`. It ends where it gets worse than not learning, and notes if it later diverges."""
    errors = sweep.rmse[first : first + len(best)]
    top, least = _HEADROOM * errors[0, 0], best["error"].to_numpy()
    # Only the two ends, the winner and one longer look are named. The others stay faint.
    winner, last = int(least.argmin()), len(best) - 1
    named, heights = sorted({0, winner, (winner + last) // 2, last}), np.full(len(best), np.nan)
    heights[named] = spread_apart(least[named], (top - least.min()) / _LABELS_IN_A_CHART)
    curves = []
    for row, label, height, is_winner in zip(errors, best["label"], heights, best["is_winner"], strict=True):
        alphas, shown = _up_to(top, sweep.alphas, row)
        places = np.arange(len(shown))
        marks = {
            "label_at": np.where(places == row.argmin(), height, np.nan),
            "is_least": places == row.argmin(),
            "is_named": np.isfinite(height),
            "diverges": (places == places[-1]) & np.isinf(row).any(),
        }
        curves.append(pd.DataFrame({"label": label, "alpha": alphas, "error": shown, "is_winner": is_winner} | marks))
    return pd.concat(curves, ignore_index=True).assign(title=title)


def _up_to(top: float, xs: Floats, errors: Floats) -> tuple[Floats, Floats]:
    """The curve as far as the point at which it climbs through `top`, after its least error."""
    beyond = np.flatnonzero((errors > top) & (np.arange(len(errors)) > errors.argmin()))
    if not len(beyond):
        return xs, errors
    k = beyond[0]
    if np.isinf(errors[k]):
        return xs[:k], errors[:k]
    return np.append(xs[:k], np.interp(top, errors[k - 1 : k + 1], xs[k - 1 : k + 1])), np.append(errors[:k], top)


def step_size_chart(table: Table, hues: Hues) -> alt.LayerChart:
    x = alt.X("alpha:Q", title="Step size α").axis(grid=False, tickCount=5)
    y = alt.Y("error:Q", title="Error (RMS)").scale(zero=False, nice=False, padding=16).axis(tickCount=5)
    curves = Chart(table).encode(x, y, by_hue(hues, "label", legend=False))
    least, lost = curves.transform_filter("isValid(datum.label_at)"), curves.transform_filter("datum.diverges")
    last = lost.transform_aggregate(last="argmax(alpha)")
    last = last.transform_calculate(alpha="datum.last.alpha", error="datum.last.error").encode(color=in_hue())
    width = alt.when("datum.is_winner").then(alt.value(4)).otherwise(alt.value(1.8))
    strength = alt.when("datum.is_named").then(alt.value(1)).otherwise(alt.value(0.18))
    return layered(
        curves.mark_line().encode(strokeWidth=width, opacity=strength),
        curves.transform_filter("datum.is_least").mark_circle(size=70).encode(tooltip=_TIPS, opacity=strength),
        *haloed(least.encode(y="label_at:Q", text="label:N"), align="left", dx=6, dy=12, fontWeight=600),
        lost.mark_text(text="✕", fontSize=14),
        *haloed(last, text="goes on to diverge", dy=-14),
        heading(table),
        height=380,
    )


def reach_table(by_n: pd.DataFrame, by_lambda: pd.DataFrame, title: str) -> pd.DataFrame:
    """From `best_table`, with how far each looks on average: n, or 1 / (1 − λ). λ = 1 has no such number."""
    ns, lambdas = (table["label"].str.split().str[-1].astype(float) for table in (by_n, by_lambda))
    mixes = by_lambda.assign(symbol="λ", reach=(1 / (1 - lambdas)).round(6))[lambdas < 1]
    return pd.concat([by_n.assign(symbol="n", reach=ns, frame=-1), mixes], ignore_index=True).assign(title=title)


def reach_chart(table: Table, hues: Hues, frames: int) -> alt.LayerChart:
    """`hues` has the colours of "n" and "λ"."""
    x = alt.X("reach:Q", title="Steps ahead, on average").scale(type="log", base=2, padding=24, nice=False)
    y = alt.Y("error:Q", title="Error, at its best step size").scale(zero=False, nice=False, padding=28)
    x = x.axis(format=PLAIN, grid=False, values=[2**k for k in range(10)])
    curves = Chart(table).encode(x, y.axis(tickCount=4), by_hue(hues, "symbol", legend=False))
    now = curves.transform_filter(IN_FRAME)
    ends = curves.transform_joinaggregate(far="max(reach)", groupby=["symbol"])
    ends = ends.transform_filter("datum.reach == datum.far")
    chart = layered(
        curves.mark_line(strokeWidth=2),
        curves.mark_circle(size=40, opacity=1).encode(tooltip=_TIPS),
        now.mark_circle(size=180, opacity=1),
        *haloed(now.encode(text="label:N"), dy=18, fontWeight=600),
        ends.mark_text(align="left", dx=7, dy=9, fontSize=14, fontWeight=600).encode(text="symbol:N"),
        heading(table),
    )
    return scrubbed(chart, frames, "λ")


def family_errors(comparison: rl.Comparison, first: int, labels: Sequence[str], title: str, top: float) -> pd.DataFrame:
    """For `race_chart`, from index `first` on. A curve that would flatten the others ends where it leaves them."""
    shown = np.unique(np.rint((len(comparison.episodes) - 1) * np.linspace(0, 1, _POINTS + 1) ** 1.5).astype(int))
    summaries = comparison.summaries[first : first + len(labels)]
    errors = np.array([summary.rmse[:, shown].mean(axis=0) for summary in summaries])
    ceiling, curves = 2 * max(top, np.nan_to_num(errors.min(axis=0), posinf=0).max()), []
    for label, row, summary in zip(labels, errors, summaries, strict=True):
        after, error = _up_to(ceiling, comparison.episodes[shown].astype(float), row)
        fate = " diverges" if summary.diverged else " ↑" if after[-1] < comparison.episodes[-1] else ""
        curves.append(pd.DataFrame({"method": label, "label": label + fate, "after": after, "error": error}))
        curves[-1]["dashed"] = len(curves) % 2 == 0  # since neighbours are close in colour
    return with_labels(curves, "error", top).assign(title=title)

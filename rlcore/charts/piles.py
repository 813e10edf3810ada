"""Samples as dots that pile up one by one, beside the truth and their long-run average.

The y axis runs unseen from 0 to 1. A pile keeps to the lower part, so a chart can draw its samples' source above.
"""

from typing import Any

import altair as alt
import numpy as np
import pandas as pd

from rlcore.arrays import Floats
from rlcore.charts.parts import DASHED, IN_FRAME, NOW, Chart, Span, Table, in_hue, truth_rule

PILE_TOP = 0.52
VISIBLE_BIAS = 0.005
LEVEL = alt.Y("level:Q", title=None).scale(domain=[0, 1]).axis(labels=False, ticks=False, grid=False, domain=False)
_BINS, _ROWS, _ROW_HEIGHT = 24, 11, 0.034
_DOT = f"min(height * {_ROW_HEIGHT}, width / 36)"  # its width, in pixels
BESIDE = alt.ExprRef(f"datum.column * {_DOT}")


def pile_table(values: Floats, span: Span) -> pd.DataFrame:
    """A row a sample, with where its dot lands. A pile that would be too tall is several dots wide."""
    width = (span[1] - span[0]) / _BINS
    table = pd.DataFrame({"frame": np.arange(len(values)), "value": values})
    bins = np.rint((values - span[0]) / width)
    piles = table["value"].groupby(bins)
    is_one_value = piles.transform("max") - piles.transform("min") < 1e-9
    columns = np.ceil(piles.transform("size") / _ROWS)
    row, column = np.divmod(piles.cumcount(), columns)
    return table.assign(
        place=np.where(is_one_value, values, span[0] + bins * width),
        column=column - (columns - 1) / 2,
        level=(row + 0.5) * _ROW_HEIGHT,
    )


def pile_layers(table: Table, hue: str, title: str) -> list[alt.Chart]:
    """The dots up to the frame in view, with the newest darker."""
    x = alt.X("place:Q", title=title).scale(nice=False, zero=False, padding=26).axis(tickCount=4, grid=False)
    dots = Chart(table).transform_filter(f"datum.frame <= {NOW}")
    return [
        dots.mark_circle(
            size=alt.ExprRef(f"0.85 * pow({_DOT}, 2)"),
            xOffset=BESIDE,
            opacity=alt.ExprRef(f"{IN_FRAME} ? 1 : 0.45"),
        ).encode(x, LEVEL, color=in_hue(hue)),
    ]


def mean_layers(moments: Table, hue: str) -> list[alt.Chart]:
    """For one row of `truth` and `mean`. Each is labelled on its far side, and the gap between them is the bias."""
    rows = Chart(moments).transform_calculate(
        level=f"{PILE_TOP - 0.03}", is_biased=f"abs(datum.mean - datum.truth) >= {VISIBLE_BIAS}"
    )
    truth, mean = rows.encode(LEVEL, x="truth:Q", color=in_hue()), rows.encode(LEVEL, x="mean:Q", color=in_hue(hue))
    gap = mean.transform_filter("datum.is_biased").encode(y=alt.datum(PILE_TOP - 0.11))

    def by_side(too_high: object, otherwise: object) -> alt.ExprRef:
        return alt.ExprRef(f"datum.is_biased && datum.mean > datum.truth ? {too_high!r} : {otherwise!r}")

    beyond: dict[str, Any] = {"align": by_side("left", "right"), "dx": by_side(5, -5)}
    return [
        truth_rule(truth.encode(y2=alt.datum(0))),
        mean.transform_filter("datum.is_biased").mark_rule(strokeWidth=2, strokeDash=DASHED).encode(y2=alt.datum(0)),
        gap.mark_rule(strokeWidth=4).encode(x2="truth:Q"),
        gap.mark_text(text="bias", fontWeight=600, **beyond),
        truth.mark_text(text="true value", align=by_side("right", "left"), dx=by_side(-5, 5), dy=2),
        mean.mark_text(text=["long-run", "average"], dy=-6, **beyond),
    ]

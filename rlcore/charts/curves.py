"""Curves that carry their own names, so that a chart needs no key."""

from collections.abc import Sequence
from typing import Any

import altair as alt
import numpy as np
import pandas as pd

from rlcore.charts.parts import DASHED, Chart, Hues, Table, by_hue
from rlcore.tables.learning import spread_apart

_LABELS_IN_A_CHART = 15  # as many as fit above one another


def with_labels(curves: Sequence[pd.DataFrame], y: str, extent: float) -> pd.DataFrame:
    """One table of the curves, each of which has a `label` column. A curve's last row gets its label's height.

    `extent` is the least length of the y axis.
    """
    table = pd.concat(curves, ignore_index=True)
    last = np.cumsum([len(curve) for curve in curves]) - 1
    values, heights = table[y].to_numpy(float), np.full(len(table), np.nan)
    heights[last] = spread_apart(values[last], max(extent, float(np.ptp(values))) / _LABELS_IN_A_CHART)
    return table.assign(label_at=heights)


def labelled_curves(table: Table, x: alt.X, y: alt.Y, hues: Hues, *tooltip: Any) -> list[alt.Chart]:
    """Layers for a table from `with_labels`. Its `method` column gives the colour, and `dashed` is optional."""
    curves = Chart(table).encode(x, y, by_hue(hues, legend=False))
    lines = curves.mark_line(strokeWidth=2).encode(
        detail="label:N",
        strokeDash=alt.when("datum.dashed").then(alt.value(DASHED)).otherwise(alt.value([])),
        tooltip=list(tooltip) or alt.Undefined,
    )
    ends = curves.transform_filter("isValid(datum.label_at)")
    ties = ends.mark_rule(xOffset=2, x2Offset=12, opacity=0.5).encode(x2=x.shorthand, y2="label_at:Q")
    return [lines, ties, ends.mark_text(align="left", dx=14, fontWeight=600).encode(y="label_at:Q", text="label:N")]

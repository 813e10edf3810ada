"""The course of a few named numbers over the episodes, beside the one number that they should reach."""

from collections.abc import Mapping, Sequence

import altair as alt
import numpy as np
import pandas as pd

from rlcore.arrays import Floats
from rlcore.charts.curves import labelled_curves, with_labels
from rlcore.charts.parts import NOW, Chart, Hues, Span, Table, by_hue, haloed, heading, layered, scrubbed, truth_rule

_OVERSHOOT = 0.03  # of the axis: how far outside it a curve may end, since its label is tied to that point


def courses_table(
    curves: Mapping[str, Floats], after: Sequence[int], span: Span, title: str, truth: float = np.nan
) -> pd.DataFrame:
    """A curve that ends outside the span has an arrow in its label."""
    (low, high), tables = span, []
    margin = _OVERSHOOT * (high - low)
    for name, values in curves.items():
        arrow = " ↑" if values[-1] > high + margin else " ↓" if values[-1] < low - margin else ""
        label = f"✕ {name} diverges" if np.isnan(values[-1]) else name + arrow
        columns = {"after": after, "value": values, "above_low": np.clip(values, low, high) - low}
        table = pd.DataFrame({"method": name, "label": label} | columns).dropna()
        table.loc[table.index[-1:], "value"] = table["value"].tail(1).clip(low - margin, high + margin)
        tables.append(table)
    table = with_labels(tables, "above_low", high - low).drop(columns="above_low")
    return table.assign(label_at=table["label_at"] + low, truth=truth, title=title)


def courses_chart(
    table: Table, hues: Hues, span: Span, measure: str, truth: str = "true value", format: str = "~f", frames: int = 0
) -> alt.LayerChart:
    """With `frames`, there is one for each episode, and a dot on each curve follows the bar."""
    x = alt.X("after:Q", title="Episodes").scale(nice=False).axis(format=",d", tickCount=4, grid=False)
    y = alt.Y("value:Q", title=measure).scale(domain=span, nice=False).axis(format=format, tickCount=4)
    layers = [*truth_layers(table, truth), *clipped_curves(table, x, y, hues), heading(table)]
    if not frames:
        return layered(*layers)
    dots = Chart(table).transform_filter(f"datum.after == min({NOW} + 1, {frames - 1})")
    return scrubbed(
        layered(*layers, dots.mark_circle(size=110, opacity=1).encode(x, y, by_hue(hues, legend=False))), frames
    )


def clipped_curves(table: Table, x: alt.X, y: alt.Y, hues: Hues) -> list[alt.Chart]:
    lines, *labels = labelled_curves(table, x, y, hues)
    return [lines.mark_line(strokeWidth=2, clip=True), *labels]


def truth_layers(table: Table, label: str = "true value", below: bool = False) -> list[alt.Chart]:
    """A line across the chart at the table's `truth`, named at its left end."""
    line = Chart(table).transform_aggregate(truth="max(truth)").encode(y="truth:Q")
    words = truth_rule(line).encode(x=alt.value(4))
    return [truth_rule(line), *(haloed(words, text=label, align="left", dy=11 if below else -9) if label else [])]

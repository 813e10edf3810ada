"""The two states of the deadly triad: one episode's pulls on the value of A, and where many episodes take it."""

from collections.abc import Sequence

import altair as alt
import numpy as np
import pandas as pd

import rlcore as rl
from rlcore.charts.curves import labelled_curves, with_labels
from rlcore.charts.parts import (
    DOTTED,
    NOW,
    Chart,
    Hues,
    Table,
    haloed,
    heading,
    in_hue,
    layered,
    scrubbed,
    steady,
    truth_rule,
)
from rlcore.words import percent, short

FIRST_VALUES = [1.0, 2.0]
STEPS = "A to B", "B stays", "B ends"
_EPISODE = rl.Episode([0, 1, 1], [0.0, 0.0, 0.0], actions=[0, 0, 1])


def triad_states(shared: bool) -> pd.DataFrame:
    values = ["w", "2w", None] if shared else ["V(A)", "V(B)", None]
    columns = {"name": ["A", "B", "0"], "x": [0.0, 0.35, 1.0], "y": [1.0, 0.45, 0.0], "is_end": [False, False, True]}
    return pd.DataFrame(columns | {"value": values, "lit": False})


def triad_arrows(policy: float, behaviour: float) -> pd.DataFrame:
    def label(verb: str, own: float, seen: float) -> str:
        return f"policy {verb} {percent(own)}" + f"\ndata: {percent(seen)}" * (own != seen)

    rows = [(0, 1, ""), (1, 1, label("stays", policy, behaviour)), (1, 2, label("ends", 1 - policy, 1 - behaviour))]
    return pd.DataFrame(rows, columns=["source", "target", "label"]).assign(weight=0.4, lit=False)


def pulls_table(chain: rl.Chain, method: rl.Method) -> pd.DataFrame:
    """A row for each update of an episode that stays in B once: its own state's value, and then A's."""
    ratios = rl.episode_ratios(chain, _EPISODE)["ratio"]
    record = rl.record(method, [_EPISODE], 2, initial=FIRST_VALUES, ratios=[ratios])
    after = record.values[:, 0]
    before = np.append(record.initial[0], after[:-1])
    labels = [f"+{short(change, 3)}" if change > 1e-12 else short(change, 3) for change in after - before]
    columns = {"frame": np.arange(1, len(STEPS) + 1), "step": STEPS, "ratio": ratios, "before": before, "after": after}
    table = pd.DataFrame(columns).join(record.updates[["old", "target"]]).assign(label=labels)
    # Where a ratio below 1 weakened a pull, this is where the full pull would have led.
    is_weakened = method.bootstraps & (ratios < 1) & (after != before)
    table["full"] = (before + (after - before) / ratios).where(is_weakened)
    table["note"] = [f"scaled down\nto {percent(ratio)} of\nthe full pull" if ratio < 1 else "" for ratio in ratios]
    return table.assign(title=f"One episode {'raises' if after[-1] > before[0] else 'lowers'} A's value")


def pulls_chart(table: Table, hue: str) -> alt.LayerChart:
    x = alt.X("step:N", sort=None, title=None).axis(labelAngle=0).scale(paddingInner=0.35)
    y = alt.Y("after:Q", title="Value of A").scale(zero=False, nice=False, padding=24).axis(tickCount=4)
    steps = Chart(table).encode(x, y, color=in_hue(hue))
    made = steps.transform_filter(f"datum.frame <= {NOW}").transform_calculate(top="max(datum.before, datum.after)")
    weakened = made.transform_filter("isValid(datum.full)").encode(y="full:Q")
    start = Chart(table).transform_filter("datum.frame == 1").encode(y="before:Q", color=in_hue())
    chart = layered(
        steps.mark_bar(opacity=0).encode(y2="before:Q"),  # which holds the axes still
        start.mark_rule(strokeDash=DOTTED),
        steps.transform_filter("isValid(datum.full)").mark_rule(opacity=0).encode(y="full:Q"),
        weakened.mark_bar(opacity=0.2).encode(y2="before:Q"),
        weakened.mark_text(lineBreak="\n", align="right", dx=alt.ExprRef("-width / 8"), dy=-44).encode(text="note:N"),
        made.mark_bar(minBandSize=2).encode(y2="before:Q"),
        made.mark_tick(thickness=2),
        made.mark_text(dy=-10, fontWeight=600).encode(y="top:Q", text="label:N"),
        *haloed(start.encode(x=alt.value(0)), text="at the start", align="left", dy=10),
        heading(table, hue=hue),
    )
    return scrubbed(chart, len(STEPS) + 1)


def growth_table(predictions: Sequence[rl.Prediction], names: Sequence[str], shown: int, title: str) -> pd.DataFrame:
    """One learner of each method. The method at index `shown` is the solid line."""
    curves = [
        pd.DataFrame({"after": each.episodes, "value": each.values[0, :, 0]}).assign(
            method=name, label=name, dashed=index != shown
        )
        for index, (each, name) in enumerate(zip(predictions, names, strict=True))
    ]
    return with_labels(curves, "value", 2).assign(title=title)


def growth_chart(table: Table, hues: Hues) -> alt.LayerChart:
    x = alt.X("after:Q", title="Episodes").scale(nice=False).axis(format=",d", tickCount=3, grid=False)
    y = alt.Y("value:Q", title="Value of A").scale(nice=False, padding=16).axis(tickCount=4)
    truth = Chart(table).transform_aggregate(rows="count()").encode(y=alt.datum(0))
    return layered(
        truth_rule(truth),
        *haloed(truth.encode(x=alt.value(4), color=in_hue()), text="true value", align="left", dy=10),
        *labelled_curves(table, x, y, hues),
        steady(table, y=(0, 2)),
        heading(table),
    )

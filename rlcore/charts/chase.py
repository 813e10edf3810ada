"""One state's estimate chasing its targets, for one learner of each method."""

from collections.abc import Sequence

import altair as alt
import numpy as np
import pandas as pd

import rlcore as rl
from rlcore.charts.parts import (
    DOTTED,
    Chart,
    Hues,
    Span,
    Table,
    by_hue,
    haloed,
    heading,
    in_hue,
    layered,
    steady,
    truth_rule,
)
from rlcore.experiments.chase import first_targets

_MOST_POINTS = 100


def chase_table(
    walk: rl.RandomWalk, methods: Sequence[rl.Method], state: int, episodes: int, initial: float, seed: int, title: str
) -> pd.DataFrame:
    """The estimate after each shown episode, and that episode's first target for the state, if it came by."""
    shown, curves = np.arange(0, episodes + 1, -(-episodes // _MOST_POINTS)), []
    for method in methods:
        estimates = rl.predict(walk, method, 1, episodes, initial, seed, checkpoints=shown.tolist()).values[0, :, state]
        targets = first_targets(walk, method, state, episodes, initial, seed).set_index("episode")["target"]
        columns = {"method": method.short_name, "after": shown, "estimate": estimates}
        curves.append(pd.DataFrame(columns | {"target": targets.reindex(shown).to_numpy()}))

    about = {
        "state": walk.state_names[state],
        "truth": walk.true_values()[state],
        "first_guess": initial,
        "title": title,
    }
    return pd.concat(curves, ignore_index=True).assign(**about)


def chase_chart(table: Table, hues: Hues, span: Span, is_first: bool) -> alt.LayerChart:
    """Of two such charts side by side, the first names the marks."""
    x = alt.X("after:Q", title="Episodes").scale(nice=False).axis(format=",d", tickMinStep=1, tickCount=3, grid=False)
    y = alt.Y("estimate:Q", title="One state's value").scale(nice=False, zero=False, padding=6).axis(tickCount=3)
    rows = Chart(table).encode(x, y, by_hue(hues, legend=False))
    levels = Chart(table).transform_aggregate(truth="max(truth)", first_guess="max(first_guess)")
    truth, guess = (levels.encode(y=f"{level}:Q", color=in_hue()) for level in ("truth", "first_guess"))
    layers = [
        rows.transform_filter("isValid(datum.target)").mark_circle(size=24, opacity=0.35).encode(y="target:Q"),
        truth_rule(truth),
        guess.mark_rule(strokeDash=DOTTED),
        rows.mark_line(strokeWidth=2),
    ]
    if is_first:
        places = {name: 0.14 + 0.075 * line for line, name in enumerate(hues)}
        for name, share in places.items():
            corner = truth.encode(
                x=alt.value(6), y=alt.value(alt.ExprRef(f"{share} * height")), color=in_hue(hues[name])
            )
            layers += haloed(corner, text=f"{name.removesuffix('(0)')}: dots are targets", align="left")
        for level, name in ((truth, "true value"), (guess, "first guess")):
            layers.append(level.mark_text(text=name, align="left", dx=5).encode(x=alt.value("width")))
    return layered(*layers, steady(table, y=span), heading(table))

"""A typed chain: its graph's tables, and the estimates of learners that race on it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import altair as alt
import numpy as np
import pandas as pd

import rlcore as rl
from rlcore.abridge import brief, told_apart
from rlcore.charts.parts import (
    IN_FRAME,
    NOW,
    TRUTH_WIDTH,
    Chart,
    Span,
    Table,
    heading,
    in_hue,
    layered,
    scrubbed,
)
from rlcore.charts.powers import VALUE_TICKS
from rlcore.reading.chains import ChainReading
from rlcore.words import short

_MOST_STATES = 8


def with_ends(reading: ChainReading, chain: rl.Chain) -> ChainReading:
    """The reading, as if a state that loops to itself for nothing had been given no row."""
    if chain.terminal[chain.start]:
        raise ValueError(
            f"Episodes start in the first state, but {brief(reading.state_names[0])} is terminal: it loops to itself "
            "for nothing. Put the rows of another state first."
        )
    states = [name for name, is_end in zip(reading.state_names, chain.terminal, strict=True) if not is_end]
    rows = [row for row in reading.rows if row[0] in states]
    named = [*(to for _, to, _, _ in rows), *reading.state_names]
    ends = [name for name in dict.fromkeys(named) if name not in states]
    return replace(reading, state_names=states, terminal_names=ends, rows=rows)


def chain_values(chain: rl.Chain) -> pd.DataFrame:
    columns = {"state": chain.state_names, "true_value": chain.true_values(), "is_reached": chain.scored}
    return pd.DataFrame(columns)[~chain.terminal].reset_index(drop=True)


def chain_states(reading: ChainReading, values: pd.DataFrame, lit: str) -> pd.DataFrame:
    rows: list[tuple[str, bool, str | None]] = [
        (name, False, short(value, 2)) for name, value in zip(values["state"], values["true_value"], strict=True)
    ]
    rows += [(name, True, None) for name in reading.terminal_names]
    states = pd.DataFrame(rows, columns=["name", "is_end", "value"])
    return states.assign(lit=states["name"] == lit)


def chain_arrows(reading: ChainReading, lit: str) -> pd.DataFrame:
    """The lit arrows spell out what their numbers are."""
    index = {name: row for row, name in enumerate([*reading.state_names, *reading.terminal_names])}
    rows = []
    for name, to, chance, reward in reading.rows:
        paid = "+" * (reward > 0) + short(reward, 2)
        label = f"chance {chance_of(chance)}\nreward {paid}" if name == lit else f"{chance_of(chance)}, {paid}"
        rows.append((index[name], index[to], label, chance, name == lit))
    return pd.DataFrame(rows, columns=["source", "target", "label", "weight", "lit"])


def chance_of(probability: float) -> str:
    """Never 1 unless it is so."""
    return next((text for d in range(3, 16) if (text := short(probability, d)) != "1"), "1")


def next_steps(reading: ChainReading, values: pd.DataFrame, state: str) -> pd.DataFrame:
    """The terms of one state's Bellman equation."""
    worth, rows = dict(zip(values["state"], values["true_value"], strict=True)), reading.table()
    rows = rows[rows["from"] == state]
    return rows.assign(next_value=[worth.get(name, 0.0) for name in rows["to"]])


def shown_states(chain: rl.Chain) -> list[int]:
    """Of those that are scored, a few that are spread from the first to the last."""
    scored = np.flatnonzero(chain.scored)
    return scored[np.linspace(0, len(scored) - 1, min(len(scored), _MOST_STATES)).round().astype(int)].tolist()


def estimates_table(prediction: rl.Prediction, chain: rl.Chain) -> pd.DataFrame:
    """A row for each learner and shown state, and a column of its estimates for each checkpoint."""
    values = np.where(np.isfinite(prediction.rmse)[..., None], prediction.values, np.nan)[:, :, shown_states(chain)]
    runs, frames, lines = values.shape
    learner, line = np.indices((runs, lines)).reshape(2, -1)
    table = pd.DataFrame(values[learner, :, line], columns=[f"frame_{frame}" for frame in range(frames)])
    return table.assign(line=line, spread=learner / max(runs - 1, 1) - 0.5)


def truth_table(chain: rl.Chain, guesses: Sequence[float]) -> pd.DataFrame:
    shown = shown_states(chain)
    names = told_apart([chain.state_names[state] for state in shown], 16)
    columns = {"state": names, "truth": chain.true_values()[shown], "guess": np.array(guesses)[shown]}
    return pd.DataFrame(columns).assign(line=np.arange(len(shown)))


def estimates_chart(
    estimates: Table, truth: Table, shapes: Table, hue: str, span: Span, frames: int, is_second: bool
) -> alt.LayerChart:
    """A line for each state. Of two such charts side by side, the first names the truth and the second the guess."""
    title = "Estimated value" if is_second else "A dot is one learner"
    margin = 0.35 * (span[1] - span[0]) or 1.0
    low, high = span[0] - margin, span[1] + margin
    x = alt.X("value:Q", title=title).scale(domain=[low, high], clamp=True, nice=False, zero=False)
    # An estimate that is off the scale stands at its edge, and points outwards.
    shape = alt.ExprRef(f"datum.value < {low} ? 'triangle-left' : datum.value > {high} ? 'triangle-right' : 'circle'")
    y = alt.Y("line:O", axis=None).scale(type="point", padding=0.9)
    dots = Chart(estimates).transform_calculate(value=f"datum['frame_' + {NOW}]")
    lines = Chart(truth).encode(y, color=in_hue())
    named, name = ("guess", "first guess") if is_second else ("truth", "true value")
    ticks = lines.transform_fold(["truth", "guess"]).encode(x="value:Q")
    is_named = f"datum.line == 0 && datum.key == '{named}'"
    tick: dict[str, Any] = {
        "yOffset": alt.ExprRef(f"{is_named} ? -24 : -10"),  # up to its name
        "strokeWidth": alt.ExprRef(f"datum.key == 'truth' ? {TRUTH_WIDTH} : 1.2"),
        "strokeDash": alt.ExprRef("datum.key == 'truth' ? [] : [2, 2]"),
    }
    chart = layered(
        lines.mark_rule(opacity=0.2),
        dots.mark_point(
            shape=shape, filled=True, size=36, opacity=0.55, yOffset=alt.ExprRef("10 * datum.spread")
        ).encode(x.axis(labelExpr=VALUE_TICKS, tickCount=4, grid=False), y, color=in_hue(hue)),
        ticks.mark_rule(y2Offset=10, **tick).encode(y2="line:O"),
        ticks.transform_filter(is_named).mark_text(text=name, dy=-31),
        lines.mark_text(align="left", dy=-17).encode(x=alt.value(0), text="state:N"),
        heading(shapes, hue=hue, only=IN_FRAME),
    )
    return scrubbed(chart, frames)

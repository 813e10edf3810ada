"""The replay of one episode under two methods. Every frame is sent once and played in the browser."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import streamlit as st

import rlcore as rl
from rlcore.arrays import Floats, Ints
from rlcore.old_ui.calls import Call
from rlcore.old_ui.charts.axis import Axis
from rlcore.old_ui.charts.canvas import ALWAYS, Scrubber
from rlcore.old_ui.charts.plot import Plot
from rlcore.old_ui.charts.plot_spec import DASHED
from rlcore.old_ui.charts.walks import panel_axis, value_axis
from rlcore.old_ui.controls import Settings
from rlcore.old_ui.details import Details
from rlcore.old_ui.palette import ACCENT, NEUTRAL, hue_of, named
from rlcore.old_ui.rules import rule_of
from rlcore.old_ui.text import count, fixed, short
from rlcore.old_ui.views.one_episode.arithmetic import brief, write_update
from rlcore.old_ui.walk_controls import METHODS, method_of, scene_of, walk_of

MAX_STEPS = 1000
_CHARACTER = 0.6  # the width of the monospace font, in ems
_FORMULA_SIZE = 15
_HEADROOM = (128, 192)
_LEVELS = 120  # a bar is redrawn when it moves by this fraction of the axis, which is about a pixel
_MOST_LABELLED_STATES = 9
_STILL = " Each target equals the old value, so nothing moves."


def show_sampled(s: Settings) -> Details:
    walk = walk_of(s)
    return show(s, scene_of(s), value_axis(walk, s.initial), walk.true_values())


def show(s: Settings, scene: Call[rl.Scene], y: Axis | None = None, truth: Floats | None = None) -> Details:
    if (steps := len(scene.result.episode)) > MAX_STEPS:
        raise rl.TooLargeError(f"This episode has {steps:,} steps. The replay takes up to {MAX_STEPS:,}.")
    averages = [s.average and isinstance(METHODS[name], rl.MonteCarlo) for name in (s.left, s.right_method)]
    methods = [
        method_of(name, s, None if average else s.alpha)
        for name, average in zip((s.left, s.right_method), averages, strict=True)
    ]
    call = Call("replay", rl.replay, scene.as_argument, methods)
    y = y or _axis_for(call.result)
    _draw(call.result, y, truth)
    st.markdown(_takeaway(call.result.records, y))
    _draw_table(call.result)
    return Details([rule_of(method) for method in methods], [call])


def _history(record: rl.Record) -> Floats:
    """(1 + updates, states)"""
    return np.vstack([record.initial, record.values])


def _axis_for(replay: rl.Replay) -> Axis:
    values = np.append([*map(_history, replay.records)], 0.0)
    low, high = values[np.isfinite(values)].min(), values[np.isfinite(values)].max()
    margin = 0.12 * (high - low) or 1.0
    return Axis("Value", low - margin * (low < 0), high + margin)


def _draw(replay: rl.Replay, y: Axis, truth: Floats | None) -> None:
    episode, names = replay.scene.episode, [brief(name) for name in replay.scene.state_names]
    steps, last = len(episode), max(int(frames[-1]) for frames in replay.frames)
    x, positions = panel_axis(names)
    if truth is not None:
        x = replace(x, title="State. The walk ends past either side, and pays 1 on the right")
    plot, time = Plot(x, y, height=345), np.arange(steps)
    for panel, (record, frames, at) in enumerate(zip(replay.records, replay.frames, positions, strict=True)):
        _add_bars(plot, record, frames, at)
        _add_captions(plot, panel, record, frames, names, steps)
        if truth is not None:
            plot.line("True value", at, truth, dash=DASHED, strokeWidth=1.2)
            plot.texts.add(x=at[-1], y=truth[-1], dx=-16, dy=-6, text="truth", align="right")
        walker = {"shape": "triangle-down", "size": 190, "hue": ACCENT, "tip": "The walker"}
        place = {"x": at[list(episode.states)], "y": y.at(1.04), "since": time, "until": time + 1}
        plot.markers.add(**place, **walker)
        if panel == 0:
            plot.texts.add(text="walker", dx=10, align="left", hue=ACCENT, **place)

    visited = [*(names[state] for state in episode.states), "the end"]
    story = [f"Start in {visited[0]}. Press Step, or tick Play."] + [
        f"Step {t + 1} of {steps}: {visited[t]} → {visited[t + 1]}, reward {short(episode.rewards[t], 3)}"
        for t in range(steps)
    ]
    until = np.append(time + 1, ALWAYS["until"])
    plot.captions.add(
        text=story, since=np.append(time, steps), until=until, dx=130, dy=12, **_caption(14, 390), fontWeight=600
    )
    for text, jump, dx in (("◀ Back", -1, 0), ("Step ▶", 1, 64)):
        plot.captions.add(text=text, jump=jump, dx=dx, dy=12, hue=ACCENT, fontWeight=700, **_caption(15, 390))
    scrubber = Scrubber("Frame", last, start=1, tick_ms=int(np.clip(12_000 / last, 60, 1100)))
    plot.draw("The replay: each method's values and its current update", scrubber, _HEADROOM)


def _caption(size: int, room: float, panel: int = 0, panels: int = 1) -> dict[str, Any]:
    return {"align": "left", "fontSize": size, "room": float(room), "panel": panel, "panels": panels}


def _spells(levels: Floats, frames: Ints) -> tuple[Ints, Ints, dict[str, Ints]]:
    """From (1 + updates, states): the row and state of each change, and the frames for which it stands."""
    state, row = np.nonzero(np.diff(levels, axis=0, prepend=np.nan).T != 0)
    since = np.append(0, frames)[row]
    return (
        row,
        state,
        {"since": since, "until": np.where(np.diff(state, append=-1) == 0, np.roll(since, -1), ALWAYS["until"])},
    )


def _add_bars(plot: Plot, record: rl.Record, frames: Ints, at: Floats) -> None:
    values, hue, y = _history(record), hue_of(record.method), plot.y
    labelled = len(at) <= _MOST_LABELLED_STATES
    shown = np.nan_to_num(y.drawable(values, 0))
    row, state, when = _spells(
        np.nan_to_num(values).clip(-1e30, 1e30).round(3) if labelled else (y.share(shown) * _LEVELS).round(), frames
    )
    texts = [_bar_label(value, y) for value in values[row, state]]
    plot.bars(at[state], shown[row, state], 0.7, hue=hue, opacity=0.55, tip=texts, **when)
    if labelled:
        tops = np.maximum(shown[row, state], y.drawable(0.0, 0))
        plot.texts.add(x=at[state], y=tops, dy=-8, text=texts, limit=0.36 / len(at), **when)
    updated = record.updates["state"].to_numpy()
    made = record.updates["step_size"].to_numpy() > 0
    now = {"since": frames[made], "until": frames[made] + 1}
    plot.bars(at[updated[made]], shown[1:][made, updated[made]], 0.7, hue=hue, opacity=0.9, tip="Being updated", **now)
    if record.traces.any():
        traces = np.vstack([np.zeros(len(at)), record.traces])
        heights = np.abs(traces) / max(1.0, traces.max()) / 2
        row, state, when = _spells((heights * _LEVELS).round(), frames)
        tips = [f"Trace {fixed(trace, 2)}" for trace in traces[row, state]]
        plot.bars(at[state], y.at(heights[row, state]), 0.24, base=y.low, hue=NEUTRAL, opacity=0.9, tip=tips, **when)


def _bar_label(value: float, y: Axis) -> str:
    arrow = y.arrow(value)
    return fixed(value, 0 if arrow and abs(value) >= 100 else 3) + arrow


def _add_captions(plot: Plot, panel: int, record: rl.Record, frames: Ints, names: list[str], steps: int) -> None:
    method, updates = record.method, record.updates
    written = [
        write_update(method, update, names[state], traces[state])
        for update, state, traces in zip(updates.itertuples(), updates["state"], record.traces, strict=True)
    ]
    formulas, parts, indents = zip(*written, strict=True)
    width = _CHARACTER * _FORMULA_SIZE
    style = _caption(_FORMULA_SIZE, width * max(map(len, formulas)), panel, 2) | {"mono": 1}
    when = {"since": frames, "until": np.append(frames[1:], ALWAYS["until"])}
    title = method.name + (": grey bars are traces, and all traced states move" if record.traces.any() else "")
    plot.captions.add(text=title, dy=46, hue=hue_of(method), fontWeight=600, **_caption(14, 6.5 * len(title), panel, 2))
    plot.captions.add(text=formulas, dy=68, **style, **when)
    plot.captions.add(text=parts, dy=87, dx=width * np.array(indents), hue=hue_of(method), **style, **when)
    waiting = "Waits for the episode to end" if frames[0] == steps > 1 else f"Waits for {count(frames[0], 'step')}"
    plot.captions.add(text=waiting, dy=68, until=frames[0], **style)


def _takeaway(records: Sequence[rl.Record], y: Axis) -> str:
    remarks = [_remark(record, y) for record in records]
    if set(remarks) == {_STILL}:
        return f"{' '.join(map(_sentence, records))}{_STILL} Try another episode."
    return " ".join(_sentence(record) + remark for record, remark in zip(records, remarks, strict=True))


def _sentence(record: rl.Record) -> str:
    updates = record.updates
    made = updates[updates["step_size"] > 0]
    early = int((made["time"] < len(updates)).sum())
    when = "all at the end" if early == 0 else f"{early:,} of them before the end"
    skipped = f", and skips {count(len(updates) - len(made), 'revisit')}" if len(made) < len(updates) else ""
    return f"{named(record.method)} makes {count(len(made), 'update')}, {when}{skipped}."


def _remark(record: rl.Record, y: Axis) -> str:
    """What the bars cannot show."""
    values = _history(record)
    if not np.isfinite(values).all():
        return " Its values have blown up."
    if (excess := np.maximum(values - y.high, y.low - values)).max() > 0:
        return f" Its values run off the chart, as far as {short(float(values.flat[excess.argmax()]), 2)}."
    if (values == record.initial).all() and record.updates["step_size"].any():
        return _STILL
    return ""


def _draw_table(replay: rl.Replay) -> None:
    box = st.expander("Table of all the updates", key="updates", icon=":material/table:", on_change="rerun")
    if not box.open:
        return
    table = replay.to_frame()
    table["note"] = np.where(table["step_size"] == 0, "revisit: skipped by first-visit", "")
    titles = {
        "method": "Method",
        "time": "After step",
        "state": "State",
        "old": "Old value",
        "sampled": "Sampled",
        "bootstrapped": "Bootstrapped",
        "error": "Target − old",
        "step_size": "Step size",
        "new": "New value",
        "note": "Note",
    }
    box.dataframe(table[list(titles)].rename(columns=titles), hide_index=True, alt="Every update, in order")

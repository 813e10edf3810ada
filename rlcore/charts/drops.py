"""Walks that run down the page, and drop their targets onto a pile."""

from collections.abc import Sequence
from typing import Any

import altair as alt
import numpy as np
import pandas as pd

import rlcore as rl
from rlcore.arrays import Floats
from rlcore.charts.parts import DOTTED, IN_FRAME, Chart, Span, Table, heading, in_hue, layered, scrubbed
from rlcore.charts.piles import BESIDE, LEVEL, mean_layers, pile_layers, pile_table
from rlcore.methods.method import Target
from rlcore.methods.prediction import OnlineMethod
from rlcore.words import short

WALKS = 60
_STATES, _PATH_TOP, _PATH_BOTTOM = 0.91, 0.865, 0.665  # levels, from 0 at the foot of the pile
_NOTE = 0.615  # the level of the words on a falling target, clear of the walk and of the pile
_LONGEST_FALL = 0.05  # in one step
_MOST_STEPS = 60  # a longer walk is drawn in this many strides


def walks_from(walk: rl.RandomWalk, state: int, seed: int) -> list[rl.Episode]:
    return rl.sample_episodes(walk.chain.starting_in(state), WALKS, seed)


def first_targets(walk: rl.RandomWalk, method: OnlineMethod, walks: Sequence[rl.Episode], values: Floats) -> Floats:
    """The target that each walk gives the state that it starts in. At a step size of 0 the values stay as they are."""
    updates = rl.record(method.with_step_size(0.0), walks, walk.n_states, walk.gamma, values).updates
    return updates.loc[updates["step"] == 0].sort_values("episode")["target"].to_numpy()


def moments_table(walk: rl.RandomWalk, method: OnlineMethod, state: int, values: Floats) -> pd.DataFrame:
    """One row: the exact mean and variance of the method's target."""
    own = rl.target_moments(walk, method, values).at(state)
    numbers = {"truth": own.truth, "mean": own.mean, "bias": own.bias, "variance": own.variance}
    return pd.DataFrame([{"method": method.name} | {name: float(number) for name, number in numbers.items()}])


def states_table(walk: rl.RandomWalk, guesses: Floats | None, span: Span, title: str) -> pd.DataFrame:
    """The walk's states and its two ends, spread over the width of the pile."""
    labels = [short(walk.left_reward), *walk.state_names, f"+{short(walk.right_reward)}"]
    above = [""] * len(labels) if guesses is None else ["guess:", *(short(guess, 2) for guess in guesses), ""]
    is_end = np.arange(len(labels)) % (len(labels) - 1) == 0
    columns = {"place": np.linspace(*span, len(labels)), "label": labels, "above": above, "is_end": is_end}
    return pd.DataFrame(columns | {"places": len(labels), "level": _STATES, "title": title})


def paths_table(walk: rl.RandomWalk, method: OnlineMethod, walks: Sequence[rl.Episode], span: Span) -> pd.DataFrame:
    """A row for each step of each walk. `counts` is the weight that the method's target gives to that step."""
    (n, lam), rows = _target(method), []
    for frame, episode in enumerate(walks):
        places, levels = _path(walk, episode, span)
        strides = np.rint(np.linspace(0, len(episode), min(len(episode), _MOST_STEPS) + 1)).astype(int)
        steps = np.union1d(strides, [_steps_used(method, episode)])
        before, after = steps[:-1], steps[1:]
        counts = lam**before * (before < n)
        rows.append([np.full(len(before), frame), places[before], levels[before], places[after], levels[after], counts])
    return pd.DataFrame(np.hstack(rows).T, columns=["frame", "place", "level", "next_place", "next_level", "counts"])


def drops_table(
    walk: rl.RandomWalk, method: OnlineMethod, walks: Sequence[rl.Episode], targets: Floats, span: Span
) -> pd.DataFrame:
    """The pile of targets, with the point on its walk that each falls from."""
    rows = []
    for episode, target in zip(walks, targets, strict=True):
        (places, levels), used = _path(walk, episode, span), _steps_used(method, episode)
        rows.append((places[used], levels[used], _note(walk, method, episode, target)))
    table = pile_table(targets, span).join(pd.DataFrame(rows, columns=["from_place", "from_level", "note"]))
    fallen = (table["from_level"] - _NOTE) / (table["from_level"] - table["level"])
    note_place = table["from_place"] + fallen * (table["place"] - table["from_place"])
    # The note keeps to the side that the target falls away from, unless the edge is too near.
    across = (note_place - span[0]) / (span[1] - span[0])
    leftward = (across > 0.65) | ((across > 0.35) & (table["place"] > table["from_place"]))
    return table.assign(note_place=note_place, leftward=leftward)


def drops_chart(drops: Table, paths: Table, states: Table, moments: Table, hue: str) -> alt.LayerChart:
    steps = Chart(paths).transform_filter(IN_FRAME).encode(LEVEL, x="place:Q")
    lines = steps.encode(x2="next_place:Q", y2="next_level:Q")
    fall = Chart(drops).transform_filter(IN_FRAME).encode(x="from_place:Q", y="from_level:Q", color=in_hue(hue))
    side: dict[str, Any] = {
        "align": alt.ExprRef("datum.leftward ? 'right' : 'left'"),
        "dx": alt.ExprRef("datum.leftward ? -9 : 9"),
    }
    chart = layered(
        *pile_layers(drops, hue, "Target: a dot for each walk"),
        *mean_layers(moments, hue),
        lines.mark_rule(
            strokeWidth=alt.ExprRef("1 + 1.5 * datum.counts"), opacity=alt.ExprRef("0.22 + 0.78 * datum.counts")
        ).encode(color=in_hue(hue)),
        steps.transform_filter("datum.counts > 0.05")
        .mark_circle(size=30, opacity=alt.ExprRef("datum.counts"))
        .encode(color=in_hue(hue)),
        fall.mark_rule(strokeDash=DOTTED, strokeWidth=1.5, x2Offset=BESIDE).encode(x2="place:Q", y2="level:Q"),
        fall.mark_circle(size=90, opacity=1),
        fall.mark_text(lineBreak="\n", fontWeight=600, **side).encode(
            x="note_place:Q", y=alt.datum(_NOTE), text="note:N"
        ),
        *_states(states, hue),
        heading(states, hue=hue),
        height=360,
    )
    return scrubbed(chart, WALKS)


def _states(states: Table, hue: str) -> list[alt.Chart]:
    places = Chart(states).encode(LEVEL, x="place:Q", color=in_hue())
    named = "datum.is_end || width / datum.places >= 24"
    return [
        places.mark_line(strokeWidth=1),
        places.mark_point(
            fill=alt.ExprRef("background"),
            opacity=1,
            strokeWidth=1.2,
            shape=alt.ExprRef("datum.is_end ? 'square' : 'circle'"),
            size=alt.ExprRef(f"{named} ? 560 : 10"),
        ).encode(order="is_end:Q"),
        places.mark_text(text=alt.ExprRef(f"{named} ? datum.label : ''")),
        places.mark_text(text=alt.ExprRef("width / datum.places >= 36 ? datum.above : ''"), dy=-22).encode(
            color=in_hue(hue)
        ),
    ]


def _target(method: OnlineMethod) -> Target:
    assert method.target is not None
    return method.target


def _steps_used(method: OnlineMethod, episode: rl.Episode) -> int:
    n, lam = _target(method)
    return min(n, len(episode)) if lam else 1


def _note(walk: rl.RandomWalk, method: OnlineMethod, episode: rl.Episode, target: float) -> str:
    shown, used = short(round(target, 2)), _steps_used(method, episode)
    if walk.reward_noise or walk.gamma < 1 or 0 < _target(method).lam < 1:
        return f"target: {shown}"
    if used == len(episode):
        return f"ends with {shown}"
    state = episode.states[used]
    worth = short(round(walk.true_values()[state], 2))
    return f"guesses {shown}" + f"\nbut {walk.state_names[state]} is worth {worth}" * (worth != shown)


def _path(walk: rl.RandomWalk, episode: rl.Episode, span: Span) -> tuple[Floats, Floats]:
    end = -1 if episode.states[-1] == 0 else walk.n_states
    places = np.interp([*episode.states, end], [-1, walk.n_states], span)
    fall = min(_LONGEST_FALL, (_PATH_TOP - _PATH_BOTTOM) / len(episode))
    return places, _PATH_TOP - fall * np.arange(len(places))

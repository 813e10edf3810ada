"""Tables of one episode's replay. `side` picks one of its methods.

Frame t is the arrival after t steps. Updates that wait for the end get a frame each, and a last frame sums up.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

import rlcore as rl
from rlcore.abridge import told_apart
from rlcore.arrays import Floats, Ints
from rlcore.experiments.lambda_views import WARM_UP
from rlcore.tables.learning import walk_table
from rlcore.words import short

END = "(end)"
_MOST_LINKS = 12
_NAME = 22
_FELT, _OVERSHOOT = 0.01, 0.25
_LARGEST = 1e24  # a value past this has no bar, and is written as off the scale


def replay_from_shared_values(scene: rl.Scene, methods: Sequence[rl.Method]) -> rl.Replay:
    """As `rl.replay`, but all the methods begin the episode with the same estimates."""
    return rl.Replay(scene, [scene.record(method, scene.values_before(WARM_UP)) for method in methods])


def frame_count(replay: rl.Replay) -> int:
    return max(int(frames[-1]) for frames in replay.frames) + 2


def state_labels(replay: rl.Replay) -> list[str]:
    return told_apart([*replay.scene.state_names, END], _NAME)[:-1]


def decimals_of(replay: rl.Replay) -> int:
    """Enough to tell apart a hundredth of the values' span."""
    low, high = _usual_span(replay)
    return int(np.clip(2 - np.floor(np.log10(high - low)), 0, 12))


def places_table(replay: rl.Replay, side: int, walk: rl.RandomWalk | None = None, truth: bool = True) -> pd.DataFrame:
    """The states and the ends, in order: each one's value before the episode, and the frame of its first visit."""
    names, places = state_labels(replay), _places(replay, walk)
    visits = pd.Series(_path(replay, walk)).drop_duplicates()
    true_values = walk.true_values() if walk and truth else np.nan
    columns = {
        "is_end": ~places.isin(names),
        "before": pd.Series(_drawable(replay.records[side].initial), names),
        "truth": pd.Series(true_values, names, dtype=float),
        "first_visit": pd.Series(visits.index, visits.to_numpy(), dtype=float),
    }
    return pd.DataFrame(columns, places).rename_axis("state").reset_index()


def values_table(replay: rl.Replay, side: int) -> pd.DataFrame:
    """A row for each spell of frames, from `since` up to `until`, in which a state's value and trace look the same."""
    record, frames, last = replay.records[side], replay.frames[side], frame_count(replay) - 1
    decimals = decimals_of(replay)
    values = np.vstack([record.initial, record.values, record.values[-1]])
    drawn, no_trace = _drawable(values).round(decimals), np.zeros_like(record.initial)
    traces = np.nan_to_num(np.vstack([no_trace, record.traces, no_trace]) * 20).round() / 20
    state, row = np.nonzero((_changes(np.nan_to_num(drawn, nan=_LARGEST)) | _changes(traces)).T)
    since = np.array([0, *frames, last])[row]
    columns = {
        "state": pd.Categorical.from_codes(state, pd.Index(state_labels(replay))),
        "value": drawn[row, state],
        "was": drawn[(row - 1).clip(0), state],
        "label": _labels(drawn[row, state], decimals),
        "trace": traces[row, state],
        "since": since,
        "until": np.where(np.diff(state, append=-1) == 0, np.roll(since, -1), last + 1),
    }
    return pd.DataFrame(columns)


def moves_table(replay: rl.Replay, side: int, walk: rl.RandomWalk | None = None) -> pd.DataFrame:
    """Each update in its frame, with the place that its target comes from. The last frame has each state's latest."""
    record, path = replay.records[side], np.array(_path(replay, walk), object)
    updates, decimals = record.updates, decimals_of(replay)
    columns = {
        "frame": replay.frames[side],
        "state": path[:-1],
        **{name: _drawable(updates[name].to_numpy()) for name in ("old", "new", "target")},
        "source": None if isinstance(record.method, rl.LambdaReturn) else path[updates["time"]],
        "is_summary": False,
        "from_end": updates["time"] == len(updates),
        "label": [f"target {short(target, decimals)}" for target in updates["target"]],
    }
    moves = pd.DataFrame(columns)[updates["step_size"].to_numpy() > 0]
    latest = moves.drop_duplicates("state", keep="last")
    final = pd.DataFrame(_drawable(np.array([record.initial, record.values[-1]])), columns=state_labels(replay))
    old, new = final[latest["state"]].to_numpy()
    summary = latest.assign(frame=frame_count(replay) - 1, old=old, new=new, label="", is_summary=True)
    return pd.concat(
        [moves, summary if len(summary) <= _MOST_LINKS else summary.assign(source=None)], ignore_index=True
    )


def walker_table(replay: rl.Replay, walk: rl.RandomWalk | None = None) -> pd.DataFrame:
    """A row a frame: where the walker is and was, and the span that the methods' axes share.

    A method that runs away is left out of that span, so that it does not flatten the other's bars.
    """
    path, frames = np.array(_path(replay, walk), object), np.arange(frame_count(replay))
    low, high = _usual_span(replay)
    seen = [low, high, *((walk.left_reward, walk.right_reward) if walk else ())]
    for record in replay.records:
        values = np.append([record.initial, *record.values], record.updates["target"])
        if 2 * low - high <= values.min() and values.max() <= 2 * high - low:
            seen += [values.min(), values.max()]
    at, before = (path[step.clip(0, len(path) - 1)] for step in (frames, frames - 1))
    return pd.DataFrame({"frame": frames, "state": at, "previous": before, "low": min(seen), "high": max(seen)})


def updates_table(replay: rl.Replay) -> pd.DataFrame:
    """Every update. In each row, new = old + step_size × error × trace + true_online_term."""
    table = replay.to_frame().rename(columns={"time": "after_step"})
    shown = "method after_step state old sampled bootstrapped target error step_size trace true_online_term new"
    return table[shown.split()].assign(note=np.where(table["step_size"] == 0, "a revisit, which first-visit skips", ""))


def outcomes_table(replay: rl.Replay) -> pd.DataFrame:
    """A row a method. `reached` counts the states that feel the last reward over 1% as much as any state does."""
    scene, (low, high), rows = replay.scene, _usual_span(replay), []
    rewards = scene.episode.rewards
    # The updates are linear, so that reward's part is what it alone would teach from values of 0.
    alone = replace(scene.episode, rewards=[0.0] * (len(rewards) - 1) + [1.0])
    for record in replay.records:
        made, after = record.updates[record.updates["step_size"] > 0], record.values[-1]
        values = np.vstack([record.initial, record.values]).ravel()
        excess = np.nan_to_num(np.maximum(values - high, low - values), nan=np.inf)
        felt = np.abs(rl.learn(record.method, [alone], len(after), scene.gamma))
        runs_away = record.traces.any() and excess.max() > _OVERSHOOT * (high - low)
        rows.append(
            {
                "method": record.method.name,
                "updates": len(made),
                "before_the_end": (made["time"] < len(rewards)).sum(),
                "skipped": len(rewards) - len(made),
                "moved": (~np.isclose(after, record.initial, rtol=1e-12, atol=0)).sum(),
                "reached": (felt > _FELT * felt.max()).sum(),
                "overshoot": values[excess.argmax()] if runs_away else 0,
            }
        )
    return pd.DataFrame(rows)


def _places(replay: rl.Replay, walk: rl.RandomWalk | None) -> "pd.Index[str]":
    return pd.Index(walk_table(walk)["label"].tolist() if walk else [*state_labels(replay), END])


def _path(replay: rl.Replay, walk: rl.RandomWalk | None) -> list[str]:
    states, names = replay.scene.episode.states, state_labels(replay)
    return [*(names[state] for state in states), _places(replay, walk)[0 if walk and states[-1] == 0 else -1]]


def _usual_span(replay: rl.Replay) -> tuple[float, float]:
    """That of the first guess and of all the returns seen. It does not depend on the methods."""
    scene = replay.scene
    returns = [scene.initial, 0.0]
    for episode in (*scene.earlier, scene.episode):
        so_far = 0.0
        returns += [so_far := reward + scene.gamma * so_far for reward in reversed(episode.rewards)]
    return (min(returns), max(returns)) if any(returns) else (0.0, 1.0)


def _drawable(values: Floats) -> Floats:
    return np.where(np.abs(values) < _LARGEST, values, np.nan)


def _changes(levels: Floats) -> Ints:
    return np.diff(levels, axis=0, prepend=np.nan) != 0


def _labels(values: Floats, decimals: int) -> "pd.Categorical[str]":
    distinct, index = np.unique(values, return_inverse=True)
    texts = np.array([short(value, decimals if abs(value) < 100 else 0) for value in distinct.tolist()])
    return pd.Categorical(texts[index])

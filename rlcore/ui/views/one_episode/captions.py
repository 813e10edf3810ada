"""A replay's frames in words: where the walker is, and each update with its numbers."""

from typing import Any

import numpy as np

import rlcore as rl
from rlcore.arrays import Floats
from rlcore.charts.replay import decimals_of, frame_count, has_one_source, signed, state_labels
from rlcore.words import count, listed, operand, short

_MOST_OTHERS, _MOST_TRACES = 30, 6


def path_of(replay: rl.Replay) -> list[str]:
    episode, names = replay.scene.episode, state_labels(replay)
    last = "end" if episode.cut_at is None else f"{names[episode.cut_at]} (cut)"
    return [*(names[state] for state in episode.states), last]


def stops(replay: rl.Replay) -> list[str]:
    episode, path, decimals = replay.scene.episode, path_of(replay), max(3, decimals_of(replay))
    steps = [
        f"{t + 1:,}, {path[t]} → {path[t + 1]}, reward {short(reward, decimals)}"
        for t, reward in enumerate(episode.rewards)
    ]
    late = [f"after the {_stop(episode)}"] * (frame_count(replay) - len(episode) - 2)
    return [f"0, in {path[0]}", *steps, *late, "all done"]


def captions(replay: rl.Replay, side: int, decimals: int) -> list[str]:
    record, frames, names = replay.records[side], replay.frames[side].tolist(), state_labels(replay)
    method, episode = record.method, replay.scene.episode
    ahead = [None if state is None else names[state] for state in (*episode.states, episode.cut_at)]
    with np.errstate(invalid="ignore"):  # values may have overflowed
        changes = np.diff(record.values, axis=0, prepend=[record.initial])
    updates: list[Any] = list(record.updates.itertuples())
    written = [
        _update(method, each, names[each.state], ahead[each.time], decimals)
        + _others(changes[row], record.traces[row], each.state, names, decimals)
        if each.step_size
        else f"V({names[each.state]}) stays {short(each.old, decimals)}{_why_skipped(method, episode, each.step)}."
        for row, each in enumerate(updates)
    ]
    waits = "an end" if method.wait > len(episode) else count(method.wait, "step")
    done = ["It has no update left to make."] * (frame_count(replay) - frames[-1] - 2)
    return [f"No update yet. It waits for {waits}."] * frames[0] + written + done + [_tally(record, episode)]


def _stop(episode: rl.Episode) -> str:
    return "end" if episode.cut_at is None else "cut"


def _why_skipped(method: rl.Method, episode: rl.Episode, step: int) -> str:
    if episode.cut_at is not None and not method.bootstraps:
        return ", since a cut episode gives no return"
    return ", since it skips a revisit" * (episode.states[step] in episode.states[:step])


def _update(method: rl.Method, update: Any, state: str, ahead: str | None, decimals: int) -> str:
    """`update` is a row of Record.updates. `ahead` is the state where the walker then stood, or None at the end."""
    old, target, new = (short(number, decimals) for number in (update.old, update.target, update.new))
    step = f"1/{short(1 / update.step_size)}" if method.step_size is None else short(update.step_size)
    if method.has_traces or update.trace != 1:
        step += f" × trace {short(update.trace, decimals)}"
    change = f"{step} × ({target} − {operand(update.old, decimals)})"
    if abs(update.true_online_term) > 1e-12:
        change += f" + true online's correction {operand(update.true_online_term, decimals)}"
    return f"Its target is {_target(method, update, ahead, decimals)}.\nV({state}) ← {old} + {change} = {new}"


def _target(method: rl.Method, update: Any, ahead: str | None, decimals: int) -> str:
    sampled, estimated = short(update.sampled, decimals), operand(update.bootstrapped, decimals)
    if not has_one_source(method):
        return f"{sampled} from rewards + {estimated} from estimates"
    steps = update.time - update.step
    if ahead is None:
        return f"the {'last reward' if steps == 1 and method.bootstraps else 'return'}, {sampled}"
    return (
        f"reward {sampled}" if steps == 1 else f"{sampled} from {steps} rewards"
    ) + f" + {estimated} from V({ahead})"


def _others(changes: Floats, traces: Floats, updated: int, names: list[str], decimals: int) -> str:
    """Every other state that the same update moves, the largest change first."""
    order = np.argsort(-np.abs(changes), kind="stable").tolist()
    moved = [state for state in order if state != updated and abs(changes[state]) > 1e-12]
    shown = [state for state in moved[:_MOST_OTHERS] if abs(changes[state]) >= 0.05 * 10.0**-decimals]
    parts = [
        f"{names[state]}\xa0{signed(changes[state], decimals)}"
        + f"\xa0(trace\xa0{short(traces[state], 2)})" * bool(traces[state] and len(shown) <= _MOST_TRACES)
        for state in shown
    ]
    if rest := len(moved) - len(shown):
        parts.append(f"{rest} more by less" if shown else f"{count(rest, 'other state')}, barely")
    return f"\nIt also moves {listed(parts)}." if parts else ""


def _tally(record: rl.Record, episode: rl.Episode) -> str:
    times = record.updates.query("step_size > 0")["time"]
    made, early = count(len(times), "update"), int((times < len(episode)).sum())
    if not len(times):
        return "It made no update."
    return f"It made {made}, {early:,} of them on the way." if early else f"It made {made} at the {_stop(episode)}."

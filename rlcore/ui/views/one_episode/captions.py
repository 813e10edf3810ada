"""A replay's frames in words: where the walker is, and each update with its numbers."""

from typing import Any

import rlcore as rl
from rlcore.tables.replay import decimals_of, frame_count, state_labels
from rlcore.words import count, listed, operand, short

_MOST_LISTED, _LONGEST_PATH = 6, 40


def stops(replay: rl.Replay) -> list[str]:
    episode, names = replay.scene.episode, state_labels(replay)
    path = [*(names[state] for state in episode.states), "end"]
    decimals = max(3, decimals_of(replay))
    steps = [
        f"{t + 1:,} of {len(episode):,}, {path[t]} → {path[t + 1]}, reward {short(reward, decimals)}"
        for t, reward in enumerate(episode.rewards)
    ]
    late = frame_count(replay) - len(episode) - 2
    after = [f"after the end, update {k + 2:,} of {late + 1:,}" for k in range(late)]
    return [f"0 of {len(episode):,}, start in {path[0]}", *steps, *after, "all done. Press ▶ to watch"]


def captions(replay: rl.Replay, side: int, decimals: int) -> list[str]:
    record, frames, names = replay.records[side], replay.frames[side].tolist(), state_labels(replay)
    states, frame_total = replay.scene.episode.states, frame_count(replay)
    ahead = [*(names[state] for state in states), None]
    waits = "the episode's end" if record.method.wait > len(states) else count(record.method.wait, "step")
    updates: list[Any] = list(record.updates.itertuples())
    written = [written_update(record.method, each, names[each.state], ahead[each.time], decimals) for each in updates]
    done = ["Done: it has no update left to make."] * (frame_total - frames[-1] - 2)
    path = " → ".join(names[state] for state in states)
    walked = f"Walked {path} → end.\n" * (len(path) <= _LONGEST_PATH)
    summary = walked + _net(record, names, max(2, decimals_of(replay)))
    return [f"No update yet: it waits for {waits}."] * frames[0] + written + done + [summary]


def written_update(method: rl.Method, update: Any, state: str, ahead: str | None, decimals: int) -> str:
    """`update` is a row of Record.updates. `ahead` is the state whose estimate ends the target, if there is one."""
    if update.step_size == 0:
        return f"V({state}) stays {short(update.old, decimals)}: first-visit skips a revisit."
    old, target, new = (short(number, decimals) for number in (update.old, update.target, update.new))
    step = f"1/{round(1 / update.step_size)}" if getattr(method, "alpha", 0) is None else short(update.step_size)
    if isinstance(method, rl.TDLambda):
        step += f" × trace {short(update.trace, decimals)}"
    change = f"{step} × ({target} − {operand(update.old, decimals)})"
    if abs(update.true_online_term) > 1e-12:
        change += f" + true online's correction {operand(update.true_online_term, decimals)}"
    return f"Target: {_target(method, update, ahead, decimals)}\nV({state}) ← {old} + {change} = {new}"


def _target(method: rl.Method, update: Any, ahead: str | None, decimals: int) -> str:
    sampled, estimated = short(update.sampled, decimals), operand(update.bootstrapped, decimals)
    total, steps = short(update.target, decimals), update.time - update.step
    if isinstance(method, rl.MonteCarlo):
        return f"the whole return, {sampled}"
    if isinstance(method, rl.LambdaReturn):
        return f"{sampled} from rewards + {estimated} from estimates = {total}"
    rewards = f"reward {sampled}" if steps == 1 else f"{sampled} from {steps} rewards"
    return f"{rewards}, and then the end" if ahead is None else f"{rewards} + {estimated} from V({ahead}) = {total}"


def _net(record: rl.Record, names: list[str], decimals: int) -> str:
    changes = [
        f"{name}\xa0{'+' * (after > before)}{short(after - before, decimals)}"
        for name, before, after in zip(names, record.initial.tolist(), record.values[-1].tolist(), strict=True)
        if not abs(after - before) <= 1e-12
    ]
    if len(changes) > _MOST_LISTED:
        return f"In all, {len(changes)} states change."
    return f"In all: {listed(changes)}." if changes else "In all, nothing changes."

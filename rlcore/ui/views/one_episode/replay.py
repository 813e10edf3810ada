"""One episode under two methods. Every frame is sent once, and played in the browser."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import pandas as pd

import rlcore as rl
from rlcore.charts import replay as charts
from rlcore.charts.palette import hue_of
from rlcore.checks import MAX_MAGNITUDE
from rlcore.methods.method import Target
from rlcore.ui.answer import Answer
from rlcore.ui.calls import Call
from rlcore.ui.pictures import Picture
from rlcore.ui.scrubber import Caption, Scrubber
from rlcore.ui.tab import Preset, Tab
from rlcore.ui.text import named, plain
from rlcore.ui.views.one_episode import OneEpisode as S
from rlcore.ui.views.one_episode import under_box
from rlcore.ui.views.one_episode.captions import captions, path_of, stops
from rlcore.ui.views.typed_box import onward_with_text, readable
from rlcore.words import count, short

MAX_STEPS = 1000
LATE_REWARD = "\n".join(["A, 0, B, 0, C, 1"] * 3)

_FELT = 0.01  # of the most that any state feels
_OVERSHOOT = 0.25  # of the span of the returns
_LONGEST_PATH = 50  # characters


class Verdict(NamedTuple):
    """Each list has an entry for the left method and one for the right."""

    moved: list[int]  # how many states end with another value
    reached: list[int]  # how many of those feel the last reward
    on_the_way: list[int]  # updates before the episode stops
    overshoot: list[float]  # the value furthest past every return, or 0 if none is far past
    is_cut: bool


def show(s: S) -> Answer:
    walk, scene = s.walk(), s.scene()
    if s.look == "typed":
        log = readable(s, s.log()).as_argument
        scene = Call("scene", rl.typed_scene, log, s.number - 1, s.typed_gamma, s.typed_initial)
    answer = replayed(scene, s.pair(), walk if s.look == "sampled" else None)
    return replace(answer, onward=onward_with_text("Where do they settle in the end?", "one_episode", s, "batch"))


def replayed(scene: Call[rl.Scene], methods: Sequence[rl.Method], walk: rl.RandomWalk | None = None) -> Answer:
    if (steps := len(scene.result.episode)) > MAX_STEPS:
        raise rl.TooLargeError(f"This episode has {steps:,} steps. The replay takes up to {MAX_STEPS:,}.")
    replay = Call("replay", rl.replay, scene.as_argument, list(methods))
    outcomes = Call("outcomes", outcomes_table, replay.as_argument)
    columns = outcomes.result.drop(columns="method").to_dict("list")
    verdict = Verdict(
        **{str(name): each for name, each in columns.items()}, is_cut=scene.result.episode.cut_at is not None
    )
    path, earlier = " → ".join(path_of(replay.result)), len(scene.result.earlier)
    outline = f"is {plain(path)}" if len(path) <= _LONGEST_PATH else f"has {count(steps, 'step')}"
    return Answer(
        _cut_short(verdict, methods) if verdict.is_cut else _surprise(verdict, methods) + _habits(methods),
        [replay_pictures(replay, [_title(method, verdict.is_cut) for method in methods], walk)],
        verdict=verdict,
        scrubber=replay_scrubber(replay, max(3, charts.decimals_of(replay.result) + 1)),
        finding=f"The episode {outline}."
        + f" It follows {count(earlier, 'other')}." * (earlier > 0 and walk is None)
        + _reach(verdict, methods),
        terms={"reaches": "A state counts if the reward moves it over 1% as much as it moves any state."},
        methods=methods,
        numbers=[outcomes],
        data=[Call("updates", charts.updates_table, replay.as_argument)],
    )


def replay_pictures(
    replay: Call[rl.Replay], titles: Sequence[str], walk: rl.RandomWalk | None, height: int = 320
) -> list[Picture]:
    walker, pictures = Call("walker", charts.walker_table, replay.as_argument, walk), []
    for side, (name, title, record) in enumerate(zip(("left", "right"), titles, replay.result.records, strict=True)):
        places = Call(f"{name}_places", charts.places_table, replay.as_argument, walk, title)
        chart = Call(
            f"{name}_chart",
            charts.replay_bars,
            Call(f"{name}_values", charts.values_table, replay.as_argument, side).as_argument,
            places.as_argument,
            Call(f"{name}_targets", charts.targets_table, replay.as_argument, side, walk).as_argument,
            walker.as_argument,
            places.result["state"].tolist(),
            hue_of(record.method),
            charts.frame_count(replay.result),
            on_walk=walk is not None,
            height=height,
        )
        pictures.append(Picture(chart, f"The estimates of {record.method.name} as the episode unfolds"))
    return pictures


def replay_scrubber(replay: Call[rl.Replay], decimals: int) -> Scrubber:
    names, methods = Call("stops", stops, replay.as_argument).result, [each.method for each in replay.result.records]
    written = [
        Caption(Call("captions", captions, replay.as_argument, side, decimals).result, hue_of(method), method.name)
        for side, method in enumerate(methods)
    ]
    return Scrubber("Step", names, captions=written, frame_ms=int(np.clip(16_000 / len(names), 40, 1100)))


def outcomes_table(replay: rl.Replay) -> pd.DataFrame:
    """A row a method, with the columns of Verdict. The states that feel the last reward change when it does."""
    scene, (low, high), rows = replay.scene, charts.usual_span(replay.scene), []
    *rewards, last = scene.episode.rewards
    other = last - np.copysign(min(high - low, MAX_MAGNITUDE), last)
    episodes = [*scene.earlier, replace(scene.episode, rewards=[*rewards, other])]
    for record in replay.records:
        after, values = record.values[-1], np.vstack([record.initial, record.values]).ravel()
        excess = np.nan_to_num(np.maximum(values - high, low - values), nan=np.inf)
        runs_away = record.method.has_traces and excess.max() > _OVERSHOOT * (high - low)
        otherwise = rl.learn(record.method, episodes, len(after), scene.gamma, scene.first_values)
        felt = np.abs(np.nan_to_num(otherwise, posinf=0, neginf=0) - np.nan_to_num(after, posinf=0, neginf=0))
        is_moved = ~np.isclose(after, record.initial, rtol=1e-12, atol=0)
        rows.append(
            {
                "method": record.method.name,
                "moved": is_moved.sum(),
                "reached": (is_moved & (felt > _FELT * felt.max())).sum(),
                "on_the_way": (record.updates.query("step_size > 0")["time"] < len(scene.episode)).sum(),
                "overshoot": values[excess.argmax()] if runs_away else 0.0,
            }
        )
    return pd.DataFrame(rows)


def _title(method: rl.Method, is_cut: bool) -> str:
    name, target = method.short_name, method.target
    if method.has_traces:
        return f"{name} shares out each error"
    if target is None:
        return name
    if target.lam < 1:
        return f"{name} aims at a blend of targets"
    if target == Target():
        return f"{name} has no return to aim at" if is_cut and not method.bootstraps else f"{name} aims at the outcome"
    return f"{name} aims at the next estimate" if target.n == 1 else f"{name} looks {target.n} steps ahead"


def _surprise(verdict: Verdict, methods: Sequence[rl.Method]) -> str:
    for method, value in zip(methods, verdict.overshoot, strict=True):
        if value:
            how_far = f"as far as {short(value, 2)}" if np.isfinite(value) else "until they overflow"
            return f"Here {named(method)} overshoots every return, and its values run {how_far}. "
    return "" if any(verdict.moved) else "This one leaves every value as it was. "


def _reach(verdict: Verdict, methods: Sequence[rl.Method]) -> str:
    if verdict.is_cut or not all(verdict.moved):
        return ""
    (left, right), (first, second) = verdict.reached, map(named, methods)
    return f" Its last reward reaches {count(left, 'state')} under {first}, and {right} under {second}."


def _habits(methods: Sequence[rl.Method]) -> str:
    left, right = methods
    if left.habit != right.habit:
        return f"{named(left)} {left.habit}. {named(right)} {right.habit}."
    return f"{named(left)} {left.habit}." + f" So does {named(right)}." * (left.name != right.name)


def _cut_short(verdict: Verdict, methods: Sequence[rl.Method]) -> str:
    def outcome(method: rl.Method, moved: int) -> str:
        if method.bootstraps:
            return f"{named(method)} lets an estimate stand in for the rest, and moves {count(moved, 'state')}."
        return f"{named(method)} " + (f"moves {count(moved, 'state')}." if moved else "learns nothing from it.")

    told = dict.fromkeys(map(outcome, methods, verdict.moved))
    return f"This episode was cut short, so its return is unknown. {' '.join(told)}"


REPLAY = Tab(
    "replay",
    "One episode, replayed",
    "What does one episode change?",
    show,
    [S.look, S.right_method, S.after, S.number],
    [
        *(S.left, S.alpha, S.n, S.lam, S.average),
        *(S.steps, S.states, S.gamma, S.right, S.noise, S.initial, S.seed),
        *(S.typed_gamma, S.typed_initial),
    ],
    presets=[
        Preset(
            "What does the first episode teach?",
            "TD moves only the last state. All its estimates start equal, so every earlier target is the value that "
            "the state already has. Monte Carlo moves every state that it visited.",
            S.after.at(0),
            claim=lambda verdict: verdict.moved[0] > verdict.moved[1] == 1,
        ),
        Preset(
            "Who learns during a long episode?",
            "TD(λ) does. It updates at every step, and shares each error among the recent states. "
            "Monte Carlo learns nothing until the end, because it needs the return.",
            S.states.at(31),
            S.steps.at(500),
            S.frame.at(250),
            S.right_method.at("Accumulating TD(λ)"),
            claim=lambda verdict: verdict.on_the_way[0] == 0 and verdict.on_the_way[1] > 100,
        ),
        Preset(
            "How fast does a reward travel back?",
            "Monte Carlo takes it to the start at once, since it is part of every return. "
            "TD passes it back one state in each episode, so A does not move until the third.",
            S.look.at("typed"),
            S.text.at(LATE_REWARD),
            claim=lambda verdict: verdict.moved == [3, 1],
        ),
    ],
    box=S.text,
    under_box=under_box,
    topics="update target step by step bootstrapping backup",
)

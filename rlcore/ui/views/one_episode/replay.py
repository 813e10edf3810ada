"""One episode under two methods. Every frame is sent once, and played in the browser."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import streamlit as st

import rlcore as rl
from rlcore.charts.palette import hue_of
from rlcore.charts.replay import replay_bars
from rlcore.tables import replay as tables
from rlcore.ui.answer import Answer, Onward
from rlcore.ui.calls import Call
from rlcore.ui.pictures import Picture
from rlcore.ui.scrubber import Caption, Scrubber
from rlcore.ui.text import named
from rlcore.ui.views.one_episode.captions import captions, stops
from rlcore.ui.views.one_episode.settings import OneEpisode
from rlcore.ui.views.typed_box import readable
from rlcore.words import count, short

MAX_STEPS = 1000

_SIDES = ("left", "right")
_MOST_NAMED_NODES = 9


def sampled(s: OneEpisode) -> Answer:
    onward = Onward("Where do they settle on the same few episodes?", "one_episode?episode_tab=Your+episodes")
    return _replay(s, s.scene(), s.walk(), onward)


def typed(s: OneEpisode) -> Answer:
    log = readable(s, s.log())
    scene = Call("scene", rl.typed_scene, log.as_argument, s.number - 1, s.typed_gamma, s.typed_initial)
    return _replay(
        s, scene, None, Onward("What lies between one step and the whole return?", "traces?traces_tab=The+λ-return")
    )


def _replay(s: OneEpisode, scene: Call[rl.Scene], walk: rl.RandomWalk | None, onward: Onward) -> Answer:
    if (steps := len(scene.result.episode)) > MAX_STEPS:
        raise rl.TooLargeError(f"This episode has {steps:,} steps. The replay takes up to {MAX_STEPS:,}.")
    methods = s.pair()
    replay = Call("replay", rl.replay, scene.as_argument, methods)
    outcomes = Call("outcomes", tables.outcomes_table, replay.as_argument)
    updates = Call("updates", tables.updates_table, replay.as_argument)
    rows = list(outcomes.result.itertuples())
    cause = " ".join(dict.fromkeys(f"{named(method)} {_habit(method)}." for method in methods))
    earlier = len(scene.result.earlier)
    finding = [f"Each has learned from {count(earlier, 'earlier episode')}."] * bool(earlier)
    finding += [_tally(method, row) for method, row in zip(methods, rows, strict=True)]

    def table() -> Answer:
        rule = "In each row, new = old + step_size × error × trace + true_online_term, and error = target − old."
        return Answer(rule, [[lambda: st.dataframe(updates.result, hide_index=True, alt="Every update, in order")]])

    return Answer(
        f"{cause} {_upshot(methods, rows)}{_other_moves(methods, rows, scene.result)}",
        [replay_pictures(replay, (s.left, s.right_method), walk)],
        scrubber=replay_scrubber(replay, max(3, tables.decimals_of(replay.result) + 1)),
        finding=" ".join(dict.fromkeys(finding)),
        terms={"Reach": "the states that feel a reward over 1% as much as the one that feels it most."},
        onward=onward,
        methods=methods,
        numbers=[outcomes],
        data=[updates],
    )


def replay_pictures(
    replay: Call[rl.Replay], titles: Sequence[str], walk: rl.RandomWalk | None, truth: bool = True, height: int = 335
) -> list[Picture]:
    played, names = replay.result, replay.result.scene.state_names
    long_names = len(names) > _MOST_NAMED_NODES or max(map(len, names)) > 2
    walker, pictures = Call("walker", tables.walker_table, replay.as_argument, walk), []
    for side, (name, title, record) in enumerate(zip(_SIDES, titles, played.records, strict=True)):
        key = [
            "Outline: before. Solid: a rise. Empty: a fall." + " Dashed: truth." * bool(walk and truth),
            "◆ Its latest target, copied along the dots." + " Glow: traces." * isinstance(record.method, rl.TDLambda),
        ]
        places = Call(f"{name}_places", tables.places_table, replay.as_argument, side, walk, truth)
        chart = Call(
            f"{name}_chart",
            replay_bars,
            Call(f"{name}_values", tables.values_table, replay.as_argument, side).as_argument,
            places.as_argument,
            Call(f"{name}_moves", tables.moves_table, replay.as_argument, side, walk).as_argument,
            walker.as_argument,
            places.result["state"].tolist(),
            hue_of(record.method),
            title,
            key,
            tables.frame_count(played),
            on_walk=walk is not None,
            long_names=long_names,
            height=height,
        )
        pictures.append(Picture(chart, f"{title}: its estimates as the episode unfolds"))
    return pictures


def replay_scrubber(replay: Call[rl.Replay], decimals: int) -> Scrubber:
    names = Call("stops", stops, replay.as_argument).result
    written = [
        Caption(Call("captions", captions, replay.as_argument, side, decimals).result, hue_of(record.method))
        for side, record in enumerate(replay.result.records)
    ]
    return Scrubber("Step", names, captions=written, frame_ms=int(np.clip(16_000 / len(names), 40, 1100)))


def _habit(method: rl.Method) -> str:
    match method:
        case rl.MonteCarlo():
            return "waits for the end, then moves each visited state towards the return that followed it"
        case rl.NStepTD(n=1):
            return "updates at each step, towards the reward plus the next state's estimate"
        case rl.NStepTD(n=n):
            return f"waits {n} steps or until the end, then aims at those rewards plus the estimate reached"
        case rl.TDLambda():
            return "shares each step's TD error among all recent states, by their traces"
    return "waits for the end, then moves each visited state towards a blend of its n-step returns"


def _upshot(methods: Sequence[rl.Method], rows: Sequence[Any]) -> str:
    for method, row in zip(methods, rows, strict=True):
        if row.overshoot:
            how_far = f"as far as {short(row.overshoot, 2)}" if np.isfinite(row.overshoot) else "until they overflow"
            return f"Here piled-up updates carry {named(method)} past every return: its values run {how_far}."
    if not any(row.moved for row in rows):
        return "Here each target equals the old value, so nothing moves. Try another episode."

    left, right = (row.reached for row in rows)
    if left == right:
        return f"Here the last reward reaches {count(left, 'state')} under both."
    return (
        f"So the last reward reaches **{count(left, 'state')}** under "
        f"{named(methods[0])}, and **{right}** under {named(methods[1])}."
    )


def _other_moves(methods: Sequence[rl.Method], rows: Sequence[Any], scene: rl.Scene) -> str:
    """Why more bars move than the last reward reaches."""
    for method, row in zip(methods, rows, strict=True):
        if isinstance(method, rl.NStepTD) and row.moved > row.reached and scene.gamma > 0:
            towards = "earlier rewards and guesses" if any(scene.episode.rewards[:-1]) else "the guesses ahead of them"
            return f" The other bars of {named(method)} move only towards {towards}."
    return ""


def _tally(method: rl.Method, row: Any) -> str:
    when = f"{row.before_the_end:,} of them before the end" if row.before_the_end else "at the end"
    skipped = f", and skips {count(row.skipped, 'revisit')}" if row.skipped else ""
    return f"{named(method)} makes {count(row.updates, 'update')}, {when}{skipped}."

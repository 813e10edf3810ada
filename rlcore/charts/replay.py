"""One method's estimates as it learns from one episode, above the walker who makes that episode.

`side` picks one of the replay's methods. Frame t is the arrival after t steps. Updates that wait for the end get a
frame each, and a last frame shows the whole episode's changes.
"""

from collections.abc import Sequence
from typing import Any

import altair as alt
import numpy as np
import pandas as pd

import rlcore as rl
from rlcore.abridge import told_apart
from rlcore.arrays import Floats
from rlcore.charts.palette import ACCENT
from rlcore.charts.parts import DOTTED, IN_FRAME, NOW, Chart, Table, haloed, heading, in_hue, layered, scrubbed
from rlcore.charts.powers import VALUE_TICKS
from rlcore.experiments.lambda_views import WARM_UP
from rlcore.words import short

END = "(end)"
_MOST_LINKS, _MOST_SLANTED, _MOST_EARLIER = 12, 10, 30
_LONGEST_NAME = 22
_LARGEST = 1e24  # a value past this has no bar
_BAR = alt.ExprRef("min(0.6 * bandwidth('x'), 64)")
_ROOMY = "bandwidth('x') >= 23"
_ROAD = alt.value(alt.ExprRef("height + 38"))


def replay_from_shared_values(scene: rl.Scene, methods: Sequence[rl.Method]) -> rl.Replay:
    """As `rl.replay`, but all the methods begin the episode with the same estimates."""
    return rl.Replay(scene, [scene.record(method, scene.values_before(WARM_UP)) for method in methods])


def frame_count(replay: rl.Replay) -> int:
    return max(int(frames[-1]) for frames in replay.frames) + 2


def state_labels(replay: rl.Replay) -> list[str]:
    return told_apart([*replay.scene.state_names, END], _LONGEST_NAME)[:-1]


def usual_span(scene: rl.Scene) -> tuple[float, float]:
    """That of the first guess and of all the returns seen. It does not depend on the methods."""
    returns = [scene.initial, 0.0]
    for episode in (*scene.earlier, scene.episode):
        so_far = 0.0
        returns += [so_far := reward + scene.gamma * so_far for reward in reversed(episode.rewards)]
    return (min(returns), max(returns)) if any(returns) else (0.0, 1.0)


def decimals_of(replay: rl.Replay) -> int:
    """Enough to tell apart a hundredth of the values' span."""
    low, high = usual_span(replay.scene)
    return int(np.clip(2 - np.floor(np.log10(high - low)), 0, 12))


def has_one_source(method: rl.Method) -> bool:
    """Whether its target is known to be some rewards, and then the estimate of the state that they lead to."""
    return method.target.lam == 1 if method.target else method.has_traces and method.wait == 1


def signed(change: float, decimals: int) -> str:
    return ("+" if change > 0 else "") + short(change, decimals)


def places_table(replay: rl.Replay, walk: rl.RandomWalk | None = None, title: str = "") -> pd.DataFrame:
    """The states and the ends, in order. An episode that was cut has no end."""
    names = state_labels(replay)
    ends = [END] if replay.scene.episode.cut_at is None else []
    places = [short(walk.left_reward), *names, f"+{short(walk.right_reward)}"] if walk else [*names, *ends]
    return pd.DataFrame({"state": places, "is_end": ~np.isin(places, names), "title": title})


def values_table(replay: rl.Replay, side: int) -> pd.DataFrame:
    """A row for each spell of frames, from `since` up to `until`, in which a state's value looks the same.

    `was` and `change` are for the spell's first frame. In the last frame, they are for the whole episode.
    """
    record, last, decimals = replay.records[side], frame_count(replay) - 1, decimals_of(replay)
    values = _drawable(np.vstack([record.initial, record.values, record.values[-1]]))
    before = np.vstack([values[0], values[:-2], values[0]])
    changes = np.nan_to_num(np.vstack([(values - before)[:-1].round(decimals), values[-1] - values[0]]))
    is_new = (np.diff(np.nan_to_num(values.round(decimals), nan=_LARGEST), axis=0, prepend=np.nan) != 0) | (
        changes != 0
    )
    is_new[-1] = True
    state, row = np.nonzero(is_new.T)
    since = np.array([0, *replay.frames[side], last])[row]
    distinct, index = np.unique(changes[row, state], return_inverse=True)
    labels = [signed(each, decimals * (abs(each) < 100)) if abs(each) > 1e-12 else "" for each in distinct.tolist()]
    columns = {
        "state": pd.Categorical.from_codes(state, pd.Index(state_labels(replay))),
        "value": values[row, state],
        "was": before[row, state],
        "change": pd.Categorical(np.array(labels)[index]),
        "since": since,
        "until": np.where(since == last, last + 1, np.roll(since, -1)),
    }
    return pd.DataFrame(columns)


def targets_table(replay: rl.Replay, side: int, walk: rl.RandomWalk | None = None) -> pd.DataFrame:
    """Each update's target in its frame, with the place that it comes from.

    The last frame has each state's latest, and the earlier ones too if they are few.
    """
    record, path, decimals = replay.records[side], np.array(_path(replay, walk), object), decimals_of(replay)
    updates, episode = record.updates, replay.scene.episode
    before = np.pad(np.vstack([record.initial, record.values[:-1]]), ((0, 0), (0, 1)), constant_values=np.nan)
    reached = np.array([*episode.states, -1 if episode.cut_at is None else episode.cut_at])[updates["time"]]
    columns = {
        "frame": replay.frames[side],
        "state": path[:-1],
        "target": _drawable(updates["target"].to_numpy()),
        "source": path[updates["time"]] if has_one_source(record.method) else None,
        "source_value": _drawable(before[np.arange(len(updates)), reached]),
        "from_end": reached < 0,
        "label": [f"target {short(target, decimals)}" for target in updates["target"]],
    }
    targets = pd.DataFrame(columns)[updates["step_size"].to_numpy() > 0]
    latest = targets.drop_duplicates("state", keep="last").assign(frame=frame_count(replay) - 1)
    leftmost = updates["state"][latest.index].rank() == 1
    latest = latest.assign(label=np.where(leftmost, "target", ""))
    latest = latest if len(latest) <= _MOST_LINKS else latest.assign(source=None)
    earlier = targets.drop(latest.index).assign(frame=frame_count(replay) - 1, source=None, is_earlier=True)
    earlier = earlier.assign(label=np.where(earlier["target"].rank(method="first") == 1, "earlier target", ""))
    shown = [targets.assign(is_earlier=False), latest.assign(is_earlier=False)]
    return pd.concat([earlier, *shown] if 0 < len(earlier) <= _MOST_EARLIER else shown, ignore_index=True)


def walker_table(replay: rl.Replay, walk: rl.RandomWalk | None = None) -> pd.DataFrame:
    """A row a frame: where the walker is, and the span that the methods' axes share.

    A method that runs away is left out of that span, so that it does not flatten the other's bars.
    """
    path, frames = np.array(_path(replay, walk), object), np.arange(frame_count(replay))
    low, high = usual_span(replay.scene)
    seen = [low, high, *((walk.left_reward, walk.right_reward) if walk else ())]
    for record in replay.records:
        values = np.append([record.initial, *record.values], record.updates.query("step_size > 0")["target"])
        if 2 * low - high <= values.min() and values.max() <= 2 * high - low:
            seen += [values.min(), values.max()]
    at, top = path[frames.clip(0, len(path) - 1)], max(seen) + 0.1 * (max(seen) - min(seen))
    return pd.DataFrame({"frame": frames, "state": at, "low": min(seen), "high": top})


def updates_table(replay: rl.Replay) -> pd.DataFrame:
    """Every update. In each row, new = old + step_size × error × trace + true_online_term."""
    table = replay.to_frame().rename(columns={"time": "after_step"})
    if replay.scene.episode.cut_at is not None:  # a visit that is skipped for want of a return has no target
        table = table[table["step_size"] > 0]
    shown = "method after_step state old sampled bootstrapped target error step_size trace true_online_term new"
    return table[shown.split()]


def _path(replay: rl.Replay, walk: rl.RandomWalk | None) -> list[str]:
    episode, names, places = replay.scene.episode, state_labels(replay), places_table(replay, walk)["state"]
    end = places.iloc[0 if walk and episode.states[-1] == 0 else -1]
    return [*(names[state] for state in episode.states), end if episode.cut_at is None else names[episode.cut_at]]


def _drawable(values: Floats) -> Floats:
    return np.where(np.abs(values) < _LARGEST, values, np.nan)


def replay_bars(
    values: Table,
    places: Table,
    targets: Table,
    walker: Table,
    order: list[str],
    hue: str,
    frames: int,
    on_walk: bool,
    height: int = 335,
) -> alt.LayerChart:
    """`order` lists the places. Names that are too long or too many for their circles stand below them."""
    long_names = len(order) > _MOST_SLANTED + 1 or any(len(name) > 2 for name in order if name != END)
    is_slanted = len(order) <= _MOST_SLANTED
    axis = alt.Axis(
        labels=long_names,
        labelPadding=48,
        labelAngle=0 if on_walk else -35 if is_slanted else -90,
        labelLimit=150,
        labelOverlap="greedy" if on_walk or not is_slanted else False,
        labelSeparation=4 * on_walk,
        ticks=False,
        domain=False,
        minExtent=48,
        title=None,
    )
    x = alt.X("state:N", scale=alt.Scale(type="band", domain=order, paddingInner=0, paddingOuter=0), axis=axis)
    standing = Chart(values).transform_filter(f"datum.since <= {NOW} && {NOW} < datum.until").encode(x)
    aiming, here = (Chart(table).transform_filter(IN_FRAME).encode(x) for table in (targets, walker))
    layers = [
        *_bars(standing.encode(color=in_hue(hue))),
        here.mark_rule(opacity=0).encode(y="low:Q", y2="high:Q"),
        *_targets(aiming.encode(y="target:Q", color=in_hue(hue))),
        *_road(Chart(places).encode(x), here, on_walk, long_names),
        heading(places, hue=hue),
    ]
    return scrubbed(layered(*layers, height=height), frames)


def _bars(standing: alt.Chart) -> list[alt.Chart]:
    """What a bar gains is solid, and what it loses is hollow."""
    y = alt.Y("value:Q", title="Estimated value", stack=None).scale(nice=False)
    bars = standing.encode(y.axis(labelExpr=VALUE_TICKS, tickCount=3))
    moved = bars.transform_filter(f"datum.since == {NOW} && datum.change").encode(y2="was:Q")
    grows = "(datum.value - datum.was) * datum.was >= 0"
    change = alt.ExprRef("bandwidth('x') >= 6.5 * length(datum.change) ? datum.change : ''")
    tips = ["state:N", alt.Tooltip("value:Q", title="estimate", format=".4~r")]
    return [
        bars.mark_bar(width=_BAR, opacity=0.25).encode(y2=alt.datum(0), tooltip=tips),
        moved.transform_filter(grows).mark_bar(width=_BAR),
        moved.transform_filter(f"!({grows})").mark_bar(width=_BAR, filled=False, strokeWidth=1.2),
        standing.transform_filter(f"datum.since == {NOW}")
        .mark_text(text=change, fontWeight=600)
        .encode(y=alt.value(alt.ExprRef("height + 12"))),
    ]


def _targets(aiming: alt.Chart) -> list[alt.Chart]:
    sourced = aiming.transform_filter("isValid(datum.source)")
    from_bar = sourced.transform_filter("isValid(datum.source_value)").encode(x="source:N", y="source_value:Q")
    dots: dict[str, Any] = {"strokeDash": DOTTED, "strokeWidth": 1.8}
    rim: dict[str, Any] = {"stroke": alt.ExprRef("background"), "strokeWidth": 1.5}
    faded = alt.ExprRef("datum.is_earlier ? 0.45 : 1")
    return [
        sourced.mark_rule(**dots).encode(x2="source:N"),
        sourced.transform_filter("datum.from_end").mark_rule(**dots).encode(x="source:N", y2=_ROAD),
        from_bar.mark_rule(**dots).encode(y2="target:Q"),
        from_bar.mark_circle(size=36, opacity=1),
        aiming.mark_point(shape="diamond", filled=True, size=alt.ExprRef(f"{_ROOMY} ? 190 : 70"), opacity=faded, **rim),
        *haloed(aiming.encode(text="label:N"), dy=alt.ExprRef("datum.is_earlier ? 15 : -15"), fontWeight=600),
    ]


def _road(places: alt.Chart, here: alt.Chart, on_walk: bool, long_names: bool) -> list[alt.Chart]:
    nodes, walker = places.encode(y=_ROAD, color=in_hue()), here.encode(y=_ROAD)
    size = 50 if long_names else 640
    shape = alt.when("datum.is_end").then(alt.value("square")).otherwise(alt.value("circle"))
    name = alt.ExprRef(f"datum.state == '{END}' ? 'end' : datum.state")
    layers = [nodes.mark_line(strokeWidth=1)] * on_walk
    layers += [
        nodes.mark_point(size=size, fill=alt.ExprRef("background"), opacity=1, strokeWidth=1.2).encode(shape=shape),
        *[nodes.mark_text(text=name)] * (not long_names),
        walker.mark_circle(size=max(size, 170), opacity=1).encode(color=in_hue(ACCENT)),
    ]
    return layers + [walker.mark_text(text=name, fill=alt.ExprRef("background"), fontWeight=700)] * (not long_names)

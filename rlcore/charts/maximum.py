"""Q-learning's maximum: how it picks out luck, and why it needs no importance ratio."""

from collections.abc import Sequence
from typing import Any

import altair as alt
import numpy as np
import pandas as pd

import rlcore as rl
from rlcore.charts.courses import courses_table, truth_layers
from rlcore.charts.off_policy import column_names, columns
from rlcore.charts.palette import FAINT
from rlcore.charts.parts import (
    DOTTED,
    IN_FRAME,
    NOW,
    Chart,
    Hues,
    Table,
    by_hue,
    haloed,
    heading,
    in_hue,
    layered,
    scrubbed,
)

TRIALS = 40
TRIES = 3  # rewards behind each estimate
SHORT_NAMES = ("Q-learning", "Double Q", "Monte Carlo")
_FIRST_ACTION = 0  # left in Example 6.7, and right on the walk


def trials_table(actions: int, mean: float, noise: float, seed: int) -> pd.DataFrame:
    """A row for each action in each trial. Two tables each average their own few rewards, and one more is fresh."""
    luck = np.random.default_rng(seed).standard_normal((2 * TRIES + 1, TRIALS, actions))
    first, second, fresh = (mean + noise * part.mean(axis=0) for part in np.split(luck, [TRIES, 2 * TRIES]))
    frame, action = np.indices(first.shape).reshape(2, -1)
    numbers = {"first": first.ravel(), "second": second.ravel(), "reward": fresh.ravel(), "truth": mean}
    table = pd.DataFrame({"frame": frame, "action": action + 1} | numbers)
    return table.assign(is_largest=action == first.argmax(axis=1)[frame])


def targets_table(trials: pd.DataFrame) -> pd.DataFrame:
    """What each method takes the largest estimate's action to be worth, in each trial."""
    chosen, scatter = trials[trials["is_largest"]], np.linspace(-0.28, 0.28, TRIALS)
    tables = [
        chosen[["frame", "truth"]].assign(method=name, value=chosen[source], place=column + scatter)
        for column, (name, source) in enumerate(zip(SHORT_NAMES, ("first", "second", "reward"), strict=True))
    ]
    return pd.concat(tables, ignore_index=True)


def with_title(table: pd.DataFrame, title: str) -> pd.DataFrame:
    return table.assign(title=title)


def _value_axis(title: str, reach: float) -> alt.Y:
    return alt.Y("value:Q", title=title).scale(domain=[-reach, reach], clamp=True, nice=False).axis(tickCount=5)


def luck_chart(trials: Table, hues: Hues, reach: float) -> alt.LayerChart:
    """One trial's estimates. The largest is picked out, and joined to the second table's estimate of that action."""
    q_learning, double, _ = map(in_hue, hues.values())
    x, y = alt.X("action:O", axis=None), _value_axis("Estimated value", reach)
    estimates = Chart(trials).transform_filter(IN_FRAME).transform_joinaggregate(actions="count()")
    estimates = estimates.transform_calculate(value="datum.first").encode(x, y, color=q_learning)
    largest = estimates.transform_filter("datum.is_largest")
    second = largest.encode(y="second:Q", color=double)

    along = "(datum.action - 0.5) / datum.actions"
    over: dict[str, Any] = {
        "align": alt.ExprRef(f"{along} < 0.2 ? 'left' : {along} > 0.8 ? 'right' : 'center'"),
        "dy": alt.ExprRef("datum.first >= datum.second ? -17 : 17"),
    }
    above_truth = "(datum.second - datum.truth)"
    beside: dict[str, Any] = {
        "align": alt.ExprRef(f"{along} > 0.5 ? 'right' : 'left'"),
        "dx": alt.ExprRef(f"{along} > 0.5 ? -11 : 11"),
        "dy": alt.ExprRef(f"abs{above_truth} > {reach / 12} ? 0 : {above_truth} > 0 ? -9 : 9"),
    }
    under = Chart(trials).transform_aggregate(rows="count()").encode(y=alt.value("height"), color=in_hue())
    chart = layered(
        *truth_layers(trials, ""),
        estimates.mark_rule(opacity=0.3).encode(y2="truth:Q"),
        estimates.mark_circle(size=60, opacity=0.55),
        second.mark_rule(strokeDash=DOTTED, strokeWidth=1.5).encode(y2="first:Q"),
        second.mark_point(shape="diamond", filled=True, size=190, opacity=1),
        largest.mark_circle(size=170, opacity=1),
        *haloed(largest, text="the largest", fontWeight=600, **over),
        *haloed(second, text="second table", fontWeight=600, **beside),
        under.mark_text(text="a dot for each action", baseline="top", dy=10),
        heading(trials),
    )
    return scrubbed(chart, TRIALS)


def targets_chart(targets: Table, hues: Hues, reach: float) -> alt.LayerChart:
    dots = Chart(targets).transform_filter(f"datum.frame <= {NOW}")
    marks = dots.mark_circle(size=alt.ExprRef(f"{IN_FRAME} ? 150 : 34"), opacity=alt.ExprRef(f"{IN_FRAME} ? 1 : 0.5"))
    chart = layered(
        marks.encode(columns(len(hues)), _value_axis("Target", reach), by_hue(hues, legend=False)),
        *truth_layers(targets, below=True),
        column_names(targets, hues),
        heading(targets),
    )
    return scrubbed(chart, TRIALS)


def shares_table(trainings: Sequence[rl.Training]) -> pd.DataFrame:
    """The share of each agent's runs that begin by going left."""
    shares = {name: each.action_share(_FIRST_ACTION) for name, each in zip(SHORT_NAMES, trainings, strict=True)}
    return pd.DataFrame(shares, index=pd.Index(trainings[0].checkpoints, name="episode")).reset_index()


def walk_to_steer(gamma: float) -> rl.MDP:
    """Discounted, so that the shortest way right is the one best policy."""
    return rl.RandomWalk(gamma=gamma).mdp


def first_action_values(world: rl.MDP, trainings: Sequence[rl.Training]) -> pd.DataFrame:
    """Each agent's Q of the start's first action, as a mean over its runs."""
    values = {
        each.agent.short_name: each.checkpoint_q[..., world.start, _FIRST_ACTION].mean(axis=0) for each in trainings
    }
    return pd.DataFrame({"episode": trainings[0].checkpoints} | values)


def as_courses(table: pd.DataFrame, title: str, truth: float = np.nan) -> pd.DataFrame:
    """For a table of episodes, and a column from 0 to 1 for each agent."""
    curves = {str(name): table[name].to_numpy() for name in table.columns[1:]}
    return courses_table(curves, table["episode"].tolist(), (0, 1), title, truth)


def backup_table(world: rl.MDP, training: rl.Training, taken: float, counted: float, title: str) -> pd.DataFrame:
    """The step right from the start, and the two actions that may follow it, and their estimates.

    `taken` is how often the agent takes the worse of the two, and `counted` how often its target uses that one.
    """
    here, there = world.state_names[world.start : world.start + 2]
    right, left = training.q[:, world.start + 1].mean(axis=0)
    rows = [(0.5, 0.95, 0.5, 0.95, 0.0, here, "", ""), (0.5, 0.6, 0.5, 0.95, 1.0, there, "", "step right")]
    for place, way, value, is_worse in ((0.2, "left", left, left <= right), (0.8, "right", right, left > right)):
        done, share = (taken, counted) if is_worse else (1 - taken, 1 - counted)
        edge = f"taken {done:.0%}\ncounted {share:.0%}"
        rows.append((place, 0.2, 0.5, 0.6, share, "", f"{way}\nworth {value:.2f}", edge))
    names = ["place", "level", "from_place", "from_level", "share", "state", "action", "edge"]
    return pd.DataFrame(rows, columns=names).assign(title=title)


def backup_chart(backup: Table, hue: str) -> alt.LayerChart:
    x, y = (axis(f"{name}:Q", axis=None).scale(domain=[0, 1]) for axis, name in ((alt.X, "place"), (alt.Y, "level")))
    nodes = Chart(backup).encode(x, y, color=in_hue())
    edges = nodes.encode(x2="from_place:Q", y2="from_level:Q")
    along = Chart(backup).transform_calculate(
        place="(datum.place + 2 * datum.from_place) / 3", level="(datum.level + 2 * datum.from_level) / 3"
    )
    outwards: dict[str, Any] = {
        "align": alt.ExprRef("datum.place < 0.5 ? 'right' : 'left'"),
        "dx": alt.ExprRef("datum.place < 0.5 ? -8 : 10"),
    }
    return layered(
        edges.mark_rule(strokeDash=DOTTED).encode(color=in_hue(FAINT)),
        edges.mark_rule(strokeWidth=alt.ExprRef("7 * datum.share")).encode(color=in_hue(hue)),
        nodes.transform_filter("datum.state").mark_point(
            size=900, fill=alt.ExprRef("background"), opacity=1, strokeWidth=1.2
        ),
        nodes.transform_filter("datum.action").mark_circle(size=170, opacity=1),
        nodes.mark_text(fontSize=14).encode(text="state:N"),
        nodes.mark_text(baseline="top", dy=14, fontSize=14, lineBreak="\n").encode(text="action:N"),
        along.mark_text(dy=alt.ExprRef("datum.action ? -14 : 12"), lineBreak="\n", fontWeight=600, **outwards).encode(
            x, y, text="edge:N", color=in_hue(hue)
        ),
        heading(backup, hue=hue),
    )

"""The returns that Monte Carlo averages for one state: a row for each, drawn as the episode that it came from."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import Any

import altair as alt
import numpy as np
import pandas as pd

import rlcore as rl
from rlcore.abridge import told_apart
from rlcore.charts.palette import FAINT
from rlcore.charts.parts import Chart, Table, heading, in_hue, layered
from rlcore.methods.rule import Visits
from rlcore.words import count, short

_MOST_ROWS = 6


def gaps_table(worked: rl.Worked) -> pd.DataFrame:
    """Two methods' values and each state's number of returns: the widest gap first, and then the most returns."""
    (first, second), log = worked.values, worked.log
    gaps = np.where(np.isclose(first, second, rtol=1e-9, atol=1e-12), 0, np.abs(first - second))
    ended = [episode.states for episode in log.episodes if episode.cut_at is None]
    visits, first_visits = (Counter(state for states in ended for state in kept(states)) for kept in (tuple, set))
    table = pd.DataFrame({"state": log.state_names, worked.methods[0].name: first, worked.methods[1].name: second})
    table = table.assign(gap=gaps, visits=table.index.map(visits), first_visits=table.index.map(first_visits))
    return table.sort_values(["gap", "visits"], ascending=False, kind="stable")


def returns_table(
    log: rl.EpisodeLog, gamma: float, state: int, visits: Visits, title: str, mean: str, since: int = 0
) -> pd.DataFrame:
    """A row for each bead of each line. Episodes that are alike share a line, and those before `since` have none.

    `mean` is written under the returns.
    """
    names = told_apart(log.state_names, 12)
    most = 6 if max(map(len, names)) <= 3 else 4
    lines = list(islice(_lines(log.episodes[since:], state), _MOST_ROWS + 1))
    beads: list[dict[str, object]] = []
    for line, (episode, times, step) in enumerate(lines[:_MOST_ROWS]):
        path = [*(names[each] for each in episode.states), "end" if episode.cut_at is None else names[episode.cut_at]]
        is_revisit = step is not None and state in episode.states[:step]
        is_used = step is not None and episode.cut_at is None and not (is_revisit and visits == "first")
        outcome = f"return {short(episode.discounted_rewards(gamma, step or 0).sum(), 3)}" if is_used else "not used"
        notes = (
            ["cut short"] * (episode.cut_at is not None) + ["revisit"] * is_revisit + [f"{times:,} times"] * (times > 1)
        )
        first = 0 if len(path) <= most else step or 0
        for place, t in enumerate(range(first, min(len(path), first + most))):
            is_last = place == most - 1 or t == len(episode)
            bead = {
                "line": line,
                "place": place,
                "name": "…" if is_last and t < len(episode) else path[t],
                "reward": None if is_last else "reward " * (not beads) + short(episode.rewards[t], 2),
                "is_used": is_used and t >= (step or 0),
                "is_visit": t == step,
                "is_end": t == len(episode) and episode.cut_at is None,
            }
            beads.append(bead | ({"outcome": outcome, "note": ", ".join(notes)} if is_last else {}))
    more = "… and more. " * (len(lines) > _MOST_ROWS)
    return pd.DataFrame(beads).assign(title=title, mean=more + mean)


def mean_of(returns: int, value: str) -> str:
    return f"Mean of {count(returns, 'return')}: {value}" if returns else "No return to average"


def _lines(episodes: list[rl.Episode], state: int) -> Iterator[tuple[rl.Episode, int, int | None]]:
    """An episode, how often it happened, and the step of a visit. Those that miss the state come last, with None."""
    alike: dict[object, list[rl.Episode]] = {}
    for episode in episodes:
        alike.setdefault((tuple(episode.states), tuple(episode.rewards), episode.cut_at), []).append(episode)
    for same in alike.values():
        yield from ((same[0], len(same), step) for step, each in enumerate(same[0].states) if each == state)
    yield from ((same[0], len(same), None) for same in alike.values() if state not in same[0].states)


def returns_chart(table: Table, hue: str, height: int = 340) -> alt.LayerChart:
    """What counts towards the mean is in colour, and the rest is faint."""
    across = alt.Scale(range=[alt.ExprRef("30"), alt.ExprRef("width - 125")], nice=False)
    down = alt.Scale(range=[alt.ExprRef("36"), alt.ExprRef("height - 62")], nice=False)
    y = alt.Y("line:Q", scale=down, axis=None)
    beads = Chart(table).encode(alt.X("place:Q", scale=across, axis=None), y)
    beads = beads.transform_calculate(next="datum.place + 1", halfway="datum.place + 0.5").encode(
        alt.Color("is_used:N", legend=None).scale(domain=[True, False], range=[hue, FAINT])
    )
    steps, totals = (beads.transform_filter(f"isValid(datum.{column})") for column in ("reward", "outcome"))
    room = "min(scale('x', 1) - scale('x', 0) - 10, 60)"
    box: dict[str, Any] = {
        "width": alt.ExprRef(f"min(max(7 * length(datum.name) + 10, 26), {room})"),
        "height": 26,
        "cornerRadius": alt.ExprRef("datum.is_end ? 2 : 13"),
        "strokeWidth": alt.ExprRef("datum.is_visit ? 3 : 1.2"),
    }
    totals, right = totals.encode(x=alt.value(alt.ExprRef("width - 88"))), alt.ExprRef("width - 24")
    foot = Chart(table).transform_aggregate(mean="max(mean)", line="max(line)").encode(y)
    return layered(
        steps.mark_rule(strokeWidth=alt.ExprRef("datum.is_used ? 3 : 1")).encode(x2="next:Q"),
        steps.mark_text(dy=-19).encode(x=alt.X("halfway:Q", scale=across, axis=None), text="reward:N"),
        beads.mark_rect(**box, filled=False, fill=alt.ExprRef("background")),
        beads.mark_text(limit=alt.ExprRef(room)).encode(text="name:N"),
        totals.mark_text(align="left", fontSize=14, fontWeight=700, limit=88).encode(text="outcome:N"),
        totals.mark_text(align="left", dy=16, limit=88).encode(text="note:N"),
        foot.mark_text(align="right", dy=50, fontSize=15, fontWeight=700).encode(
            x=alt.value(right), text="mean:N", color=in_hue(hue)
        ),
        beads.mark_rule(opacity=0).encode(x=alt.datum(2), y=alt.datum(2.5)),  # so that a few beads stay together
        heading(table, hue=hue),
        height=height,
    )

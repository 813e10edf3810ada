"""One typical run of each agent as it learns: values, greedy arrows, visits and falls."""

from typing import Any

import numpy as np
import streamlit as st

import rlcore as rl
from rlcore.experiments.routes import Snapshots
from rlcore.old_ui.calls import Call
from rlcore.old_ui.charts.boards import Boards
from rlcore.old_ui.charts.canvas import ALWAYS, Scrubber
from rlcore.old_ui.controls import Settings
from rlcore.old_ui.details import Details
from rlcore.old_ui.palette import DANGER, hue_of, named
from rlcore.old_ui.text import count, listed, percent, short
from rlcore.old_ui.views.agents.returns import describe
from rlcore.old_ui.views.agents.setup import VALUES, comparison_of, details_of
from rlcore.reading.maps import FREE, START
from rlcore.worlds.grid import ACTIONS

_MOST_ROWS = 16_000
_FEW_EPISODES = 5


def show(s: Settings, grid: rl.Grid) -> Details:
    comparison = comparison_of(s, grid)
    frames = min(16, max(4, _MOST_ROWS // (grid.n_cells * len(s.agents))))
    call = Call("typical", rl.watch_typical, comparison.as_argument, snapshots=frames)
    runs, censuses = call.result.snapshots, call.result.censuses
    standing = np.flatnonzero(np.isin(list(grid.tiles), [FREE, START]))
    last = np.concatenate([run.q[-1, standing].max(axis=1) for run in runs])
    low, high = min(float(np.quantile(last, 0.05)), s.initial), max(last.max(), s.initial)
    busiest, most_falls = (max(1.0, *(getattr(run, name).max() for run in runs)) for name in ("visits", "falls"))

    boards = Boards(grid.rows, len(runs))
    boards.marked_cliff = s.colour == VALUES
    for panel, run in enumerate(runs):
        if s.colour == VALUES:
            strength = np.clip((run.q[:, standing].max(axis=2) - low) / max(high - low, 1e-9), 0, 1)
        else:
            strength = np.log1p(run.visits[:, standing]) / np.log1p(busiest)
            _add_falls(boards, panel, run, most_falls)
        snapshot, hue = np.arange(len(run.episodes))[:, None], hue_of(run.agent)
        q = dict(zip(ACTIONS, np.moveaxis(run.q[:, standing], -1, 0), strict=True))
        look = {"hue": hue, "opacity": 0.02 + 0.55 * strength, **_while_shown(run, snapshot)}
        boards.cells.add(panel=panel, cell=standing, visits=run.visits[:, standing], **q, **look)
        boards.title(panel, run.agent.name, hue)
        for k, (done, route, fate) in enumerate(zip(run.episodes, run.routes, run.fates, strict=True)):
            boards.note(
                panel, f"After {count(done, 'episode')}. Greedy policy: {describe(fate)}", **_while_shown(run, k)
            )
            boards.path(panel, route, fate, hue, **_while_shown(run, k))

    boards.draw("Each agent's values and greedy actions on the grid", Scrubber("Snapshot", frames - 1, frames - 1))

    key = (
        _value_key(low, high)
        if s.colour == VALUES
        else f"Colour is visits, on a log scale up to {busiest:,.0f}. A number on the cliff counts the falls there."
    )
    st.markdown(f"{key} Arrows are the greedy actions of visited cells, ties included. Hover for all four Q values.")
    typical = [
        f"{named(run.agent)} ends like this ({describe(each.fate)}) in {percent(each.shares[each.fate])} of runs"
        for run, each in zip(runs, censuses, strict=True)
    ]
    sentence = f"How typical: {listed(typical)}."
    if s.episodes <= _FEW_EPISODES:
        moved = [f"{int((np.abs(run.q[-1] - s.initial) > 1e-9).sum()):,} for {named(run.agent)}" for run in runs]
        sentence = f"Q values that have moved so far: {listed(moved)}. {sentence}"
    st.markdown(sentence)
    return details_of(s, call)


def _value_key(low: float, high: float) -> str:
    none, full = (short(end, 0 if high - low >= 5 else 2) for end in (low, high))
    if none == full:
        return f"Nearly every cell's best Q is {full}, so colour says little."
    return f"Colour is the best Q in a cell, from none at {none} to full at {full}."


def _while_shown(run: Snapshots, snapshot: Any) -> dict[str, Any]:
    """A short run has fewer snapshots than the scrubber has stops, so its last one stays."""
    return {"since": snapshot, "until": np.where(snapshot + 1 < len(run.episodes), snapshot + 1, ALWAYS["until"])}


def _add_falls(boards: Boards, panel: int, run: Snapshots, most: float) -> None:
    snapshot, cell = np.nonzero(run.falls)
    falls, when = run.falls[snapshot, cell], {"panel": panel, "cell": cell, **_while_shown(run, snapshot)}
    boards.heat.add(hue=DANGER, opacity=0.15 + 0.7 * np.log1p(falls) / np.log1p(most), **when)
    boards.glyphs.add(text=falls.astype(int).astype(str), scale=0.32, **when)

"""Two agents go round a loop, a step a frame, and the value of the move that keeps them in it."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

import altair as alt
import numpy as np
import pandas as pd

import rlcore as rl
from rlcore.charts import boards
from rlcore.charts.boards import DIRECTIONS, Board, Rows, Shape, area, places
from rlcore.charts.curves import labelled_curves, with_labels
from rlcore.charts.palette import NEUTRAL
from rlcore.charts.parts import IN_FRAME, NOW, Chart, Hues, Table, by_hue, heading, layered, scrubbed
from rlcore.experiments.loops import LoopScene
from rlcore.experiments.routes import Walk

WAITING, LEARNING = 0, 1
RIVAL = "next best move"


def loop_table(grid: rl.Grid, scene: LoopScene, agent: int, title: str) -> pd.DataFrame:
    """A row shows from its `frame` until its `until`."""
    q, walk, last = scene.q[agent], scene.walks[agent], scene.q.shape[1]
    trail = boards.trail_rows(grid, [walk], spread=0)
    rows = [row | {"until": last} for row in _with_bends(trail, walk)]
    rows += [row | {"kind": "walker", "until": row["frame"] + 1} for row in trail if row["event"] != "sets off"]
    rows[-1]["until"] = last

    is_best = q == q.max(axis=2, keepdims=True)
    is_shown = is_best & ~is_best.all(axis=2, keepdims=True)
    for cell, action in np.argwhere(is_shown.any(axis=0)).tolist():
        changes = np.flatnonzero(np.diff(is_shown[:, cell, action], prepend=False, append=False))
        arrow = {"kind": "arrow", "action": action, **places(grid, cell)}
        rows += [arrow | {"frame": since, "until": until} for since, until in changes.reshape(-1, 2).tolist()]
    rows += [{"kind": "loop", "until": last, **places(grid, cell)} for cell in (scene.loop.moves if scene.loop else ())]
    return boards.ways_table([*rows, {"kind": "title", "title": title}])


def _with_bends(trail: Rows, walk: Walk) -> Rows:
    """A step between cells that are visited again bends to its left, more on each lap, so that laps can be counted."""
    visits, laps, rows = Counter(walk.cells.tolist()), Counter[tuple[int, int]](), trail[:1]
    for before, row in pairwise(trail):
        cell, action, landing = (int(each[row["frame"] - 1]) for each in (walk.cells, walk.actions, walk.landings))
        if row["event"] != "sets off" and visits[cell] > 1 and visits[landing] > 1:
            laps[cell, action] += 1
            down, across = (0.1 + 0.4 * (1 - 0.82 ** laps[cell, action])) * DIRECTIONS[action - (cell != landing)]
            bend = {
                "row": (before["row"] + row["row"]) / 2 + down,
                "column": (before["column"] + row["column"]) / 2 + across,
            }
            rows.append(row | bend | {"order": row["order"] - 0.5, "event": ""})
        rows.append(row)
    return rows


def loop_board(ways: Table, tiles: Table, shape: Shape, hue: str, height: int, frames: int) -> alt.LayerChart:
    board = Board(tiles, shape, hue)
    now = board.on(ways).transform_filter(f"datum.frame <= {NOW} && {NOW} < datum.until")
    walked, walker, loop = (now.transform_filter(f"datum.kind == '{kind}'") for kind in ("walk", "walker", "loop"))
    layers = [
        *board.ground(),
        loop.mark_square(size=area(0.96), opacity=0.2).encode(color=board.hue),
        board.trails(walked, opacity=0.9, interpolate="catmull-rom"),
        board.arrows(now, share=0.7, opacity=0.55),
        board.falls(walked),
        *board.letters(**boards.IN_CORNER),
        walker.mark_circle(size=area(0.4), opacity=1, stroke="white", strokeWidth=2).encode(color=board.hue),
        heading(ways, hue=hue),
    ]
    return scrubbed(board.sized(layered(*layers, height=height)), frames)


def looping_values(scene: LoopScene, names: Sequence[str]) -> pd.DataFrame:
    """In the cell where the learner leaves the loop: each agent's value of the loop's move, for as long as it stays."""
    assert scene.loop
    left = scene.loop.left[LEARNING]
    cell, way_out = scene.walks[LEARNING].cells[left], scene.walks[LEARNING].actions[left]
    curves = []
    for agent, name in enumerate(names):
        values = scene.q[agent, :, cell, scene.loop.moves[cell]][: left + 1 if agent == LEARNING else None]
        label = f"{name} turns away" if agent == LEARNING else name
        curves.append(pd.DataFrame({"method": name, "label": label, "value": values}))
    rival = np.full(scene.q.shape[1], scene.q[LEARNING, left, cell, way_out])
    curves.append(pd.DataFrame({"method": RIVAL, "label": RIVAL, "value": rival, "dashed": True}))
    return with_labels([curve.assign(frame=curve.index) for curve in curves], "value", 0)


def looping_chart(table: Table, hues: Hues, title: str, height: int, frames: int) -> alt.LayerChart:
    hues = {**hues, RIVAL: NEUTRAL}
    x = alt.X("frame:Q", title="Steps").scale(nice=False).axis(grid=False, tickCount=6, tickMinStep=1)
    y = alt.Y("value:Q", title="Value").scale(zero=False, nice=False, padding=14).axis(tickCount=3, grid=False)
    dots = Chart(table).transform_filter(f"{IN_FRAME} && !datum.dashed").mark_circle(size=130, opacity=1)
    lines, *labels = labelled_curves(table, x, y, hues)
    steps = lines.mark_line(strokeWidth=2, interpolate="step-after")
    layers = [steps, *labels, dots.encode(x, y, by_hue(hues, legend=False)), heading(table, title)]
    return scrubbed(layered(*layers, height=height), frames)

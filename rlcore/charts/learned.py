"""What an agent has learned, cell by cell, at several points of its training."""

import re

import altair as alt
import numpy as np
import pandas as pd

import rlcore as rl
from rlcore.charts import boards
from rlcore.charts.boards import Board, Shape, area, places, standing_cells
from rlcore.charts.parts import IN_FRAME, Table, heading, in_hue, layered, scrubbed
from rlcore.experiments.fates import judge
from rlcore.worlds.grid import ACTIONS

TIP_HEIGHT = 44  # pixels
_MOVES = " + ', ' + ".join(f"'{action} ' + format(datum.{action}, ',.3~r')" for action in ACTIONS)
_PLACE = "'Row ' + datum.row + ', column ' + datum.column"
_TIP = f"[{_PLACE} + '. Visits: ' + format(datum.visits, ',d'), {_MOVES}]"


def learned_cells(grid: rl.Grid, typical: rl.TypicalRuns, agent: int, by_visits: bool = False) -> pd.DataFrame:
    """Each cell's Q at each snapshot. Its `number` is its best Q, or its visits, and the agents share a scale of shade.

    With the visits, each cell that the agent fell into has a row too, which counts the falls.
    """
    run, cells = typical.snapshots[agent], standing_cells(grid)
    q, visits = run.q[:, cells], run.visits[:, cells]
    if by_visits:
        number, shade = visits, np.log1p(visits) / np.log1p(max(each.visits.max() for each in typical.snapshots))
    else:
        last = np.concatenate([each.q[-1, cells].max(axis=1) for each in typical.snapshots])
        low, high = min(np.quantile(last, 0.05), run.agent.initial), max(last.max(), run.agent.initial)
        number, shade = q.max(axis=2), np.clip((q.max(axis=2) - low) / max(high - low, 1e-9), 0, 1)
    frames, index = np.indices(visits.shape).reshape(2, -1)
    columns = {"frame": frames, "episodes": run.episodes[frames], **places(grid, np.array(cells)[index])}
    columns |= dict(zip(ACTIONS, q.reshape(-1, len(ACTIONS)).T, strict=True))
    table = pd.DataFrame(columns).assign(visits=visits.ravel(), number=number.ravel(), shade=shade.ravel(), falls=0.0)
    frames, fallen = np.nonzero(run.falls * by_visits)
    falls = {"frame": frames, "episodes": run.episodes[frames], "falls": run.falls[frames, fallen]}
    return pd.concat([table, pd.DataFrame(falls | places(grid, fallen))], ignore_index=True)


def growing_routes(grid: rl.Grid, typical: rl.TypicalRuns, agent: int) -> pd.DataFrame:
    """The greedy route at each snapshot, and a title that says how it ends."""
    run, rows = typical.snapshots[agent], []
    for frame, (route, fate, chance) in enumerate(
        zip(run.routes, run.fates, judge(grid, run.q).goal_chances, strict=True)
    ):
        title = {"kind": "title", "title": boards.outcome(grid, run.agent.name, fate, chance)}
        rows += [row | {"frame": frame} for row in (*boards.route_rows(grid, route, fate), title)]
    return boards.ways_table(rows)


def run_summary(typical: rl.TypicalRuns) -> pd.DataFrame:
    """A row an agent: how many of its Qs have moved, how its greedy policy ends, and the share of runs that end so."""
    rows = [
        {
            "agent": run.agent.name,
            "moved": int((np.abs(run.q[-1] - run.agent.initial) > 1e-9).sum()),
            "goal_chance": census.goal_chances[census.run],
            "share": census.shares[census.fate],
        }
        for run, census in zip(typical.snapshots, typical.censuses, strict=True)
    ]
    return pd.DataFrame(rows)


def learned_board(
    cells: Table, ways: Table, tiles: Table, shape: Shape, hue: str, name: str, height: int, frames: int
) -> alt.LayerChart:
    """Arrows are the greedy moves, ties included. A finger cannot hover, so a tap writes a tip under the board."""
    board = Board(tiles, shape, hue, spare=TIP_HEIGHT)
    now, route = (board.on(table).transform_filter(IN_FRAME) for table in (cells, ways))
    stood = now.transform_filter("!datum.falls")
    best = (
        stood.transform_calculate(best=f"max({', '.join(f'datum.{action}' for action in ACTIONS)})")
        .transform_fold(list(ACTIONS))
        .transform_filter("datum.value == datum.best && datum.visits > 0")
        .transform_calculate(kind="'arrow'", action=f"indexof({list(ACTIONS)}, datum.key)")
    )
    digits = "abs(datum.number) < 1 ? '.2~f' : abs(datum.number) < 1000 ? '.0f' : '.2~s'"
    numbers = stood.transform_filter("side >= 34").transform_calculate(text=f"format(datum.number, {digits})")
    corner = alt.ExprRef("-0.46 * side")
    falls = now.transform_filter("datum.falls && side >= 20").mark_text(color="white", fontWeight=600, dy=4)

    tap_name = re.sub(r"\W", "_", f"{name}_tap", flags=re.ASCII)
    tap = alt.selection_point(tap_name, fields=["row", "column"], on="pointerdown", clear=False, empty=False)
    tipped = stood.transform_calculate(tip=_TIP, hover="datum.tip[0] + '. ' + datum.tip[1]")
    squares = tipped.mark_square(size=area(1), opacity=0).encode(tooltip="hover:N").properties(name=f"{tap_name}_cells")
    tapped = tipped.transform_filter(tap)
    tip = tapped.mark_text(align="left", baseline="top", fontSize=14, lineHeight=19, limit=alt.ExprRef("width"))
    layers = [
        *board.ground(tint=False),
        stood.mark_square(size=area(0.96), opacity=alt.ExprRef("0.45 * datum.shade")).encode(color=board.hue),
        *board.route(route, opacity=0.5),
        board.arrows(best, share=0.62),
        numbers.mark_text(align="left", baseline="top", dx=corner, dy=corner, fontSize=11).encode(
            text="text:N", color=in_hue()
        ),
        *board.letters(**boards.IN_CORNER),
        falls.encode(alt.Text("falls:Q", format=".3~s")),
        board.outline(tapped),
        tip.encode(x=alt.value(0), y=alt.value(alt.ExprRef(f"{shape[0]} * side + 6")), text="tip:N", color=in_hue()),
        heading(ways, hue=hue, only=IN_FRAME),
        squares.add_params(tap),
    ]
    return scrubbed(board.sized(layered(*layers, height=height)), frames)

"""A grid seen from above, and the ways that an agent takes on it. Rows and columns count from 1, at the top left."""

from collections.abc import Sequence
from typing import Any, TypeAlias

import altair as alt
import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

import rlcore as rl
from rlcore.arrays import Floats
from rlcore.charts.palette import GREEN, NEUTRAL
from rlcore.charts.parts import Chart, Table, by_hue, haloed, in_hue, with_variable
from rlcore.experiments.routes import Fate, Walk
from rlcore.reading.maps import CLIFF, FREE, GOAL, HOLE, START, WALL
from rlcore.words import count, percent
from rlcore.worlds.grid import Route

Shape: TypeAlias = tuple[int, int]
Rows: TypeAlias = list[dict[str, Any]]

DIRECTIONS = np.array([(-1, 0), (0, 1), (1, 0), (0, -1)])  # of the actions, in rows and columns
IN_CORNER = {"dx": alt.ExprRef("-0.28 * side"), "dy": alt.ExprRef("0.26 * side")}  # for text, clear of an arrow
DEPTH, _ROCK = "#14161f", "#9c7b56"
_DROP: Any = {
    "gradient": "linear",
    "x2": 0,
    "y2": 1,
    "stops": [{"offset": 0, "color": "#5b4533"}, {"offset": 0.8, "color": DEPTH}],
}
_RIM = "M-1,-1H1V-.7L.8,-.4L.55,-.72L.3,-.5L.1,-.75L-.2,-.3L-.45,-.7L-.7,-.5L-1,-.7Z"
_ARROW = "M0,-.8L.3,-.3L.07,-.3L.07,.35L-.07,.35L-.07,-.3L-.3,-.3Z"
_TILE_NAMES = {FREE: "free", START: "start", GOAL: "goal", CLIFF: "cliff", HOLE: "hole", WALL: "wall"}
_LAND = {"free": GREEN, "start": GREEN, "hole": GREEN, "goal": GREEN, "wall": NEUTRAL}
_BLANK_WAY = {"frame": 0, "kind": "", "line": 0, "order": 0, "row": np.nan, "column": np.nan, "action": 0}
_BLANK_WAY |= {"event": "", "title": ""}
_MOST_EPISODES, _MOST_STEPS = 20, 700
_GOLDEN = 0.618


def places(grid: rl.Grid, cells: ArrayLike) -> dict[str, Any]:
    rows, columns = np.divmod(cells, grid.shape[1])
    return {"row": rows + 1, "column": columns + 1}


def standing_cells(grid: rl.Grid) -> list[int]:
    return [cell for cell, tile in enumerate(grid.tiles) if tile in FREE + START]


def grid_of(comparison: rl.AgentComparison) -> rl.Grid:
    grid = comparison.trainings[0].grid
    assert isinstance(grid, rl.Grid)
    return grid


def tiles_table(grid: rl.Grid) -> pd.DataFrame:
    """`rim` marks cliff that has ground above it."""
    is_cliff = np.array(list(grid.tiles)).reshape(grid.shape) == CLIFF
    rim = is_cliff & ~np.pad(is_cliff, ((1, 0), (0, 0)))[:-1]
    columns = {"tile": [_TILE_NAMES[tile] for tile in grid.tiles], "rim": rim.ravel()}
    wind = np.resize(grid.wind or [0], grid.n_cells)
    return pd.DataFrame(places(grid, range(grid.n_cells)) | columns | {"wind": wind})


def outcome(grid: rl.Grid, name: str, fate: Fate, goal_chance: float) -> str:
    """What becomes of an agent's greedy policy. Where moves slip, it has arrows but no one route."""
    if not grid.slip:
        return f"{name} has no route yet" if fate.steps is None else f"{name}'s route takes {count(fate.steps, 'step')}"
    chance = percent(round(goal_chance, 9))
    return f"{name}'s arrows arrive {chance} of the time" if goal_chance else f"{name}'s arrows may never arrive"


def late_walks(comparison: rl.AgentComparison, agent: int) -> list[Walk]:
    """A typical run's last episodes, as they were walked. Long ones leave room for fewer."""
    training, run = comparison.trainings[agent], comparison.censuses[agent].run
    lengths = training.lengths[run, ::-1][:_MOST_EPISODES]
    shown = training.episodes[-max(1, int((lengths.cumsum() <= _MOST_STEPS).sum())) :]
    return rl.watch(training.grid, training.agent, run, int(shown[-1]), comparison.seed, checkpoints=shown).walks


def ways_table(rows: Rows) -> pd.DataFrame:
    """Each row's `kind` says what it belongs to: a route, a walk, an arrow or the title."""
    return pd.DataFrame([_BLANK_WAY | row for row in rows])


def route_rows(grid: rl.Grid, route: Route, fate: Fate) -> Rows:
    """There are none where moves slip or tie, since one lucky way would flatter the policy."""
    if grid.slip or (fate.steps is None and route.reaches_goal):
        return []
    rows = [{"kind": "route", "order": k, **places(grid, cell)} for k, cell in enumerate(route.cells)]
    rows[-1]["event"] = "" if route.reaches_goal else "stuck"
    return rows


def arrow_rows(grid: rl.Grid, q: Floats) -> Rows:
    """The best moves of each cell, unless all its moves are worth the same."""
    is_best = q == q.max(axis=1, keepdims=True)
    moves = np.argwhere(is_best & ~is_best.all(axis=1, keepdims=True))
    return [{"kind": "arrow", "action": action, **places(grid, cell)} for cell, action in moves.tolist()]


def trail_rows(grid: rl.Grid, walks: Sequence[Walk], spread: float) -> Rows:
    """A line for each stretch up to a fall or an end, a little to one side so that lines can be told apart."""
    rows: Rows = []
    step, line, width = 0, 0, grid.shape[1]

    def add(cell: int, event: str) -> None:
        down, across = (spread * ((line * turn + 0.5) % 1 - 0.5) for turn in (_GOLDEN, _GOLDEN**0.5))
        place = {"row": cell // width + 1 + down, "column": cell % width + 1 + across}
        rows.append({"frame": step, "kind": "walk", "line": line, "order": len(rows), "event": event} | place)

    for walk in walks:
        sets_off = True
        for cell, landing, explored, fell in zip(walk.cells, walk.landings, walk.explored, walk.falls, strict=True):
            if sets_off:
                line += 1
                add(cell, "sets off" if step else "")
            step += 1
            add(landing, "fall" if fell else "random" if explored else "")
            sets_off = fell
    return rows


def area(share: float) -> alt.ExprRef:
    """The size of a mark that is this share of a cell across."""
    return alt.ExprRef(f"pow({share} * side, 2)")


class Board:
    """The layers of a board. Its cells stay square, `side` pixels across, and fill the room that they get.

    `margin` is more rows below it and more columns on each side, and `spare` is pixels that stay free under all that.
    """

    def __init__(
        self, tiles: Table, shape: Shape, hue: str, spare: int = 0, margin: tuple[float, float] = (0, 0)
    ) -> None:
        self.hue, self._spare = in_hue(hue), spare
        self._extent, self._first = (shape[0] + margin[0], shape[1] + 2 * margin[1]), (0.5, 0.5 - margin[1])
        self.tiles = self.on(tiles)

    def on(self, table: Table) -> alt.Chart:
        down, across = (
            alt.Scale(domain=[first, first + n], range=[0, alt.ExprRef(f"{n} * side")], nice=False, zero=False)
            for first, n in zip(self._first, self._extent, strict=True)
        )
        return Chart(table).encode(alt.X("column:Q", scale=across, axis=None), alt.Y("row:Q", scale=down, axis=None))

    def sized(self, chart: alt.LayerChart) -> alt.LayerChart:
        rows, columns = self._extent
        side = f"max(1, min(width / {columns}, (height - {self._spare}) / {rows}))"
        return with_variable(chart, alt.VariableParameter(name="side", expr=side))

    def ground(self, tint: bool = True) -> list[alt.Chart]:
        strength = alt.ExprRef(f"datum.tile == 'wall' ? 0.8 : datum.tile == 'goal' ? 0.4 : {0.11 if tint else 0.04}")
        land = self._where("datum.tile != 'cliff'").mark_square(size=area(0.96), opacity=strength)
        rim, wind = self._where("datum.rim"), self._where("datum.wind && datum.tile == 'free'")
        gust = alt.ExprRef("pow(side, 2) * min(datum.wind, 3) / 2.5")
        return [
            land.encode(by_hue(_LAND, "tile", legend=False)),
            self._where("datum.tile == 'cliff'").mark_square(size=area(1.02), opacity=1, color=DEPTH),
            rim.mark_square(size=area(1.02), opacity=1, color=_DROP),
            rim.mark_point(shape=_RIM, size=area(1.02), filled=True, opacity=1, color=_ROCK),
            self._where("datum.tile == 'hole'").mark_circle(size=area(0.8), opacity=1, color=DEPTH, stroke=_ROCK),
            wind.mark_point(shape=_ARROW, size=gust, filled=True, opacity=0.2).encode(color=in_hue()),
        ]

    def letters(self, **shift: Any) -> list[alt.Chart]:
        ends = self._where("datum.tile == 'start' || datum.tile == 'goal'")
        letters = ends.transform_calculate(letter="upper(datum.tile[0])").encode(text="letter:N", color=in_hue())
        return haloed(letters, fontSize=alt.ExprRef("clamp(side * 0.45, 11, 40)"), fontWeight=700, **shift)

    def trails(self, walks: alt.Chart, opacity: float = 0.3, **style: Any) -> alt.Chart:
        lines = walks.mark_line(strokeWidth=1.5, opacity=opacity, strokeJoin="round", **style)
        return lines.encode(detail="line:N", order="order:Q", color=self.hue)

    def falls(self, walks: alt.Chart) -> alt.Chart:
        falls = walks.transform_filter("datum.event == 'fall'").encode(color=self.hue)
        size = alt.ExprRef("pow(min(0.5 * side, 20), 2)")
        return falls.mark_point(
            shape="triangle-down", size=size, filled=True, opacity=1, stroke="white", strokeWidth=1.2
        )

    def route(self, ways: alt.Chart, opacity: float = 1) -> list[alt.Chart]:
        route = ways.transform_filter("datum.kind == 'route'").encode(color=self.hue)
        width = alt.ExprRef("clamp(side / 7, 2.5, 12)")
        line = route.mark_line(strokeWidth=width, strokeJoin="round", strokeCap="round", opacity=opacity)
        stuck = route.transform_filter("datum.event == 'stuck'")
        return [line.encode(order="order:Q"), stuck.mark_text(text="✕", fontSize=alt.ExprRef("max(side * 0.7, 11)"))]

    def arrows(self, ways: alt.Chart, share: float = 0.8, opacity: float = 1) -> alt.Chart:
        turn, arrows = alt.ExprRef("90 * datum.action"), ways.transform_filter("datum.kind == 'arrow'")
        marks = arrows.mark_point(shape=_ARROW, angle=turn, size=area(share), filled=True, opacity=opacity)
        return marks.encode(color=in_hue())

    def outline(self, cells: alt.Chart) -> alt.Chart:
        return cells.mark_point(shape="square", size=area(1), strokeWidth=2, opacity=1).encode(color=in_hue())

    def _where(self, test: str) -> alt.Chart:
        return self.tiles.transform_filter(test)

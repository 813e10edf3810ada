"""An agent's route and last episodes, and under them one cell at the edge, enlarged, with the targets made from it."""

import math
from typing import Any, NamedTuple

import altair as alt
import numpy as np
import pandas as pd

import rlcore as rl
from rlcore.arrays import Flags, Floats
from rlcore.charts import boards
from rlcore.charts.boards import Board, Rows, Shape, places
from rlcore.charts.parts import Table, heading, in_hue, layered
from rlcore.exact.policies import greedy_policy
from rlcore.words import count, short

LEAST_EPSILON = 0.01  # below it, random moves are too rare to draw or to matter
_TARGETS = 40
# The enlarged cell is 2 units across. With its dots, it needs this many units on each side of its middle.
_REACH_DOWN, _REACH_ACROSS = 1.85, 2.7
_CAPTION = 46  # pixels


class Edge(NamedTuple):
    cell: int
    values: Floats  # (actions,): the optimal Q
    falls: Flags  # (actions,)


def route_table(comparison: rl.AgentComparison, agent: int, name_only: bool = False) -> pd.DataFrame:
    """A typical run's last episodes, and its greedy route. Where moves slip, arrows take the route's place."""
    grid, training, census = boards.grid_of(comparison), comparison.trainings[agent], comparison.censuses[agent]
    walks, name = boards.late_walks(comparison, agent), training.agent.name
    if grid.slip or not grid.outcome_falls().any():
        title = boards.outcome(grid, name, census.fate, census.goal_chances[census.run])
    else:
        falls = sum(int(walk.falls.sum()) for walk in walks)
        title = f"{name}: {count(falls, 'fall')} in {count(len(walks), 'episode')}"
    plan = boards.route_rows(grid, census.route, census.fate) or boards.arrow_rows(grid, training.q[census.run])
    trails = boards.trail_rows(grid, walks, spread=0.5)
    return boards.ways_table([*trails, *plan, {"kind": "title", "title": name if name_only else title}])


def edge_cell(grid: rl.Grid, gamma: float) -> Edge | None:
    """The middle one of the cells on the best route from which one move is a fall. On ice, any move may be."""
    if grid.slip or not grid.outcome_falls().any():
        return None
    q = rl.MDP.from_dynamics(grid.mdp.dynamics, gamma, grid.mdp.state_names).optimal_q()
    falls, route = grid.outcome_falls().reshape(q.shape), grid.route(greedy_policy(q).tolist())
    cells = [c for c in route.cells[:-1] if falls[c].any() and not falls[c, q[c].argmax()] and np.isfinite(q[c]).all()]
    return Edge(cell := cells[len(cells) // 2], q[cell], falls[cell]) if cells else None


def moves_used(edge: Edge, agent: rl.Agent, epsilon: float) -> Floats:
    """(actions,): of some targets that are made on stepping into the cell, how many use each next move.

    Their number is chosen so that whole numbers are in the right proportions.
    """
    each = max(1, round(_TARGETS * epsilon / 4)) * (epsilon >= LEAST_EPSILON)
    targets = round(4 * each / epsilon) if each else _TARGETS
    used = np.full(4, 0 if agent.is_off_policy else each)
    used[edge.values.argmax()] += targets - used.sum()
    return used


def edge_table(grid: rl.Grid, agent: rl.Agent, epsilon: float) -> pd.DataFrame:
    """The marks of the enlarged cell, in the board's rows and columns. Only the dots depend on the agent."""
    edge = edge_cell(grid, agent.discount)
    assert edge
    unit, used = _unit(grid.shape), moves_used(edge, agent, epsilon)
    middle = np.array([grid.shape[0] + 0.5 + (_REACH_DOWN + 0.1) * unit, (grid.shape[1] + 1) / 2])

    def at(offset: Any, end: str = "") -> dict[str, float]:
        return dict(zip((f"row{end}", f"column{end}"), middle + unit * np.array(offset), strict=True))

    small = places(grid, edge.cell)
    rows: Rows = [{"kind": "cell", **small}, {"kind": "large", **at((-1, -1)), **at((1, 1), "2")}]
    for way in (-1, 1):
        rows.append(
            {"kind": "tie", "row": small["row"] + 0.5, "column": small["column"] + way / 2, **at((-1, way), "2")}
        )
    pitch = 0.165 * min(1, math.sqrt(_TARGETS / used.sum()))
    for action, out in enumerate(boards.DIRECTIONS):
        along, is_level = np.abs(out[::-1]), bool(out[1])
        rows.append({"kind": "arrow", "action": action, **at(0.2 * out)})
        rows.append({"kind": "value", "text": short(edge.values[action], 1), **at(0.7 * out)})
        if edge.falls[action]:
            rows.append({"kind": "drop", **at(out - along), **at(1.5 * out + along, "2")})
        abreast = min(int(used[action]), round((0.825 if is_level else 1.65) / pitch))
        for layer, place in (divmod(dot, abreast) for dot in range(used[action])):
            offset = (1.2 + layer * pitch) * out + (place - (abreast - 1) / 2) * pitch * along
            rows.append({"kind": "dot", "size": 0.85 * pitch * unit, **at(offset)})
        if action == edge.values.argmax() or edge.falls[action]:
            text = (
                f"{used[action]} fall" + "s" * int(used[action] == 1) if edge.falls[action] else f"{used[action]} go on"
            )
            beside = (-1.15 if edge.falls[action] else -0.72, 1.12 * out[1]) if is_level else (1.25 * out[0], 1.12)
            rows.append({"kind": "count", "text": text, "action": action, **at(beside)})

    worth = used @ edge.values / used.sum()
    target = short(grid.step_reward + agent.discount * worth, 1)
    habit = "Off-policy: it imagines the best move" if agent.is_off_policy else "On-policy: it uses its real moves"
    for line, text in enumerate((habit, f"Its {used.sum()} targets average {target}")):
        rows.append({"kind": "caption", "line": line, "text": text, **at((_REACH_DOWN - 0.25 * edge.falls[2], 0))})
    return pd.DataFrame(rows)


def routes_board(ways: Table, tiles: Table, shape: Shape, hue: str, height: int) -> alt.LayerChart:
    board = Board(tiles, shape, hue)
    return board.sized(layered(*_ways(board, ways, hue), height=height))


def edge_board(ways: Table, edge: Table, tiles: Table, shape: Shape, hue: str, height: int) -> alt.LayerChart:
    unit = _unit(shape)
    margin = (2 * _REACH_DOWN + 0.1) * unit, max(0, _REACH_ACROSS * unit - shape[1] / 2)
    board = Board(tiles, shape, hue, _CAPTION, margin)

    def of(*kinds: str) -> alt.Chart:
        return board.on(edge).transform_filter(f"indexof({list(kinds)}, datum.kind) >= 0")

    def spanning(kind: str) -> alt.Chart:
        return of(kind).encode(x2="column2:Q", y2="row2:Q")

    dots = of("dot").mark_circle(size=alt.ExprRef("pow(datum.size * side, 2)"), opacity=1, stroke="white")
    captions = of("caption").mark_text(
        baseline="top",
        dy=alt.ExprRef("6 + 21 * datum.line"),
        fontSize=14,
        fontWeight=alt.ExprRef("400 + 200 * datum.line"),
    )
    layers = [
        *_ways(board, ways, hue),
        board.outline(of("cell")),
        spanning("tie").mark_rule(color="#8a919e"),
        spanning("drop").mark_rect(color=boards.DEPTH),
        spanning("large").mark_rect(filled=False, strokeWidth=2).encode(color=in_hue()),
        board.arrows(board.on(edge), share=0.62 * unit),
        of("value").mark_text(fontSize=14, fontWeight=600).encode(text="text:N", color=in_hue()),
        dots.encode(color=board.hue, strokeWidth=alt.value(0.7)),
        of("count")
        .mark_text(align=alt.ExprRef("datum.action == 3 ? 'right' : 'left'"))
        .encode(text="text:N", color=board.hue),
        captions.encode(text="text:N", color=board.hue),
    ]
    return board.sized(layered(*layers, height=height))


def _ways(board: Board, ways: Table, hue: str) -> list[alt.Chart]:
    shown = board.on(ways)
    walks = shown.transform_filter("datum.kind == 'walk'")
    plan, letters = [*board.route(shown), board.arrows(shown)], board.letters(**boards.IN_CORNER)
    return [*board.ground(), board.trails(walks), board.falls(walks), *plan, *letters, heading(ways, hue=hue)]


def _unit(shape: Shape) -> float:
    """In cells."""
    return max(shape[0] / 2.6, shape[1] / 5.6)

"""What is drawn on a grid: its tiles, the ways that an agent takes, and what it has learned.

Rows and columns count from 1, at the top left.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

import rlcore as rl
from rlcore.experiments.routes import Fate, Walk
from rlcore.experiments.studies import TypicalRuns
from rlcore.reading.maps import CLIFF, FREE, GOAL, HOLE, START, WALL
from rlcore.words import count
from rlcore.worlds.grid import ACTIONS, Route

TILE_NAMES = {FREE: "free", START: "start", GOAL: "goal", CLIFF: "cliff", HOLE: "hole", WALL: "wall"}
_BLANK_WAY = {"frame": 0, "kind": "", "line": 0, "order": 0, "row": np.nan, "column": np.nan, "event": "", "text": ""}
_MOST_EPISODES, _MOST_STEPS = 20, 700
_GOLDEN = 0.618


def places(grid: rl.Grid, cells: ArrayLike) -> dict[str, Any]:
    rows, columns = np.divmod(cells, grid.shape[1])
    return {"row": rows + 1, "column": columns + 1}


def standing_cells(grid: rl.Grid) -> list[int]:
    return [cell for cell, tile in enumerate(grid.tiles) if tile in FREE + START]


def tiles_table(grid: rl.Grid) -> pd.DataFrame:
    """`rim` marks cliff that has ground above it."""
    is_cliff = np.array(list(grid.tiles)).reshape(grid.shape) == CLIFF
    rim = is_cliff & ~np.pad(is_cliff, ((1, 0), (0, 0)))[:-1]
    columns = {"tile": [TILE_NAMES[tile] for tile in grid.tiles], "rim": rim.ravel()}
    return pd.DataFrame(places(grid, range(grid.n_cells)) | columns).assign(
        wind=np.resize(grid.wind or [0], grid.n_cells)
    )


def describe(fate: Fate, grid: rl.Grid) -> str:
    if not fate.arrives:
        return "fails to arrive" if HOLE in grid.tiles else "never arrives"
    if fate.steps is None:
        return "arrives by chance"
    return count(fate.steps, "step") + " at its likeliest" * bool(grid.slip)


def late_walks(comparison: rl.AgentComparison, agent: int) -> list[Walk]:
    """A typical run's last episodes, as they were walked. Long ones leave room for fewer."""
    training, run = comparison.trainings[agent], comparison.censuses[agent].run
    lengths = training.lengths[run, ::-1][:_MOST_EPISODES]
    shown = training.episodes[-max(1, int((lengths.cumsum() <= _MOST_STEPS).sum())) :]
    return rl.watch(training.grid, training.agent, run, int(shown[-1]), comparison.seed, checkpoints=shown).walks


def late_ways(comparison: rl.AgentComparison, agent: int) -> pd.DataFrame:
    """A typical run's greedy route, and its last episodes."""
    grid, census, walks = _grid_of(comparison), comparison.censuses[agent], late_walks(comparison, agent)
    falls = sum(int(walk.falls.sum()) for walk in walks)
    opening = "Thick: its route with no random steps" if _has_route(census.route, census.fate) else "No one route"
    notes = [
        f"{opening} ({describe(census.fate, grid)})",
        f"Thin: its last {count(len(walks), 'episode')}"
        + f", with {count(falls, 'fall')}{' ▼' * bool(falls)}" * bool(grid.outcome_falls().any())
        + " (−100 a fall)" * (falls > 0 and HOLE not in grid.tiles),
    ]
    trails = [row | {"frame": 0} for row in _trails(grid, walks, spread=0.5)]
    return _ways([*trails, *_route(grid, census.route, census.fate), *_notes(notes)])


def walked_ways(comparison: rl.AgentComparison, agent: int) -> pd.DataFrame:
    """The same, with a frame for each step. A step's episode lasts `until` a frame, and all end at the `last`."""
    grid, census, walks = _grid_of(comparison), comparison.censuses[agent], late_walks(comparison, agent)
    ways = _ways([*_trails(grid, walks, spread=0.2), *_route(grid, census.route, census.fate)])
    ends = np.cumsum([len(walk) for walk in walks])
    episodes = np.searchsorted(ends, ways["frame"] + (ways["event"] == "sets off"))
    ways = ways.assign(until=ends[episodes], last=ends[-1])
    return ways.assign(row=ways["row"] + 0.22, column=ways["column"] + 0.25)  # clear of each cell's number


def growing_routes(grid: rl.Grid, typical: TypicalRuns, agent: int) -> pd.DataFrame:
    """The greedy route at each snapshot."""
    run, rows = typical.snapshots[agent], []
    for frame, (route, fate) in enumerate(zip(run.routes, run.fates, strict=True)):
        note = f"Following the arrows: {describe(fate, grid)}"
        rows += [row | {"frame": frame} for row in (*_route(grid, route, fate), *_notes([note]))]
    return _ways(rows)


def value_span(grid: rl.Grid, typical: TypicalRuns) -> tuple[float, float]:
    """The best Qs that get no colour and full colour."""
    last = np.concatenate([run.q[-1, standing_cells(grid)].max(axis=1) for run in typical.snapshots])
    initial = typical.snapshots[0].agent.initial
    return min(float(np.quantile(last, 0.05)), initial), max(float(last.max()), initial)


def learned_cells(grid: rl.Grid, typical: TypicalRuns, agent: int, by_visits: bool = False) -> pd.DataFrame:
    """Each cell's Q at each snapshot, shaded from 0 to 1 on a scale that the agents share.

    The shade is the best Q or, with the falls as labels, the log of the visits.
    """
    run, cells = typical.snapshots[agent], standing_cells(grid)
    q, visits = run.q[:, cells], run.visits[:, cells]
    if by_visits:
        shade = np.log1p(visits) / np.log1p(max(each.visits.max() for each in typical.snapshots))
    else:
        low, high = value_span(grid, typical)
        shade = np.clip((q.max(axis=2) - low) / max(high - low, 1e-9), 0, 1)
    frames, index = np.indices(visits.shape).reshape(2, -1)
    columns = {"frame": frames, "episodes": run.episodes[frames], **places(grid, np.array(cells)[index])}
    columns |= dict(zip(ACTIONS, q.reshape(-1, len(ACTIONS)).T, strict=True))
    table = pd.DataFrame(columns).assign(visits=visits.ravel(), shade=shade.ravel(), falls=0.0)
    frames, fallen = np.nonzero(run.falls * by_visits)
    falls = {"frame": frames, "episodes": run.episodes[frames], "falls": run.falls[frames, fallen]}
    return pd.concat([table, pd.DataFrame(falls | places(grid, fallen))], ignore_index=True)


def run_summary(grid: rl.Grid, typical: TypicalRuns) -> pd.DataFrame:
    """A row an agent: how many of its Qs have moved, how its greedy policy ends, and the share of runs that end so."""
    rows = [
        (
            run.agent.name,
            int((np.abs(run.q[-1] - run.agent.initial) > 1e-9).sum()),
            describe(census.fate, grid),
            census.shares[census.fate],
        )
        for run, census in zip(typical.snapshots, typical.censuses, strict=True)
    ]
    return pd.DataFrame(rows, columns=["agent", "moved", "ending", "share"])


def settled_worths(grid: rl.Grid, epsilon: float) -> pd.DataFrame:
    """The exact best return from each cell, for an agent that goes on taking random steps with chance ε."""
    cells = standing_cells(grid)
    worths = [grid.mdp.starting_in(cell).best_return(epsilon) for cell in cells]
    return pd.DataFrame(places(grid, cells)).assign(worth=worths)


def tally(comparison: rl.AgentComparison, agent: int) -> pd.DataFrame:
    """What has happened by each step of those last episodes. One counts once it ends, and then shows as `earned`."""
    walks = late_walks(comparison, agent)
    falls = np.concatenate([[0], *(walk.falls for walk in walks)]).cumsum()
    earned = np.full(len(falls), np.nan)
    earned[np.cumsum([len(walk) for walk in walks])] = [walk.total for walk in walks]
    counts = {"episodes": np.isfinite(earned).cumsum(), "earned": earned, "total": np.nancumsum(earned), "falls": falls}
    return pd.DataFrame(counts).rename_axis("frame").reset_index()


def _grid_of(comparison: rl.AgentComparison) -> rl.Grid:
    grid = comparison.trainings[0].grid
    assert isinstance(grid, rl.Grid)
    return grid


def _ways(rows: list[dict[str, Any]]) -> pd.DataFrame:
    return pd.DataFrame([_BLANK_WAY | row for row in rows], columns=list(_BLANK_WAY))


def _notes(texts: Sequence[str]) -> list[dict[str, Any]]:
    return [{"kind": "note", "line": line, "text": text} for line, text in enumerate(texts)]


def _has_route(route: Route, fate: Fate) -> bool:
    """One lucky way through the ties would flatter the policy."""
    return fate.steps is not None or not route.reaches_goal


def _route(grid: rl.Grid, route: Route, fate: Fate) -> list[dict[str, Any]]:
    rows = [{"kind": "route", "line": 0, "order": k, **places(grid, cell)} for k, cell in enumerate(route.cells)]
    if not route.reaches_goal:
        rows[-1]["event"] = "stuck"
    return rows if _has_route(route, fate) else []


def _trails(grid: rl.Grid, walks: Sequence[Walk], spread: float) -> list[dict[str, Any]]:
    """A line for each stretch up to a fall or an end, a little to one side so that lines can be told apart."""
    rows: list[dict[str, Any]] = []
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

"""An agent walking its last episodes, a step a frame."""

import altair as alt
import numpy as np
import pandas as pd

import rlcore as rl
from rlcore.charts.boards import (
    Board,
    Shape,
    area,
    grid_of,
    late_walks,
    places,
    route_rows,
    standing_cells,
    trail_rows,
    ways_table,
)
from rlcore.charts.palette import FAINT
from rlcore.charts.parts import NOW, Chart, Table, haloed, in_hue, scrubbed, titled


def walked_ways(comparison: rl.AgentComparison, agent: int) -> pd.DataFrame:
    """The same, with a frame for each step. A step's episode lasts `until` a frame, and all end at the `last`."""
    grid, census, walks = grid_of(comparison), comparison.censuses[agent], late_walks(comparison, agent)
    ways = ways_table([*trail_rows(grid, walks, spread=0.2), *route_rows(grid, census.route, census.fate)])
    ends = np.cumsum([len(walk) for walk in walks])
    episodes = np.searchsorted(ends, ways["frame"] + (ways["event"] == "sets off"))
    ways = ways.assign(until=ends[episodes], last=ends[-1])
    return ways.assign(row=ways["row"] + 0.22, column=ways["column"] + 0.25)  # clear of each cell's number


def settled_worths(grid: rl.Grid, epsilon: float) -> pd.DataFrame:
    """The exact best return from each cell, for an agent that goes on taking random steps with chance ε."""
    cells = standing_cells(grid)
    worths, unhindered = np.array(
        [[grid.mdp.starting_in(cell).best_return(e) for e in (epsilon, 0)] for cell in cells]
    ).T
    return pd.DataFrame(places(grid, cells)).assign(worth=worths, loss=unhindered - worths)


def tally(comparison: rl.AgentComparison, agent: int) -> pd.DataFrame:
    """What has happened by each step of those last episodes. One counts once it ends, and then shows as `earned`."""
    walks = late_walks(comparison, agent)
    falls = np.concatenate([[0], *(walk.falls for walk in walks)]).cumsum()
    earned = np.full(len(falls), np.nan)
    earned[np.cumsum([len(walk) for walk in walks])] = [walk.total for walk in walks]
    counts = {"episodes": np.isfinite(earned).cumsum(), "earned": earned, "total": np.nancumsum(earned), "falls": falls}
    return pd.DataFrame(counts).rename_axis("frame").reset_index()


def walking_board(
    ways: Table,
    worths: Table,
    tally: Table,
    tiles: Table,
    shape: Shape,
    hue: str,
    title: str,
    note: str,
    worst: float,
    height: int,
    frames: int,
) -> alt.LayerChart:
    """The agent walks, a step a frame, over cells that show their `worth`. Each episode leaves its falls and a bar."""
    board, now = Board(tiles, shape, hue, spare=80), f"min({NOW}, datum.last)"
    is_walked = f"datum.kind == 'walk' && datum.frame + (datum.event == 'sets off') <= {NOW}"
    so_far = board.on(ways).transform_filter(is_walked).encode(color=board.hue)
    episode = so_far.transform_filter(f"{now} <= datum.until")
    walker = episode.transform_filter(f"datum.frame == {now} && datum.event != 'sets off'")
    corner = alt.ExprRef("-0.45 * side")
    numbers = board.on(worths).transform_filter("side >= 24").encode(alt.Text("worth:Q", format=".0f"), color=in_hue())
    first_fall = board.on(ways).transform_filter(f"{is_walked} && datum.event == 'fall'")
    first_fall = first_fall.transform_window(nth="row_number()")
    first_fall = first_fall.transform_filter("datum.nth == 1")
    costs = board.on(worths).encode(color=in_hue(FAINT))  # darker where random steps cost more
    layers = [
        *board.ground(),
        costs.mark_square(size=area(0.96), opacity=alt.ExprRef("clamp(datum.loss / 9, 0, 0.7)")),
        board.route(board.on(ways), opacity=0.25)[0],
        board.trails(episode, opacity=1),
        *haloed(numbers, align="left", baseline="top", fontWeight=600, dx=corner, dy=corner),
        board.falls(so_far),
        episode.transform_filter("datum.event == 'random'").mark_point(size=area(0.2), opacity=1),
        walker.mark_circle(size=area(0.34), opacity=1, stroke="white", strokeWidth=2),
        first_fall.mark_text(text="a fall", align="left", color="white", dx=alt.ExprRef("0.35 * side")),
        *board.letters(dx=alt.ExprRef("-0.24 * side"), dy=alt.ExprRef("0.22 * side")),
        *_earnings(tally, shape, hue, worst),
    ]
    return scrubbed(board.sized(titled(*layers, title=title, note=note, height=height)), frames)


def _earnings(tally: Table, shape: Shape, hue: str, worst: float) -> list[alt.Chart]:
    """Bars that hang under a board, in whatever height it leaves. If narrow, only two get a number."""
    top, gap = f"({shape[0]} * side + 27)", f"({shape[1]} * side / datum.bars)"
    ended = (
        Chart(tally)
        .transform_filter("isValid(datum.earned) && isFinite(datum.earned)")
        .transform_joinaggregate(bars="count()", least="min(earned)")
        .transform_filter(f"datum.frame <= {NOW}")
        .encode(
            x=alt.value(alt.ExprRef(f"(datum.episodes - 0.5) * {gap}")),
            y=alt.value(alt.ExprRef(f"{top} + (height - {top} - 16) * datum.earned / {worst}")),
        )
    )
    bars = ended.mark_rule(strokeWidth=alt.ExprRef(f"0.8 * {gap}"))
    numbers = ended.transform_filter(f"{gap} > 31 || datum.earned == datum.least || datum.episodes == 1")
    heading = Chart(tally).transform_filter("datum.frame == 0")
    return [
        heading.mark_text(text="What each episode earned", align="left", baseline="bottom", fontWeight=600).encode(
            x=alt.value(0), y=alt.value(alt.ExprRef(f"{top} - 4")), color=in_hue()
        ),
        bars.encode(y2=alt.value(alt.ExprRef(top)), color=in_hue(hue)),
        numbers.mark_text(baseline="top", dy=3).encode(alt.Text("earned:Q", format=".0f"), color=in_hue()),
    ]

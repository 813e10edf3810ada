"""One typical run of each agent as it learns: values, greedy arrows, visits and falls."""

import rlcore as rl
from rlcore.charts.boards import learning_board
from rlcore.charts.palette import hue_of
from rlcore.tables.boards import growing_routes, learned_cells, run_summary, tiles_table, value_span
from rlcore.ui.answer import Answer
from rlcore.ui.calls import Call
from rlcore.ui.pictures import Picture
from rlcore.ui.scrubber import Scrubber
from rlcore.ui.text import named
from rlcore.ui.views.agents import words
from rlcore.ui.views.agents.pictures import board_height, in_pairs, onward_tab
from rlcore.ui.views.agents.settings import GREEDY, VISITS, AgentSettings
from rlcore.words import listed, short

_MOST_ROWS = 16_000
_FEW_EPISODES = 5


def show(s: AgentSettings) -> Answer:
    grid, agents, by_visits = s.grid(), s.learners(), s.colour == VISITS
    snapshots = min(16, max(4, _MOST_ROWS // (grid.result.n_cells * len(agents))))
    typical = Call("typical", rl.watch_typical, s.comparison().as_argument, snapshots=snapshots)
    stops = [f"{done:,}" for done in typical.result.snapshots[0].episodes]
    tiles, boards = Call("tiles", tiles_table, grid.as_argument), []
    for index, agent in enumerate(agents):
        cells = Call(f"cells_{index + 1}", learned_cells, grid.as_argument, typical.as_argument, index, by_visits)
        ways = Call(f"routes_{index + 1}", growing_routes, grid.as_argument, typical.as_argument, index)
        look = (
            grid.result.shape,
            hue_of(agent),
            agent.name,
            board_height(s, 300 if len(agents) < 3 else 110),
            len(stops),
        )
        chart = Call(
            f"board_{index + 1}", learning_board, cells.as_argument, ways.as_argument, tiles.as_argument, *look
        )
        boards.append(Picture(chart, f"The values and greedy actions of {agent.name}, on the grid"))

    summary = Call("summary", run_summary, grid.as_argument, typical.as_argument)
    rows = list(zip(map(named, agents), summary.result.to_dict("records"), strict=True))
    if s.episodes <= _FEW_EPISODES:
        moved = listed(f"{row['moved']:,} for {name}" for name, row in rows)
        cause = f"A Q moves only if its target differs from it, and a target sees only so far ahead. Qs moved: {moved}."
    elif by_visits:
        cause = (
            "An agent learns only about where it goes. It goes where its arrows point, so faint cells keep old guesses."
        )
    else:
        cause = f"Each arrow is the action with the highest Q. {_how_values_spread(agents)} Press play."
    return Answer(
        cause,
        in_pairs(boards),
        scrubber=Scrubber("Episodes played", stops, frame_ms=500),
        finding=f"{_key(s, *value_span(grid.result, typical.result))} Hover over a cell, or tap it, for its four Qs. "
        + words.typical(s, s.comparison().result),
        onward=onward_tab(s, "What does exploring cost?", GREEDY),
        methods=agents,
        numbers=[summary],
    )


def _how_values_spread(agents: list[rl.Agent]) -> str:
    waits = [isinstance(agent, rl.MonteCarloControl) for agent in agents]
    td = "TD copies value back from where a step leads, so news of the goal, or of a fall, spreads backwards."
    monte_carlo = "Monte Carlo waits for the end, then moves each Q on the way towards its return."
    return " ".join([td] * (not all(waits)) + [monte_carlo] * any(waits))


def _key(s: AgentSettings, low: float, high: float) -> str:
    if s.colour == VISITS:
        return "Colour is visits, on a log scale. A white number counts the falls there."
    none, full = (short(end, 0 if high - low >= 5 else 2) for end in (low, high))
    if none == full:
        return f"Nearly every cell's best Q is {full}, so colour says little."
    return f"Colour is the best Q in a cell, from none at {none} to full at {full}."

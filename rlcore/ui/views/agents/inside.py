"""One typical run of each agent as it learns: its values, its best moves, and where it has been."""

from typing import NamedTuple

import rlcore as rl
from rlcore.charts.boards import tiles_table
from rlcore.charts.learned import TIP_HEIGHT, growing_routes, learned_board, learned_cells, run_summary
from rlcore.charts.palette import hue_of
from rlcore.ui.answer import Answer, Row
from rlcore.ui.calls import Call
from rlcore.ui.pictures import Picture
from rlcore.ui.scrubber import Scrubber
from rlcore.ui.tab import Preset, Tab
from rlcore.ui.text import named
from rlcore.ui.views.agents import TRAINING, VISITS, AgentSettings, loop
from rlcore.ui.views.agents import AgentSettings as S
from rlcore.words import listed

_MOST_ROWS = 16_000
_FEW_EPISODES = 5


class Verdict(NamedTuple):
    moved: list[int]  # how many of each agent's values have left their first guess


def show(s: AgentSettings) -> Answer:
    return loop.show(s) if s.look == "loop" else _training(s)


def _training(s: AgentSettings) -> Answer:
    grid, agents = s.grid(), s.learners()
    snapshots = min(16, max(4, _MOST_ROWS // (grid.result.n_cells * len(agents))))
    typical = Call("typical", rl.watch_typical, s.comparison().as_argument, snapshots=snapshots)
    stops = [f"{done:,}" for done in typical.result.snapshots[0].episodes]
    height = s.board_height(min(len(agents), 2), 300 if len(agents) < 3 else 130) + TIP_HEIGHT
    tiles, boards = Call("tiles", tiles_table, grid.as_argument), []
    for index, agent in enumerate(agents):
        run = grid.as_argument, typical.as_argument, index
        cells = Call(f"cells_{index + 1}", learned_cells, *run, s.colour == VISITS)
        tables = cells.as_argument, Call(f"routes_{index + 1}", growing_routes, *run).as_argument, tiles.as_argument
        look = grid.result.shape, hue_of(agent), agent.name, height, len(stops)
        chart = Call(f"board_{index + 1}", learned_board, *(tables + look))
        boards.append(Picture(chart, f"The values and best moves of {agent.name}, on the grid"))

    summary = Call("summary", run_summary, typical.as_argument)
    verdict = Verdict(summary.result["moved"].tolist())
    padded: Row = [*boards, lambda: None] if len(boards) == 3 else boards  # so that the odd one keeps its size
    return Answer(
        _sentence(s, verdict),
        [padded[first : first + 2] for first in range(0, len(padded), 2)],
        verdict=verdict,
        scrubber=Scrubber("Episodes so far", stops, frame_ms=500),
        finding=f"A cell shows its best move, whose value may be out of date. This is a typical one of {s.runs} runs.",
        onward=s.onward("What does exploring cost?", "exploring"),
        methods=agents,
        numbers=[summary],
    )


def _sentence(s: AgentSettings, verdict: Verdict) -> str:
    agents = s.learners()
    if s.colour == VISITS:
        return (
            "It learns only where it goes. Each cell counts its visits, or the falls into it, "
            "and a cell that is seldom visited keeps its old guesses."
        )
    opening = "It keeps a value for each move, and prefers the highest."
    if s.episodes <= _FEW_EPISODES:
        moved = listed(f"{n:,} for {named(agent)}" for n, agent in zip(verdict.moved, agents, strict=True))
        return f"{opening} The number of values that have changed by the end is {moved}."
    if all(agent.can_average for agent in agents):
        return f"{opening} When an episode ends, {named(agents[0])} moves each value on the way towards its return."
    return f"{opening} TD copies value back from where a move leads, so news of the goal spreads to the start."


INSIDE = Tab[AgentSettings](
    "inside",
    "Finding the way",
    lambda s: "Why does Monte Carlo get stuck?" if s.look == "loop" else "How does an agent find its way?",
    show,
    [S.look, S.epsilon, S.agents],
    [S.colour, S.alpha, *TRAINING],
    presets=[
        Preset(
            "Can Monte Carlo get out without luck?",
            "No. With no random moves it never leaves a loop, and most of its episodes run until they are cut off. "
            "SARSA needs no luck, because its values change as it goes.",
            S.epsilon.at(0.0),
            claim=lambda verdict: verdict.has_loop and verdict.is_cut_off and verdict.median_lengths[1] < 100,
        )
    ],
)

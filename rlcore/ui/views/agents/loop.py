"""Why Monte Carlo struggles to find a way: it cannot learn its way out of a loop, and SARSA can."""

from dataclasses import replace
from typing import NamedTuple

import rlcore as rl
from rlcore import stats
from rlcore.charts.boards import tiles_table
from rlcore.charts.loop import LEARNING, WAITING, loop_board, loop_table, looping_chart, looping_values
from rlcore.charts.palette import hue_of, hues_of
from rlcore.experiments.loops import loop_scene
from rlcore.ui.answer import Answer
from rlcore.ui.calls import Call
from rlcore.ui.pictures import Picture
from rlcore.ui.scrubber import Scrubber
from rlcore.ui.text import named
from rlcore.ui.views.agents import AgentSettings
from rlcore.words import count

_EPISODES_BEFORE, _STEPS, _RUNS = 20, 30, 200


class Verdict(NamedTuple):
    has_loop: bool
    median_lengths: list[int]  # of the episode, for Monte Carlo and for SARSA
    is_cut_off: bool  # Monte Carlo's is, in most runs


def show(s: AgentSettings) -> Answer:
    grid = s.grid()
    agents = [replace(s.learner(kind), epsilon_decay=1.0) for kind in (rl.MonteCarloControl, rl.Sarsa)]
    scene = Call("scene", loop_scene, grid.as_argument, agents[0], agents[1], _EPISODES_BEFORE, _STEPS, _RUNS, s.seed)
    lengths, frames = stats.median(scene.result.lengths.astype(float)).astype(int).tolist(), scene.result.q.shape[1]
    verdict = Verdict(scene.result.loop is not None, lengths, lengths[WAITING] == s.cap)

    titles = ["goes round and round", "breaks out"] if verdict.has_loop else ["keeps its values", "learns as it goes"]
    tiles, boards, height = Call("tiles", tiles_table, grid.as_argument), [], s.board_height(2, 200)
    for index, agent in enumerate(agents):
        title = f"{agent.name} {titles[index]}"
        ways = Call(f"ways_{index + 1}", loop_table, grid.as_argument, scene.as_argument, index, title)
        look = grid.result.shape, hue_of(agent), height, frames
        chart = Call(f"board_{index + 1}", loop_board, ways.as_argument, tiles.as_argument, *look)
        boards.append(Picture(chart, f"The first steps of one episode of {agent.name}, on the grid"))
    rows = [boards]
    if verdict.has_loop:
        values = Call("values", looping_values, scene.as_argument, [agent.name for agent in agents])
        title = "The looping move's value"
        chart = Call("values_chart", looping_chart, values.as_argument, hues_of(*agents), title, 190, frames)
        rows.append([Picture(chart, "Each agent's value of a move in the loop, step by step")])

    monte_carlo, sarsa = map(named, agents)
    if verdict.has_loop:
        sentence = (
            f"{monte_carlo}'s values are frozen until the episode ends, so the arrows lead it round the same loop. "
            f"{sarsa} updates at every step, so a move that leads nowhere loses value, and it tries another."
        )
    else:
        sentence = (
            f"{monte_carlo}'s values are frozen until the episode ends, while {sarsa} learns at every step. "
            "At these settings, no episode starts with a loop that shows the difference."
        )
    lasts = count(lengths[WAITING], "step") + " (the cap)" * verdict.is_cut_off
    return Answer(
        sentence,
        rows,
        verdict=verdict,
        scrubber=Scrubber("Steps", list(map(str, range(frames))), frame_ms=350),
        finding=f"Both start from the same half-learned values. "
        f"Of {_RUNS} such episodes, the median lasts {lasts} for {monte_carlo} and {lengths[LEARNING]:,} for {sarsa}."
        + " This is the clearest of them."
        * verdict.has_loop,
        onward=s.onward("What does exploring cost?", "exploring"),
        methods=agents,
    )

"""Two trained agents walk the cliff, and sometimes fall."""

import pandas as pd

import rlcore as rl
from rlcore.charts.boards import walking_board
from rlcore.charts.palette import hue_of
from rlcore.tables.boards import settled_worths, tally, tiles_table, walked_ways
from rlcore.ui.answer import Answer, Onward
from rlcore.ui.calls import Call
from rlcore.ui.pictures import Picture
from rlcore.ui.scrubber import Caption, Scrubber
from rlcore.ui.text import named
from rlcore.words import count

_STEPS, _EPSILON = 200, 0.1
_WATCHED = range(5001, 5021)


def show() -> Answer:
    grid = Call("grid", rl.Grid.cliff)
    tiles = Call("tiles", tiles_table, grid.as_argument)
    sarsa, q_learning = rl.Sarsa(alpha=0.1, epsilon=_EPSILON), rl.QLearning(alpha=0.1, epsilon=_EPSILON)
    sides = (
        ("sarsa", sarsa, _EPSILON, "SARSA expects random steps", "with random steps"),
        ("q_learning", q_learning, 0.0, "Q-learning expects none", "with no random steps"),
    )
    boards, tallies, captions = [], [], []
    for name, agent, expected, title, assuming in sides:
        run = Call(f"{name}_run", rl.watch, grid.as_argument, agent, episodes=_WATCHED[-1], checkpoints=_WATCHED)
        ways = Call(f"{name}_ways", walked_ways, grid.as_argument, run.as_argument, _STEPS)
        worths = Call(f"{name}_worths", settled_worths, grid.as_argument, expected)
        note = f"Numbers: exact return to come, {assuming}."
        look = grid.result.shape, hue_of(agent), title, note, 280, _STEPS + 1
        chart = Call(f"{name}_board", walking_board, ways.as_argument, worths.as_argument, tiles.as_argument, *look)
        boards.append(Picture(chart, f"{agent.name} walking beside the cliff"))
        tallies.append(Call(f"{name}_tally", tally, run.as_argument, _STEPS))
        captions.append(Caption(_captions(tallies[-1].result), hue_of(agent)))
    return Answer(
        f"Now agents choose their way. A step costs 1, a fall 100, and one step in ten is random. "
        f"{named(sarsa)}'s target counts "
        "the random step that it may take (**on-policy**), so the edge looks costly and it keeps away. "
        f"{named(q_learning)}'s target assumes the best step (**off-policy**), so it hugs the edge, "
        "and sometimes falls.",
        [boards],
        scrubber=Scrubber("Steps walked", [str(step) for step in range(_STEPS + 1)], captions=captions, frame_ms=140),
        onward=Onward("Why can Q-learning earn less than SARSA?", "cliff?cliff_tab=Routes"),
        methods=[sarsa, q_learning],
        numbers=tallies,
    )


def _captions(counts: pd.DataFrame) -> list[str]:
    return [
        f"{count(random, 'random step')} ○, {count(falls, 'fall')} ▼ and {count(arrivals, 'arrival')}."
        for random, falls, arrivals in counts[["random_steps", "falls", "arrivals"]].to_numpy().tolist()
    ]

"""The two agents of the cliff's page walk their last episodes, and sometimes fall."""

import pandas as pd

from rlcore.charts.boards import tiles_table
from rlcore.charts.palette import hue_of
from rlcore.charts.walking import settled_worths, tally, walked_ways, walking_board
from rlcore.ui.answer import Answer, Onward
from rlcore.ui.calls import Call
from rlcore.ui.pictures import Picture
from rlcore.ui.scrubber import Caption, Scrubber
from rlcore.ui.text import named
from rlcore.ui.views.agents import Cliff
from rlcore.words import count, fixed


def show() -> Answer:
    s = Cliff({"routes": ""})
    grid, comparison, (sarsa, q_learning) = s.grid(), s.comparison(), s.learners()
    tiles = Call("tiles", tiles_table, grid.as_argument)
    tallies = [Call(f"tally_{index + 1}", tally, comparison.as_argument, index) for index in range(2)]
    frames = max(len(counts.result) for counts in tallies)
    worst = float(min(counts.result["earned"].min() for counts in tallies))
    sides = (
        (sarsa, s.epsilon, "SARSA expects random steps", "with random steps (○). Grey is risky"),
        (q_learning, 0.0, "Q-learning expects no random steps", "with no random steps"),
    )
    boards, captions = [], []
    for index, (agent, expected, title, assuming) in enumerate(sides):
        ways = Call(f"ways_{index + 1}", walked_ways, comparison.as_argument, index)
        worths = Call(f"worths_{index + 1}", settled_worths, grid.as_argument, expected)
        tables = ways.as_argument, worths.as_argument, tallies[index].as_argument, tiles.as_argument
        note = f"Numbers: reward to come, {assuming}."
        look = grid.result.shape, hue_of(agent), title, note, worst, 380, frames
        chart = Call(f"board_{index + 1}", walking_board, *(tables + look))
        boards.append(Picture(chart, f"{agent.name} walking beside the cliff, and what each episode earned"))
        captions.append(Caption(_captions(tallies[index].result, frames), hue_of(agent), agent.name))
    return Answer(
        "Two TD methods now choose their way. A step costs 1, a fall 100, and one step in ten is random. "
        f"{named(sarsa)}'s target counts the random step that it may take (**on-policy**), so the edge looks costly "
        f"and it keeps away. {named(q_learning)}'s target assumes the best step (**off-policy**), so it hugs the edge "
        "and falls more.",
        [boards],
        scrubber=Scrubber("Steps walked", [str(step) for step in range(frames)], captions=captions, frame_ms=110),
        onward=Onward("Who earns more beside a cliff, and why?", "cliff?cliff_tab=routes"),
        methods=[sarsa, q_learning],
        numbers=tallies,
    )


def _captions(counts: pd.DataFrame, frames: int) -> list[str]:
    """The agent that finishes first keeps its last one."""
    texts = [
        f"Total reward {fixed(total, 0)} from {count(int(episodes), 'episode')}. Falls: {falls:.0f}."
        for total, episodes, falls in counts[["total", "episodes", "falls"]].to_numpy().tolist()
    ]
    return texts + texts[-1:] * (frames - len(texts))

"""Accumulating beside replacing traces, through one episode."""

from collections.abc import Sequence
from typing import NamedTuple

import rlcore as rl
from rlcore.charts.episode_axis import path_table
from rlcore.charts.traces import peaks_table, traces_chart, traces_table
from rlcore.ui.answer import Answer, Onward
from rlcore.ui.calls import Call
from rlcore.ui.pictures import Picture
from rlcore.ui.tab import Preset, Tab
from rlcore.ui.views.traces import SETUP, Traces
from rlcore.words import count, short


class Pile(NamedTuple):
    """The state whose accumulating trace gets highest."""

    number: int
    state: str
    visits: int
    peak: float

    @property
    def piles_up(self) -> bool:
        return round(self.peak, 2) > 1


def highest_pile(replay: Call[rl.Replay]) -> Pile:
    peaks = Call("peaks", peaks_table, replay.as_argument).result
    number = int(peaks["peak"].argmax())
    state, visits, peak = peaks.iloc[number]
    return Pile(number, state, int(visits), float(peak))


def traces_pictures(s: Traces, replay: Call[rl.Replay], titles: Sequence[str]) -> list[Picture]:
    """One for each method of the replay."""
    scene, path, pictures = s.scene().result, Call("path", path_table, s.scene().as_argument), []
    visited = [scene.state_names[state] for state in sorted(set(scene.episode.states))]
    for side, title in enumerate(titles):
        table = Call(f"traces_{side}", traces_table, replay.as_argument, side, title)
        chart = Call(f"traces_chart_{side}", traces_chart, table.as_argument, path.as_argument, visited)
        pictures.append(Picture(chart, f"Each state's trace at each step. {title}"))
    return pictures


def show(s: Traces) -> Answer:
    methods = [rl.TDLambda(s.lam, trace="accumulating"), rl.TDLambda(s.lam, trace="replacing")]
    replay = Call("replay", rl.replay, s.scene().as_argument, methods)
    pile = highest_pile(replay)
    piled = (
        f"Here {pile.state} is visited {count(pile.visits, 'time')}, and its accumulating trace piles up to "
        f"{short(pile.peak, 2)}. A trace multiplies the step size, so a high one can make an update overshoot."
    )
    return Answer(
        "Which states were visited, and how recently. A visit raises a state's trace, and each step multiplies it by "
        f"{'λ' if s.gamma == 1 else 'γ × λ'}. Every TD error then updates all the states at once, each in proportion "
        "to its trace.",
        [traces_pictures(s, replay, ["Accumulating: a visit adds 1", "Replacing: a visit sets it to 1"])],
        verdict=pile,
        finding=piled if pile.piles_up else "Here no state is visited again before its trace has faded.",
        onward=Onward("Do traces really give the λ-return?", "traces?traces_tab=views"),
        methods=methods,
        numbers=[Call("peaks", peaks_table, replay.as_argument)],
    )


TRACES = Tab(
    "traces",
    "Traces",
    "What does a trace remember?",
    show,
    [Traces.lam, Traces.steps],
    SETUP,
    presets=[
        Preset(
            "How high can a trace pile up?",
            "Well past 1, if it accumulates. A long episode comes back to a state before its trace has faded, "
            "and each visit adds 1.",
            Traces.lam.at(0.95),
            Traces.steps.at(30),
            claim=lambda verdict: verdict.peak > 3,
        ),
        Preset(
            "What is remembered at λ = 0?",
            "Only the latest state. A trace is gone after one step, so a TD error updates one state, as in TD(0).",
            Traces.lam.at(0.0),
            claim=lambda verdict: verdict.peak == 1,
        ),
    ],
)

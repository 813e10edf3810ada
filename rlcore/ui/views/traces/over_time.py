"""Accumulating beside replacing traces, through one episode."""

import rlcore as rl
from rlcore.charts.traces import trace_rows
from rlcore.tables.traces import peaks_table, trace_table
from rlcore.ui.answer import Answer, Onward
from rlcore.ui.calls import Call
from rlcore.ui.pictures import Picture
from rlcore.ui.views.traces.settings import Traces
from rlcore.words import count, short

_VISITS = {
    "accumulating": "A visit adds 1 to the state's trace.",
    "replacing": "A visit resets the state's trace to 1.",
}


def show(s: Traces) -> Answer:
    methods = [rl.TDLambda(s.lam, trace="accumulating"), rl.TDLambda(s.lam, trace="replacing")]
    replay = Call("replay", rl.replay, s.scene().as_argument, methods)
    scene, peaks = s.scene().result, Call("peaks", peaks_table, replay.as_argument)
    visited, pictures = [scene.state_names[state] for state in sorted(set(scene.episode.states))], []
    for side, (kind, note) in enumerate(_VISITS.items()):
        table, title = Call(kind, trace_table, replay.as_argument, side), f"{kind.capitalize()} traces"
        chart = Call(f"{kind}_chart", trace_rows, table.as_argument, visited, len(scene.episode), title, note)
        pictures.append(Picture(chart, f"Each state's {kind} trace at each step"))
    state, visits, peak = peaks.result.iloc[0]
    piled = (
        f"Here {state} is visited {count(visits, 'time')}, so its accumulating trace piles up to **{short(peak, 2)}**."
        if peak >= 1.005
        else "Here no state is revisited before its trace has faded, so the two kinds look alike."
    )
    return Answer(
        "A trace is a state's share of each new TD error. It jumps at a visit and is multiplied by γ × λ each step, "
        f"so news reaches recent states at once, with no waiting. {piled}",
        [pictures],
        finding="A trace multiplies its state's step size, so a pile can make an update overshoot. "
        "A replacing trace never passes 1.",
        onward=Onward("Do traces really give the λ-return?", "traces?traces_tab=Forward+and+backward"),
        methods=methods,
        numbers=[peaks],
    )

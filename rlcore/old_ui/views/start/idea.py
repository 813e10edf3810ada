"""Two paths that cross: what Monte Carlo concludes, and what TD concludes."""

from typing import Any

import streamlit as st

import rlcore as rl
from rlcore.old_ui import rules
from rlcore.old_ui.calls import Call
from rlcore.old_ui.charts.diagram import Diagram
from rlcore.old_ui.controls import Settings
from rlcore.old_ui.details import Details
from rlcore.old_ui.palette import MONTE_CARLO, TD
from rlcore.old_ui.text import count, fixed

_PLACES = {"A": (0.1, 0.33), "X": (0.5, 0.6), "B": (0.1, 0.87)}
_LOSE, _WIN = (0.9, 0.87), (0.9, 0.33)


def show(s: Settings) -> Details:
    log = Call("log", rl.parse_episodes, "A, 0, X, 0\n" + "B, 0, X, 1\n" * s.wins)
    methods: list[rl.Method] = [rl.BatchMonteCarlo(), rl.BatchTD()]
    call = Call("worked", rl.work_through, log.as_argument, methods)
    monte_carlo, td = (dict(zip(log.result.state_names, row, strict=True)) for row in call.result.values)
    st.markdown(
        "Two paths cross at X. The one from A was walked once and paid 0. The one from B always paid 1. "
        "**How much reward should we expect from A?**"
    )
    left, right = st.columns(2)
    with left:
        _draw("Monte Carlo waits for the outcome", monte_carlo, MONTE_CARLO, s.wins, leans_on_x=False)
        st.markdown(
            f"The only path from A ended in 0, so :{MONTE_CARLO}[**Monte Carlo**] says **A is worth "
            f"{fixed(monte_carlo['A'], 2)}**."
        )
    with right:
        _draw("TD trusts its next estimate", td, TD, s.wins, leans_on_x=True)
        st.markdown(
            f"A leads to X, and X has paid {fixed(td['X'], 2)} on average, so :{TD}[**TD**] says **A is worth "
            f"{fixed(td['A'], 2)}**."
        )
    return Details([rules.rule_of(method) for method in methods], [call])


def _draw(title: str, values: dict[str, float], hue: str, wins: int, leans_on_x: bool) -> None:
    diagram = Diagram(height=270, radius=23, across=4, widest=480)
    diagram.heading(title, hue=hue)
    a, x, b = _PLACES.values()
    evidence = {"hue": hue, "strokeWidth": 4.0}
    styles: dict[Any, dict[str, Any]] = {
        (a, x): evidence | {"text": "once"},
        (b, x): {"text": count(wins, "time") if wins > 1 else "once"},
        (x, _LOSE): evidence | {"text": "from A"},
        (x, _WIN): (evidence if leans_on_x else {}) | {"text": "from B"},
    }
    for (start, end), style in styles.items():
        diagram.arrows.add(x=start[0], y=start[1], x2=end[0], y2=end[1], **style)
    for name, (left, top) in _PLACES.items():
        value, is_asked = fixed(values[name], 2), name == "A"
        diagram.nodes.add(
            x=left, y=top, text=name, hue=hue, opacity=0.05 + 0.5 * values[name], tip=f"V({name}) = {value}"
        )
        style = {"hue": hue, "fontSize": 20, "fontWeight": 700} if is_asked else {"fontSize": 14}
        diagram.notes.add(x=left, y=top, dy=-36, text=value, **style)
    for (left, top), prize in ((_LOSE, "0"), (_WIN, "+1")):
        diagram.nodes.add(x=left, y=top, text=prize, shape="square", tip=f"The episode ends with reward {prize}")
    diagram.draw(f"{title}: the values of A, B and X")

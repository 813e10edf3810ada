"""The settings of the page about a chain that the visitor types."""

from typing import Any

import streamlit as st

import rlcore as rl
from rlcore.charts.chain import with_ends
from rlcore.reading.chains import ChainReading, read_chain
from rlcore.reading.lines import MAX_CHARACTERS
from rlcore.ui.calls import Call
from rlcore.ui.controls import Memo, Menu, Text
from rlcore.ui.settings import Settings
from rlcore.ui.views.typed_box import Reading, draw_under_box
from rlcore.ui.views.your_chain.chains import STUDENT
from rlcore.ui.walk_settings import LAMBDA_METHODS, TD_METHODS, MethodSettings


class Line(Memo):
    def draw(self, value: str, s: Settings, **common: Any) -> Any:
        return st.text_input(self.label, value, max_chars=600, **common)


def _states(s: "YourChain") -> list[str]:
    """While the text has a typo, the chosen state stays on offer."""
    try:
        return s.reading().result.state_names
    except ValueError:
        return [s.chosen.get("state", "")]


class YourChain(MethodSettings):
    prefix = "chain"

    text = Text(
        "One transition a line: from, to, probability, reward",
        STUDENT,
        help="You can also paste a transition matrix, with a column of rewards. Episodes start in the first state.",
    )
    state = Menu("State to follow", lambda s: _states(s)[0], _states)
    guesses = Line("First guess", "0", help="One number for all the states, or one for each, in the order listed.")
    td = Menu("TD method", "TD(0)", TD_METHODS)
    n = MethodSettings.n.but(enabled=lambda s: s.td == "n-step TD")
    lam = MethodSettings.lam.but(enabled=lambda s: s.td in LAMBDA_METHODS)

    def chain(self) -> Call[rl.Chain]:
        return Call("chain", rl.Chain.from_text, self.text, gamma=self.gamma)

    def reading(self) -> Call[ChainReading]:
        return Call("reading", with_ends, Call("typed", read_chain, self.text).as_argument, self.chain().as_argument)


def under_box(s: YourChain) -> None:
    def read() -> Reading:
        reading = s.reading().result
        names = {"States": reading.state_names, "Terminal": reading.terminal_names}
        return Reading(reading.summary, names, reading.skipped, reading.table)

    draw_under_box(s, YourChain.text, read, MAX_CHARACTERS)

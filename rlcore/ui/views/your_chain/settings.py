from typing import Any

import streamlit as st

import rlcore as rl
from rlcore.reading.chains import ChainReading, read_chain
from rlcore.ui.calls import Call
from rlcore.ui.controls import Memo, Menu, Text
from rlcore.ui.settings import Settings
from rlcore.ui.views.your_chain.chains import STUDENT
from rlcore.ui.walk_settings import LAMBDA_METHODS, TD_METHODS, MethodSettings

RACE = "race"


class Line(Memo):
    def draw(self, value: str, s: Settings, **common: Any) -> Any:
        return st.text_input(self.label, value, max_chars=600, **common)


class YourChain(MethodSettings):
    prefix = "chain"

    text = Text("A row a transition: from, to, probability, reward", STUDENT)
    guesses = Line("First guess", "0", help="One number for all states, or one for each, in the order that is read.")
    td = Menu("TD method", "TD(0)", TD_METHODS)
    n = MethodSettings.n.but(enabled=lambda s: s.td == "n-step TD")
    lam = MethodSettings.lam.but(enabled=lambda s: s.td in LAMBDA_METHODS)

    def reading(self) -> Call[ChainReading]:
        return Call("reading", read_chain, self.text)

    def chain(self) -> Call[rl.Chain]:
        return Call("chain", rl.Chain.from_text, self.text, gamma=self.gamma)

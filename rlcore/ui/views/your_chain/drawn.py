"""The typed chain, drawn with its true values."""

from urllib.parse import urlencode

import pandas as pd
import streamlit as st

from rlcore.abridge import brief
from rlcore.charts.palette import ACCENT
from rlcore.reading.lines import MAX_CHARACTERS
from rlcore.tables.chain import chain_arrows, chain_states, chain_values, first_step
from rlcore.ui.answer import Answer, Onward, Row
from rlcore.ui.calls import Call
from rlcore.ui.text import plain
from rlcore.ui.views.graphs import graph_picture
from rlcore.ui.views.typed_box import Reading, draw_under_box, readable
from rlcore.ui.views.your_chain.settings import RACE, YourChain
from rlcore.words import operand, short

_MOST_DRAWN = 30
_MOST_TERMS = 3
_BELLMAN = ("Bellman equation", r"V(s) = \sum_{s', r} p(s', r \mid s)\,[\,r + \gamma V(s')\,]")


def under_box(s: YourChain) -> None:
    def read() -> Reading:
        reading, _ = s.reading().result, s.chain().result
        names = {"States": reading.state_names, "Terminal": reading.terminal_names}
        return Reading(reading.summary, names, reading.skipped, reading.table)

    draw_under_box(s, YourChain.text, read, MAX_CHARACTERS)


def show(s: YourChain) -> Answer:
    chain, reading = readable(s, s.chain()), s.reading()
    values = Call("values", chain_values, chain.as_argument)
    terms = Call("first_step", first_step, reading.as_argument, chain.as_argument)
    row: Row = [lambda: st.dataframe(values.result, hide_index=True, alt="The true values, of too many states to draw")]
    if chain.result.n_states + len(reading.result.terminal_names) <= _MOST_DRAWN:
        states = Call("states", chain_states, reading.as_argument, chain.as_argument)
        note = ["Bold: each state's exact value.", "Arrows: probability, then reward. Thicker is likelier."]
        arrows = Call("arrows", chain_arrows, reading.as_argument)
        row = [graph_picture("graph", states, arrows, "Your chain", note=note, hue=ACCENT, height=440)]
    start, value = values.result.iloc[0][["state", "true_value"]]
    return Answer(
        "A state is worth its next reward plus the next state's value, averaged over its arrows. "
        f"So :primary[**{plain(brief(start, 30))}**] is worth "
        f"{_arithmetic(terms.result, s.gamma)}**{short(value, 2)}**.",
        [row],
        finding="These values are solved from the probabilities. Monte Carlo and TD have only episodes to go on.",
        onward=Onward("Which method finds these values sooner?", f"your_chain?{_query_of_race(s)}"),
        equations=[_BELLMAN],
        numbers=[values, terms],
    )


def _arithmetic(terms: pd.DataFrame, gamma: float) -> str:
    if len(terms) > _MOST_TERMS:
        return ""
    discount = "" if gamma == 1 else f"{short(gamma)} × "
    parts = [
        f"{short(chance, 3)} × ({short(reward, 2)} + {discount}{operand(value, 2)})"
        for chance, reward, value in terms[["probability", "reward", "next_value"]].to_numpy()
    ]
    return f"{' + '.join(parts)} ≈ "


def _query_of_race(s: YourChain) -> str:
    return urlencode(s.changed(YourChain.tab.at(RACE)).link(), doseq=True)

"""The typed chain, drawn with its true values."""

from typing import NamedTuple

import pandas as pd

from rlcore.abridge import brief
from rlcore.charts.chain import chain_arrows, chain_states, chain_values, chance_of, next_steps
from rlcore.charts.palette import ACCENT
from rlcore.reading.chains import ChainReading
from rlcore.ui.answer import Answer, Row
from rlcore.ui.calls import Call
from rlcore.ui.tab import Preset, Tab
from rlcore.ui.text import coloured, plain
from rlcore.ui.views.graphs import arrows_listed, graph_picture, listed_table
from rlcore.ui.views.typed_box import onward_with_text, readable
from rlcore.ui.views.your_chain import YourChain, chains, under_box
from rlcore.words import count, operand, short

_MOST_DRAWN = 30
_MOST_TERMS = 3
_BELLMAN = ("Bellman equation", r"V(s) = \sum_{s', r} p(s', r \mid s)\,[\,r + \gamma V(s')\,]")


class Verdict(NamedTuple):
    state: str  # the one that is followed
    values: dict[str, float]
    unreached: list[str]


def show(s: YourChain) -> Answer:
    reading, chain = readable(s, s.reading()), s.chain()
    values = Call("values", chain_values, chain.as_argument)
    table, moves = values.result, Call("moves", ChainReading.table, reading.as_argument)
    worth = dict(zip(table["state"], table["true_value"], strict=True))
    verdict = Verdict(s.state, worth, table["state"][~table["is_reached"]].tolist())
    terms = Call("terms", next_steps, reading.as_argument, values.as_argument, s.state)
    rows: list[Row] = [[listed_table(values, "The true values, of too many states to draw")]]
    if len(worth) + len(reading.result.terminal_names) <= _MOST_DRAWN:
        states = Call("states", chain_states, reading.as_argument, values.as_argument, s.state)
        arrows = Call("arrows", chain_arrows, reading.as_argument, s.state)
        graph = graph_picture("graph", states, arrows, "Values come from the arrows", hue=ACCENT, height=400)
        rows = [[graph], [arrows_listed(moves, len(arrows.result))]]
    name, value = coloured(plain(brief(s.state, 30)), ACCENT), short(worth[s.state], 2)
    discounted = "discounted " * (s.gamma < 1)
    return Answer(
        f"{name} is worth **{value}**. Each arrow out of it brings a reward, plus the {discounted}value of the state "
        "that it leads to. Its value is the average of those, weighted by their chances.",
        rows,
        verdict=verdict,
        finding=_arithmetic(terms.result, s.gamma, value)
        + f" No episode reaches {count(len(verdict.unreached), 'state')}." * bool(verdict.unreached),
        onward=onward_with_text("Which method learns these values sooner?", "your_chain", s, "race"),
        equations=[_BELLMAN],
        numbers=[values, terms],
    )


def _arithmetic(terms: pd.DataFrame, gamma: float, value: str) -> str:
    if len(terms) > _MOST_TERMS:
        return ""
    discount = "" if gamma == 1 else f"{short(gamma)} × "
    parts = [
        f"{chance_of(chance)} × ({short(reward, 2)} + {discount}{operand(after, 2)})"
        for chance, reward, after in terms[["probability", "reward", "next_value"]].to_numpy()
    ]
    return f"That is {' + '.join(parts)} ≈ {value}."


CHAIN = Tab(
    "chain",
    "True values",
    "What is each state of my chain worth?",
    show,
    [YourChain.state, YourChain.gamma],
    presets=[
        Preset(
            "Why is Facebook worth least?",
            "Nine times in ten it leads back to itself, at a cost of 1. So the student loses 10 there on average, "
            "and then is only back in Class 1. The chain is from David Silver's lectures.",
            YourChain.text.at(chains.STUDENT),
            YourChain.state.at("Facebook"),
            claim=lambda v: v.values["Facebook"] == min(v.values.values()),
        ),
        Preset(
            "What is a cliff's edge worth?",
            "The more edge lies ahead, the less a state is worth. One step in ten along it falls off, "
            "costs 100, and leads back to the start.",
            YourChain.text.at(chains.CLIFF_EDGE),
            claim=lambda v: list(v.values.values()) == sorted(v.values.values()),
        ),
    ],
    box=YourChain.text,
    under_box=under_box,
    topics="Bellman equation Markov reward process MRP transition matrix student",
)
